#pragma once

#include "model/object_edits.h"

namespace ember::io {

/// The part of a scene that a pack of `ids` holds; all of it if there are none. It also has the
/// cameras and whatever those objects depend on. Other forces and colliders that act on them become
/// the stage.
model::Document selectForPack(const model::Document& document, const model::ObjectIds& ids);

/// Names each thing, in the scene or in a scene that it plays, that a runtime with these kinds
/// cannot play.
std::vector<std::string> findUnpackable(const model::Document& document,
                                        const model::KindRegistry& runtimeKinds);

/// Describes the parts of the scene's look that a game must supply itself.
std::vector<std::string> findPackLosses(const model::Document& document);

} // namespace ember::io
