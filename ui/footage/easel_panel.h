#pragma once

#include "authoring/easel.h"
#include "ui/session/session.h"

#include <QWidget>

namespace ember {

/// The active object's easel. It hides itself while there is none.
class EaselPanel : public QWidget {
public:
    explicit EaselPanel(Session& session);

private:
    Easel easel_;
};

} // namespace ember
