#pragma once

#include "algo/curves/spline.h"
#include "algo/geometry/triangulation.h"
#include "model/validation.h"
#include "sim/behaviour.h"

/// Optional interfaces of a `Behaviour`. One family uses another only through these.
namespace ember::sim {

/// Null unless the object's behaviour also implements `Capability`.
template <class Capability>
const Capability* capabilityOf(const model::Object& object) {
    return dynamic_cast<const Capability*>(object.kind().behaviour.get());
}

/// Acts on other objects: as a force, a collider, a zone and so on.
class InfluenceProvider {
public:
    virtual ~InfluenceProvider() = default;

    /// `provides` and `canReach` must not depend on keyable properties.
    virtual bool provides(const model::Object& object, InfluenceType influence) const = 0;
    virtual bool canReach(const model::Document& /*document*/, const model::Object& /*provider*/,
                          const model::Object& /*receiver*/) const {
        return true;
    }

    /// Adds the influences that the object provides over `interval`.
    virtual void addInfluences(const model::Document& document, const model::Object& object,
                               Interval interval, Influences& influences) const = 0;

    /// Whether those are the same over every interval, with any seed and wherever the object is.
    virtual bool isConstant(const model::Object& /*object*/) const { return false; }
};

/// Provides `InfluenceType::MutualForce`, which is computed from the bodies that it acts on.
class MutualForceProvider {
public:
    virtual ~MutualForceProvider() = default;
    virtual void addMutualForce(const EvalContext& context,
                                const std::vector<dynamics::PointMass>& masses,
                                Influences& influences) const = 0;
};

/// Sends events that state machines and scripts can wait for; see `State::addStimuli`.
class EventSender {
public:
    virtual ~EventSender() = default;

    /// The names of the events that the object can send.
    virtual std::vector<std::string> sendableEventNames(const model::Document& document,
                                                        const model::Object& object) const = 0;
};

/// Computes its own transform, as a character or a rigid body does. Whatever reads its pose is
/// stepped in the same island.
class PoseSimulator : public Behaviour, public EventSender {
public:
    bool simulatesPose() const final { return true; }

    /// Advances an island's objects of this kind. Rigid bodies override this to be solved together.
    virtual void advanceAll(std::span<State* const> states, std::span<const Step> steps) const {
        for (std::size_t i = 0; i < states.size(); ++i)
            states[i]->advance(steps[i]);
    }
};

/// Has bodies that make ripples in any water that they move in; see `State::addMovers`.
class WaterDisplacer {
public:
    virtual ~WaterDisplacer() = default;
};

/// Receives the moving bodies of other objects in `Influences::movers`, as water does.
class MovingBodyReceiver {
public:
    virtual ~MovingBodyReceiver() = default;

    /// The object must also depend on `other`, by a reference or through
    /// `Behaviour::watchedObjects`.
    virtual bool isDisturbedBy(const model::Object& object, const model::Object& other) const = 0;
};

/// Has a state that can repeat in a seamless loop.
class Loopable {
public:
    virtual ~Loopable() = default;

    /// How long a loop must run before its first frame: the time for which a step still affects the
    /// state. It is 0 if the state never repeats.
    virtual Ticks warmUpTime(const model::Document& document,
                             const model::Object& object) const = 0;

    /// The seconds between regular bursts, which a loop adjusts to fit its length.
    virtual std::vector<double> burstPeriods(const model::Object& object) const = 0;
};

/// When an object emits. If it waits for a trigger, the times count from each one.
struct EmissionTiming {
    Ticks start = 0;
    Ticks end = 0;  ///< `distantFuture` if it never stops.
    Ticks tail = 0; ///< How long what it has emitted can last after that.
    bool waitsForTrigger = false;
    std::string marker{}; ///< The pattern of the markers that trigger it.

    Ticks finish() const { return std::min(end + tail, distantFuture); }
};

/// Emits over a span of time, as every kind with `ObjectRole::Emitter` does.
class TimedEmitter {
public:
    virtual ~TimedEmitter() = default;

    virtual EmissionTiming emissionTiming(const model::Document& document,
                                          const model::Object& object) const = 0;
};

/// Plays a source, which is compiled when the document is resolved.
class SourcePlayer {
public:
    virtual ~SourcePlayer() = default;

    /// Gives every object of the kind in `resolved` its source. Drivers are already resolved there.
    virtual void resolveSources(const model::DocumentPtr& unresolved, model::Document& resolved,
                                std::vector<model::SceneIssue>& errors) const = 0;

    /// The first time at which the change in source can affect the state of a resolved object.
    virtual Ticks firstSourceChange(const model::Object& before,
                                    const model::Object& after) const = 0;

    /// Appends an identity for each object that it plays.
    virtual void addPlayedIdentities(const model::Object& object,
                                     std::vector<ObjectIdentity>& identities) const = 0;

    /// Replaces all but the identities of those objects. `own` is the player's, already presented.
    virtual void presentPlayed(const State& state, const StateContext& context,
                               const FrameObject& own, std::span<FrameObject> played) const = 0;
};

/// Can be drawn as a volume, which the game runtime does not do.
class VolumeProvider {
public:
    virtual ~VolumeProvider() = default;

    virtual bool drawsVolume(const model::Object& object) const = 0;
};

/// Has a mesh that others can gather onto or aim at.
class SurfaceProvider {
public:
    virtual ~SurfaceProvider() = default;

    /// In world space.
    virtual Surface surface(const EvalContext& context) const = 0;
};

/// Reads the surfaces that other objects draw; see `surface_source.h`.
class SurfaceReader {
public:
    virtual ~SurfaceReader() = default;

    /// The objects that it reads. This must not depend on keyable properties.
    virtual std::vector<model::ObjectId> surfaceSourcesOf(const model::Document& document,
                                                          const model::Object& object) const = 0;

    /// Whether it can depend on an appearance-only property of a source.
    virtual bool readsAppearance(const model::Object& /*source*/,
                                 const model::Property& /*property*/) const {
        return true;
    }
};

/// Has a state that moves other stepped objects, as a fluid carries particles.
class FlowProvider {
public:
    virtual ~FlowProvider() = default;

    /// The objects that it carries. References in its settings must name them.
    virtual std::vector<model::ObjectId> carriedObjects(const model::Object& object) const = 0;

    /// Adds the force of `state`, which is as the step found it, on one of those objects.
    virtual void addFlow(const State& state, const EvalContext& context,
                         const model::ObjectId& carried, Influences& influences) const = 0;
};

/// Has a curve that others can follow.
class PathProvider {
public:
    virtual ~PathProvider() = default;

    /// In the object's space.
    virtual curves::SplineShape spline(const model::Object& object, Ticks time) const = 0;
};

/// Has a procedural texture that others can use.
class PatternProvider {
public:
    virtual ~PatternProvider() = default;
    virtual noise::ProceduralTexture pattern(const EvalContext& context) const = 0;
};

/// Gives a colour to each particle of the emitters that refer to it.
class ColorProvider {
public:
    virtual ~ColorProvider() = default;

    /// Returns linear colours. The function is empty if the object has no colours to give.
    using ParticleColorFunction = std::function<glm::vec3(std::uint64_t owner, std::uint64_t id)>;
    virtual ParticleColorFunction particleColors(const EvalContext& context) const = 0;
};

/// A 2D object that chooses the point in the world at which its 3D children are placed.
class AnchorPointProvider {
public:
    virtual ~AnchorPointProvider() = default;
    virtual glm::dvec3 anchorPoint(const EvalContext& context, const View& view) const = 0;
};

/// Has a place in the compositor's stack of layers.
class LayerProvider {
public:
    virtual ~LayerProvider() = default;
};

/// The layer that shows the 3D scene, and can delay the scene's time.
class SceneLayerProvider {
public:
    virtual ~SceneLayerProvider() = default;
    virtual Ticks sceneDelay(const model::Object& object, Ticks time) const = 0;
};

/// One camera's view of motion capture markers.
class MarkerRayProvider {
public:
    virtual ~MarkerRayProvider() = default;

    /// The ray from the camera to each marker, by the marker's name.
    virtual std::map<std::string, geometry::CameraRay>
    cameraRays(const EvalContext& context) const = 0;
};

/// Whether the object is a `PoseSimulator`.
bool simulatesPose(const model::Object& object);

/// Each of these is empty if the object lacks the capability.
std::optional<Surface> surfaceOf(const EvalContext& context);
curves::SplineShape splineOf(const model::Object& object, Ticks time);
std::optional<noise::ProceduralTexture> proceduralTextureOf(const model::Document& document,
                                                            const model::ObjectId& id, Ticks time);

bool provides(const model::Object& object, InfluenceType influence);
bool providesAnything(const model::Object& object);

/// Adds the influences, if any, that `provider` provides over `interval`.
void addInfluencesOf(const model::Document& document, const model::Object& provider,
                     Interval interval, Influences& influences);

/// The influences of `providers` together; nothing unless each `InfluenceProvider::isConstant`.
std::optional<Influences> constantInfluencesOf(const model::Document& document,
                                               std::span<const model::ObjectId> providers);

InfluenceSet influencesReceivedBy(const model::Object& receiver,
                                  std::span<const InfluenceType> types = allInfluenceTypes);

/// An object as an influence provider, prepared for tests against many receivers.
class InfluenceSource {
public:
    InfluenceSource(const model::Document& document, const model::Object& provider);

    const model::Object& object() const { return *object_; }

    /// Whether it provides one of the `received` influences, and that reaches and affects
    /// `receiver`.
    bool actsOn(const model::Object& receiver, InfluenceSet received) const;

private:
    const model::Document* document_;
    const model::Object* object_;
    const InfluenceProvider* provider_;
    InfluenceSet provided_;
    const model::Object* isolationRoot_ = nullptr;
};

/// Whether `provider` provides an influence of one of `types` that reaches and affects `receiver`.
bool actsOn(const model::Document& document, const model::Object& provider,
            const model::Object& receiver,
            std::span<const InfluenceType> types = allInfluenceTypes);
bool actsOn(const model::Document& document, const model::Object& provider,
            const model::Object& receiver, InfluenceType influence);

/// The influences on an object at an instant, for kinds that are not stepped.
Influences influencesAt(const EvalContext& context,
                        std::span<const InfluenceType> types = allInfluenceTypes);

} // namespace ember::sim
