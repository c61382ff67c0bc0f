#pragma once

#include "ui/session/session.h"

class QWidget;

/// Brings other programs' files into the open scene. `scenePath` is empty if it has no file yet.
namespace ember::ui {

/// Imports an emitter, a mesh or motion data; assigns a sound to the scene; or assigns an image, a
/// video or a font to the selected objects. Returns false for any other type of file.
bool addFileToScene(Session& session, QWidget& window, const QString& path,
                    const QString& scenePath);

void chooseAndImport(Session& session, QWidget& window, const QString& scenePath);

} // namespace ember::ui
