#pragma once

#include "ai/machine.h"
#include "ui/session/live_frame.h"

namespace ember {

/// Which state machine the panels show, and whose progress through it. It follows the selection,
/// and stays on a character while its machine, or anything else, is selected.
class StateWatch : public QObject {
    Q_OBJECT

public:
    StateWatch(Session& session, LiveFrame& live, QObject* parent);

    /// Null if there is none.
    const Object* machine() const { return session_.document().follow(machine_); }
    const Focus& watched() const { return watched_; }
    const Journals& journals() const { return live_.journals(); }

    /// For a crowd: that of the member that is watched, or else of its first.
    Journal journalOf(const ObjectId& id) const;

    /// The one that the watched is in at the playhead; null if that is not known.
    Journal current() const;

    /// Moves the playhead to an episode's beginning, and asks for its reasons to be shown.
    void ask(const ObjectId& id, Ticks time);

    /// When the watched enters a state.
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

/// By its place in its machine's list, so that neighbours differ.
QColor colorOfState(std::ptrdiff_t index);

} // namespace ember
