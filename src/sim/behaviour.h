#pragma once

#include "algo/curves/spline.h"
#include "algo/dynamics/barnes_hut.h"
#include "algo/geometry/triangulation.h"
#include "authoring/easel.h"
#include "authoring/insight.h"
#include "sim/capabilities.h"
#include "sim/frame.h"
#include "sim/performance.h"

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

    virtual void present(const Moment& moment, FrameObject& shown) const = 0;

    /// Says what it, or one of its population, is about to do in `step`.
    virtual void explain(const Step& /*step*/, std::optional<std::uint64_t> /*member*/,
                         Insight& /*insight*/) const {}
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

    glm::dvec3 origin{0}; ///< What a point's value is measured from.
};

/// A joint of a puppet being dragged to a point in the world.
struct JointDrag {
    const Puppet& before;
    std::size_t joint;
    glm::dvec3 to;
    bool swings; ///< It turns its own bone only, and does not draw the limb after it.

    /// If there is one, the joint stays where it is and is turned by this, in the world.
    std::optional<glm::dquat> turn{};
};

/// Is told the share of some work that is done, and returns false to cancel it.
using GoOn = std::function<bool(double share)>;

/// What an operation is given to work with.
struct Task {
    const Registry* kinds = nullptr;
    Ticks time = 0; ///< The playhead's.
    GoOn goOn = [](double) { return true; };
};

/// Something that the inspector offers to do to an object, as one edit. It runs on any thread, on a
/// copy of the document, which is thrown away if it fails or is cancelled.
struct Operation {
    std::string label;
    std::string help;
    std::function<Result<>(Document& document, const ObjectId& id, const Task& task)> apply;

    /// The section of the inspector that its button ends; with none, it follows them all.
    std::string section{};
};

/// What the inspector says of the selected object when the scene is valid, but the artist would
/// probably be surprised by it. Unlike a doubt, it is no problem of the scene's.
struct Advice {
    std::string text;
    Operation remedy;
};

using ValuesByPath = std::vector<std::pair<std::string, Value>>;

/// The ribbons that a crowd asks to have laid behind its members.
struct Wake {
    ObjectId crowd;
    double width;
    Color color;
    double preRoll;
};

/// An entry of a list that lasts a while, as the timeline shows it. All times are in seconds.
struct Stint {
    std::string label;
    std::string path; ///< Of the entry, which has a `start` and a `length`.
    double start = 0;
    double end = 0; ///< Where it starts to fade out, or holds still.
    double fade = 0;
    bool goesOn = false;        ///< It never fades out.
    std::vector<double> laps{}; ///< Where it starts again.
    std::vector<std::pair<double, std::string>> events{};
};

/// One result of a search, for the artist to take or leave.
struct Proposal {
    std::string label;
    Outline ghost; ///< What would happen, in the world.
    std::function<void(Object&)> adopt;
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

    /// Whether its state moves it, so that whatever goes by its pose must be stepped with it.
    virtual bool performs() const { return false; }

    /// Whether it has a single skeleton, whose joints can hold things.
    virtual bool isOneFigure(const Object& /*object*/) const { return false; }

    /// Whether others can fire it. What it gives birth to moves no performer.
    virtual bool emits() const { return false; }

    /// Whether its movers make waves in any water.
    virtual bool displacesWater() const { return false; }

    /// Advances an island's performers of this kind. Those that act on one another within a step,
    /// as rigid bodies do, are solved together here.
    virtual void advanceAll(std::span<State* const> states, std::span<const Step> steps) const {
        for (std::size_t i = 0; i < states.size(); ++i)
            states[i]->advance(steps[i]);
    }

    /// How long before time 0 it must start.
    virtual Ticks preRoll(const Object& /*object*/) const { return 0; }

    /// How far back the past still shows in its state. A loop runs for this long before its lap.
    /// It is 0 too for what never repeats, since waiting would not help.
    virtual Ticks memory(const Document& /*document*/, const Object& /*object*/) const { return 0; }

    /// The seconds between its regular bursts, which a loop must pace to fit.
    virtual std::vector<double> rhythms(const Object& /*object*/) const { return {}; }

    /// Objects that its state depends on though no reference names them, as by a tag.
    virtual std::vector<ObjectId> watches(const Document& /*document*/,
                                          const Object& /*object*/) const {
        return {};
    }

    /// Whether it is given the movers of another object, which it must watch or name.
    virtual bool isStirredBy(const Object& /*object*/, const Object& /*other*/) const {
        return false;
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

    /// Adds what is shown of it only while it is selected, and needs no state.
    virtual void explain(const Moment& /*moment*/, Insight& /*insight*/) const {}

    /// What those that name it are painted with.
    virtual std::optional<Pattern> pattern(const Moment& /*moment*/) const { return std::nullopt; }

    /// The linear colour that it gives each particle of those that name it; empty for none.
    using Dye = std::function<glm::vec3(std::uint64_t owner, std::uint64_t id)>;
    virtual Dye dye(const Moment& /*moment*/) const { return {}; }

    /// For a flat object: the point in the world at which its 3D children stand.
    virtual glm::dvec3 landmark(const Moment& moment, const View& view) const;

    /// Whether it has a place in the stack of layers.
    virtual bool isLayer() const { return false; }

    /// For the 3D scene's layer: how much later that plays.
    virtual std::optional<Ticks> sceneDelay(const Object& /*object*/, Ticks /*time*/) const {
        return std::nullopt;
    }

    /// The capture markers that it sees, by name.
    virtual std::map<std::string, SightLine> sightLines(const Moment& /*moment*/) const {
        return {};
    }

    virtual std::optional<Easel> easel(const Moment& /*moment*/) const { return std::nullopt; }

    /// The curve that followers ride, in the object's space.
    virtual SplineShape route(const Object& /*object*/, Ticks /*time*/) const { return {}; }

    virtual std::vector<Control> controls(const Object& /*object*/, Ticks /*time*/) const {
        return {};
    }

    /// Adds a control for a click along a unit `ray` in the object's space, which is `slack` wide.
    virtual void addControl(Object& /*object*/, const Ray& /*ray*/, double /*slack*/,
                            Ticks /*time*/) const {}
    virtual void removeControl(Object& /*object*/, std::size_t /*index*/) const {}

    /// Adds any list entries that the drag needs to `edited`, and gives new values by their paths.
    virtual std::map<std::string, Value>
    dragJoint(const Moment& /*moment*/, const JointDrag& /*drag*/, Object& /*edited*/) const {
        return {};
    }

    virtual std::vector<Operation> operations() const { return {}; }
    virtual std::vector<Advice> advice(const Document& /*document*/,
                                       const Object& /*object*/) const {
        return {};
    }

    /// Its own settings that would bring about what another kind's advice or operation offers.
    /// There are none if it cannot be done, or is done already.
    virtual ValuesByPath toCollide(const Object& /*object*/) const { return {}; }
    virtual ValuesByPath toBeDyed(const Object& /*object*/, const ObjectId& /*by*/) const {
        return {};
    }
    virtual ValuesByPath toLay(const Wake& /*wake*/) const { return {}; }

    /// Whether the inspector offers `other` for a reference that could name it.
    virtual bool canUse(const Document& /*document*/, const Object& /*object*/,
                        const Slot& /*reference*/, const Object& /*other*/) const {
        return true;
    }

    virtual std::vector<Stint> stints(const Document& /*document*/,
                                      const Object& /*object*/) const {
        return {};
    }

    /// Looks for settings that bring something about. It may take long, and runs on any thread.
    virtual bool searches() const { return false; }
    virtual Result<std::vector<Proposal>>
    search(const DocumentPtr& /*document*/, const ObjectId& /*id*/, const GoOn& /*goOn*/) const {
        return {};
    }

    /// The names of one sort that it has, or for events, that it sends.
    virtual std::vector<std::string> vocabulary(const Document& /*document*/,
                                                const Object& /*object*/, Named /*sort*/) const {
        return {};
    }

    /// Those that one of its own slots could take.
    virtual std::vector<std::string> choices(const Document& document, const Object& object,
                                             const Slot& slot) const {
        return vocabulary(document, object, slot.property().names);
    }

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

/// An object in a frame, less whatever its state would add. The second fills in a blank one.
FrameObject presentWithoutState(const Moment& moment);
void presentWithoutState(const Moment& moment, FrameObject& shown);

/// The point, so far in front of a camera, that it sees where a flat object's origin is.
glm::dvec3 seenBehind(const Moment& flat, const View& view, double distance);

/// Of the object with this id, if there is one.
std::optional<Pattern> patternOf(const Document& document, const ObjectId& id, Ticks time);

/// Null if it would add nothing.
std::shared_ptr<const Coat> coatOf(double gloss, const std::optional<Pattern>& pattern = {},
                                   const glm::dvec3& stretch = glm::dvec3(1));

bool providesAnything(const Object& object);

/// Whether one object provides a capability that reaches another, which feels it.
bool actsOn(const Document& document, const Object& provider, const Object& feeler,
            Capability capability);

/// What an object feels of some capabilities at an instant, for what is not stepped.
Surroundings surroundingsAt(const Moment& moment,
                            std::span<const Capability> capabilities = allCapabilities);

} // namespace ember
