#include "kinds/particles/emitter.h"

#include "algo/sprites.h"
#include "core/portable_math.h"
#include "kinds/particles/emitter_state.h"
#include "model/property_table.h"

namespace ember {
namespace {

constexpr double mostParticles = 20'000'000;
constexpr double fastestRate = 10'000'000;

bool emitsFromExtent(const Emitter& emitter) {
    return emitter.shape == EmitterShape::Box || emitter.shape == EmitterShape::Plane;
}

bool emitsFromSphere(const Emitter& emitter) {
    return emitter.shape == EmitterShape::Sphere;
}

/// The volume that particles start in, their direction, and the rim of their cone.
Outline emitterOutline(const Emitter& emitter) {
    constexpr double arrowLength = 0.6;
    const glm::dvec3 direction = directionOf(emitter.direction, {0, 1, 0});
    Outline lines = arrowOutline(direction * arrowLength);

    const portable::SinCos spread = portable::sinCosTurns(emitter.spread / 360);
    Polyline& rim = lines.emplace_back(circleOutline(direction, spread.sin * arrowLength));
    for (glm::dvec3& point : rim)
        point += direction * (spread.cos * arrowLength);

    if (emitsFromSphere(emitter))
        append(lines, sphereOutline(emitter.radius));
    else if (emitsFromExtent(emitter))
        append(lines, boxOutline(emitter.extent *
                                 glm::dvec3(1, emitter.shape == EmitterShape::Box ? 1 : 0, 1)));
    return lines;
}

class EmitterBehaviour : public Behaviour {
public:
    bool feels(const Object& object, Capability capability) const override {
        return capability != Capability::Collider ||
               object.stored<Emitter>().collision != Collision::None;
    }

    std::unique_ptr<State> start() const override { return std::make_unique<EmitterState>(); }

    void present(const Moment& moment, FrameObject& shown) const override {
        shown.guide = emitterOutline(moment.object.settingsAt<Emitter>(moment.time));
    }
};

Properties emitterProperties() {
    using namespace table;
    return properties<Emitter>({
        number("rate", &Emitter::rate)
            .section("Emission")
            .unit("/s")
            .within(0, fastestRate)
            .dragStep(2)
            .keyable()
            .help("Particles born each second."),
        list("bursts", &Emitter::bursts, "burst",
             {
                 number("time", &Burst::time)
                     .unit("s")
                     .within(0, longestSeconds)
                     .isTime()
                     .help("When the burst goes off."),
                 integer("count", &Burst::count)
                     .within(0, mostParticles)
                     .dragStep(1)
                     .help("How many are born."),
             })
            .help("Many particles born at once."),
        choice("shape", &Emitter::shape, {"point", "box", "sphere", "plane"})
            .help("Where particles start. Solids are filled evenly."),
        vector("extent", &Emitter::extent)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(emitsFromExtent)
            .help("Full size along each axis. A plane ignores Y."),
        number("radius", &Emitter::radius)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(emitsFromSphere)
            .help("Of the sphere."),
        integer("max_particles", &Emitter::maxParticles)
            .within(1, mostParticles)
            .dragStep(100)
            .help("While this many are alive, no more are born."),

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
        vector("direction", &Emitter::direction)
            .keyable()
            .help("Which way particles start, in the emitter's axes."),
        number("spread", &Emitter::spread)
            .unit("°")
            .within(0, 180)
            .dragStep(0.5)
            .keyable()
            .help("Half the angle of the cone around the direction; 180 is every way."),
        number("inherit_velocity", &Emitter::inheritVelocity)
            .within(-100, 100)
            .keyable()
            .help("The share of the emitter's velocity that a particle starts with; for a spawned "
                  "one, of its parent's."),
        choice("collision", &Emitter::collision, {"bounce", "die", "none"})
            .structural()
            .help("What a particle does when it hits a collider."),

        range("size", &Emitter::size)
            .section("Look")
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .keyable()
            .lookOnly()
            .help("The width that each particle is born with."),
        color("color", &Emitter::color)
            .label("Colour")
            .keyable()
            .lookOnly()
            .help("The tint that each particle is born with."),
        file("sprite", &Emitter::sprite, builtInSpriteNames())
            .lookOnly()
            .help("A built-in sprite, or an image file."),
        choice("blend", &Emitter::blend, {"alpha", "add"})
            .lookOnly()
            .help("Alpha covers what is behind; add glows."),

        list("spawns", &Emitter::spawns, "spawn",
             {
                 choice("on", &Spawn::on, {"birth", "death", "collision"})
                     .help("The moment in a particle's life."),
                 reference("emitter", &Spawn::emitter, {"emitter"})
                     .help("The emitter that fires, at the particle's place."),
                 integer("count", &Spawn::count)
                     .within(0, 1'000'000)
                     .help("How many particles it emits each time."),
             })
            .section("Sub-emitters")
            .structural()
            .help("Other emitters that each particle sets off."),
    });
}

Emitter sparkler() {
    Emitter emitter;
    emitter.rate = 600;
    emitter.lifetime = {0.8, 1.8};
    emitter.speed = {1.5, 4};
    emitter.spread = 30;
    emitter.inheritVelocity = 0.3;
    emitter.size = {0.05, 0.14};
    emitter.color = {1, 0.55, 0.16, 1};
    emitter.blend = Blend::Add;
    return emitter;
}

} // namespace

const Kind& emitterKind() {
    static const Kind kind =
        makeKind<Emitter>("emitter", "Gives birth to particles.", emitterProperties())
            .doing<EmitterBehaviour>()
            .offering({{"Emitter", "emitter", sparkler(), {0, 0.5, 0}}});
    return kind;
}

} // namespace ember
