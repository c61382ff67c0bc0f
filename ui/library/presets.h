#pragma once

#include "ui/files/scene_locations.h"
#include "ui/session/session.h"

/// A preset is a scene. Its objects tagged "stage" are only a setting for the effect: an empty
/// scene receives them all, and any other scene only the kinds of force or collider that it lacks.
/// The thumbnail is rendered at the preset's first marker.
namespace ember::ui {

/// The MIME type of a dragged preset. The data is the preset's path.
inline const QString presetMimeType = "application/x-emberline-preset";

bool isStageObject(const model::Object& object);

/// The preset's title and its objects' tags, for searching.
QString presetKeywords(const SceneEntry& preset);

/// Adds another scene's effect, translated by `offset`, as one undo step, and selects it. The
/// effect is isolated if it would change how anything in the scene moves.
void addEffect(Session& session, const model::Document& effect, const QString& title,
               const glm::dvec3& offset);
/// A linked preset is an effect instance. Its source is the file if the preset is the user's. A
/// built-in preset is copied into the scene once, as a hidden source, so that it can be edited.
void addPreset(Session& session, const QString& path, const glm::dvec3& offset, bool links);

/// The user's choice between linking and copying.
bool linksPresets();
void setLinksPresets(bool links);

/// Saves the selection with all the objects and files that it needs, under a unique name. Returns a
/// warning for each missing file.
Result<std::vector<std::string>> saveUserPreset(const Session& session, const QString& name);

} // namespace ember::ui
