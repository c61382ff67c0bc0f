#include "algo/geometry/time_shift.h"

#include <algorithm>

namespace ember::geometry {

Mesh applyTimeShift(Mesh mesh, std::span<const glm::dmat4> transforms) {
    const std::size_t middle = transforms.size() / 2;
    const glm::dmat3 axes = transforms[middle];
    const glm::dmat3 normalAxes = normalMatrix(axes);

    // The heading is shorter where the motion doubles back, so the shift fades and does not pop.
    double travelled = 0;
    for (std::size_t i = 1; i < transforms.size(); ++i)
        travelled += glm::distance(transforms[i][3], transforms[i - 1][3]);
    const glm::dvec3 heading =
        glm::dvec3(transforms.back()[3] - transforms.front()[3]) / std::max(travelled, 1e-12);

    double extent = 1e-12;
    for (const Vertex& vertex : mesh.vertices)
        extent = std::max(extent, std::abs(glm::dot(axes * glm::dvec3(vertex.position), heading)));

    for (Vertex& vertex : mesh.vertices) {
        const double timeOffset =
            glm::dot(axes * glm::dvec3(vertex.position), heading) / extent * glm::length(heading);
        const double samplePosition =
            static_cast<double>(middle) * (1 + std::clamp(timeOffset, -1.0, 1.0));
        const std::size_t before =
            std::min(static_cast<std::size_t>(samplePosition), transforms.size() - 2);
        vertex.position = glm::mix(transformPoint(transforms[before], vertex.position),
                                   transformPoint(transforms[before + 1], vertex.position),
                                   samplePosition - static_cast<double>(before)) -
                          glm::dvec3(transforms[middle][3]);
        vertex.normal = normalAxes * glm::dvec3(vertex.normal);
    }
    return mesh;
}

} // namespace ember::geometry
