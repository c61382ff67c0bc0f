#pragma once

#include <glm/glm.hpp>

namespace ember::materials {

/// The order in which a model dissolves: each point has a value from 0 to 1, and is gone once the
/// amount passes it. `shaders/dissolve.glsl` has the same formulas. Points are in the rest pose.
struct DissolveField {
    glm::vec4 plane{0}; ///< Its signed distance is added to the value.
    glm::vec3 centre{0};
    float radialScale = 0;   ///< Scales the distance from `centre`, which is added too.
    glm::vec3 noiseScale{1}; ///< Noise cells per unit, along each axis.
    float noise = 1;         ///< Blends the value towards the noise.
    glm::vec3 metresPerUnit{1};

    float valueAt(const glm::vec3& point) const;
    bool operator==(const DissolveField&) const = default;
};

/// A dissolve at one time.
struct Dissolve {
    DissolveField field;
    float amount = 0;
    float edgeWidth = 0;    ///< The range of values, beyond the amount, that glows.
    glm::vec3 edgeColor{0}; ///< Linear light.
};

} // namespace ember::materials
