#pragma once

#include "authoring/easel.h"
#include "ui/session/session.h"

#include <QWidget>

namespace ember {

/// The image editor for the active object. It is hidden if the object has no image editor layout.
class EaselPanel : public QWidget {
public:
    explicit EaselPanel(Session& session);

private:
    Easel easel_;
};

} // namespace ember
