#include "algo/lighting/brdf_table.h"

#include <glm/gtc/constants.hpp>

#include <cmath>

namespace ember::lighting {
namespace {

/// Samples halfway vectors in proportion to the distribution, on a Fibonacci lattice.
glm::vec2 integrateLobe(float view, float alpha) {
    constexpr int samples = 233;
    const float squared = alpha * alpha;
    const glm::vec3 toEye(std::sqrt(1 - view * view), 0, view);
    glm::vec2 sum(0);
    for (int i = 0; i < samples; ++i) {
        const float fraction = (static_cast<float>(i) + 0.5F) / samples;
        const float facing = std::sqrt((1 - fraction) / (1 + (squared - 1) * fraction));
        const float across =
            std::cos(glm::two_pi<float>() * glm::golden_ratio<float>() * static_cast<float>(i));
        const float turned =
            toEye.x * across * std::sqrt(std::max(1 - facing * facing, 0.0F)) + view * facing;
        const float light = 2 * turned * facing - view;
        if (light <= 0)
            continue;
        const float masking = 2 / (light * std::sqrt(glm::mix(view * view, 1.0F, squared)) +
                                   view * std::sqrt(glm::mix(light * light, 1.0F, squared)));
        const float grazing = std::pow(std::max(1 - turned, 0.0F), 5.0F);
        sum += glm::vec2(1 - grazing, grazing) * (masking * light * turned / facing / samples);
    }
    return sum / std::max(sum.x + sum.y, 1.0F);
}

} // namespace

const std::vector<glm::vec2>& brdfTable() {
    static const std::vector<glm::vec2> table = [] {
        std::vector<glm::vec2> entries;
        for (int y = 0; y < brdfTableSize; ++y) {
            for (int x = 0; x < brdfTableSize; ++x) {
                const glm::vec2 at = (glm::vec2(x, y) + 0.5F) / float{brdfTableSize};
                entries.push_back(integrateLobe(at.x * at.x, at.y * at.y));
            }
        }
        return entries;
    }();
    return table;
}

} // namespace ember::lighting
