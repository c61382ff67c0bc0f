#include "kinds/physics/soft.h"

#include "kinds/physics/physics.h"
#include "model/property_table.h"

namespace ember {
namespace {

template <Soft::Form... Forms>
bool isWoven(const Soft& soft) {
    return ((soft.form == Forms) || ...);
}

bool canTear(const Soft& soft) {
    return soft.tear > 0;
}

class SoftBehaviour : public Behaviour {
public:
    bool feels(const Object& /*object*/, Influence influence) const override {
        return influence == Influence::Force || influence == Influence::Collider;
    }
    std::unique_ptr<State> start() const override { return startSoft(); }
    Ticks preRoll(const Object& object) const override {
        return toTicks(object.stored<Soft>().preRoll);
    }
};

Properties softProperties() {
    using namespace table;
    using enum Soft::Form;
    using Pin = Soft::Pin;
    return properties<Soft>({
        choice("form", &Soft::form, {"cloth", "rope", "jelly", "hair"})
            .section("Springs")
            .help("Cloth starts upright in its XY plane, a rope hangs from its origin, and hair "
                  "grows round it."),
        vector("extent", &Soft::extent)
            .unit("m")
            .within(0.01, 1000)
            .when(isWoven<Cloth, Jelly>)
            .help("Its full size at rest."),
        number("length", &Soft::length)
            .unit("m")
            .within(0.01, 1000)
            .when(isWoven<Rope, Hair>)
            .help("At rest."),
        number("scalp", &Soft::scalp)
            .unit("m")
            .within(0.001, 100)
            .dragStep(0.001)
            .when(isWoven<Hair>)
            .help("The radius of the ball that it grows on, and lies over."),
        number("cover", &Soft::cover)
            .unit("°")
            .within(0, 180)
            .dragStep(0.3)
            .when(isWoven<Hair>)
            .help("How far from the crown it grows."),
        integer("strands", &Soft::strands).within(1, 5000).when(isWoven<Hair>).help("How many."),
        integer("points", &Soft::points).within(2, 200).help("Along its longest side."),
        number("thickness", &Soft::thickness)
            .unit("m")
            .within(0.0005, 10)
            .dragStep(0.0005)
            .help("Of a strand; and twice the gap that it keeps from colliders."),
        color("color", &Soft::color).label("Colour").keyable().lookOnly().help("Of its surface."),
        number("gloss", &Soft::gloss)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .lookOnly()
            .help("How wet or silky it looks."),

        number("mass", &Soft::mass)
            .section("Material")
            .unit("kg")
            .within(0.001, 1e5)
            .keyable()
            .help("Of the whole."),
        number("stiffness", &Soft::stiffness)
            .unit("N")
            .within(0.001, 1e6)
            .dragStep(1)
            .keyable()
            .help("The pull that would double its length."),
        number("shearing", &Soft::shear)
            .within(0, 2)
            .dragStep(0.005)
            .keyable()
            .when(isWoven<Cloth, Jelly>)
            .help("The stiffness of its diagonal springs, as a share of that."),
        number("bending", &Soft::bend)
            .within(0, 2)
            .dragStep(0.002)
            .keyable()
            .help("The same for those that keep it from folding."),
        number("damping", &Soft::damping)
            .within(0, 2)
            .dragStep(0.005)
            .keyable()
            .help("Of each spring, as a share of critical."),
        choice("solver", &Soft::solver, {"automatic", "symplectic_euler", "backward_euler"})
            .help("Symplectic Euler is lively, and takes as many substeps as it needs. Backward "
                  "Euler is calmer, and quicker for what is very stiff."),
        number("pre_roll", &Soft::preRoll)
            .label("Pre-roll")
            .unit("s")
            .within(0, 60)
            .isTime()
            .help("How long it has had to settle by time 0."),

        list("pins", &Soft::pins, "pin",
             Lines<Pin>{
                 choice("part", &Pin::part,
                        {"top", "bottom", "left", "right", "top_left", "top_right", "bottom_left",
                         "bottom_right"})
                     .titles()
                     .help("An edge or a corner."),
                 reference("to", &Pin::to)
                     .help("What carries it, from where it starts. With none, this object's own "
                           "transform does."),
                 nameOf(Named::Joint, "joint", &Pin::joint).help("Of that, if it is a character."),
                 flag("holds", &Pin::holds).keyable().help("Key it off to let go.")})
            .section("Surroundings")
            .when(isWoven<Cloth, Rope, Jelly>)
            .help("Parts that are held."),
        number("air", &Soft::air)
            .label("Catches air")
            .within(0, 1000)
            .dragStep(0.05)
            .keyable()
            .help("How many times more than a particle it feels wind and other forces."),
        number("friction", &Soft::friction)
            .within(0, 10)
            .dragStep(0.005)
            .keyable()
            .help("On colliders."),
        number("tear", &Soft::tear)
            .blank("Never")
            .within(0, 100)
            .dragStep(0.005)
            .keyable()
            .help("The strain at which a spring breaks; 0 for never."),
        reference("tear_emitter", &Soft::tearEmitter, ObjectRole::Emitter)
            .label("Emitter")
            .when(canTear)
            .help("It fires a particle at each break."),
    });
}

std::vector<Starter> softStarters() {
    Soft cloth;
    cloth.extent = {1.6, 1.2, 1};
    cloth.points = 28;
    cloth.color = {0.8, 0.22, 0.2, 1};
    cloth.pins = {{Soft::Pin::Part::TopLeft}, {Soft::Pin::Part::TopRight}};
    Soft rope;
    rope.form = Soft::Form::Rope;
    rope.length = 2;
    rope.thickness = 0.04;
    rope.air = 1;
    rope.color = {0.75, 0.62, 0.4, 1};
    rope.pins = {{}};
    Soft jelly;
    jelly.form = Soft::Form::Jelly;
    jelly.extent = glm::dvec3(0.7);
    jelly.points = 6;
    jelly.mass = 2;
    jelly.stiffness = 160;
    jelly.shear = jelly.bend = 1;
    jelly.air = 0.2;
    jelly.gloss = 1;
    jelly.color = {0.3, 0.8, 0.35, 1};
    Soft hair;
    hair.form = Soft::Form::Hair;
    hair.length = 0.35;
    hair.points = 8;
    hair.thickness = 0.014;
    hair.air = 5;
    hair.preRoll = 1.5;
    hair.color = {0.4, 0.2, 0.1, 1};
    return {{"Cloth", "cloth", cloth, {0, 1.6, 0}, {-30, 0, 0}},
            {"Rope", "rope", rope, {0, 2.5, 0}, {0, 0, 70}},
            {"Hair", "hair", hair, {0, 1.7, 0}},
            {"Jelly", "jelly", jelly, {0, 1.2, 0}, {10, 0, 20}}};
}

} // namespace

const Kind& softKind() {
    static const Kind kind =
        makeKind<Soft>("soft",
                       "Cloth, rope, jelly or hair, made of masses and springs. It needs gravity.",
                       softProperties())
            .doing<SoftBehaviour>()
            .offering(softStarters(), "Physics");
    return kind;
}

} // namespace ember
