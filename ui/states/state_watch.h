#pragma once

#include "ai/machine.h"
#include "ui/session/live_frame.h"

namespace ember {

/// Tracks the state machine that the panels show, and the character whose history they show. It
/// follows the selection, but keeps its character while the machine or an unrelated object is
/// selected.
class StateWatch : public QObject {
    Q_OBJECT

public:
    StateWatch(Session& session, LiveFrame& live, QObject* parent);

    /// Null if there is none.
    const Object* machine() const { return session_.document().follow(machine_); }
    const Focus& watched() const { return watched_; }
    const Journals& journals() const { return live_.journals(); }

    /// An object's state history. For a crowd, that of the watched agent, or else of the first
    /// agent.
    Journal journalOf(const ObjectId& id) const;

    /// The watched character's state visit at the playhead; null if it is not known.
    Journal current() const;

    /// Focuses `id`, moves the playhead to `time`, and requests the reasons for the state there.
    void ask(const ObjectId& id, Ticks time);

    /// The times at which the watched character enters `state`.
    std::set<Ticks> entriesInto(const std::string& state) const;

Q_SIGNALS:
    void changed();
    void asked();

private:
    void follow();

    Session& session_;
    LiveFrame& live_;
    ObjectId machine_;
    Focus watched_;
};

/// The colour for the state at `index` in its machine's list. Neighbouring states differ.
QColor colorOfState(std::ptrdiff_t index);

} // namespace ember
