#pragma once

#include "ui/session/session.h"
#include "ui/widgets/banner.h"

namespace ember {

/// Reports that moving the playhead discarded an unkeyed change, and offers to key it.
class UnkeyedNotice : public Banner {
public:
    UnkeyedNotice(Session& session, QWidget* parent);

private:
    UnkeyedChanges announced_;
};

/// "Position X of box at frame 19", or "3 values at frame 19".
QString describeUnkeyed(const Document& document, const UnkeyedChanges& changes);

} // namespace ember
