#include "kinds/particles/emitter.h"

#include "algo/procedural/sprites.h"
#include "kinds/particles/look_properties.h"
#include "model/property_table.h"

namespace ember {
namespace {

constexpr double mostParticles = 20'000'000;
constexpr double fastestRate = 10'000'000;

template <EmitterShape... Shapes>
bool emitsFrom(const Emitter& emitter) {
    return ((emitter.shape == Shapes) || ...);
}

bool emitsByItself(const Emitter& emitter) {
    return !emitter.triggerOnly;
}

bool isTriggered(const Emitter& emitter) {
    return emitter.triggerOnly;
}

bool aimsOneWay(const Emitter& emitter) {
    return emitter.aim == Aim::Direction;
}

bool isLocal(const Emitter& emitter) {
    return emitter.space == Space::Local;
}

bool hasSpeedLimit(const Emitter& emitter) {
    return emitter.limitsSpeed;
}

bool meetsColliders(const Emitter& emitter) {
    return emitter.collision != Collision::None;
}

template <Collision Response>
bool collidesBy(const Emitter& emitter) {
    return emitter.collision == Response;
}

table::Lines<Emitter> emissionLines() {
    using namespace table;
    return {
        number("rate", &Emitter::rate)
            .section("Emission")
            .unit("/s")
            .within(0, fastestRate)
            .dragStep(2)
            .keyable()
            .when(emitsByItself)
            .help("Particles born each second."),
        number("rate_per_metre", &Emitter::ratePerMetre)
            .label("By distance")
            .unit("/m")
            .atLeast(0)
            .dragStep(0.2)
            .keyable()
            .when(emitsByItself)
            .help("Particles born for each metre that the emitter travels."),
        list("bursts", &Emitter::bursts, "burst",
             {
                 number("time", &Burst::time)
                     .unit("s")
                     .within(0, longestSeconds)
                     .isTime()
                     .help("When the burst first goes off."),
                 integer("count", &Burst::count)
                     .within(0, mostParticles)
                     .dragStep(1)
                     .help("How many are born each time."),
                 integer("repeats", &Burst::repeats)
                     .atLeast(0)
                     .help("How many times it goes off; 0 is for ever."),
                 number("interval", &Burst::interval)
                     .unit("s")
                     .within(0.001, longestSeconds)
                     .isTime()
                     .help("From one time to the next."),
             })
            .help("Many particles born at once."),
        number("jitter", &Emitter::jitter)
            .within(0, 1)
            .dragStep(0.005)
            .when(emitsByItself)
            .help("How unevenly births by rate and by distance are spaced. Their number stays."),
        number("pre_roll", &Emitter::preRoll)
            .label("Pre-roll")
            .unit("s")
            .within(0, 120)
            .isTime()
            .when(emitsByItself)
            .help("How long it has been running when the scene starts."),
        flag("trigger_only", &Emitter::triggerOnly)
            .structural()
            .help("Whether it waits for events: a marker, or another emitter's particles. Each "
                  "plays its bursts, timed from the event."),
        nameOf(Named::Marker, "marker", &Emitter::marker)
            .structural()
            .when(isTriggered)
            .help("It fires at each timeline marker that has this name."),
        reference("agents", &Emitter::agents, ObjectRole::Crowd)
            .label("On agents")
            .when(emitsByItself)
            .help("A flock or a crowd. Each of its agents then emits at the rate and in the "
                  "bursts, and draws "
                  "its own ribbon."),
        integer("cap", &Emitter::cap)
            .within(0, mostParticles)
            .dragStep(1)
            .help("While this many are alive, no more are born; 0 is no cap."),
        integer("max_particles", &Emitter::maxParticles)
            .label("Budget")
            .within(1, mostParticles)
            .dragStep(100)
            .help("A cap against runaways, which gives a warning when it is reached."),
        seed("seed", &Emitter::seed).help("Change it for another take of this emitter alone."),
    };
}

table::Lines<Emitter> emissionShapeLines() {
    using namespace table;
    using enum EmitterShape;
    return {
        choice("shape", &Emitter::shape,
               {"point", "line", "circle", "disc", "plane", "box", "sphere", "hemisphere", "cone",
                "path", "mesh", "vertices", "image", "text"})
            .section("Shape")
            .help("Where particles start. Lines, surfaces and solids are filled evenly."),
        vector("extent", &Emitter::extent)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(emitsFrom<Plane, Box>)
            .help("Full size along each axis. A plane ignores Y."),
        number("radius", &Emitter::radius)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(emitsFrom<Circle, Disc, Sphere, Hemisphere, Cone>)
            .help("For a cone, of its wide end."),
        number("length", &Emitter::length)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(emitsFrom<Line, Cone>)
            .help("A line lies along X. A cone opens from the origin along Y."),
        number("arc", &Emitter::arc)
            .unit("°")
            .within(0, 360)
            .dragStep(1)
            .keyable()
            .when(emitsFrom<Circle, Disc>)
            .help("How much of the way round it goes, centred on +X."),
        number("hollow", &Emitter::hollow)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(emitsFrom<Disc, Sphere, Hemisphere, Cone>)
            .help("The share of the radius that is left empty; at 1, only the rim or the shell."),
        reference("path", &SourceSettings::path, ObjectRole::Path)
            .in<Emitter>()
            .structural()
            .when(emitsFrom<Path>)
            .help("A path in the scene. Outward is along it."),
        reference("mesh", &SourceSettings::mesh, ObjectRole::Shape)
            .in<Emitter>()
            .structural()
            .when(emitsFrom<Surface, Vertices>)
            .help("A shape in the scene, which may be hidden."),
        file("image", &SourceSettings::image, builtInSpriteNames())
            .in<Emitter>()
            .when(emitsFrom<Picture>)
            .help("Particles start where it is opaque. It stands in the XY plane."),
        flag("image_colors", &Emitter::imageColors)
            .label("Its colours")
            .when(emitsFrom<Picture>)
            .help("Whether each particle is tinted by its pixel."),
        text("text", &SourceSettings::text)
            .in<Emitter>()
            .when(emitsFrom<Lettering>)
            .help("What to spell, in the XY plane. Write \\n to start a new line."),
        fontFile("font", &SourceSettings::font, "text")
            .in<Emitter>()
            .when(emitsFrom<Lettering>)
            .help("The built-in font, or a TrueType or OpenType file."),
        number("width", &SourceSettings::width)
            .in<Emitter>()
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(emitsFrom<Picture, Lettering>)
            .help("Of the image or the text."),
        number("offset", &Emitter::offset)
            .unit("m")
            .dragStep(0.002)
            .keyable()
            .help("Moves each start outward from the shape."),
        number("scatter", &Emitter::scatter)
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .keyable()
            .help("Moves each start at random, by up to this much."),
    };
}

table::Lines<Emitter> launchLines() {
    using namespace table;
    return {
        range("lifetime", &Emitter::lifetime)
            .section("Motion")
            .unit("s")
            .atLeast(0)
            .keyable()
            .help("How long each particle lives."),
        range("speed", &Emitter::speed)
            .unit("m/s")
            .dragStep(0.02)
            .keyable()
            .help("How fast each particle starts."),
        choice("aim", &Emitter::aim, {"direction", "outward"})
            .help("Whether particles all start one way, or away from the shape."),
        vector("direction", &Emitter::direction)
            .keyable()
            .when(aimsOneWay)
            .help("Which way particles start, in the emitter's axes."),
        number("spread", &Emitter::spread)
            .unit("°")
            .within(0, 180)
            .dragStep(0.5)
            .keyable()
            .help("Half the angle of the cone around that way; 180 is every way."),
        flag("fan", &Emitter::fan).help("Whether they spread about Z alone, as in a 2D effect."),
        number("inherit_velocity", &Emitter::inheritVelocity)
            .within(-100, 100)
            .keyable()
            .help("The share of the emitter's velocity that a particle starts with; for a spawned "
                  "one, of its parent's."),
        choice("space", &Emitter::space, {"world", "local"})
            .help("Local particles move and turn with the emitter after they are born."),
        range("orbit", &Emitter::orbit)
            .unit("°/s")
            .dragStep(1)
            .when(isLocal)
            .help("Carries each particle round the emitter's Y axis, on top of its own motion."),
        curve("distance_over_life", &Emitter::distanceOverLife)
            .label("Distance")
            .when(isLocal)
            .help("Multiplies each particle's distance from that axis, over its life."),
    };
}

table::Lines<Emitter> physicsLines() {
    using namespace table;
    return {
        range("mass", &Emitter::mass)
            .section("Physics")
            .atLeast(0.001)
            .keyable()
            .help("Every force but gravity moves a heavier particle less."),
        number("gravity_scale", &Emitter::gravityScale)
            .within(-100, 100)
            .keyable()
            .help("The share of the scene's gravity that its particles feel. Below 0 they rise."),
        curve("drag_over_life", &Emitter::dragOverLife)
            .label("Drag")
            .unit("/s")
            .atLeast(0)
            .help("Its own drag over a particle's life, beside the scene's."),
        flag("limits_speed", &Emitter::limitsSpeed).help("Whether there is a speed limit."),
        curve("speed_limit", &Emitter::speedLimit)
            .unit("m/s")
            .atLeast(0)
            .when(hasSpeedLimit)
            .help("The fastest that a particle may go, over its life."),
        choice("integrator", &Emitter::integrator,
               {"leapfrog", "euler", "symplectic-euler", "midpoint", "rk4"})
            .help("How forces become motion. Leapfrog is exact for gravity and drag, and keeps "
                  "orbits; RK4 is the most accurate in strong fields."),

        choice("collision", &Emitter::collision,
               {"bounce", "slide", "stick", "die", "soft", "none"})
            .section("Collision")
            .structural()
            .help("What a particle does at a collider. Soft pushes it off before it touches."),
        number("collision_radius", &Emitter::collisionRadius)
            .label("Radius")
            .unit("m")
            .atLeast(0)
            .dragStep(0.001)
            .when(meetsColliders)
            .help("How far a particle's centre keeps from surfaces."),
        range("bounciness", &Emitter::bounciness)
            .within(0, 1)
            .dragStep(0.005)
            .when(collidesBy<Collision::Bounce>)
            .help("Multiplies the collider's restitution, for each particle."),
        number("barrier_distance", &Emitter::barrierDistance)
            .label("Distance")
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .when(collidesBy<Collision::Soft>)
            .help("How far from a surface the push begins."),
        number("barrier_strength", &Emitter::barrierStrength)
            .label("Strength")
            .unit("m/s²")
            .atLeast(0)
            .dragStep(0.5)
            .keyable()
            .when(collidesBy<Collision::Soft>)
            .help("The push at the surface itself. A particle that gets there slides."),
    };
}

table::Lines<Emitter> spawnLines() {
    using namespace table;
    return {
        list("spawns", &Emitter::spawns, "spawn",
             {
                 choice("on", &Spawn::on, {"birth", "death", "collision", "flight"})
                     .help("The moment in a particle's life; flight is all along its way."),
                 reference("emitter", &Spawn::emitter, ObjectRole::Emitter)
                     .spawning(Spawning::ToTarget)
                     .help("The emitter that fires, at the particle's place."),
                 integer("count", &Spawn::count)
                     .within(0, 1'000'000)
                     .help("How many particles it emits each time; in flight, each second."),
             })
            .section("Sub-emitters")
            .structural()
            .help("Other emitters that each particle sets off."),
    };
}

} // namespace

Properties emitterProperties() {
    table::Lines<Emitter> all;
    for (const auto& lines : {emissionLines(), emissionShapeLines(), launchLines(), lookLines(),
                              physicsLines(), spawnLines()})
        all.insert(all.end(), lines.begin(), lines.end());
    return table::properties(all);
}

} // namespace ember
