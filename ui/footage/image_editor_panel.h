#pragma once

#include "authoring/image_editor_layout.h"
#include "ui/session/session.h"

#include <QWidget>

namespace ember::ui {

/// The image editor for the active object. It is hidden if the object has no image editor layout.
class ImageEditorPanel : public QWidget {
public:
    explicit ImageEditorPanel(Session& session);

private:
    authoring::ImageEditorLayout editorLayout_;
};

} // namespace ember::ui
