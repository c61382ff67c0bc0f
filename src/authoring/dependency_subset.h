#pragma once

#include "model/object_edits.h"

namespace ember::authoring {

/// The document without the objects that cannot affect how `ids` are simulated.
model::Document dependencySubset(const model::Document& document, const model::ObjectIds& ids);

} // namespace ember::authoring
