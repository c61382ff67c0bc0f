#pragma once

#include "ui/files/scene_places.h"
#include "ui/session/session.h"

/// A preset is a scene. Its objects that are tagged "stage" only set it off: an empty scene gets
/// them all, and any other only a force or a collider of a kind that it lacks. Its thumbnail is
/// taken at its first marker.
namespace ember {

/// The data of a dragged preset is its path.
inline const QString presetMimeType = "application/x-emberline-preset";

bool isStage(const Object& object);

/// Its title and its objects' tags, for searching.
QString keywordsOf(const SceneEntry& preset);

/// One undo step that adds another scene's effect, moved by `shift`, and selects it. It is isolated
/// if it would change how anything in the scene moves.
void addEffect(Session& session, const Document& effect, const QString& title,
               const glm::dvec3& shift);
void addPreset(Session& session, const QString& path, const glm::dvec3& shift);

/// Saves the selection with all the objects and files that it needs, under a name that no other
/// preset has. Gives a warning for each file that is missing.
Result<std::vector<std::string>> saveOwnPreset(const Session& session, const QString& name);

} // namespace ember
