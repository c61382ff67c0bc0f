#pragma once

#include "algo/dynamics/integrator.h"
#include "core/random.h"
#include "sim/source.h"

namespace ember {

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
    // The rest are the forms of a `PointSource`, in the same order.
    Path,
    Surface,
    Vertices,
    Picture,
    Lettering,
};
enum class Aim { Direction, Outward };
enum class Space { World, Local };
enum class Collision { Bounce, Slide, Stick, Die, Soft, None };
enum class Trigger { Birth, Death, Collision, InFlight };
enum class Drawing { Sprite, Streak, Point, Model, None, Blobs, Volume };
enum class Facing { Camera, Axis, Velocity, Flat, Tumble };
enum class FlipbookPlay { OverLife, Loop, Random };
enum class Trail { None, Wake, Ribbon, Strand };

/// Particles that are emitted together. Times are in seconds.
struct Burst {
    double time = 0;
    std::int64_t count = 100;
    std::int64_t repeats = 1; ///< 0 repeats for ever.
    double interval = 1;
};

/// Another emitter that each particle triggers at an event in its life.
struct Spawn {
    Trigger on = Trigger::Death;
    ObjectId emitter;
    std::int64_t count = 1;
};

/// An emitter's settings. The property tables in `emitter_properties.cpp` and `look_properties.cpp`
/// describe each member.
struct Emitter : SourceSettings {
    double rate = 0;
    double ratePerMetre = 0;
    std::vector<Burst> bursts;
    double jitter = 0;
    double preRoll = 0;
    bool triggerOnly = false;
    std::string marker;
    ObjectId agents;
    std::int64_t cap = 0;
    std::int64_t maxParticles = 2'000'000;
    std::int64_t seed = 0;

    EmitterShape shape = EmitterShape::Point;
    glm::dvec3 extent{1};
    double radius = 0.5;
    double length = 1;
    double arc = 360;
    double hollow = 0;
    bool imageColors = true;
    double offset = 0;
    double scatter = 0;

    Range lifetime{2, 2};
    Range speed{1, 1};
    Aim aim = Aim::Direction;
    glm::dvec3 direction{0, 1, 0};
    double spread = 0;
    bool fan = false;
    double inheritVelocity = 0;
    Space space = Space::World;
    Range orbit;
    Profile distanceOverLife;

    Range mass{1, 1};
    double gravityScale = 1;
    Profile dragOverLife{UnitCurve(0)};
    bool limitsSpeed = false;
    Profile speedLimit{UnitCurve(3)};
    Integrator integrator = Integrator::Leapfrog;

    Collision collision = Collision::Bounce;
    double collisionRadius = 0;
    Range bounciness{1, 1};
    double barrierDistance = 0.4;
    double barrierStrength = 120;

    Range size{0.1, 0.1};
    Profile sizeOverLife;
    double tallness = 1;
    Range angle;
    Range spin;
    Profile spinOverLife;

    Color color{1};
    Gradient colorVariety;
    Gradient colorOverLife;
    bool varyChannels = false;
    Profile opacityOverLife;
    double brightness = 1;
    Profile brightnessOverLife;
    bool inheritColor = false;
    ObjectId colorsFrom;

    Profile sizeBySpeed;
    Gradient colorBySpeed;
    double topSpeed = 5;

    Drawing draw = Drawing::Sprite;
    Facing facing = Facing::Camera;
    std::string sprite = "soft";
    std::string model = "rock";
    double streakTime = 0.04;
    double pointSize = 2;
    ObjectId pattern;
    double blobDetail = 4;
    double gloss = 1;
    double density = 2;
    std::int64_t voxels = 48;
    double selfShadow = 1;
    Blend blend = Blend::Alpha;
    Profile glowOverLife{UnitCurve(0)};
    double distortion = 0.05;
    double softness = 0;
    double bringForward = 0;
    bool lit = false;
    bool castsShadow = false;

    std::int64_t columns = 1;
    std::int64_t rows = 1;
    FlipbookPlay play = FlipbookPlay::OverLife;
    double frameRate = 24;
    bool blendFrames = true;

    Trail trail = Trail::None;
    double trailTime = 0.5;
    std::int64_t trailPoints = 12;
    double trailWidth = 1;
    Profile widthAlongTrail{UnitCurve({{0, 1}, {1, 0}})};
    Gradient colorAlongTrail;
    std::string trailSprite = "band";

    std::vector<Spawn> spawns;

    bool hasOwnTrails() const { return trail == Trail::Wake || trail == Trail::Strand; }
    bool facesVelocity() const {
        return draw == Drawing::Streak ||
               (facing == Facing::Velocity && (draw == Drawing::Sprite || draw == Drawing::Model));
    }
    bool canGlow() const { return blend == Blend::Alpha || blend == Blend::Premultiplied; }

    /// Empty for an analytic shape, such as a sphere.
    std::optional<SourceForm> sourceForm() const {
        const int index = static_cast<int>(shape) - static_cast<int>(EmitterShape::Path);
        return index < 0 ? std::nullopt : std::optional(static_cast<SourceForm>(index));
    }
};

/// The purpose of each of a particle's random numbers. Reordering these changes every scene.
enum class Draw {
    Lifetime,
    Speed,
    ConeHeight,
    ConeTurn,
    PlaceX,
    PlaceY,
    PlaceZ,
    Size,
    Jitter,
    ScatterHeight,
    ScatterTurn,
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
    AxisTurn,
    Tilt,
    Variety,
    Red,
    Green,
    Blue,
    Alpha,
    Opacity,
    Brightness,
    Glow,
    FlipbookFrame,
    TrailWidth,
};

/// The random numbers of one emitter's particles.
class Draws : public KeyedRandom {
public:
    Draws(const Document& document, const Object& object)
        : KeyedRandom(document.settings().seed, object.id, object.stored<Emitter>().seed) {}

    double within(const Range& range, std::uint64_t id, Draw purpose) const {
        return range.min == range.max ? range.min : range.at(uniform(id, purpose));
    }

    double along(const Profile& profile, double share, std::uint64_t id, Draw purpose) const {
        return profile.at(share, [&] { return uniform(id, purpose); });
    }
};

Properties emitterProperties();
const Kind& emitterKind();

} // namespace ember
