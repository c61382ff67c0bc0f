#pragma once

#include "algo/dynamics/integrator.h"
#include "core/random.h"
#include "kinds/particles/effect_mesh.h"
#include "kinds/particles/material.h"
#include "model/settings_view.h"
#include "sim/point_source.h"
#include "sim/surface_settings.h"

namespace ember::particles {

/// The region that particles start in.
enum class EmitterShape {
    Point,
    Line,
    Circle,
    Disc,
    Plane,
    Box,
    Sphere,
    Hemisphere,
    Cone,
    // The rest match `sim::PointSourceType`, in the same order.
    Path,
    Surface,
    Vertices,
    Image,
    Text,
};
enum class DirectionMode { Direction, Outward };
enum class SimulationSpace { World, Local };
enum class Collision { Bounce, Slide, Stick, Die, Soft, None };
enum class SubEmitterTrigger { Birth, Death, Collision, InFlight };
enum class RenderAs {
    Billboard,
    StretchedBillboard,
    Point,
    Mesh,
    None,
    Metaballs,
    Volume,
    EffectMesh
};
enum class Alignment { Automatic, Axis, Velocity, Horizontal, Tumble, Camera };
enum class FlipbookMode { OverLife, Loop, Random };
enum class MaterialScope { Both, Particles, Trails };
enum class TrailMode { None, PerParticle, Ribbon, Strand };

/// Particles that are emitted together. Times are in seconds.
struct Burst {
    double time = 0;
    std::int64_t count = 100;
    std::int64_t repeats = 1; ///< 0 repeats for ever.
    double interval = 1;
};

/// Another emitter that each particle triggers at an event in its life.
struct SubEmitter {
    SubEmitterTrigger trigger = SubEmitterTrigger::Death;
    model::ObjectId emitter;
    std::int64_t count = 1;
};

/// An emitter's settings. The property tables in `emitter_properties.cpp` and
/// `appearance_properties.cpp` describe each member.
struct Emitter : sim::PointSourceSettings {
    double start = 0;
    double duration = 0; ///< 0 has no end.
    double rate = 0;
    double ratePerMetre = 0;
    std::vector<Burst> bursts;
    double jitter = 0;
    double prewarm = 0;
    bool triggerOnly = false;
    std::string marker;
    model::ObjectId agents;
    std::int64_t maxAlive = 0;
    std::int64_t particleLimit = 2'000'000;
    std::int64_t seed = 0;

    EmitterShape shape = EmitterShape::Point;
    glm::dvec3 extent{1};
    double radius = 0.5;
    double length = 1;
    double arc = 360;
    double innerRadiusFraction = 0;
    bool imageColors = true;
    bool surfaceColors = false;
    double surfaceVelocity = 0;
    bool atDissolveFront = false;
    double offset = 0;
    double scatter = 0;

    model::Range lifetime{2, 2};
    model::Range speed{1, 1};
    DirectionMode directionMode = DirectionMode::Direction;
    glm::dvec3 direction{0, 1, 0};
    double spread = 0;
    bool fan = false;
    double inheritVelocity = 0;
    SimulationSpace space = SimulationSpace::World;
    model::Range orbit;
    curves::LifeCurve distanceOverLife;
    curves::LifeCurve speedOverLife;
    curves::LifeCurve velocityXOverLife{curves::UnitCurve(0)};
    curves::LifeCurve velocityYOverLife{curves::UnitCurve(0)};
    curves::LifeCurve velocityZOverLife{curves::UnitCurve(0)};
    bool alignsToNormal = false;

    model::Range mass{1, 1};
    double gravityScale = 1;
    curves::LifeCurve dragOverLife{curves::UnitCurve(0)};
    bool limitsSpeed = false;
    curves::LifeCurve speedLimit{curves::UnitCurve(3)};
    dynamics::Integrator integrator = dynamics::Integrator::Leapfrog;

    Collision collision = Collision::Bounce;
    double collisionRadius = 0;
    model::Range bounciness{1, 1};
    double barrierDistance = 0.4;
    double barrierStrength = 120;

    model::Range size{0.1, 0.1};
    curves::LifeCurve sizeOverLife;
    double heightScale = 1;
    model::Range angle;
    model::Range spin;
    curves::LifeCurve spinOverLife;

    glm::dvec3 axisScale{1};
    curves::LifeCurve sizeXOverLife;
    curves::LifeCurve sizeYOverLife;
    curves::LifeCurve sizeZOverLife;
    model::Range rotationX;
    model::Range rotationY;
    model::Range rotationZ;
    curves::LifeCurve rotationXOverLife{curves::UnitCurve(0)};
    curves::LifeCurve rotationYOverLife{curves::UnitCurve(0)};
    curves::LifeCurve rotationZOverLife{curves::UnitCurve(0)};
    glm::dvec3 pivot{0};

    image::Color color{1};
    curves::Gradient randomColor;
    curves::Gradient colorOverLife;
    bool varyChannels = false;
    curves::LifeCurve opacityOverLife;
    double emissive = 1;
    curves::LifeCurve emissiveOverLife;
    bool inheritColor = false;
    model::ObjectId colorsFrom;

    curves::LifeCurve sizeBySpeed;
    curves::Gradient colorBySpeed;
    double topSpeed = 5;

    RenderAs renderAs = RenderAs::Billboard;
    Alignment alignment = Alignment::Automatic;
    std::string texture = "soft";
    std::string particleMesh = "rock";
    bool fitsMesh = false;
    bool texturesMesh = false;
    EffectMesh effectMesh;
    Material material;
    double stretchTime = 0.04;
    double pointSize = 2;
    model::ObjectId pattern;
    double metaballDetail = 4;
    double gloss = 1;
    sim::MeshMaterials meshMaterials = sim::MeshMaterials::Ignore;
    double density = 2;
    std::int64_t voxels = 48;
    double selfShadow = 1;
    sim::BlendMode blend = sim::BlendMode::Alpha;
    curves::LifeCurve additiveOverLife{curves::UnitCurve(0)};
    double distortion = 0.05;
    double softParticleDistance = 0;
    double sortBias = 0;
    bool lit = false;
    bool castsShadow = false;
    double lightIntensity = 0;
    std::int64_t maxLights = 4;

    std::int64_t columns = 1;
    std::int64_t rows = 1;
    std::int64_t firstFrame = 0;
    std::int64_t frameCount = 0; ///< 0 plays to the end of the sheet.
    FlipbookMode flipbookMode = FlipbookMode::OverLife;
    double frameRate = 24;
    bool blendFrames = true;

    TrailMode trail = TrailMode::None;
    double trailTime = 0.5;
    std::int64_t trailPoints = 12;
    double trailWidth = 1;
    curves::LifeCurve widthAlongTrail{curves::UnitCurve({{0, 1}, {1, 0}})};
    curves::Gradient colorAlongTrail;
    std::string trailTexture = "band";
    double trailTileLength = 0; ///< 0 stretches the texture.
    bool trailOutlives = false;
    MaterialScope materialScope = MaterialScope::Both;

    std::vector<SubEmitter> subEmitters;

    /// When it emits by rate: after the beginning, up to and including the end. Only an emitter
    /// that starts with the scene is prewarmed.
    Interval emissionWindow() const {
        return {toTicks(start > 0 ? start : -prewarm),
                duration > 0 ? toTicks(start) + toTicks(duration) : distantFuture};
    }

    bool hasPerParticleTrails() const {
        return trail == TrailMode::PerParticle || trail == TrailMode::Strand;
    }
    bool keepsTrailsAfterDeath() const { return trail == TrailMode::PerParticle && trailOutlives; }
    bool rendersMeshes() const {
        return renderAs == RenderAs::Mesh || renderAs == RenderAs::EffectMesh;
    }
    bool canRotate() const { return renderAs == RenderAs::Billboard || rendersMeshes(); }
    bool facesVelocity() const {
        return renderAs == RenderAs::StretchedBillboard ||
               (alignment == Alignment::Velocity && canRotate());
    }

    /// Whether a particle lies in its own XY plane.
    bool hasFlatParticles() const {
        return renderAs == RenderAs::EffectMesh ? geometry::isFlat(effectMesh.type)
                                                : !rendersMeshes();
    }

    /// Never `Automatic`.
    Alignment resolvedAlignment() const {
        if (alignment != Alignment::Automatic)
            return alignment;
        return hasFlatParticles()           ? Alignment::Camera
               : renderAs == RenderAs::Mesh ? Alignment::Tumble
                                            : Alignment::Axis;
    }

    bool materialShadesParticles() const {
        return materialScope != MaterialScope::Trails || trail == TrailMode::None;
    }

    /// A mesh is a plain colour until it is given a texture or a material.
    bool hasParticleTexture() const {
        if (renderAs == RenderAs::Mesh)
            return texturesMesh || (materialShadesParticles() && !material.isPlain());
        return renderAs == RenderAs::Billboard || renderAs == RenderAs::StretchedBillboard ||
               renderAs == RenderAs::EffectMesh;
    }
    bool canFadeToAdditive() const {
        return blend == sim::BlendMode::Alpha || blend == sim::BlendMode::Premultiplied;
    }

    /// Empty for an analytic shape, such as a sphere.
    std::optional<sim::PointSourceType> pointSourceType() const {
        const int index = static_cast<int>(shape) - static_cast<int>(EmitterShape::Path);
        return index < 0 ? std::nullopt : std::optional(static_cast<sim::PointSourceType>(index));
    }
    bool emitsFromObject() const {
        return (shape == EmitterShape::Surface || shape == EmitterShape::Vertices) && !mesh.empty();
    }
};

/// The purpose of each of a particle's random numbers. Reordering these changes every scene.
enum class RandomChannel {
    Lifetime,
    Speed,
    ConeHeight,
    ConeAzimuth,
    PositionX,
    PositionY,
    PositionZ,
    Size,
    Jitter,
    ScatterHeight,
    ScatterAzimuth,
    ScatterDistance,
    Orbit,
    Distance,
    Mass,
    Drag,
    SpeedLimit,
    Bounciness,
    SizeCurve,
    Angle,
    Spin,
    SpinCurve,
    AxisHeight,
    AxisAzimuth,
    Tilt,
    RandomColor,
    Red,
    Green,
    Blue,
    Alpha,
    Opacity,
    Emissive,
    Additive,
    FlipbookFrame,
    TrailWidth,
    OffsetU,
    OffsetV,
    Erosion,
    UvDistortion,
    MeshShape,
    SizeX,
    SizeY,
    SizeZ,
    RotationX,
    RotationY,
    RotationZ,
    SpeedCurve,
    VelocityX,
    VelocityY,
    VelocityZ,
};

/// The random numbers of one emitter's particles.
class ParticleRandom : public KeyedRandom {
public:
    ParticleRandom(const model::Document& document, const model::Object& object)
        : KeyedRandom(document.seed(), object.id, object.stored<Emitter>().seed) {}

    double sampleRange(const model::Range& range, std::uint64_t id, RandomChannel channel) const {
        return range.min == range.max ? range.min : range.lerp(uniform(id, channel));
    }

    double sampleCurve(const curves::LifeCurve& curve, double fraction, std::uint64_t id,
                       RandomChannel channel) const {
        return curve.at(fraction, [&] { return uniform(id, channel); });
    }
};

model::Properties emitterProperties();
const model::Kind& emitterKind();

} // namespace ember::particles
