#include "export/motion_vectors.h"

#include <algorithm>
#include <numeric>

namespace ember {
namespace {

/// Encodes a movement between two world positions as a number from 0 to 1.
using Measure = std::function<float(const glm::dvec3& from, const glm::dvec3& to)>;

void paintGrey(glm::vec4& color, float share) {
    const float weight = std::min(std::max({color.r, color.g, color.b, color.a}), 1.0F);
    color = {glm::vec3(weight * share), color.a};
}

void makePlain(Material& material) {
    material.lit = false;
    material.blend = material.blend == Blend::Multiply ? Blend::Alpha : material.blend;
}

/// Returns a volume that scatters no light, and whose voxels emit the mean of their particles'
/// values.
Volume paintedVolume(Volume volume, const Population& many, const std::vector<float>& shares) {
    const std::vector<float> means =
        meanPerCell(volume, {many.positions, many.sizes, many.colors}, shares);
    for (std::size_t i = 0; i < means.size(); ++i) {
        const glm::vec3& glow = volume.glow[i];
        const float extinction = volume.matter[i].a;
        volume.glow[i] = glm::vec3(means[i] * std::max({glow.r, glow.g, glow.b, extinction}));
        volume.matter[i] = {0, 0, 0, extinction};
    }
    return volume;
}

void paintMeasure(FrameObject& object, const FrameObject& later, float seconds,
                  const Measure& measure) {
    std::vector<float> shares;
    for (std::size_t i = 0; object.population && i < object.population->count(); ++i) {
        const glm::vec3& position = object.population->positions[i];
        shares.push_back(measure(position, position + object.population->velocities[i] * seconds));
    }

    // Blobs merge many particles into one surface, whose origin is meaningless.
    const bool isMerged = object.surfaces.size() < shares.size();
    object.light.reset();
    for (std::size_t i = 0; i < object.surfaces.size(); ++i) {
        Surface& surface = object.surfaces[i];
        const Surface& moved = i < later.surfaces.size() ? later.surfaces[i] : surface;
        paintGrey(surface.color, isMerged ? std::accumulate(shares.begin(), shares.end(), 0.0F) /
                                                static_cast<float>(shares.size())
                                          : measure(surface.world[3], moved.world[3]));
        surface.lit = false;
        if (surface.coat && surface.coat->presence == Presence::Solid)
            surface.coat.reset();
    }
    if (object.volume && object.population)
        object.volume = std::make_shared<const Volume>(
            paintedVolume(*object.volume, *object.population, shares));
    if (std::optional<Population>& many = object.population) {
        makePlain(many->material);
        for (std::size_t i = 0; i < many->count(); ++i)
            paintGrey(many->colors[i], shares[i]);
    }
    if (std::optional<Ribbons>& ribbons = object.ribbons) {
        makePlain(ribbons->material);
        for (Ribbons::Point& point : ribbons->points)
            paintGrey(point.color, measure(point.position, point.position));
    }
}

float greyOf(const glm::vec4& light) {
    return light.r + light.g + light.b;
}

} // namespace

LightImage motionVectors(const SeenFrame& now, const SeenFrame& next, double aspect, double range,
                         const std::function<LightImage(const Frame&)>& capture) {
    // The scene is drawn in grey three times: X motion, Y motion and weight. Dividing by the weight
    // cancels out the billboards' textures.
    const auto seconds = static_cast<float>(toSeconds(next.frame.time - now.frame.time));
    const auto drawn = [&](const Measure& measure) {
        Frame painted{now.frame.time, glm::vec4(0), {}, now.frame.objects};
        for (std::size_t i = 0; i < painted.objects.size(); ++i)
            paintMeasure(painted.objects[i], next.frame.objects[i], seconds, measure);
        return capture(painted);
    };
    const auto along = [&](const glm::dvec2& axis) {
        return drawn([&](const glm::dvec3& from, const glm::dvec3& to) {
            const glm::dvec2 move = next.view.project(to, aspect) - now.view.project(from, aspect);
            return static_cast<float>(
                std::clamp(0.5 + glm::dot(move, axis) / (4 * range), 0.0, 1.0));
        });
    };
    const LightImage right = along({1, 0});
    const LightImage down = along({0, -1});
    LightImage vectors = drawn([](const glm::dvec3&, const glm::dvec3&) { return 1.0F; });

    // Half floats are too coarse to divide by a weight near zero.
    constexpr float faintest = 1e-4F;
    for (std::size_t i = 0; i < vectors.pixels.size(); ++i) {
        const float weight = greyOf(vectors.pixels[i]);
        const glm::vec2 sums(greyOf(right.pixels[i]), greyOf(down.pixels[i]));
        vectors.pixels[i] = {weight > faintest ? sums / weight : glm::vec2(0.5F), 0, 1};
    }
    return vectors;
}

} // namespace ember
