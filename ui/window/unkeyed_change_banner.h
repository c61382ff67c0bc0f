#pragma once

#include "ui/session/session.h"
#include "ui/widgets/banner.h"

namespace ember::ui {

/// Reports that moving the playhead discarded an unkeyed change, and offers to key it.
class UnkeyedChangeBanner : public Banner {
public:
    UnkeyedChangeBanner(Session& session, QWidget* parent);

private:
    model::UnkeyedChanges announced_;
};

/// "Position X of box at frame 19", or "3 values at frame 19".
QString describeUnkeyedChanges(const model::Document& document,
                               const model::UnkeyedChanges& changes);

} // namespace ember::ui
