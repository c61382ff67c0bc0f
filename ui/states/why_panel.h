#pragma once

#include "ui/session/commands.h"
#include "ui/states/state_watch.h"

#include <QLabel>

namespace ember {

/// Explains why the watched character is in its state, and jumps between entries into a state.
class WhyPanel : public QWidget {
public:
    WhyPanel(Session& session, StateWatch& watch, Commands& commands);

private:
    /// The state that is selected in the graph, or else the current state.
    std::string stateInQuestion() const;
    void refresh();

    Session& session_;
    StateWatch& watch_;
    QLabel* title_;
    QLabel* reasons_;
    QLabel* entries_;
};

} // namespace ember
