#pragma once

#include "sim/frame.h"

namespace ember {

/// Another shape to blend towards, and the blend weight.
struct Morph {
    ObjectId target;
    double weight = 0;
};

/// The first five match `Primitive`, in the same order.
enum class ShapeForm { Box, Sphere, Plane, Cylinder, Cone, Capsule, Model };

/// A shape's settings. The property table in `shape.cpp` describes each member.
struct Shape {
    ShapeForm form = ShapeForm::Box;
    glm::dvec3 extent{1};
    double radius = 0.5;
    double length = 1;
    std::string mesh = "rock";
    Color color{0.8, 0.8, 0.8, 1};
    ObjectId pattern{};
    double gloss = 0;
    Presence presence = Presence::Solid;
    bool castsShadow = true;
    bool collides = false;
    double restitution = 0.5;
    double friction = 0.2;
    std::vector<Morph> morphs{};
    double timeShift = 0;
};

inline bool isPrimitive(const Shape& shape) {
    return shape.form <= ShapeForm::Cone;
}

} // namespace ember
