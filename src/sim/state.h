#pragma once

#include "algo/dynamics/barnes_hut.h"
#include "sim/frame.h"
#include "sim/influences.h"
#include "sim/insight.h"
#include "sim/moment.h"
#include "sim/performance.h"

namespace ember {

/// An object over one step of the simulation.
struct Step {
    const Document& document;
    const Object& object;

    /// Step 0 ends at time 0. Only a pre-roll takes earlier ones.
    std::int64_t index;

    /// The whole step, which includes its end and not its beginning.
    Interval whole;

    /// Where to stop: before the end only for a frame between steps, which works on a copy.
    Ticks until;

    const Surroundings& surroundings;
    const std::map<ObjectId, Crowd>& crowds; ///< Of all that it names or watches.
    std::vector<Event>& raised;

    bool includes(Ticks time) const { return time > whole.begin && time <= until; }
};

/// A script that has stopped, known by its text.
struct ScriptFault {
    std::string code;
    ScriptError error;
};

/// All that a stepped object remembers. It holds no settings and no pointers into a document,
/// so a copy is a checkpoint that stays good across edits to anything it did not depend on.
class State {
public:
    virtual ~State() = default;

    virtual std::unique_ptr<State> clone() const = 0;
    virtual std::size_t bytes() const = 0;
    virtual void advance(const Step& step) = 0;

    /// Called after every object has advanced, with events in order of time. `generation` counts
    /// the events that led to these within the step; a receiver must refuse long chains.
    virtual void receive(const Step& /*step*/, std::span<const Event> /*events*/,
                         int /*generation*/) {}

    /// Passes from the end of step `from` towards step `target`, without the steps that leave no
    /// trace in that one. Gives the step that it then stands at the end of. It is exact again only
    /// as it reaches the target. It is asked only if it is alone in its island.
    virtual std::int64_t leap(const Document& /*document*/, const Object& /*object*/,
                              std::int64_t from, std::int64_t /*target*/) {
        return from;
    }

    /// Adds its bodies for a mutual force, where they will be half way through the next step.
    virtual void addMasses(const Document& /*document*/, const Object& /*object*/,
                           Interval /*step*/, std::vector<PointMass>& /*masses*/) const {}

    /// Adds its particles or its pieces, as they are in the world at `moment`.
    virtual void addMovers(const Moment& /*moment*/, std::vector<Body>& /*movers*/) const {}

    /// Null unless it has agents.
    virtual Crowd crowd() const { return nullptr; }

    /// For a performer: how it stands at `time`, which is where its last step stopped. Its joints
    /// reach for things as they are in `reached`, or for nothing if that is null.
    virtual Stance stance(const Document& /*document*/, const Object& /*object*/, Ticks /*time*/,
                          const DocumentPtr& /*reached*/) const {
        return {};
    }

    /// For a performer: what it called out in its last step, which others hear in the next.
    virtual void addCalls(std::vector<Call>& /*calls*/) const {}

    /// For each of its agents, if a state machine drives them.
    virtual std::vector<Journal> journals() const { return {}; }

    /// The error that stopped one of its scripts, if any.
    virtual std::optional<ScriptFault> scriptFault() const { return std::nullopt; }

    virtual void present(const Moment& moment, FrameObject& shown) const = 0;

    /// Says what it, or one of its population, is about to do in `step`.
    virtual void explain(const Step& /*step*/, std::optional<std::uint64_t> /*member*/,
                         Insight& /*insight*/) const {}
};

} // namespace ember
