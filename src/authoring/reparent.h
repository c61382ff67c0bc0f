#pragma once

#include "model/object_edits.h"

namespace ember::authoring {

/// Whether `ids` may become children of `parent`, which must not be one of them or a descendant.
bool canReparent(const model::Document& document, const model::ObjectIds& ids,
                 const model::ObjectId& parent);

/// Makes `ids` children of `parent`, or roots if that is empty. Each keeps its world pose at
/// `time`. A keyed object keeps its keys, and gets a parent offset instead of a new transform.
/// `poses` are those of the simulated objects at that time.
void reparent(model::Document& document, const model::ObjectIds& ids, const model::ObjectId& parent,
              Ticks time, std::shared_ptr<const sim::SimulatedPoses> poses = nullptr);

} // namespace ember::authoring
