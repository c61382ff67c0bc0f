#include "kinds/basics/basics.h"

#include "model/property_table.h"
#include "sim/behaviour.h"

#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

enum class Form { Box, Sphere, Plane };

struct Shape {
    Form form = Form::Box;
    glm::dvec3 extent{1};
    double radius = 0.5;
    Color color{0.8, 0.8, 0.8, 1};
    bool collides = false;
    double restitution = 0.5;
    double friction = 0.2;
};

bool isSphere(const Shape& shape) {
    return shape.form == Form::Sphere;
}

bool hasExtent(const Shape& shape) {
    return !isSphere(shape);
}

bool isCollider(const Shape& shape) {
    return shape.form == Form::Plane && shape.collides;
}

bool offersCollision(const Shape& shape) {
    return shape.form == Form::Plane || shape.collides;
}

Panel panelAt(const Document& document, const Object& object, Ticks time) {
    const glm::dmat4 world = worldPose(document, object, time).matrix;
    const glm::dvec3 half = object.settingsAt<Shape>(time).extent / 2.0;
    return {world[3], world[0] * half.x, world[2] * half.z};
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
        Surface surface{unitBox(), {}, toPremultipliedLinear(shape.color)};
        glm::dvec3 size = shape.extent;
        if (shape.form == Form::Sphere) {
            surface.mesh = unitSphere();
            size = glm::dvec3(2 * shape.radius);
        } else if (shape.form == Form::Plane) {
            surface.mesh = unitPlane();
            size.y = 1;
        }
        surface.world = glm::scale(shown.pose.matrix, size);
        shown.surfaces.push_back(surface);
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
        choice("shape", &Shape::form, {"box", "sphere", "plane"})
            .section("Shape")
            .structural()
            .help("Its form. A plane faces +Y."),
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
    });
}

std::vector<Starter> shapeStarters() {
    const Color clay{0.74, 0.72, 0.69, 1};
    return {
        {"Box", "box", Shape{.color = clay}, {0, 0.5, 0}},
        {"Sphere", "sphere", Shape{.form = Form::Sphere, .color = clay}, {0, 0.5, 0}},
        {"Plane", "plane",
         Shape{.form = Form::Plane,
               .extent = {10, 0, 10},
               .color = {0.26, 0.26, 0.28, 1},
               .collides = true}},
    };
}

} // namespace

const Kind& shapeKind() {
    static const Kind kind =
        makeKind<Shape>("shape", "A lit box, sphere or plane.", shapeProperties())
            .doing<ShapeBehaviour>()
            .offering(shapeStarters());
    return kind;
}

} // namespace ember
