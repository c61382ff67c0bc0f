#pragma once

#include "ui/timeline/key_view.h"

namespace ember {

/// The bottom dock: the transport over the timeline and the curve editor.
class TimePanel : public QWidget {
public:
    TimePanel(Session& session, Playback& playback, LiveFrame& live, Commands& commands);
};

} // namespace ember
