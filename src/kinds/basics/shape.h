#pragma once

#include "sim/frame.h"
#include "sim/surface_settings.h"

namespace ember::basics {

/// Another shape to blend towards, and the blend weight.
struct ShapeMorph {
    model::ObjectId target;
    double weight = 0;
};

/// The first five match `Primitive`, in the same order.
enum class ShapeType { Box, Sphere, Plane, Cylinder, Cone, Capsule, Mesh };

/// A shape's settings. The property table in `shape.cpp` describes each member.
struct Shape {
    ShapeType type = ShapeType::Box;
    glm::dvec3 extent{1};
    double radius = 0.5;
    double length = 1;
    std::string mesh = "rock";
    image::Color color{0.8, 0.8, 0.8, 1};
    model::ObjectId pattern{};
    double gloss = 0;
    sim::MatteMode matteMode = sim::MatteMode::None;
    bool castsShadow = true;
    bool collides = false;
    double restitution = 0.5;
    double friction = 0.2;
    std::vector<ShapeMorph> morphs{};
    double timeShift = 0;
    sim::MeshMaterials meshMaterials = sim::MeshMaterials::Ignore;
    std::string meshNode{};
    sim::MaterialSettings material{};
    sim::DissolveSettings dissolve{};
};

inline bool isPrimitive(const Shape& shape) {
    return shape.type <= ShapeType::Cone;
}

} // namespace ember::basics
