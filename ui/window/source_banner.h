#pragma once

#include "ui/session/session.h"
#include "ui/widgets/banner.h"

namespace ember::ui {

/// Says which source is being edited, while one has been entered, and offers to leave it.
class SourceBanner : public Banner {
public:
    SourceBanner(Session& session, QWidget* parent);

private:
    QString announced_;
};

} // namespace ember::ui
