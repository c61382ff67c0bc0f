#include "algo/geometry/time_shift.h"

#include <algorithm>

namespace ember {

Mesh shiftInTime(Mesh mesh, std::span<const glm::dmat4> poses) {
    const std::size_t middle = poses.size() / 2;
    const glm::dmat3 axes = poses[middle];
    const glm::dmat3 normalAxes = normalMatrix(axes);

    // The heading is shorter where the motion doubles back, so the shift fades and does not pop.
    double travelled = 0;
    for (std::size_t i = 1; i < poses.size(); ++i)
        travelled += glm::distance(poses[i][3], poses[i - 1][3]);
    const glm::dvec3 heading =
        glm::dvec3(poses.back()[3] - poses.front()[3]) / std::max(travelled, 1e-12);

    double reach = 1e-12;
    for (const Vertex& vertex : mesh.vertices)
        reach = std::max(reach, std::abs(glm::dot(axes * glm::dvec3(vertex.position), heading)));

    for (Vertex& vertex : mesh.vertices) {
        const double lead =
            glm::dot(axes * glm::dvec3(vertex.position), heading) / reach * glm::length(heading);
        const double place = static_cast<double>(middle) * (1 + std::clamp(lead, -1.0, 1.0));
        const std::size_t before = std::min(static_cast<std::size_t>(place), poses.size() - 2);
        vertex.position = glm::mix(transformPoint(poses[before], vertex.position),
                                   transformPoint(poses[before + 1], vertex.position),
                                   place - static_cast<double>(before)) -
                          glm::dvec3(poses[middle][3]);
        vertex.normal = normalAxes * glm::dvec3(vertex.normal);
    }
    return mesh;
}

} // namespace ember
