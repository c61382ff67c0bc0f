#pragma once

#include "model/object_edits.h"

namespace ember {

/// Whether `ids` may become children of `parent`, which must not be one of them or a descendant.
bool canReparent(const Document& document, const ObjectIds& ids, const ObjectId& parent);

/// Makes `ids` children of `parent`, or roots if that is empty. Each keeps its world pose at
/// `time`. A keyed object keeps its keys, and gets a parent offset instead of a new transform.
void reparent(Document& document, const ObjectIds& ids, const ObjectId& parent, Ticks time);

} // namespace ember
