#include "algo/materials/dissolve_field.h"

#include <algorithm>
#include <cstdint>

namespace ember::materials {
namespace {

float latticeValue(const glm::ivec3& corner) {
    const glm::uvec3 at(corner);
    std::uint32_t bits = at.x * 0x8da6b343U ^ at.y * 0xd8163841U ^ at.z * 0xcb1ab31fU;
    bits = (bits ^ (bits >> 15U)) * 0x2c1b3c6dU;
    return static_cast<float>(bits >> 16U) / 65535;
}

float valueNoise(const glm::vec3& point) {
    const glm::ivec3 cell(glm::floor(point));
    const glm::vec3 fade = glm::smoothstep(0.0F, 1.0F, glm::fract(point));
    const auto edge = [&](int y, int z) {
        return glm::mix(latticeValue(cell + glm::ivec3(0, y, z)),
                        latticeValue(cell + glm::ivec3(1, y, z)), fade.x);
    };
    return glm::mix(glm::mix(edge(0, 0), edge(1, 0), fade.y),
                    glm::mix(edge(0, 1), edge(1, 1), fade.y), fade.z);
}

} // namespace

float DissolveField::valueAt(const glm::vec3& point) const {
    const glm::vec3 cells = glm::clamp(point * noiseScale, -1e6F, 1e6F);
    const float fractal = 0.65F * valueNoise(cells) + 0.35F * valueNoise(cells * 2.7F + 11.5F);
    const float front = glm::dot(plane, glm::vec4(point, 1)) +
                        radialScale * glm::length((point - centre) * metresPerUnit);

    // The noise is seldom near 0 or 1, so it is spread evenly over the whole range.
    return std::clamp(glm::mix(front, glm::smoothstep(0.17F, 0.83F, fractal), noise), 0.001F,
                      0.999F);
}

} // namespace ember::materials
