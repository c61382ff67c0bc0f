#include "kinds/basics/basics.h"

#include "algo/primitive.h"
#include "algo/time_shift.h"
#include "model/property_table.h"
#include "sim/behaviour.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

struct Morph {
    ObjectId target;
    double weight = 0;
};

struct Shape {
    Primitive form = Primitive::Box;
    glm::dvec3 extent{1};
    double radius = 0.5;
    Color color{0.8, 0.8, 0.8, 1};
    bool collides = false;
    double restitution = 0.5;
    double friction = 0.2;
    std::vector<Morph> morphs{};
    double timeShift = 0;
};

bool isSphere(const Shape& shape) {
    return shape.form == Primitive::Sphere;
}

bool hasExtent(const Shape& shape) {
    return !isSphere(shape);
}

bool isCollider(const Shape& shape) {
    return shape.form == Primitive::Plane && shape.collides;
}

bool offersCollision(const Shape& shape) {
    return shape.form == Primitive::Plane || shape.collides;
}

glm::dvec3 sizeOf(const Shape& shape) {
    if (isSphere(shape))
        return glm::dvec3(2 * shape.radius);
    return {shape.extent.x, shape.form == Primitive::Plane ? 1 : shape.extent.y, shape.extent.z};
}

Panel panelAt(const Document& document, const Object& object, Ticks time) {
    const glm::dmat4 world = worldPose(document, object, time).matrix;
    const glm::dvec3 half = object.settingsAt<Shape>(time).extent / 2.0;
    return {world[3], world[0] * half.x, world[2] * half.z};
}

std::vector<MorphTarget> morphTargetsOf(const Shape& shape, const Moment& moment) {
    std::vector<MorphTarget> targets;
    for (const Morph& entry : shape.morphs) {
        if (const Object* object = moment.document.follow(entry.target);
            object && entry.weight != 0) {
            const auto target = object->settingsAt<Shape>(moment.time);
            targets.push_back({target.form, sizeOf(target), entry.weight});
        }
    }
    return targets;
}

/// Nothing if there is no motion to shift, or if the object jumps: a jump is not smeared.
std::vector<glm::dmat4> posesAround(const Moment& moment, double seconds) {
    constexpr int eachSide = 8;
    const Ticks reach = toTicks(seconds);
    std::vector<glm::dmat4> poses;
    if (reach == 0 || !moves(moment.document, moment.object) ||
        jumpsWithin(moment.document, moment.object, {moment.time - reach, moment.time + reach}))
        return poses;
    for (int i = -eachSide; i <= eachSide; ++i)
        poses.push_back(
            worldPose(moment.document, moment.object, moment.time + reach * i / eachSide).matrix);
    return poses;
}

class ShapeBehaviour : public Behaviour {
public:
    bool provides(const Object& object, Capability capability) const override {
        return capability == Capability::Collider && isCollider(object.stored<Shape>());
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        // A plane that jumps is simply there; it does not sweep up what lies between.
        const bool jumps = moves(document, object) && jumpsWithin(document, object, interval);
        const auto shape = object.settingsAt<Shape>(interval.middle());
        surroundings.colliders.push_back(
            {panelAt(document, object, jumps ? interval.middle() : interval.begin),
             panelAt(document, object, jumps ? interval.middle() : interval.end), shape.restitution,
             shape.friction});
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        const auto shape = moment.object.settingsAt<Shape>(moment.time);
        const std::vector<MorphTarget> targets = morphTargetsOf(shape, moment);
        const std::vector<glm::dmat4> poses = posesAround(moment, shape.timeShift);
        const glm::vec4 color = toPremultipliedLinear(shape.color);
        if (targets.empty() && poses.empty()) {
            shown.surfaces.push_back(
                {unitMesh(shape.form), glm::scale(shown.pose.matrix, sizeOf(shape)), color});
            return;
        }

        Mesh mesh = morph({shape.form, sizeOf(shape)}, targets);
        glm::dmat4 world = shown.pose.matrix;
        if (!poses.empty()) {
            mesh = shiftInTime(std::move(mesh), poses);
            world = glm::translate(glm::dmat4(1), shown.pose.position());
        }
        shown.surfaces.push_back({std::make_shared<Mesh>(std::move(mesh)), world, color});
    }

    Doubts doubts(const Object& object) const override {
        const auto& shape = object.stored<Shape>();
        if (shape.collides && !isCollider(shape))
            return {{"collides", "only planes stop particles; they will pass through this shape"}};
        return {};
    }
};

Properties shapeProperties() {
    using namespace table;
    return properties<Shape>({
        choice("shape", &Shape::form, {"box", "sphere", "plane", "cylinder", "cone"})
            .section("Shape")
            .structural()
            .help("Its form. A plane faces +Y, and a cone points that way."),
        vector("extent", &Shape::extent)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(hasExtent)
            .help("Full size along each axis. A plane ignores Y."),
        number("radius", &Shape::radius)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(isSphere)
            .help("Of the sphere."),
        color("color", &Shape::color).label("Colour").keyable().lookOnly().help("Of its surface."),
        flag("collides", &Shape::collides)
            .section("Collision")
            .structural()
            .when(offersCollision)
            .help("Whether particles hit it, from either side. Planes only."),
        number("restitution", &Shape::restitution)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(isCollider)
            .help("The share of its speed into the surface that a particle bounces back with."),
        number("friction", &Shape::friction)
            .within(0, 10)
            .dragStep(0.005)
            .keyable()
            .when(isCollider)
            .help("Coulomb friction: 0 is ice, and 1 holds a particle on a 45° slope."),
        number("time_shift", &Shape::timeShift)
            .section("Deform")
            .unit("s")
            .within(0, 1)
            .isTime()
            .dragStep(0.001)
            .keyable()
            .lookOnly()
            .help("How far its leading edge runs ahead in time, and its trailing edge behind."),
        list("morphs", &Shape::morphs, "morph",
             {
                 reference("target", &Morph::target, {"shape"})
                     .help("A shape, usually hidden, whose form and size to blend towards."),
                 number("weight", &Morph::weight)
                     .within(-10, 10)
                     .dragStep(0.005)
                     .keyable()
                     .help(
                         "0 is this shape and 1 is the target. Weights add up, and may go beyond."),
             })
            .lookOnly()
            .help("Other shapes to blend into."),
    });
}

std::vector<Starter> shapeStarters() {
    const auto solid = [](Primitive form) {
        return Shape{.form = form, .color = {0.74, 0.72, 0.69, 1}};
    };
    return {
        {"Box", "box", solid(Primitive::Box), {0, 0.5, 0}},
        {"Sphere", "sphere", solid(Primitive::Sphere), {0, 0.5, 0}},
        {"Cylinder", "cylinder", solid(Primitive::Cylinder), {0, 0.5, 0}},
        {"Cone", "cone", solid(Primitive::Cone), {0, 0.5, 0}},
        {"Plane", "plane",
         Shape{.form = Primitive::Plane,
               .extent = {10, 0, 10},
               .color = {0.26, 0.26, 0.28, 1},
               .collides = true}},
    };
}

} // namespace

const Kind& shapeKind() {
    static const Kind kind =
        makeKind<Shape>("shape", "A lit box, sphere, plane, cylinder or cone.", shapeProperties())
            .doing<ShapeBehaviour>()
            .offering(shapeStarters());
    return kind;
}

} // namespace ember
