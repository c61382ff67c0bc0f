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

void recolorGlow(const PlaybackOutput& output, sim::Surface& surface) {
    const sim::SurfaceMaterial* own = surface.material.get();
    if (!own || (own->emissive == glm::vec3(0) && !own->dissolve) ||
        (output.hue == 0 && output.tint == glm::vec4(1)))
        return;
    auto material = std::make_shared<sim::SurfaceMaterial>(*own);
    material->emissive = recolored(output, glm::vec4(material->emissive, 1));
    if (std::optional<materials::Dissolve>& dissolve = material->dissolve)
        dissolve->edgeColor = recolored(output, glm::vec4(dissolve->edgeColor, 1));
    surface.material = std::move(material);
}

void styleMaterial(const PlaybackOutput& output, float scale, sim::BillboardMaterial& material) {
    material.softParticleDistance *= scale;
    material.distortion *= scale;
    material.sortBias *= scale;
    if (!material.effect || (scale == 1 && output.hue == 0 && output.tint == glm::vec4(1)))
        return;

    // The particles' colours, which multiply the gradient map, already have the tint.
    sim::EffectMaterial effect = *material.effect;
    effect.intersectionWidth *= scale;
    effect.edgeColor = recolored(output, glm::vec4(effect.edgeColor, 1));
    effect.intersectionColor = recolored(output, glm::vec4(effect.intersectionColor, 1));
    for (glm::vec4& color : effect.gradientMap)
        color = glm::vec4(image::shiftHue(color, output.hue), color.a);
    material.effect = std::make_shared<const sim::EffectMaterial>(std::move(effect));
}

void placeRibbons(const PlaybackOutput& output, float scale, sim::Ribbons& ribbons) {
    const glm::dmat4& matrix = output.space.matrix;
    styleMaterial(output, scale, ribbons.material);
    for (sim::Ribbons::Point& point : ribbons.points)
        point = {geometry::transformPoint(matrix, point.position), point.width * scale,
                 recolored(output, point.color), point.v};
    for (glm::vec3& axis : ribbons.rightAxes)
        axis = geometry::normalizeOr(glm::dmat3(matrix) * glm::dvec3(axis), axis);
    ribbons.isMirrored = ribbons.isMirrored != (glm::determinant(matrix) < 0);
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

    instances.mirror(output.space.scaleSigns, geometry::identityRotation);
    for (std::size_t i = 0; !instances.orientsToView && i < instances.orientations.size(); ++i)
        instances.orientations[i] = glm::quat(output.space.orientation) * instances.orientations[i];
}

void styleInstances(const PlaybackOutput& output, float scale, sim::InstanceBatch& instances) {
    styleMaterial(output, scale, instances.material);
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

template <class Array>
void appendTo(Array& items, Array& more) {
    items.insert(items.end(), std::make_move_iterator(more.begin()),
                 std::make_move_iterator(more.end()));
}

void appendInstances(sim::InstanceBatch& batch, sim::InstanceBatch& more) {
    if (more.count() == 0)
        return;
    if (batch.count() == 0) {
        batch = std::move(more);
        return;
    }
    batch.meshReach = std::max(batch.meshReach, more.meshReach);
    if (batch.meshFrames != more.meshFrames) {
        for (float& frame : more.frames)
            frame += static_cast<float>(batch.meshFrames.size());
        appendTo(batch.meshFrames, more.meshFrames);
    }

    // An optional array may be in use in only one of the two.
    sim::InstanceBatch::forEachArray([&, count = batch.count(), extra = more.count()](auto array) {
        if ((batch.*array).empty() && (more.*array).empty())
            return;
        (batch.*array).resize(count);
        (more.*array).resize(extra);
        appendTo(batch.*array, more.*array);
    });
}

void appendRibbons(sim::Ribbons& ribbons, sim::Ribbons& more) {
    for (const std::uint32_t end : more.ends)
        ribbons.ends.push_back(end + static_cast<std::uint32_t>(ribbons.points.size()));
    if (ribbons.materialInputs.empty() != more.materialInputs.empty()) {
        ribbons.materialInputs.resize(ribbons.points.size());
        more.materialInputs.resize(more.points.size());
    }
    appendTo(ribbons.points, more.points);
    appendTo(ribbons.rightAxes, more.rightAxes);
    appendTo(ribbons.materialInputs, more.materialInputs);
}

bool areAlike(const sim::BillboardMaterial& a, const sim::BillboardMaterial& b) {
    const auto plainPartOf = [](const sim::BillboardMaterial& each) {
        return std::tie(each.texture, each.softParticleDistance, each.distortion, each.sortBias);
    };
    return plainPartOf(a) == plainPartOf(b) &&
           (a.effect && b.effect ? *a.effect == *b.effect : a.effect == b.effect);
}

/// Keyed settings differ between playbacks that began at different times.
bool haveOneStyle(const sim::FrameObject& a, const sim::FrameObject& b) {
    const auto shapeOf = [](const sim::InstanceBatch& each) {
        return std::tie(each.mesh, each.axisScale, each.pivot, each.heightScale);
    };
    if (a.instances && b.instances &&
        (shapeOf(*a.instances) != shapeOf(*b.instances) ||
         !areAlike(a.instances->material, b.instances->material)))
        return false;
    return !a.isDrawnByPlayback() && !b.isDrawnByPlayback() &&
           (!a.ribbons || !b.ribbons || areAlike(a.ribbons->material, b.ribbons->material));
}

void drawByPlayback(sim::FrameObject& object) {
    if (object.isDrawnByPlayback())
        return;
    sim::FrameObject& own = object.otherPlaybacks.emplace_back();
    own.instances = object.instances;
    own.ribbons = object.ribbons;
}

} // namespace

void PlaybackOutput::apply(sim::FrameObject& object) const {
    const auto scale = static_cast<float>(uniformScaleOf(space.matrix));
    object.pose = {space.matrix * object.pose.matrix, space.orientation * object.pose.orientation,
                   space.scaleSigns * object.pose.scaleSigns};
    for (sim::Surface& surface : object.surfaces) {
        surface.world = space.matrix * surface.world;
        surface.color = recolored(*this, surface.color);
        recolorGlow(*this, surface);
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
    if (object.ribbons)
        placeRibbons(*this, scale, *object.ribbons);
    for (sim::ParticleLight& light : object.particleLights)
        light = {geometry::transformPoint(space.matrix, light.position),
                 recolored(*this, glm::vec4(light.color, 1)) * (scale * scale)};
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

    if (!haveOneStyle(merged, other)) {
        drawByPlayback(merged);
        drawByPlayback(other);
    }
    appendTo(merged.surfaces, other.surfaces);
    appendTo(merged.skeletons, other.skeletons);
    appendTo(merged.particleLights, other.particleLights);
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
