#pragma once

#include "ui/session/command_registry.h"
#include "ui/states/state_machine_watcher.h"

#include <QLabel>

namespace ember::ui {

/// Explains why the watched character is in its state, and jumps between entries into a state.
class StateReasonsPanel : public QWidget {
public:
    StateReasonsPanel(Session& session, StateMachineWatcher& watcher, CommandRegistry& commands);

private:
    /// The state that is selected in the graph, or else the current state.
    std::string inspectedState() const;
    void refresh();

    Session& session_;
    StateMachineWatcher& watcher_;
    QLabel* title_;
    QLabel* reasons_;
    QLabel* entries_;
};

} // namespace ember::ui
