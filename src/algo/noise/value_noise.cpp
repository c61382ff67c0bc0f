#include "algo/noise/value_noise.h"

#include "core/hash.h"

namespace ember::noise {

const ValueNoise& ValueNoise::instance() {
    static const ValueNoise noise;
    return noise;
}

ValueNoise::ValueNoise() {
    for (int i = 0; i < side * side * side; ++i) {
        const glm::ivec3 cell = glm::ivec3(i % side, i / side % side, i / (side * side)) % period;
        const std::uint64_t key = mixBits((cell.z * period + cell.y) * period + cell.x + 1);
        glm::vec4& values = lattice_.emplace_back();
        for (int channel = 0; channel < 4; ++channel)
            values[channel] =
                static_cast<float>(2 * hashToUnitInterval(hashCombine(key, channel)) - 1);
    }
}

} // namespace ember::noise
