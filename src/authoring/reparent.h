#pragma once

#include "model/object_edits.h"

namespace ember {

/// Whether `ids` may become children of `parent`: it must not lie under any of them.
bool canReparent(const Document& document, const ObjectIds& ids, const ObjectId& parent);

/// Makes `ids` children of `parent`, or roots if that is empty. Each stays where it is in the
/// world at `time`. One that is keyed keeps its keys, and gets a parent offset instead of a new
/// transform.
void reparent(Document& document, const ObjectIds& ids, const ObjectId& parent, Ticks time);

} // namespace ember
