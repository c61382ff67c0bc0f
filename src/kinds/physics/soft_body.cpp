#include "kinds/physics/soft_body.h"

#include "kinds/physics/physics.h"
#include "model/property_table.h"

namespace ember::physics {
namespace {

template <SoftBody::Type... Types>
bool hasSoftBodyType(const SoftBody& soft) {
    return ((soft.type == Types) || ...);
}

bool canTear(const SoftBody& soft) {
    return soft.tearStrain > 0;
}

class SoftBodyBehaviour : public sim::Behaviour {
public:
    bool receives(const model::Object& /*object*/, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Force || influence == sim::InfluenceType::Collider;
    }
    std::unique_ptr<sim::State> createState() const override { return createSoftBodyState(); }
    Ticks prewarmTime(const model::Object& object) const override {
        return toTicks(object.stored<SoftBody>().prewarm);
    }
};

model::Properties softBodyProperties() {
    using namespace model::table;
    using enum SoftBody::Type;
    using Pin = SoftBody::Pin;
    PropertyTable<SoftBody> lines{
        choice("form", &SoftBody::type, {"cloth", "rope", "jelly", "hair"})
            .section("Springs")
            .label("Type")
            .keywords("form, soft body, flag, cable, fur")
            .help("The kind of soft body. Cloth starts upright in its XY plane, a rope hangs from "
                  "its origin, and hair grows around its origin."),
        vector("extent", &SoftBody::extent)
            .label("Size")
            .unit("m")
            .within(0.01, 1000)
            .when(hasSoftBodyType<Cloth, Jelly>)
            .keywords("extent, dimensions")
            .help("The full size of the cloth or jelly at rest."),
        number("length", &SoftBody::length)
            .unit("m")
            .within(0.01, 1000)
            .when(hasSoftBodyType<Rope, Hair>)
            .help("The length of the rope, or of each hair, at rest."),
        number("scalp", &SoftBody::scalpRadius)
            .label("Scalp radius")
            .unit("m")
            .within(0.001, 100)
            .dragStep(0.001)
            .when(hasSoftBodyType<Hair>)
            .keywords("head")
            .help("The radius of the sphere that the hair grows from and rests on."),
        number("cover", &SoftBody::coverageAngle)
            .label("Coverage angle")
            .unit("°")
            .within(0, 180)
            .dragStep(0.3)
            .when(hasSoftBodyType<Hair>)
            .keywords("cover, hairline")
            .help("Sets how far down from the crown the hair grows. 90 covers half of the sphere."),
        integer("strands", &SoftBody::strands)
            .within(1, 5000)
            .when(hasSoftBodyType<Hair>)
            .keywords("count, density")
            .help("The number of hair strands."),
        integer("points", &SoftBody::resolution)
            .label("Resolution")
            .within(2, 200)
            .keywords("points, segments, subdivisions")
            .help("The number of simulated points along the longest side. More points give finer "
                  "folds, and are slower."),
        number("thickness", &SoftBody::thickness)
            .unit("m")
            .within(0.0005, 10)
            .dragStep(0.0005)
            .keywords("width, collision margin")
            .help("The diameter of a rope or hair. Every soft body stays half of this distance "
                  "from colliders."),
        color("color", &SoftBody::color)
            .label("Colour")
            .keyable()
            .appearanceOnly()
            .keywords("albedo, material")
            .help("The colour of the surface."),
        number("gloss", &SoftBody::gloss)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .appearanceOnly()
            .keywords("smoothness, roughness, specular")
            .help("Sets how wet or silky the surface looks."),

        number("mass", &SoftBody::mass)
            .section("Physics")
            .unit("kg")
            .within(0.001, 1e5)
            .keyable()
            .keywords("weight")
            .help("The total mass of the soft body."),
        number("stiffness", &SoftBody::stiffness)
            .unit("N")
            .within(0.001, 1e6)
            .dragStep(1)
            .keyable()
            .keywords("tension, structural, stretch")
            .help("Sets how strongly the body resists stretching. It is the force that would "
                  "double its length."),
        number("shearing", &SoftBody::shear)
            .label("Shear stiffness")
            .within(0, 2)
            .dragStep(0.005)
            .keyable()
            .when(hasSoftBodyType<Cloth, Jelly>)
            .keywords("shearing")
            .help("Sets how strongly the body resists skewing. It is the stiffness of the diagonal "
                  "springs, as a fraction of Stiffness."),
        number("bending", &SoftBody::bend)
            .label("Bend stiffness")
            .within(0, 2)
            .dragStep(0.002)
            .keyable()
            .keywords("bending")
            .help("Sets how strongly the body resists folding, as a fraction of Stiffness."),
        number("damping", &SoftBody::damping)
            .within(0, 2)
            .dragStep(0.005)
            .keyable()
            .help("Calms the vibration of the springs. 1 is critical damping."),
        choice("solver", &SoftBody::solver, {"automatic", "symplectic_euler", "backward_euler"})
            .optionLabels(
                {{"symplectic_euler", "Symplectic Euler"}, {"backward_euler", "Backward Euler"}})
            .keywords("integrator, implicit, explicit")
            .help("Symplectic Euler is lively, and takes as many substeps as it needs. Backward "
                  "Euler is calmer, and faster for very stiff bodies."),
        number("pre_roll", &SoftBody::prewarm)
            .label("Prewarm")
            .unit("s")
            .within(0, 60)
            .isTime()
            .keywords("pre-roll, warm up")
            .help("Simulates this long before time 0, so that the body has already settled on the "
                  "first frame."),

        list("pins", &SoftBody::pins, "pin",
             PropertyTable<Pin>{
                 choice("part", &Pin::part,
                        {"top", "bottom", "left", "right", "top_left", "top_right", "bottom_left",
                         "bottom_right"})
                     .entryTitle()
                     .help("The edge or corner to pin."),
                 reference("to", &Pin::target)
                     .label("Attach to")
                     .keywords("parent, target")
                     .help("The object that carries the pinned points, from where they "
                           "start. With none, they follow this object's own transform."),
                 nameOf(model::NameCategory::Joint, "joint", &Pin::joint)
                     .keywords("bone")
                     .help("The joint that carries the pinned points, if they are attached "
                           "to a character."),
                 flag("holds", &Pin::enabled)
                     .label("Enabled")
                     .keyable()
                     .keywords("holds")
                     .help("Turns the pin on. Key it off to release the points.")})
            .section("Interaction")
            .when(hasSoftBodyType<Cloth, Rope, Jelly>)
            .keywords("anchor, constraint, fixed")
            .help("The edges and corners that are held in place, or attached to other objects."),
        number("air", &SoftBody::airDrag)
            .label("Air drag")
            .within(0, 1000)
            .dragStep(0.05)
            .keyable()
            .keywords("catches air, air resistance")
            .help("Sets how strongly wind and other forces move the body, as a multiple of their "
                  "effect on a particle."),
        number("friction", &SoftBody::friction)
            .within(0, 10)
            .dragStep(0.005)
            .keyable()
            .help("Sets how strongly the body resists sliding over colliders."),
        number("tear", &SoftBody::tearStrain)
            .label("Tear strain")
            .placeholder("Never")
            .within(0, 100)
            .dragStep(0.005)
            .keyable()
            .keywords("rip, tearing, threshold")
            .help("A spring breaks when it is stretched by this fraction of its length: 0.5 is 50% "
                  "longer. At 0 nothing tears."),
        reference("tear_emitter", &SoftBody::tearEmitter, model::ObjectRole::Emitter)
            .label("Tear emitter")
            .when(canTear)
            .keywords("sub-emitter")
            .help("An emitter that fires one particle wherever a spring breaks."),
    };
    appendProperties(lines, &SoftBody::material, sim::materialSettingsTable());
    lines.push_back(sim::dissolveProperty(&SoftBody::dissolve));
    return properties(lines);
}

std::vector<model::ObjectTemplate> softBodyTemplates() {
    SoftBody cloth;
    cloth.extent = {1.6, 1.2, 1};
    cloth.resolution = 28;
    cloth.color = {0.8, 0.22, 0.2, 1};
    cloth.pins = {{SoftBody::Pin::Part::TopLeft}, {SoftBody::Pin::Part::TopRight}};
    SoftBody rope;
    rope.type = SoftBody::Type::Rope;
    rope.length = 2;
    rope.thickness = 0.04;
    rope.airDrag = 1;
    rope.color = {0.75, 0.62, 0.4, 1};
    rope.pins = {{}};
    SoftBody jelly;
    jelly.type = SoftBody::Type::Jelly;
    jelly.extent = glm::dvec3(0.7);
    jelly.resolution = 6;
    jelly.mass = 2;
    jelly.stiffness = 160;
    jelly.shear = jelly.bend = 1;
    jelly.airDrag = 0.2;
    jelly.gloss = 1;
    jelly.color = {0.3, 0.8, 0.35, 1};
    SoftBody hair;
    hair.type = SoftBody::Type::Hair;
    hair.length = 0.35;
    hair.resolution = 8;
    hair.thickness = 0.014;
    hair.airDrag = 5;
    hair.prewarm = 1.5;
    hair.color = {0.4, 0.2, 0.1, 1};
    return {{"Cloth", "cloth", cloth, {0, 1.6, 0}, {-30, 0, 0}},
            {"Rope", "rope", rope, {0, 2.5, 0}, {0, 0, 70}},
            {"Hair", "hair", hair, {0, 1.7, 0}},
            {"Jelly", "jelly", jelly, {0, 1.2, 0}, {10, 0, 20}}};
}

} // namespace

const model::Kind& softBodyKind() {
    static const model::Kind kind =
        model::makeKind<SoftBody>(
            "soft", "Cloth, rope, jelly or hair, made of masses and springs. It needs gravity.",
            softBodyProperties())
            .withBehaviour<SoftBodyBehaviour>()
            .withRoles({model::ObjectRole::Surface})
            .withTemplates(softBodyTemplates(), "Physics");
    return kind;
}

} // namespace ember::physics
