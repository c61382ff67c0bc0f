#pragma once

#include "ui/session/session.h"

class QWidget;

/// Brings other programs' files into the open scene. `scenePath` is empty if it has no file yet.
namespace ember::ui {

/// A model can come in as its hierarchy, and an SVG file as paths.
enum class ImportMode { Whole, Hierarchy, Paths };

/// Imports an emitter, a mesh or motion data; gives the scene a sound or a panorama; or assigns an
/// image, a video or a font to the selected objects. An image goes to `target` instead, if that is
/// set. Returns false for any other type of file.
bool addFileToScene(Session& session, QWidget& window, const QString& path,
                    const QString& scenePath, const model::ObjectId& target);

void chooseAndImport(Session& session, QWidget& window, const QString& scenePath, ImportMode mode);

} // namespace ember::ui
