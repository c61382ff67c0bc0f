#pragma once

#include "tests/support/scenes.h"

namespace ember::test {

constexpr double earthGravity = 9.81;

/// A scene with `objects`, gravity "g", and a floor "f" at height 0.
inline model::DocumentPtr sceneOnFloor(const std::string& objects,
                                       const std::string& settings = {}) {
    return scene(
        R"({"id": "g", "kind": "gravity"}, {"id": "f", "kind": "shape", "shape": "plane", "extent": [200, 0, 200],
        "collides": true, "friction": 0.6, "restitution": 0.2}, )" +
            objects,
        settings);
}

inline glm::dvec3 objectPositionAt(const model::DocumentPtr& document, double seconds,
                                   const model::ObjectId& id = "e") {
    return frameAt(document, seconds).find(id)->pose.position();
}

/// The vertices of all the object's surfaces, in world space.
inline std::vector<glm::dvec3> verticesOf(const sim::Frame& frame,
                                          const model::ObjectId& id = "e") {
    std::vector<glm::dvec3> points;
    for (const sim::Surface& surface : frame.find(id)->surfaces) {
        for (const geometry::Vertex& vertex : surface.mesh->vertices)
            points.push_back(geometry::transformPoint(surface.world, vertex.position));
    }
    return points;
}

inline geometry::Bounds worldBoundsOf(const sim::Frame& frame, const model::ObjectId& id = "e") {
    geometry::Bounds box;
    for (const glm::dvec3& point : verticesOf(frame, id))
        box.add(point);
    return box;
}

/// The volume that the object's surfaces enclose, by the divergence theorem.
inline double enclosedVolumeOf(const sim::Frame& frame, const model::ObjectId& id = "e") {
    double volume = 0;
    for (const sim::Surface& surface : frame.find(id)->surfaces) {
        for (std::size_t i = 0; i < surface.mesh->triangleCount(); ++i) {
            const auto [a, b, c] = surface.mesh->triangle(i);
            volume += glm::determinant(glm::dmat3(surface.world) * glm::dmat3(a, b, c)) / 6;
        }
    }
    return volume;
}

} // namespace ember::test
