#include "export/motion_vectors.h"

#include "sim/surface_style.h"

#include <algorithm>
#include <numeric>

namespace ember::exports {
namespace {

/// Encodes a movement between two world positions as a number from 0 to 1.
using MotionEncoder = std::function<float(const glm::dvec3& from, const glm::dvec3& to)>;

void setWeightedGrey(glm::vec4& color, float value) {
    const float weight = std::min(std::max({color.r, color.g, color.b, color.a}), 1.0F);
    color = {glm::vec3(weight * value), color.a};
}

/// A base colour map that cuts holes is kept. Dividing by the weight cancels its colours.
sim::SurfaceMaterialPtr withOnlyItsHoles(const sim::SurfaceMaterial& material) {
    constexpr materials::MapSlot slot = materials::MapSlot::BaseColor;
    auto holes = std::make_shared<sim::SurfaceMaterial>();
    holes->isDoubleSided = material.isDoubleSided;
    if (material.alphaMode != materials::AlphaMode::Opaque) {
        std::tie(holes->alphaMode, holes->alphaCutoff) =
            std::tie(material.alphaMode, material.alphaCutoff);
        holes->map(slot) = material.map(slot);
    }
    if (material.dissolve)
        holes->dissolve = {material.dissolve->field, material.dissolve->amount};
    return holes;
}

void makeUnlit(sim::BillboardMaterial& material) {
    material.lit = false;
    if (material.effect) {
        sim::EffectMaterial withoutGlow = *material.effect;
        withoutGlow.edgeColor = withoutGlow.intersectionColor = glm::vec3(0);
        material.effect = std::make_shared<const sim::EffectMaterial>(std::move(withoutGlow));
    }
    material.blend =
        material.blend == sim::BlendMode::Multiply ? sim::BlendMode::Alpha : material.blend;
}

/// Returns a volume that scatters no light, and whose voxels emit the mean of their particles'
/// values.
volumes::Volume encodeMotionInVolume(volumes::Volume volume, const sim::InstanceBatch& instances,
                                     const std::vector<float>& values) {
    const std::vector<float> means = volumes::meanPerCell(
        volume, {instances.positions, instances.sizes, instances.colors}, values);
    for (std::size_t i = 0; i < means.size(); ++i) {
        const glm::vec3& glow = volume.emission[i];
        const float extinction = volume.scattering[i].a;
        volume.emission[i] = glm::vec3(means[i] * std::max({glow.r, glow.g, glow.b, extinction}));
        volume.scattering[i] = {0, 0, 0, extinction};
    }
    return volume;
}

void encodeMotionInObject(sim::FrameObject& object, const sim::FrameObject& later, float seconds,
                          const MotionEncoder& encodeMotion) {
    std::vector<float> values;
    for (std::size_t i = 0; object.instances && i < object.instances->count(); ++i) {
        const glm::vec3& position = object.instances->positions[i];
        values.push_back(
            encodeMotion(position, position + object.instances->velocities[i] * seconds));
    }

    // Blobs merge many particles into one surface, whose origin is meaningless.
    const bool isMerged = object.surfaces.size() < values.size();
    object.light.reset();
    object.particleLights.clear();
    object.otherPlaybacks.clear();
    for (std::size_t i = 0; i < object.surfaces.size(); ++i) {
        sim::Surface& surface = object.surfaces[i];
        const sim::Surface& moved = i < later.surfaces.size() ? later.surfaces[i] : surface;
        setWeightedGrey(surface.color, isMerged
                                           ? std::accumulate(values.begin(), values.end(), 0.0F) /
                                                 static_cast<float>(values.size())
                                           : encodeMotion(surface.world[3], moved.world[3]));
        surface.lit = false;
        if (surface.material && surface.material->matteMode == sim::MatteMode::None)
            surface.material = withOnlyItsHoles(*surface.material);
    }
    if (object.volume && object.instances)
        object.volume = std::make_shared<const volumes::Volume>(
            encodeMotionInVolume(*object.volume, *object.instances, values));
    if (std::optional<sim::InstanceBatch>& instances = object.instances) {
        makeUnlit(instances->material);
        instances->surfaceStyle =
            std::make_shared<const sim::SurfaceStyle>(sim::SurfaceStyle::coverageOnly());
        for (std::size_t i = 0; i < instances->count(); ++i)
            setWeightedGrey(instances->colors[i], values[i]);
    }
    if (std::optional<sim::Ribbons>& ribbons = object.ribbons) {
        makeUnlit(ribbons->material);
        for (sim::Ribbons::Point& point : ribbons->points)
            setWeightedGrey(point.color, encodeMotion(point.position, point.position));
    }
}

float channelSum(const glm::vec4& color) {
    return color.r + color.g + color.b;
}

} // namespace

image::LinearImage
renderMotionVectors(const FrameWithCamera& now, const FrameWithCamera& next, double aspect,
                    double range,
                    const std::function<image::LinearImage(const sim::Frame&)>& capture) {
    // The scene is drawn in grey three times: X motion, Y motion and weight. Dividing by the weight
    // cancels out the billboards' textures.
    const auto seconds = static_cast<float>(toSeconds(next.frame.time - now.frame.time));
    const auto renderPass = [&](const MotionEncoder& encodeMotion) {
        sim::Frame encoded{now.frame.time, glm::vec4(0), {}, now.frame.objects};
        for (std::size_t i = 0; i < encoded.objects.size(); ++i)
            encodeMotionInObject(encoded.objects[i], next.frame.objects[i], seconds, encodeMotion);
        return capture(encoded);
    };
    const auto renderAxis = [&](const glm::dvec2& axis) {
        return renderPass([&](const glm::dvec3& from, const glm::dvec3& to) {
            const glm::dvec2 move = next.view.project(to, aspect) - now.view.project(from, aspect);
            return static_cast<float>(
                std::clamp(0.5 + glm::dot(move, axis) / (4 * range), 0.0, 1.0));
        });
    };
    const image::LinearImage right = renderAxis({1, 0});
    const image::LinearImage down = renderAxis({0, -1});
    image::LinearImage vectors =
        renderPass([](const glm::dvec3&, const glm::dvec3&) { return 1.0F; });

    // Half floats are too coarse to divide by a weight near zero.
    constexpr float minWeight = 1e-4F;
    for (std::size_t i = 0; i < vectors.pixels.size(); ++i) {
        const float weight = channelSum(vectors.pixels[i]);
        const glm::vec2 sums(channelSum(right.pixels[i]), channelSum(down.pixels[i]));
        vectors.pixels[i] = {weight > minWeight ? sums / weight : glm::vec2(0.5F), 0, 1};
    }
    return vectors;
}

} // namespace ember::exports
