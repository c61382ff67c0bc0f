#include "kinds/particles/emitter.h"

#include "algo/procedural/sprites.h"
#include "kinds/particles/appearance_properties.h"
#include "kinds/particles/velocity_over_life.h"
#include "model/property_table.h"

namespace ember::particles {
namespace {

constexpr double maxParticleCount = 20'000'000;
constexpr double maxEmissionRate = 10'000'000;

template <EmitterShape... Shapes>
bool emitsFrom(const Emitter& emitter) {
    return ((emitter.shape == Shapes) || ...);
}

bool emitsWithoutTrigger(const Emitter& emitter) {
    return !emitter.triggerOnly;
}

bool canPrewarm(const Emitter& emitter) {
    return !emitter.triggerOnly && emitter.start == 0;
}

bool isTriggered(const Emitter& emitter) {
    return emitter.triggerOnly;
}

bool hasFixedDirection(const Emitter& emitter) {
    return emitter.directionMode == DirectionMode::Direction;
}

bool isLocal(const Emitter& emitter) {
    return emitter.space == SimulationSpace::Local;
}

bool hasSpeedLimit(const Emitter& emitter) {
    return emitter.limitsSpeed;
}

bool hasCollision(const Emitter& emitter) {
    return emitter.collision != Collision::None;
}

template <Collision Response>
bool collidesBy(const Emitter& emitter) {
    return emitter.collision == Response;
}

/// Starts the first section, which `mainAppearanceTable` and `burstLines` continue.
model::table::PropertyTable<Emitter> mainEmitterLines() {
    using namespace model::table;
    return {
        number("start", &Emitter::start)
            .section("Emitter")
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .keywords("delay, start delay, start time, begin")
            .help("The time at which it starts to emit. Burst times count from here. For a "
                  "trigger-only emitter, it is a delay after each event."),
        number("duration", &Emitter::duration)
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .placeholder("No end")
            .keywords("length, stop, end, emission time")
            .help("How long it emits for. At 0 it never stops. Its particles live on afterwards."),
        number("pre_roll", &Emitter::prewarm)
            .label("Prewarm")
            .unit("s")
            .within(0, 120)
            .isTime()
            .when(canPrewarm)
            .keywords("pre-roll, preroll, warm up, warmup, preprocess")
            .help("Simulates the emitter for this long before the scene starts, so that a fire is "
                  "already burning on the first frame."),
        number("rate", &Emitter::rate)
            .unit("/s")
            .within(0, maxEmissionRate)
            .dragStep(2)
            .keyable()
            .when(emitsWithoutTrigger)
            .keywords("spawn rate, birth rate, rate over time, amount")
            .help("The number of particles emitted each second."),
        range("lifetime", &Emitter::lifetime)
            .unit("s")
            .atLeast(0)
            .keyable()
            .keywords("duration, life, lifespan, age")
            .help("The time that each particle lives for. With a range, each particle gets a "
                  "random value."),
        range("speed", &Emitter::speed)
            .unit("m/s")
            .dragStep(0.02)
            .keyable()
            .keywords("start speed, initial velocity")
            .help("The speed that each particle starts with."),
    };
}

model::table::PropertyTable<Emitter> burstLines() {
    using namespace model::table;
    return {
        list("bursts", &Emitter::bursts, "burst",
             {
                 number("time", &Burst::time)
                     .unit("s")
                     .within(0, maxSceneSeconds)
                     .isTime()
                     .keywords("delay, start delay, start time")
                     .help("The time of the first burst, from the emitter's start."),
                 integer("count", &Burst::count)
                     .within(0, maxParticleCount)
                     .dragStep(1)
                     .keywords("amount")
                     .keyable()
                     .help("The number of particles in each burst."),
                 integer("repeats", &Burst::repeats)
                     .atLeast(0)
                     .zeroIsInfinite()
                     .keywords("cycles, loop, infinite")
                     .help("The number of times that the burst fires. Infinite, which is 0 in a "
                           "file, repeats it for ever."),
                 number("interval", &Burst::interval)
                     .unit("s")
                     .within(0.001, maxSceneSeconds)
                     .isTime()
                     .keywords("period")
                     .help("The time between repeats of the burst."),
             })
            .keywords("explosion, one shot, instantaneous")
            .help("Bursts emit many particles at once, as in an explosion. Each has its own start "
                  "time."),
    };
}

model::table::PropertyTable<Emitter> emissionLines() {
    using namespace model::table;
    return {
        number("rate_per_metre", &Emitter::ratePerMetre)
            .section("Emission")
            .label("Rate over distance")
            .unit("/m")
            .atLeast(0)
            .dragStep(0.2)
            .keyable()
            .when(emitsWithoutTrigger)
            .keywords("by distance, spawn per unit")
            .help("The number of particles emitted for each metre that the emitter travels, for "
                  "tyre dust or a rocket's exhaust."),
        flag("trigger_only", &Emitter::triggerOnly)
            .structural()
            .keywords("event, marker, beat, sub-emitter, play on awake")
            .help("Makes the emitter wait for an event, such as a timeline marker or another "
                  "emitter's particle. Each event plays the bursts, timed from that event."),
        nameOf(model::NameCategory::Marker, "marker", &Emitter::marker)
            .label("Start on marker")
            .structural()
            .when(isTriggered)
            .keywords("event, cue, trigger")
            .help("The emitter fires at each timeline marker, or trigger parameter, that has this "
                  "name. A * stands for any text, so * alone is every marker."),
        reference("agents", &Emitter::agents, model::ObjectRole::Crowd)
            .label("Emit from agents")
            .when(emitsWithoutTrigger)
            .keywords("on agents, flock, crowd, boids")
            .help("A flock or crowd to emit from. Each agent emits at the full rate, plays the "
                  "bursts and has its own ribbon."),
        integer("cap", &Emitter::maxAlive)
            .label("Max particles")
            .within(0, maxParticleCount)
            .dragStep(1)
            .keywords("cap, maximum, capacity")
            .help("Emission pauses while this many particles are alive. At 0 there is no maximum."),
        seed("seed", &Emitter::seed)
            .label("Random seed")
            .keywords("variation")
            .help("Change the seed for a different random variation of this emitter alone."),
    };
}

model::table::PropertyTable<Emitter> emissionShapeLines() {
    using namespace model::table;
    using enum EmitterShape;
    return {
        choice("shape", &Emitter::shape,
               {"point", "line", "circle", "disc", "plane", "box", "sphere", "hemisphere", "cone",
                "path", "mesh", "vertices", "image", "text"})
            .section("Shape")
            .keywords("emit from, source, location, volume")
            .help("The region that particles start in. Lines, surfaces and volumes are filled "
                  "evenly."),
        vector("extent", &Emitter::extent)
            .label("Shape size")
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(emitsFrom<Plane, Box>)
            .keywords("extent, dimensions")
            .help("The full size of the box or plane along each axis. A plane ignores Y."),
        number("radius", &Emitter::radius)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(emitsFrom<Circle, Disc, Sphere, Hemisphere, Cone>)
            .help("The radius of the shape. For a cone, it is the radius of the wide end."),
        number("length", &Emitter::length)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(emitsFrom<Line, Cone>)
            .keywords("height")
            .help("The length of the line, along X, or of the cone, which opens from the origin "
                  "along Y."),
        number("arc", &Emitter::arc)
            .unit("°")
            .within(0, 360)
            .dragStep(1)
            .keyable()
            .when(emitsFrom<Circle, Disc>)
            .keywords("angle, sector")
            .help("The part of the circle that emits, centred on +X. For example, 180° is a half "
                  "circle."),
        number("hollow", &Emitter::innerRadiusFraction)
            .label("Inner radius")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(emitsFrom<Disc, Sphere, Hemisphere, Cone>)
            .keywords("hollow, radius thickness, shell, edge")
            .help("The fraction of the radius that is left empty. At 1, particles start only on "
                  "the rim or the shell."),
        reference("path", &sim::PointSourceSettings::path, model::ObjectRole::Path)
            .in<Emitter>()
            .structural()
            .when(emitsFrom<Path>)
            .keywords("spline, curve")
            .help("The path that particles start on. The outward direction runs along the path."),
        reference("mesh", &sim::PointSourceSettings::mesh, model::ObjectRole::Surface)
            .in<Emitter>()
            .label("Source mesh")
            .structural()
            .when(emitsFrom<Surface, Vertices>)
            .keywords("surface, model, skinned, character")
            .help("The object that particles start on, as it is drawn: a shape, character, body, "
                  "plant, terrain or water. It may be hidden."),
        flag("surface_colors", &Emitter::surfaceColors)
            .label("Use surface colours")
            .when(emitsFrom<Surface, Vertices>)
            .keywords("texture, inherit")
            .help("Tints each particle with the base colour of the point that it starts on."),
        number("surface_velocity", &Emitter::surfaceVelocity)
            .within(-10, 10)
            .dragStep(0.005)
            .keyable()
            .when(emitsFrom<Surface, Vertices>)
            .keywords("inherit")
            .help("The fraction of that point's velocity that each particle starts with."),
        flag("at_dissolve_front", &Emitter::atDissolveFront)
            .label("Only at dissolve front")
            .when(emitsFrom<Surface>)
            .keywords("disintegrate, edge, burn")
            .help("Emits only along the source's dissolve front. The rate is that of the front at "
                  "its longest."),
        file("image", &sim::PointSourceSettings::image, procedural::builtInSpriteNames())
            .in<Emitter>()
            .when(emitsFrom<Image>)
            .keywords("picture, mask, logo")
            .help("Particles start on the opaque parts of this image, which lies in the emitter's "
                  "XY plane."),
        flag("image_colors", &Emitter::imageColors)
            .label("Use image colours")
            .when(emitsFrom<Image>)
            .help("Tints each particle with the colour of the pixel that it starts on."),
        text("text", &sim::PointSourceSettings::text)
            .in<Emitter>()
            .when(emitsFrom<Text>)
            .keywords("letters, title")
            .help("The text that particles start on, in the emitter's XY plane. Write \\n to start "
                  "a new line."),
        fontFile("font", &sim::PointSourceSettings::font, "text")
            .in<Emitter>()
            .when(emitsFrom<Text>)
            .keywords("typeface")
            .help("The font of the text: the built-in one, or a TrueType or OpenType file."),
        number("width", &sim::PointSourceSettings::width)
            .in<Emitter>()
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(emitsFrom<Image, Text>)
            .help("The width of the image or the text in the scene."),
        number("offset", &Emitter::offset)
            .label("Normal offset")
            .unit("m")
            .dragStep(0.002)
            .keyable()
            .keywords("surface offset")
            .help("Moves each start position outward from the shape by this distance."),
        number("scatter", &Emitter::scatter)
            .label("Random position")
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .keyable()
            .keywords("scatter, randomize position, jitter")
            .help("Moves each start position in a random direction, by up to this distance."),
    };
}

model::table::PropertyTable<Emitter> emitterMotionLines() {
    using namespace model::table;
    return {
        choice("aim", &Emitter::directionMode, {"direction", "outward"})
            .section("Motion")
            .label("Direction mode")
            .optionLabels({{"direction", "Fixed direction"}})
            .keywords("aim, normal, radial")
            .help("Chooses whether particles all start in one direction, or move outward from the "
                  "shape."),
        vector("direction", &Emitter::direction)
            .keyable()
            .when(hasFixedDirection)
            .keywords("velocity")
            .help("The direction that particles start in, in the emitter's local axes."),
        number("spread", &Emitter::spread)
            .unit("°")
            .within(0, 180)
            .dragStep(0.5)
            .keyable()
            .keywords("cone angle, randomize direction")
            .help("Randomises the start direction within a cone of this half-angle. At 180°, "
                  "particles go in every direction."),
        flag("fan", &Emitter::fan)
            .label("Flat spread")
            .keywords("fan, 2D, planar, flatness")
            .help("Keeps the spread in the XY plane, as a fan for a 2D effect."),
        number("inherit_velocity", &Emitter::inheritVelocity)
            .within(-100, 100)
            .keyable()
            .keywords("momentum")
            .help("The fraction of the emitter's velocity that is added to each new particle. A "
                  "sub-emitter uses the velocity of the parent particle."),
        choice("space", &Emitter::space, {"world", "local"})
            .label("Simulation space")
            .keywords("local coordinates, attach")
            .help("In local space, particles move and rotate with the emitter after they are born. "
                  "In world space, they are left behind."),
        range("orbit", &Emitter::orbit)
            .label("Orbit speed")
            .unit("°/s")
            .dragStep(1)
            .when(isLocal)
            .keywords("orbital velocity, swirl")
            .help("Rotates each particle around the emitter's Y axis, in addition to its own "
                  "motion."),
        curve("distance_over_life", &Emitter::distanceOverLife)
            .label("Orbit radius over life")
            .when(isLocal)
            .keywords("radial, distance")
            .help("Multiplies each particle's distance from the emitter's Y axis over its life."),
    };
}

model::table::PropertyTable<Emitter> physicsLines() {
    using namespace model::table;
    return {
        range("mass", &Emitter::mass)
            .section("Physics")
            .atLeast(0.001)
            .keyable()
            .keywords("weight")
            .help("The mass of each particle. Every force except gravity moves a heavier particle "
                  "less."),
        number("gravity_scale", &Emitter::gravityScale)
            .within(-100, 100)
            .keyable()
            .keywords("gravity modifier, buoyancy")
            .help("Multiplies the scene's gravity for these particles. At 0 they float, and below "
                  "0 they rise."),
        curve("drag_over_life", &Emitter::dragOverLife)
            .unit("/s")
            .atLeast(0)
            .keywords("damping, air resistance, friction")
            .help("Slows each particle over its life, in addition to any drag force in the scene."),
        flag("limits_speed", &Emitter::limitsSpeed)
            .label("Limit speed")
            .keywords("limit velocity, clamp")
            .help("Stops particles from going faster than the speed limit."),
        curve("speed_limit", &Emitter::speedLimit)
            .unit("m/s")
            .atLeast(0)
            .when(hasSpeedLimit)
            .keywords("limit velocity over lifetime, max speed, terminal velocity")
            .help("The highest speed that a particle may have, over its life."),

        choice("collision", &Emitter::collision,
               {"bounce", "slide", "stick", "die", "soft", "none"})
            .section("Collision")
            .label("Response")
            .structural()
            .optionLabels({{"soft", "Soft barrier"}})
            .keywords("kill, collide")
            .help("The effect of hitting a collider. Soft barrier pushes a particle away before it "
                  "touches."),
        number("collision_radius", &Emitter::collisionRadius)
            .unit("m")
            .atLeast(0)
            .dragStep(0.001)
            .when(hasCollision)
            .keywords("margin")
            .help("The distance that a particle's centre keeps from colliders."),
        range("bounciness", &Emitter::bounciness)
            .within(0, 1)
            .dragStep(0.005)
            .when(collidesBy<Collision::Bounce>)
            .keywords("restitution, elasticity")
            .help("Multiplies the collider's bounciness for each particle. At 0, particles do not "
                  "bounce."),
        number("barrier_distance", &Emitter::barrierDistance)
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .when(collidesBy<Collision::Soft>)
            .help("The distance from a collider at which the soft barrier starts to push."),
        number("barrier_strength", &Emitter::barrierStrength)
            .unit("m/s²")
            .atLeast(0)
            .dragStep(0.5)
            .keyable()
            .when(collidesBy<Collision::Soft>)
            .help("The barrier's push at the collider's surface. A particle that reaches the "
                  "surface slides along it."),
    };
}

model::table::PropertyTable<Emitter> subEmitterLines() {
    using namespace model::table;
    return {
        list("spawns", &Emitter::subEmitters, "spawn",
             {
                 choice("on", &SubEmitter::trigger, {"birth", "death", "collision", "flight"})
                     .label("Event")
                     .optionLabels({{"flight", "In flight"}})
                     .keywords("trigger")
                     .help("The event in a particle's life that fires the sub-emitter. In flight "
                           "fires it all along the trajectory."),
                 reference("emitter", &SubEmitter::emitter, model::ObjectRole::Emitter)
                     .spawning(model::SpawnDirection::ToTarget)
                     .help("The emitter or effect to fire, at the particle's position."),
                 integer("count", &SubEmitter::count)
                     .within(0, 1'000'000)
                     .keywords("amount")
                     .help("The number of particles to emit for each event, or each second when "
                           "the event is In flight."),
             })
            .section("Sub-emitters")
            .label("Sub-emitters")
            .structural()
            .keywords("spawns, subemitter, child, secondary")
            .help("Other emitters that each particle fires, such as the sparks when a firework "
                  "dies."),
        flag("align_to_normal", &Emitter::alignsToNormal)
            .structural()
            .keywords("hit normal, decal, orient")
            .help("When a collision fires this emitter, turns its Y axis to the normal of the "
                  "surface. That aims its particles, and lays horizontal ones on the surface."),
    };
}

model::table::PropertyTable<Emitter> advancedEmitterLines() {
    using namespace model::table;
    return {
        integer("max_particles", &Emitter::particleLimit)
            .section("Advanced")
            .folded()
            .label("Particle limit")
            .within(1, maxParticleCount)
            .dragStep(100)
            .keywords("budget, runaway, safety, memory")
            .help("A guard against runaway effects: emission stops at this many particles, with a "
                  "warning. To limit the count on purpose, use Max particles."),
        choice("integrator", &Emitter::integrator,
               {"leapfrog", "euler", "symplectic-euler", "midpoint", "rk4"})
            .optionLabels({{"symplectic-euler", "Symplectic Euler"}, {"rk4", "RK4"}})
            .keywords("solver, integration, Verlet, Runge-Kutta")
            .help(
                "The numerical method that turns forces into motion. Leapfrog is exact for gravity "
                "and drag and keeps orbits stable; RK4 is the most accurate in strong fields."),
        number("jitter", &Emitter::jitter)
            .label("Timing jitter")
            .within(0, 1)
            .dragStep(0.005)
            .when(emitsWithoutTrigger)
            .keywords("randomness, irregular")
            .help("Randomises the timing of particles emitted by rate or over distance, without "
                  "changing their number. At 0 they are evenly spaced."),
        number("bring_forward", &Emitter::sortBias)
            .label("Sort bias")
            .unit("m")
            .keyable()
            .keywords("sorting fudge, draw order, priority")
            .appearanceOnly()
            .help("Sorts the particles among other billboards and trails as if they were this much "
                  "nearer to the camera."),
    };
}

} // namespace

model::Properties emitterProperties() {
    model::table::PropertyTable<Emitter> all;
    for (const auto& lines :
         {mainEmitterLines(), mainAppearanceTable(), burstLines(), meshAndMaterialTable(),
          emissionLines(), emissionShapeLines(), emitterMotionLines(), velocityOverLifeTable(),
          appearanceTable(), physicsLines(), subEmitterLines(), advancedEmitterLines()})
        all.insert(all.end(), lines.begin(), lines.end());
    return model::table::properties(all);
}

} // namespace ember::particles
