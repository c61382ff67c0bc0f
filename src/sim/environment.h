#pragma once

#include "algo/lighting/sky.h"
#include "model/document.h"

namespace ember::sim {

/// The light from far away, at one time.
struct Environment {
    lighting::EnvironmentMapPtr image; ///< Null for the procedural sky.
    lighting::Sky sky;
    float clouds = 0;
    float strength = 1;
    float rotation = 0; ///< Radians, anticlockwise about +Y.
    float sunStrength = 1;
    float sunSize = 0; ///< In degrees.
    float backgroundOpacity = 0;
    float backgroundBlur = 0;

    /// The sky's map is made only when this is called.
    lighting::EnvironmentMapPtr map() const { return image ? image : lighting::environmentOf(sky); }

    std::uint64_t hash() const;
};

/// Fog whose density falls exponentially with height.
struct Fog {
    float density = 0; ///< Per metre, at the base.
    float start = 0;   ///< The distance from the camera at which it begins.
    float base = 0;
    float height = 1;
    glm::vec3 color{1}; ///< Linear light. It multiplies the environment's horizon, if there is one.
};

/// Nothing if the scene has no environment, or its image could not be read.
std::optional<Environment> environmentOf(const model::SceneSettings& scene,
                                         const model::Assets& assets);

Fog fogOf(const model::EnvironmentSettings& settings);

} // namespace ember::sim
