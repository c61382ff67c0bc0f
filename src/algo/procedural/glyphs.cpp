#include "algo/procedural/glyphs.h"

#include "core/hash.h"

#include <algorithm>

namespace ember::procedural {

double distanceToStroke(glm::dvec2 point, glm::dvec2 from, glm::dvec2 to) {
    const glm::dvec2 along = to - from;
    return glm::distance(
        point, from + along * std::clamp(glm::dot(point - from, along) / glm::dot(along, along),
                                         0.0, 1.0));
}

double glyphDistance(glm::dvec2 point, std::uint64_t index) {
    // A stem, with twigs that leave it at the points of a grid.
    double distance = distanceToStroke(point, {0, -0.7}, {0, 0.7});
    for (std::uint64_t twig = 0; twig < 3; ++twig) {
        const glm::dvec3 random =
            (glm::u64vec3(hashCombine(mixBits(index + 7), twig)) >> glm::u64vec3(8, 16, 24)) %
            glm::u64vec3(2, 3, 2);
        const double root = 0.7 * (random.y - 1);
        const double tip = root == 0 ? random.z - 0.5 : root / 4;
        distance = std::min(distance, distanceToStroke(point, {0, root}, {random.x - 0.5, tip}));
    }
    return distance;
}

} // namespace ember::procedural
