#pragma once

#include "ui/timeline/key_view.h"

namespace ember {

/// The bottom dock: the transport over the timeline and the curve editor.
class TimePanel : public QWidget {
    Q_OBJECT

public:
    TimePanel(Session& session, Playback& playback, LiveFrame& live, Commands& commands);

Q_SIGNALS:
    /// Sent before the panel grows for the graph, and after it has stopped needing the room.
    void showsStates(bool shows);
};

} // namespace ember
