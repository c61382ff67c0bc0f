#pragma once

#include "model/object_edits.h"

namespace ember::authoring {

/// Adds an effect instance of a group or a scene file, and returns its id.
model::ObjectId addInstance(model::Document& document, const model::KindRegistry& kinds,
                            const std::string& source, const std::string& name);

/// Makes the objects a hidden, isolated source, and puts an instance of it in their place. Returns
/// the instance's id. It fails if any other object refers to one of them.
Result<model::ObjectId> makeEffect(model::Document& document, const model::KindRegistry& kinds,
                                   const model::ObjectIds& ids);

/// The document as it plays while a source group is edited. The group is visible, as it is in an
/// instance. The instances around it are hidden, so that their lights do not fall on it.
model::Document withSourceShown(const model::Document& document, const model::ObjectId& source);

} // namespace ember::authoring
