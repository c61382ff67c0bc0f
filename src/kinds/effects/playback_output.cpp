#include "kinds/effects/playback_output.h"

#include "core/hash.h"
#include "core/split_float.h"
#include "kinds/effects/playback_space.h"

#include <algorithm>

namespace ember::effects {
namespace {

glm::vec4 recolored(const PlaybackOutput& output, const glm::vec4& color) {
    return (output.hue == 0 ? color : glm::vec4(image::shiftHue(color, output.hue), color.a)) *
           output.tint;
}

void scaleMaterial(float scale, sim::BillboardMaterial& material) {
    material.softParticleDistance *= scale;
    material.distortion *= scale;
    material.sortBias *= scale;
}

void placeInstances(const PlaybackOutput& output, float scale, sim::InstanceBatch& instances) {
    const glm::dmat4& matrix = output.space.matrix;
    std::vector<glm::vec3> remainders;
    for (std::size_t i = 0; i < instances.count(); ++i) {
        const glm::dvec3 position = geometry::transformPoint(matrix, instances.exactPosition(i));
        instances.positions[i] = position;
        if (std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z)}) >=
            splitFloatThreshold) {
            remainders.resize(instances.count());
            remainders[i] = splitFloatRemainder(position);
        }
    }
    instances.positionRemainders = std::move(remainders);

    const glm::mat3 toVelocity = glm::dmat3(matrix) * output.speed;
    for (glm::vec3& velocity : instances.velocities)
        velocity = toVelocity * velocity;
    for (glm::vec3& heading : instances.headings)
        heading = toVelocity * heading;
    for (float& size : instances.sizes)
        size *= scale;

    const glm::vec3 signs = output.space.scaleSigns;
    const glm::vec3 mirror = signs * (signs.x * signs.y * signs.z);
    for (glm::quat& orientation : instances.orientations)
        orientation = glm::quat(output.space.orientation) *
                      glm::quat(orientation.w,
                                glm::vec3(orientation.x, orientation.y, orientation.z) * mirror);
}

void styleInstances(const PlaybackOutput& output, float scale, sim::InstanceBatch& instances) {
    scaleMaterial(scale, instances.material);
    instances.stretchSeconds /= static_cast<float>(output.speed);
    if (output.hue != 0 || output.tint != glm::vec4(1)) {
        for (glm::vec4& color : instances.colors)
            color = recolored(output, color);
    }

    // As with any triggered particle, the id is from 2⁵² up, and fits a JSON number exactly.
    constexpr std::uint64_t firstId = std::uint64_t{1} << 52U;
    for (std::size_t i = 0; output.idSalt != 0 && i < instances.count(); ++i)
        instances.ids[i] = firstId + hashCombine(output.idSalt, instances.ids[i]) % firstId;
}

volumes::Volume placedVolume(const PlaybackOutput& output, const volumes::Volume& volume) {
    volumes::Volume placed = volumes::transformVolume(volume, output.space.matrix);
    for (glm::vec4& scattering : placed.scattering)
        scattering = recolored(output, scattering);
    for (glm::vec3& emission : placed.emission)
        emission = recolored(output, glm::vec4(emission, 1));
    return placed;
}

template <class Item>
void appendTo(std::vector<Item>& items, std::vector<Item>& more) {
    std::ranges::move(more, std::back_inserter(items));
}

void appendInstances(sim::InstanceBatch& batch, sim::InstanceBatch& more) {
    // An optional array may be in use in only one of the two.
    const auto append = [&, count = batch.count(), extra = more.count()](auto array) {
        if ((batch.*array).empty() && (more.*array).empty())
            return;
        (batch.*array).resize(count);
        (more.*array).resize(extra);
        appendTo(batch.*array, more.*array);
    };
    using Batch = sim::InstanceBatch;
    std::apply([&](auto... arrays) { (append(arrays), ...); },
               std::tuple(&Batch::ids, &Batch::positions, &Batch::velocities, &Batch::ages,
                          &Batch::sizes, &Batch::colors, &Batch::angles, &Batch::orientations,
                          &Batch::headings, &Batch::frames, &Batch::labels,
                          &Batch::positionRemainders));
}

void appendRibbons(sim::Ribbons& ribbons, sim::Ribbons& more) {
    for (const std::uint32_t end : more.ends)
        ribbons.ends.push_back(end + static_cast<std::uint32_t>(ribbons.points.size()));
    appendTo(ribbons.points, more.points);
}

} // namespace

void PlaybackOutput::apply(sim::FrameObject& object) const {
    const auto scale = static_cast<float>(uniformScaleOf(space.matrix));
    object.pose = {space.matrix * object.pose.matrix, space.orientation * object.pose.orientation,
                   space.scaleSigns * object.pose.scaleSigns};
    for (sim::Surface& surface : object.surfaces) {
        surface.world = space.matrix * surface.world;
        surface.color = recolored(*this, surface.color);
    }
    for (sim::SkeletonInstance& skeleton : object.skeletons) {
        skeleton.world = space.matrix * skeleton.world;
        skeleton.tint = recolored(*this, skeleton.tint);
        if (tint.a > 0)
            skeleton.tint /= glm::vec4(glm::vec3(tint.a), 1);
    }

    if (object.instances) {
        placeInstances(*this, scale, *object.instances);
        styleInstances(*this, scale, *object.instances);
    }
    if (object.ribbons) {
        scaleMaterial(scale, object.ribbons->material);
        for (sim::Ribbons::Point& point : object.ribbons->points)
            point = {geometry::transformPoint(space.matrix, point.position), point.width * scale,
                     recolored(*this, point.color), point.v};
    }
    if (object.volume)
        object.volume =
            std::make_shared<const volumes::Volume>(placedVolume(*this, *object.volume));

    // A point light falls off with the square of the distance.
    if (object.light)
        object.light->color = recolored(*this, glm::vec4(object.light->color, 1)) *
                              (object.light->directional ? 1 : scale * scale);
    for (sim::FrameObject& other : object.otherPlaybacks)
        apply(other);
}

void mergePlayback(sim::FrameObject& merged, sim::FrameObject other) {
    if (!merged.visible && (other.visible || !merged.instances || merged.instances->count() == 0)) {
        merged = std::move(other);
        return;
    }
    if (merged.visible && !other.visible)
        return;

    appendTo(merged.surfaces, other.surfaces);
    appendTo(merged.skeletons, other.skeletons);
    appendTo(merged.otherPlaybacks, other.otherPlaybacks);
    if (merged.instances && other.instances)
        appendInstances(*merged.instances, *other.instances);
    if (!merged.ribbons)
        merged.ribbons = std::move(other.ribbons);
    else if (other.ribbons)
        appendRibbons(*merged.ribbons, *other.ribbons);
    for (std::string& warning : other.warnings) {
        if (std::ranges::count(merged.warnings, warning) == 0)
            merged.warnings.push_back(std::move(warning));
    }

    if (other.light || other.volume) {
        sim::FrameObject& rest = merged.otherPlaybacks.emplace_back();
        rest.pose = other.pose;
        rest.light = other.light;
        rest.volume = other.volume;
    }
}

} // namespace ember::effects
