#pragma once

#include "ui/timeline/key_view.h"

namespace ember {

/// The bottom dock: transport controls above the timeline and the curve editor.
class TimePanel : public QWidget {
    Q_OBJECT

public:
    TimePanel(Session& session, Playback& playback, LiveFrame& live, Commands& commands);

Q_SIGNALS:
    /// Emitted before the panel grows to fit the state graph, and after the graph is hidden.
    void showsStates(bool shows);
};

} // namespace ember
