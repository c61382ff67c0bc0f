#pragma once

#include "tests/support/scenes.h"

namespace ember::test {

/// A small fluid "f" of rising smoke, with `more` as further fields.
inline std::string smokeFluid(const std::string& more = {}) {
    std::string text =
        R"({"id": "f", "kind": "fluid", "dissipation": 0, "edge_fade": 0, "density": 4)";
    for (const std::string field :
         {R"("resolution": 24)", R"("brightness": 0)",
          R"("sources": [{"position": [0, -0.6, 0], "radius": 0.25, "smoke": 6, "heat": 2}])"}) {
        if (more.find(field.substr(0, field.find(':'))) == std::string::npos)
            text += ", " + field;
    }
    return text + (more.empty() ? "" : ", " + more) + "}";
}

/// Calls `visit` with the world position and the extinction of each cell that has any smoke.
inline void forEachSmokyCell(const sim::Frame& frame,
                             const std::function<void(const glm::dvec3&, double)>& visit,
                             const model::ObjectId& id = "f") {
    const volumes::Volume& volume = *frame.find(id)->volume;
    volumes::forEachVoxel(
        volume.size, 0, volume.size.z, [&](const glm::ivec3& cell, std::size_t i) {
            if (volume.extinction[i] > 0)
                visit(geometry::transformPoint(volume.cellsToWorld(), glm::dvec3(cell) + 0.5),
                      volume.extinction[i]);
        });
}

/// The smoke's centre of mass, and in W its extinction summed over space.
inline glm::dvec4 smokeCentreOf(const sim::Frame& frame, const model::ObjectId& id = "f") {
    glm::dvec4 sum(0);
    forEachSmokyCell(
        frame, [&](const glm::dvec3& point, double smoke) { sum += glm::dvec4(point, 1) * smoke; },
        id);
    return sum.w > 0 ? glm::dvec4(glm::dvec3(sum) / sum.w,
                                  sum.w * glm::determinant(frame.find(id)->volume->cellsToWorld()))
                     : sum;
}

} // namespace ember::test
