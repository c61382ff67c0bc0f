#pragma once

#include "ui/timeline/key_view.h"

namespace ember::ui {

/// The bottom dock: transport controls above the timeline and the curve editor.
class TimelinePanel : public QWidget {
    Q_OBJECT

public:
    TimelinePanel(Session& session, Playback& playback, AsyncFrameEvaluator& evaluator,
                  CommandRegistry& commands);

Q_SIGNALS:
    /// Emitted before the panel grows to fit the state graph, and after the graph is hidden.
    void stateGraphVisibilityChanged(bool visible);
};

} // namespace ember::ui
