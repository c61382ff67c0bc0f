#include "export/pass_rendering.h"

#include "export/value_renderer.h"
#include "render/color_grade.h"
#include "render/tone_map.h"

namespace ember::exports {
namespace {

/// Draws a frame lit from each column of `directions`, in the camera's axes. Each render's
/// luminance becomes one channel, and is still premultiplied.
image::LinearImage renderLitFrom(const PassScene& scene, sim::Frame frame,
                                 const glm::dmat3& directions, bool castsShadows) {
    image::LinearImage channels;
    for (int channel = 0; channel < 3; ++channel) {
        addPassLight(scene.view.camera.orientation * directions[channel], castsShadows, frame);
        const image::LinearImage lit = scene.capture(frame);
        frame.objects.pop_back();
        if (channel == 0)
            channels = lit;
        for (std::size_t i = 0; i < lit.pixels.size(); ++i)
            channels.pixels[i][channel] = glm::dot(glm::vec3(lit.pixels[i]), render::lumaWeights);
    }
    return channels;
}

/// With a `sign` of 1 the lights are on the right, above and behind.
image::LinearImage renderSixWayMap(const PassScene& scene, double sign) {
    image::LinearImage map = renderLitFrom(scene, reflectionOf(scene.frame),
                                           glm::dmat3(1, 0, 0, 0, 1, 0, 0, 0, -1) * sign, true);
    for (glm::vec4& pixel : map.pixels)
        pixel = pixel.a > 1e-3F ? glm::vec4(glm::vec3(pixel) / pixel.a, pixel.a) : glm::vec4(0);
    return map;
}

} // namespace

image::LinearImage renderEmissivePass(const PassScene& scene) {
    sim::Frame glowing = emissionOf(scene.frame);
    glowing.postProcess.exposure = scene.frame.postProcess.exposure;
    image::LinearImage image = scene.capture(glowing);
    render::applyToneMap(image, scene.frame.postProcess.toneMap);
    return image;
}

image::LinearImage renderSixWayA(const PassScene& scene) {
    return renderSixWayMap(scene, 1);
}

image::LinearImage renderSixWayB(const PassScene& scene) {
    image::LinearImage map = renderSixWayMap(scene, -1);
    const image::LinearImage emission = renderEmissivePass(scene);
    for (std::size_t i = 0; i < map.pixels.size(); ++i)
        map.pixels[i].a =
            std::max({emission.pixels[i].r, emission.pixels[i].g, emission.pixels[i].b});
    return map;
}

/// A matte surface lit from one end of an axis, minus the same lit from the other, is the normal's
/// component on that axis. For smoke, that is the direction from which it is best lit.
image::LinearImage renderNormalPass(const PassScene& scene) {
    const sim::Frame shape = shapeOf(scene.frame);
    image::LinearImage normals = renderLitFrom(scene, shape, glm::dmat3(1), false);
    const image::LinearImage opposite = renderLitFrom(scene, shape, glm::dmat3(-1), false);
    for (std::size_t i = 0; i < normals.pixels.size(); ++i) {
        const glm::vec3 positive = normals.pixels[i];
        const glm::vec3 negative = opposite.pixels[i];

        // Thin smoke is lit alike from all sides, and then faces the camera.
        const glm::vec3 shared = glm::min(positive, negative);
        glm::vec3 normal = positive - negative;
        normal.z =
            std::max(normal.z, 0.0F) + 0.3F * std::min({shared.x, shared.y, shared.z}) + 1e-5F;
        normals.pixels[i] = {glm::normalize(normal) * 0.5F + 0.5F, 1};
    }
    return normals;
}

image::LinearImage renderDepthPass(const PassScene& scene, const glm::dvec2& range) {
    const ValueRenderer renderer(scene, scene.frame);
    image::LinearImage image{renderer.size()};
    for (const float depth : renderer.render(
             [&](const glm::dvec3&point, const glm::dvec3&) {
                 return (scene.view.camera.depthOf(point) - range.x) / (range.y - range.x);
             },
             1))
        image.pixels.emplace_back(depth, depth, depth, 1);
    return image;
}

image::LinearImage renderMotionPass(const PassScene& scene, const sim::Frame& next,
                                    const sim::View& nextCamera, double range) {
    const ValueRenderer renderer(scene, next);
    const double aspect = scene.view.aspect();
    const auto renderAxis = [&](const glm::dvec2& axis) {
        return renderer.render(
            [&](const glm::dvec3& from, const glm::dvec3& to) {
                return glm::dot(nextCamera.project(to, aspect) -
                                    scene.view.camera.project(from, aspect),
                                axis) /
                       (4 * range);
            },
            0);
    };
    const std::vector<float> right = renderAxis({1, 0});
    const std::vector<float> down = renderAxis({0, -1});
    image::LinearImage image{renderer.size()};
    for (std::size_t i = 0; i < right.size(); ++i)
        image.pixels.emplace_back(0.5F + right[i], 0.5F + down[i], 0, 1);
    return image;
}

image::LinearImage relightSixWay(const image::Raster& mapA, const image::Raster& mapB,
                                 const glm::vec3& toLight) {
    const glm::vec3 towardsA = toLight * glm::vec3(1, 1, -1);
    const glm::vec3 weightsA = glm::max(towardsA, 0.0F) * towardsA;
    const glm::vec3 weightsB = glm::min(towardsA, 0.0F) * towardsA;
    image::LinearImage image{mapA.size};
    for (std::size_t i = 0; i < mapA.pixelCount(); ++i) {
        const glm::vec4 a = glm::vec4(mapA.pixel(i)) / mapA.maxValue();
        const glm::vec3 b = glm::vec3(mapB.pixel(i)) / mapB.maxValue();
        image.pixels.emplace_back(
            glm::vec3(a.a * (glm::dot(glm::vec3(a), weightsA) + glm::dot(b, weightsB))), a.a);
    }
    return image;
}

} // namespace ember::exports
