#pragma once

#include "algo/barnes_hut.h"
#include "algo/spline.h"
#include "sim/capabilities.h"
#include "sim/frame.h"

namespace ember {

/// An object at one time.
struct Moment {
    const Document& document;
    const Object& object;
    Ticks time;

    /// Of a pattern that changes with time. A kind that takes it from here can be looped.
    Age age(double perSecond) const { return ageAt(time, perSecond, document.loop()); }
};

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

    /// Adds its bodies for a mutual force, where they will be half way through the next step.
    virtual void addMasses(const Document& /*document*/, const Object& /*object*/,
                           Interval /*step*/, std::vector<PointMass>& /*masses*/) const {}

    /// Null unless it has agents.
    virtual Crowd crowd() const { return nullptr; }

    virtual void present(const Moment& moment, FrameObject& shown) const = 0;
};

/// A vector property that the viewport shows as a point to drag, in the object's space.
struct Control {
    std::string path;
    glm::dvec3 value;

    /// A handle's value is an offset from its anchor, and it stays in line with its opposite.
    std::optional<glm::dvec3> anchor{};
    std::string opposite{};

    /// A place that a point is joined to by a line, to show the order of points off the curve.
    std::optional<glm::dvec3> previous{};
};

/// What a kind does. It has no data of its own; a kind overrides only what it needs.
class Behaviour {
public:
    virtual ~Behaviour() = default;

    /// These three may depend only on properties that cannot be keyed.
    virtual bool provides(const Object& /*object*/, Capability /*capability*/) const {
        return false;
    }
    virtual bool feels(const Object& /*object*/, Capability /*capability*/) const { return false; }

    virtual bool reaches(const Document& /*document*/, const Object& /*provider*/,
                         const Object& /*feeler*/) const {
        return true;
    }

    /// Adds what the object provides over `interval`.
    virtual void contribute(const Document& /*document*/, const Object& /*object*/,
                            Interval /*interval*/, Surroundings& /*surroundings*/) const {}

    /// Adds the mutual force that the object sets up among `masses`.
    virtual void couple(const Moment& /*moment*/, const std::vector<PointMass>& /*masses*/,
                        Surroundings& /*surroundings*/) const {}

    /// The state before the first step, or null for a kind that is a pure function of time.
    virtual std::unique_ptr<State> start() const { return nullptr; }

    /// How long before time 0 it must start.
    virtual Ticks preRoll(const Object& /*object*/) const { return 0; }

    /// How far back the past still shows in its state. A loop runs for this long before its lap.
    virtual Ticks memory(const Document& /*document*/, const Object& /*object*/) const {
        return start() ? never : 0;
    }

    /// The seconds between its regular bursts, which a loop must pace to fit.
    virtual std::vector<double> rhythms(const Object& /*object*/) const { return {}; }

    /// Objects that its state depends on though no reference names them, as by a tag.
    virtual std::vector<ObjectId> watches(const Document& /*document*/,
                                          const Object& /*object*/) const {
        return {};
    }

    /// Look-only properties that its state depends on after all: an object's id, then a key.
    using Borrowed = std::vector<std::pair<ObjectId, std::string>>;
    virtual Borrowed borrows(const Document& /*document*/, const Object& /*object*/) const {
        return {};
    }

    /// The mesh that others scatter points over, in world space.
    virtual std::optional<Surface> body(const Moment& /*moment*/) const { return std::nullopt; }

    /// Adds the parts of the frame that need no state.
    virtual void present(const Moment& /*moment*/, FrameObject& /*shown*/) const {}

    /// The curve that followers ride, in the object's space.
    virtual SplineShape route(const Object& /*object*/, Ticks /*time*/) const { return {}; }

    virtual std::vector<Control> controls(const Object& /*object*/, Ticks /*time*/) const {
        return {};
    }

    /// Adds a control for a click along a unit `ray` in the object's space, which is `slack` wide.
    virtual void addControl(Object& /*object*/, const Ray& /*ray*/, double /*slack*/,
                            Ticks /*time*/) const {}
    virtual void removeControl(Object& /*object*/, std::size_t /*index*/) const {}

    /// Settings that are allowed but will not do what they suggest: property path, then why.
    using Doubts = std::vector<std::pair<std::string, std::string>>;
    virtual Doubts doubts(const Document& /*document*/, const Object& /*object*/) const {
        return {};
    }
};

inline const Behaviour& behaviourOf(const Object& object) {
    static const Behaviour inert;
    return object.kind().behaviour ? *object.kind().behaviour : inert;
}

/// An object in a frame, less whatever its state would add.
FrameObject presentWithoutState(const Moment& moment);

bool providesAnything(const Object& object);

/// Whether one object provides a capability that reaches another, which feels it.
bool actsOn(const Document& document, const Object& provider, const Object& feeler,
            Capability capability);

/// The forces on an object at an instant, for what is drawn without being stepped.
Surroundings forcesOn(const Moment& moment);

} // namespace ember
