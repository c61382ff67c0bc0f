#pragma once

#include "algo/lighting/environment_map.h"

namespace ember::lighting {

/// A clear sky above level ground. Its sun is towards −Z.
struct Sky {
    float sunElevation = 40;     ///< In degrees. Below the horizon, it is twilight and then night.
    float haze = 0.3F;           ///< From 0 to 1.
    glm::vec3 groundColor{0.2F}; ///< Linear albedo.

    bool operator==(const Sky&) const = default;
};

/// The sky's light. At night the moon is its `sun`. Recent results are cached.
EnvironmentMapPtr environmentOf(const Sky& sky);

} // namespace ember::lighting
