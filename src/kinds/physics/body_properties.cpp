#include "kinds/physics/body.h"

#include "algo/geometry/turned_meshes.h"
#include "model/property_table.h"

namespace ember {
namespace {

bool hasModel(const BodySettings& body) {
    return body.form == BodySettings::Form::Model;
}

bool hasCopies(const BodySettings& body) {
    return body.copyCount() > 1;
}

bool firesOnImpact(const BodySettings& body) {
    return !body.impactEmitter.empty();
}

bool squashes(const BodySettings& body) {
    return body.give > 0;
}

bool isBrittle(const BodySettings& body) {
    return body.breaks != BodySettings::Breaks::Never;
}

template <BodySettings::Breaks When>
bool breaksSo(const BodySettings& body) {
    return body.breaks == When;
}

} // namespace

Properties bodyProperties() {
    using namespace table;
    using Own = BodySettings;
    return properties<Own>({
        choice("shape", &Own::form, {"box", "sphere", "cylinder", "cone", "capsule", "die", "mesh"})
            .section("Body")
            .help("Its form. A mesh collides as its convex hull."),
        meshFile("mesh", &Own::mesh, builtInMeshNames())
            .when(hasModel)
            .help("A built-in mesh, or an OBJ, PLY, FBX or glTF file."),
        vector("extent", &Own::extent)
            .unit("m")
            .within(0.001, 10'000)
            .help("Full size along each axis; for a file, what it is scaled by."),
        color("color", &Own::color).label("Colour").keyable().lookOnly().help("Of its surface."),
        number("gloss", &Own::gloss)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .lookOnly()
            .help("How polished it looks."),
        vector("copies", &Own::copies)
            .within(1, 200)
            .dragStep(0.05)
            .help("How many along each axis, for a wall or a stack. They are centred, and pile "
                  "upwards."),
        vector("gap", &Own::gap)
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .when(hasCopies)
            .help("Between copies."),
        number("stagger", &Own::stagger)
            .within(0, 1)
            .dragStep(0.005)
            .when(hasCopies)
            .help("How far every other row is shifted along X, as a share of a copy."),
        number("variety", &Own::variety)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .lookOnly()
            .when(hasCopies)
            .help("How much darker than the colour some copies are."),

        number("mass", &Own::mass)
            .section("Physics")
            .unit("kg")
            .within(1e-4, 1e6)
            .keyable()
            .help("Of each copy."),
        number("friction", &Own::friction)
            .within(0, 10)
            .dragStep(0.005)
            .keyable()
            .help("Between two things, it is the geometric mean of theirs."),
        number("restitution", &Own::restitution)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("The share of its speed that it bounces with, combined in the same way."),
        number("spin_drag", &Own::spinDrag)
            .unit("/s")
            .within(0, 100)
            .keyable()
            .help("How quickly its turning dies away, which brings a ball to rest."),
        flag("collides", &Own::collides)
            .label("Blocks others")
            .structural()
            .help("Whether particles, agents and cloth hit it too, while it is in one piece. "
                  "Bodies always hit one another."),

        number("release", &Own::release)
            .section("Release")
            .unit("s")
            .within(0, longestSeconds)
            .isTime()
            .help("Until then it follows its keys or its holder. It keeps the velocity that they "
                  "gave it."),
        vector("velocity", &Own::velocity)
            .unit("m/s")
            .within(-10'000, 10'000)
            .help("Added as it is released, along the world's axes."),
        vector("spin", &Own::spin)
            .unit("°/s")
            .within(-20'000, 20'000)
            .dragStep(2)
            .help("The same for its turning."),

        number("impact_speed", &Own::impactSpeed)
            .section("Impacts")
            .label("Least speed")
            .unit("m/s")
            .atLeast(0.05)
            .keyable()
            .help("A slower touch is no impact. Each impact sends the event `impact`."),
        reference("impact_emitter", &Own::impactEmitter, ObjectRole::Emitter)
            .label("Emitter")
            .help("It fires where each impact is."),
        integer("impact_count", &Own::impactCount)
            .label("Count")
            .within(1, 100'000)
            .keyable()
            .when(firesOnImpact)
            .help("How many particles."),
        number("loudness", &Own::loudness)
            .unit("m")
            .atLeast(0)
            .keyable()
            .help("How far characters can hear its impacts."),
        number("give", &Own::give)
            .unit("s/m")
            .within(0, 1)
            .dragStep(0.001)
            .keyable()
            .help("How much it is seen to squash: at 0.05, an impact at 4 m/s takes about a fifth "
                  "off it."),
        number("wobble", &Own::wobble)
            .unit("Hz")
            .within(0.5, 30)
            .keyable()
            .when(squashes)
            .help("How fast it springs back and forth."),

        choice("breaks", &Own::breaks, {"never", "at_time", "on_impact"})
            .section("Fracture")
            .help("When it shatters, which sends the event `break`."),
        number("break_time", &Own::breakTime)
            .label("Time")
            .unit("s")
            .within(0, longestSeconds)
            .isTime()
            .when(breaksSo<Own::Breaks::AtTime>)
            .help("When."),
        number("break_impulse", &Own::breakImpulse)
            .label("Impulse")
            .unit("N·s")
            .atLeast(0)
            .keyable()
            .when(breaksSo<Own::Breaks::OnImpact>)
            .help("The least that breaks it. A fall gives its mass times its speed."),
        integer("shards", &Own::shards).within(2, 500).when(isBrittle).help("Into how many."),
        number("focus", &Own::focus)
            .within(0, 1)
            .dragStep(0.005)
            .when(isBrittle)
            .help("How much smaller they are near the impact, or else near its middle."),
        number("burst", &Own::burst)
            .unit("m/s")
            .within(0, 1000)
            .when(isBrittle)
            .help("How fast they fly apart."),
        color("inside_color", &Own::insideColor)
            .label("Inside")
            .keyable()
            .lookOnly()
            .when(isBrittle)
            .help("Of the broken faces."),
        reference("dust", &Own::dust, ObjectRole::Emitter)
            .when(isBrittle)
            .help("It fires at each shard."),
        integer("dust_count", &Own::dustCount)
            .within(1, 10'000)
            .when(isBrittle)
            .help("How many particles for each."),
        seed("seed", &Own::seed).when(isBrittle).help("Change it for other cracks."),
    });
}

} // namespace ember
