#include "render/color_grade.h"

namespace ember::render {
namespace {

constexpr float middleGrey = 0.18F;

} // namespace

glm::vec3 whiteBalanceOf(const model::ColorGrade& grade) {
    const glm::vec3 gains =
        glm::exp2(glm::vec3(0.6F, 0, -0.9F) * static_cast<float>(grade.temperature));
    return gains / glm::dot(gains, lumaWeights);
}

void applyGrade(image::LinearImage& image, const model::ColorGrade& grade, glm::ivec2 corner,
                glm::ivec2 frameSize) {
    if (grade.isNeutral())
        return;
    const glm::vec3 balance = whiteBalanceOf(grade);
    const glm::vec4 fadeColor = image::toPremultipliedLinear(grade.fadeColor);
    const auto width = static_cast<std::size_t>(image.size.x);
    image::forEachPixelRange(image.pixels.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const glm::vec2 position =
                (glm::vec2(glm::uvec2(i % width, i / width)) + glm::vec2(corner) + 0.5F) /
                    glm::vec2(frameSize) * 2.0F -
                1.0F;
            const float alpha = image.pixels[i].a;
            glm::vec3 color = glm::vec3(image.pixels[i]) * balance;
            const float brightness = std::max(glm::dot(color, lumaWeights), 1e-6F);
            color = glm::max(
                glm::mix(glm::vec3(brightness), color, static_cast<float>(grade.saturation)), 0.0F);
            color *= std::pow(
                brightness / (middleGrey * std::clamp(alpha, std::min(brightness, 1.0F), 1.0F)),
                static_cast<float>(grade.contrast - 1));
            color *= 1 - static_cast<float>(grade.vignette) *
                             glm::smoothstep(0.4F, 1.4F, glm::length(position));
            image.pixels[i] =
                glm::mix(glm::vec4(color, alpha), fadeColor, static_cast<float>(grade.fade));
        }
    });
}

} // namespace ember::render
