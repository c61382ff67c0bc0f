#pragma once

#include "io/models/model_file.h"
#include "model/document.h"

namespace ember::io {

/// A shape that draws a model file, with its materials if it has any.
model::Object makeMeshShape(const model::ObjectId& id, const std::string& reference,
                            const ModelFile& file, const model::KindRegistry& kinds);

/// Adds a model's cameras and lights, under groups for the nodes above them, with their animation
/// as keys. If `reference` names the file, each node's mesh is added too.
Result<> addNodeObjects(const ModelFile& file, const std::string& reference,
                        const model::KindRegistry& kinds, model::Document& document);

} // namespace ember::io
