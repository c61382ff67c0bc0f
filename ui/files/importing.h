#pragma once

#include "ui/session/session.h"

class QWidget;

/// Brings other programs' files into the open scene. `scenePath` is empty if it has no file yet.
namespace ember {

/// Imports an emitter, a mesh or motion; gives a sound to the scene, or an image, a video or a font
/// to the selected objects. False if the file is none of those.
bool takeIntoScene(Session& session, QWidget& window, const QString& path,
                   const QString& scenePath);

void chooseAndImport(Session& session, QWidget& window, const QString& scenePath);

} // namespace ember
