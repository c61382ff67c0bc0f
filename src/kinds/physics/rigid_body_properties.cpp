#include "kinds/physics/rigid_body.h"

#include "algo/geometry/lathe_meshes.h"
#include "model/property_table.h"

namespace ember::physics {
namespace {

bool hasModel(const RigidBodySettings& body) {
    return body.shapeType == RigidBodySettings::ShapeType::Model;
}

bool hasBodyParts(const RigidBodySettings& body) {
    return body.hasParts();
}

bool hasOwnShape(const RigidBodySettings& body) {
    return !body.hasParts();
}

bool hasCopies(const RigidBodySettings& body) {
    return body.copyCount() > 1;
}

bool hasImpactEmitter(const RigidBodySettings& body) {
    return !body.impactEmitter.empty();
}

bool squashes(const RigidBodySettings& body) {
    return body.impactSquash > 0;
}

bool canBreak(const RigidBodySettings& body) {
    return body.breakMode != RigidBodySettings::BreakMode::Never;
}

template <RigidBodySettings::BreakMode When>
bool hasBreakMode(const RigidBodySettings& body) {
    return body.breakMode == When;
}

} // namespace

model::Properties rigidBodyProperties() {
    using namespace model::table;
    using Own = RigidBodySettings;
    PropertyTable<Own> lines{
        choice("shape", &Own::shapeType,
               {"box", "sphere", "cylinder", "cone", "capsule", "die", "mesh", "title"})
            .optionLabels({{"title", "Text or SVG"}})
            .section("Body")
            .keywords("collider, collision shape, primitive")
            .help("The shape of the body. A mesh collides as its convex hull."),
        meshFile("mesh", &Own::mesh, geometry::builtInMeshNames(), sim::meshMaterialsKey)
            .when(hasModel)
            .keywords("model")
            .help("The body's mesh: a built-in one, or an OBJ, PLY, FBX or glTF file."),
        sim::meshMaterialsProperty(&Own::meshMaterials).when(hasModel),
        reference("source", &Own::source, model::ObjectRole::Extrusion)
            .when(hasBodyParts)
            .keywords("letters, logo")
            .help("Each letter or region of this object becomes a piece, with its colour and "
                  "material. Hide the object itself."),
        vector("extent", &Own::extent)
            .label("Size")
            .unit("m")
            .within(0.001, 10'000)
            .when(hasOwnShape)
            .keywords("extent, dimensions")
            .help("The full size of the body along each axis. A mesh file is scaled by these "
                  "values."),
        color("color", &Own::color)
            .label("Colour")
            .keyable()
            .appearanceOnly()
            .when(hasOwnShape)
            .keywords("albedo, material")
            .help("The colour of the body's surface."),
        number("gloss", &Own::gloss)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .appearanceOnly()
            .when(hasOwnShape)
            .keywords("smoothness, roughness, specular")
            .help("Sets how polished the surface looks, from matte at 0 to shiny at 1."),
        vector("copies", &Own::copies)
            .within(1, 200)
            .dragStep(0.05)
            .when(hasOwnShape)
            .keywords("array, grid, cloner, bricks")
            .help("The number of copies along each axis, for a wall or a stack. Copies are centred "
                  "on X and Z, and pile upwards."),
        vector("gap", &Own::gap)
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .when(hasCopies)
            .keywords("spacing")
            .help("The space between neighbouring copies along each axis."),
        number("stagger", &Own::stagger)
            .within(0, 1)
            .dragStep(0.005)
            .when(hasCopies)
            .keywords("row offset, bond")
            .help("Shifts every other row along X by this fraction of a copy. Use 0.5 for a brick "
                  "wall."),
        number("variety", &Own::randomShade)
            .label("Random shade")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .appearanceOnly()
            .when(hasCopies)
            .keywords("variety, random colour, variation")
            .help("Darkens each copy by a random amount, up to this much."),

        number("mass", &Own::mass)
            .section("Physics")
            .unit("kg")
            .within(1e-4, 1e6)
            .keyable()
            .keywords("weight")
            .help("The mass of the body, or of each of its copies."),
        number("friction", &Own::friction)
            .within(0, 10)
            .dragStep(0.005)
            .keyable()
            .keywords("physics material")
            .help("Sets how strongly the body resists sliding. A contact uses the geometric mean "
                  "of the two objects' values."),
        number("restitution", &Own::restitution)
            .label("Bounciness")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("bounciness, bounce, elasticity")
            .help("The fraction of its speed that the body keeps in a bounce. A contact uses the "
                  "geometric mean of the two objects' values."),
        number("spin_drag", &Own::angularDrag)
            .label("Angular drag")
            .unit("/s")
            .within(0, 100)
            .keyable()
            .keywords("spin drag, angular damping")
            .help("Slows the body's rotation, which brings a rolling ball to rest."),
        flag("collides", &Own::collides)
            .label("Collider")
            .structural()
            .keywords("blocks others, collision")
            .help("Makes particles, agents and cloth collide with the body until it breaks. Rigid "
                  "bodies always collide with one another."),

        number("release", &Own::releaseTime)
            .section("Release")
            .label("Release time")
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .keywords("kinematic, animated, start, delay, activate")
            .help("The body follows its keys or its holder until this time. It is then simulated, "
                  "and keeps the velocity that it had."),
        vector("velocity", &Own::velocity)
            .label("Initial velocity")
            .unit("m/s")
            .within(-10'000, 10'000)
            .keywords("throw, launch")
            .help("The velocity that is added when the body is released, along the world's axes."),
        vector("spin", &Own::angularVelocity)
            .label("Initial spin")
            .unit("°/s")
            .within(-20'000, 20'000)
            .dragStep(2)
            .keywords("rotation")
            .help("The angular velocity that is added when the body is released, about the world's "
                  "axes."),

        number("impact_speed", &Own::minImpactSpeed)
            .section("Impacts")
            .label("Min impact speed")
            .unit("m/s")
            .atLeast(0.05)
            .keyable()
            .keywords("least speed, threshold, collision event")
            .help("A contact slower than this does not count as an impact. Each impact sends the "
                  "event `impact`."),
        reference("impact_emitter", &Own::impactEmitter, model::ObjectRole::Emitter)
            .label("Impact emitter")
            .keywords("sub-emitter")
            .help("An emitter that fires a burst at each impact point, for sparks or dust."),
        integer("impact_count", &Own::impactCount)
            .label("Impact particles")
            .within(1, 100'000)
            .keyable()
            .when(hasImpactEmitter)
            .keywords("count")
            .help("The number of particles that each impact emits."),
        number("loudness", &Own::soundRange)
            .label("Sound radius")
            .unit("m")
            .atLeast(0)
            .keyable()
            .keywords("loudness, noise, hearing")
            .help("The distance within which characters hear the body's impacts."),
        number("give", &Own::impactSquash)
            .label("Impact squash")
            .unit("s/m")
            .within(0, 1)
            .dragStep(0.001)
            .keyable()
            .keywords("give, squash and stretch, deform")
            .help("Squashes the body visually when it hits something. At 0.05, an impact at 4 m/s "
                  "flattens it by about a fifth."),
        number("wobble", &Own::wobbleFrequency)
            .label("Wobble frequency")
            .unit("Hz")
            .within(0.5, 30)
            .keyable()
            .when(squashes)
            .keywords("jiggle")
            .help("How fast the body springs back and forth after a squash."),

        choice("breaks", &Own::breakMode, {"never", "at_time", "on_impact"})
            .section("Fracture")
            .keywords("shatter, destruction, voronoi, cell fracture")
            .help("Sets when the body fractures into shards. Breaking sends the event `break`."),
        number("break_time", &Own::breakTime)
            .label("Break time")
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .when(hasBreakMode<Own::BreakMode::AtTime>)
            .help("The time at which the body breaks."),
        number("break_impulse", &Own::breakImpulse)
            .label("Break impulse")
            .unit("N·s")
            .atLeast(0)
            .keyable()
            .when(hasBreakMode<Own::BreakMode::OnImpact>)
            .keywords("threshold, strength")
            .help("The smallest impact that breaks the body. A fall gives an impulse of mass times "
                  "speed: 2 N·s for 1 kg at 2 m/s."),
        integer("shards", &Own::shardCount)
            .within(2, 500)
            .when(canBreak)
            .keywords("pieces, fragments, cells, debris")
            .help("The number of shards that the body breaks into."),
        number("focus", &Own::focus)
            .label("Impact focus")
            .within(0, 1)
            .dragStep(0.005)
            .when(canBreak)
            .keywords("cluster")
            .help("Makes the shards smaller near the impact point, or near the centre for a timed "
                  "break. At 0 they are spread evenly."),
        number("burst", &Own::burstSpeed)
            .label("Burst speed")
            .unit("m/s")
            .within(0, 1000)
            .when(canBreak)
            .keywords("explode")
            .help("The speed at which the shards fly apart."),
        color("inside_color", &Own::interiorColor)
            .label("Interior colour")
            .keyable()
            .appearanceOnly()
            .when(canBreak)
            .keywords("inside")
            .help("The colour of the shards' broken faces."),
        reference("dust", &Own::dustEmitter, model::ObjectRole::Emitter)
            .label("Dust emitter")
            .when(canBreak)
            .keywords("sub-emitter, debris")
            .help("An emitter that fires a burst at each shard when the body breaks."),
        integer("dust_count", &Own::dustCount)
            .label("Dust particles")
            .within(1, 10'000)
            .when(canBreak)
            .keywords("count")
            .help("The number of particles that each shard emits."),
        seed("seed", &Own::seed)
            .when(canBreak)
            .keywords("random")
            .help("Change the seed for a different pattern of cracks."),
    };
    for (const PropertyBuilder<sim::MaterialSettings>& line : sim::materialSettingsTable()) {
        model::Property& property = lines.emplace_back(line.in(&Own::material)).property;
        property.applies = [applies = property.applies](const void* body) {
            return hasOwnShape(*static_cast<const Own*>(body)) && (!applies || applies(body));
        };
    }
    return properties(lines);
}

} // namespace ember::physics
