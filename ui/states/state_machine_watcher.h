#pragma once

#include "ai/state_machine.h"
#include "ui/session/async_frame_evaluator.h"

namespace ember::ui {

/// Tracks the state machine that the panels show, and the character whose history they show. It
/// follows the selection, but keeps its character while the machine or an unrelated object is
/// selected.
class StateMachineWatcher : public QObject {
    Q_OBJECT

public:
    StateMachineWatcher(Session& session, AsyncFrameEvaluator& evaluator, QObject* parent);

    /// Null if there is none.
    const model::Object* machine() const { return session_.document().findReferenced(machine_); }
    const sim::DebugFocus& watched() const { return watched_; }
    const sim::StateHistories& histories() const { return evaluator_.stateHistories(); }

    /// An object's state history. For a crowd, that of the watched agent, or else of the first
    /// agent.
    sim::StateHistory historyOf(const model::ObjectId& id) const;

    /// The watched character's state visit at the playhead; null if it is not known.
    sim::StateHistory currentVisit() const;

    /// Focuses `id`, moves the playhead to `time`, and requests the reasons for the state there.
    void requestReasons(const model::ObjectId& id, Ticks time);

    /// The times at which the watched character enters `state`.
    std::set<Ticks> entryTimes(const std::string& state) const;

Q_SIGNALS:
    void changed();
    void reasonsRequested();

private:
    void followSelection();

    Session& session_;
    AsyncFrameEvaluator& evaluator_;
    model::ObjectId machine_;
    sim::DebugFocus watched_;
};

/// The colour for the state at `index` in its machine's list. Neighbouring states differ.
QColor colorOfState(std::ptrdiff_t index);

} // namespace ember::ui
