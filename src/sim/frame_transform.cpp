#include "sim/frame_transform.h"

#include "algo/dynamics/lanes.h"
#include "core/split_float.h"

#include <algorithm>
#include <bit>

namespace ember::sim {
namespace {

/// A transform with what each object would otherwise derive from it.
struct PreparedTransform : FrameTransform {
    explicit PreparedTransform(const FrameTransform& transform)
        : FrameTransform(transform),
          onlyTranslates(glm::dmat3(space.matrix) == glm::dmat3(1) &&
                         space.orientation == geometry::identityRotation &&
                         space.scaleSigns == glm::dvec3(1)),
          recolors(hue != 0 || tint != glm::vec4(1)),
          scale(onlyTranslates ? 1 : static_cast<float>(geometry::uniformScaleOf(space.matrix))) {}

    bool onlyTranslates;
    bool recolors;
    float scale;
};

glm::vec4 recolored(const PreparedTransform& transform, const glm::vec4& color) {
    return (transform.hue == 0 ? color
                               : glm::vec4(image::shiftHue(color, transform.hue), color.a)) *
           transform.tint;
}

void recolorGlow(const PreparedTransform& transform, Surface& surface) {
    const SurfaceMaterial* own = surface.material.get();
    if (!own || (own->emissive == glm::vec3(0) && !own->dissolve) || !transform.recolors)
        return;
    auto material = std::make_shared<SurfaceMaterial>(*own);
    material->emissive = recolored(transform, glm::vec4(material->emissive, 1));
    if (std::optional<materials::Dissolve>& dissolve = material->dissolve)
        dissolve->edgeColor = recolored(transform, glm::vec4(dissolve->edgeColor, 1));
    surface.material = std::move(material);
}

void styleMaterial(const PreparedTransform& transform, BillboardMaterial& material) {
    material.softParticleDistance *= transform.scale;
    material.distortion *= transform.scale;
    material.sortBias *= transform.scale;
    if (!material.effect || (transform.scale == 1 && !transform.recolors))
        return;

    // The particles' colours, which multiply the gradient map, already have the tint.
    EffectMaterial effect = *material.effect;
    effect.intersectionWidth *= transform.scale;
    effect.edgeColor = recolored(transform, glm::vec4(effect.edgeColor, 1));
    effect.intersectionColor = recolored(transform, glm::vec4(effect.intersectionColor, 1));
    for (glm::vec4& color : effect.gradientMap)
        color = glm::vec4(image::shiftHue(color, transform.hue), color.a);
    material.effect = std::make_shared<const EffectMaterial>(std::move(effect));
}

void placeRibbons(const PreparedTransform& transform, Ribbons& ribbons) {
    const glm::dmat4& matrix = transform.space.matrix;
    styleMaterial(transform, ribbons.material);
    for (Ribbons::Point& point : ribbons.points)
        point = {geometry::transformPoint(matrix, point.position), point.width * transform.scale,
                 recolored(transform, point.color), point.v};
    for (glm::vec3& axis : ribbons.rightAxes)
        axis = geometry::normalizeOr(glm::dmat3(matrix) * glm::dvec3(axis), axis);
    ribbons.isMirrored = ribbons.isMirrored != (glm::determinant(matrix) < 0);
}

/// Whether any transformed position can be far enough from the origin to need a remainder.
bool canLandFar(const glm::dmat4& matrix, const InstanceBatch& instances) {
    const std::span coordinates(reinterpret_cast<const float*>(instances.positions.data()),
                                3 * instances.count());
    std::int32_t largestBits = 0;
    dynamics::withSimd([&] {
        // Positive floats sort as their bits do, and a maximum of integers is vectorised.
        std::int32_t bits = 0;
        for (const float coordinate : coordinates)
            bits = std::max(bits, std::bit_cast<std::int32_t>(std::abs(coordinate)));
        largestBits = bits;
    });
    const glm::dvec4 reach = (glm::abs(matrix[0]) + glm::abs(matrix[1]) + glm::abs(matrix[2])) *
                                 double{std::bit_cast<float>(largestBits)} +
                             glm::abs(matrix[3]);
    return !(std::max({reach.x, reach.y, reach.z}) < 0.99 * splitFloatThreshold);
}

void translatePositions(const glm::vec3& offset, std::span<glm::vec3> positions) {
    // Four positions fill three SIMD registers.
    constexpr std::size_t group = 4;
    const std::array<float, 3 * group> offsets{offset.x, offset.y, offset.z, offset.x,
                                               offset.y, offset.z, offset.x, offset.y,
                                               offset.z, offset.x, offset.y, offset.z};
    std::size_t next = 0;
    for (; next + group <= positions.size(); next += group) {
        auto* coordinates = reinterpret_cast<float*>(&positions[next]);
        for (std::size_t i = 0; i < offsets.size(); ++i)
            coordinates[i] += offsets[i];
    }
    for (glm::vec3& position : positions.subspan(next))
        position += offset;
}

/// Whether the transform only moves the instances, by less than `splitFloatThreshold`. They can
/// then pass that distance without remainders, which loses a few micrometres at most.
bool translatesNearby(const PreparedTransform& transform, const InstanceBatch& instances) {
    const glm::dvec3 distance = glm::abs(transform.space.position());
    return transform.onlyTranslates && instances.positionRemainders.empty() &&
           std::max({distance.x, distance.y, distance.z}) < splitFloatThreshold;
}

void placePositions(const PreparedTransform& transform, InstanceBatch& instances) {
    const glm::dmat4& matrix = transform.space.matrix;
    const std::span positions(instances.positions);
    if (translatesNearby(transform, instances))
        return translatePositions(matrix[3], positions);
    if (instances.positionRemainders.empty() && !canLandFar(matrix, instances))
        return dynamics::withSimd([=] {
            for (glm::vec3& position : positions)
                position = geometry::transformPoint(matrix, position);
        });

    instances.positionRemainders.resize(instances.count());
    dynamics::withSimd([=, remainders = instances.positionRemainders.data()] {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const glm::dvec3 position = geometry::transformPoint(
                matrix, glm::dvec3(positions[i]) + glm::dvec3(remainders[i]));
            positions[i] = position;
            remainders[i] = splitFloatRemainder(position);
        }
    });
}

void placeInstances(const PreparedTransform& transform, InstanceBatch& instances) {
    placePositions(transform, instances);
    if (transform.onlyTranslates && transform.speed == 1)
        return;

    if (const glm::mat3 toVelocity = glm::dmat3(transform.space.matrix) * transform.speed;
        toVelocity != glm::mat3(1)) {
        for (glm::vec3& velocity : instances.velocities)
            velocity = toVelocity * velocity;
        for (glm::vec3& heading : instances.headings)
            heading = toVelocity * heading;
    }
    for (std::size_t i = 0; transform.scale != 1 && i < instances.count(); ++i)
        instances.sizes[i] *= transform.scale;

    instances.mirror(transform.space.scaleSigns, geometry::identityRotation);
    for (std::size_t i = 0; !instances.orientsToView && i < instances.orientations.size(); ++i)
        instances.orientations[i] =
            glm::quat(transform.space.orientation) * instances.orientations[i];
}

void styleInstances(const PreparedTransform& transform, InstanceBatch& instances) {
    styleMaterial(transform, instances.material);
    instances.stretchSeconds /= static_cast<float>(transform.speed);
    if (transform.recolors) {
        for (glm::vec4& color : instances.colors)
            color = recolored(transform, color);
    }

    // As with any triggered particle, the id is from 2⁵² up, and fits a JSON number exactly.
    constexpr std::uint64_t firstId = std::uint64_t{1} << 52U;
    for (std::size_t i = 0; transform.idSalt != 0 && i < instances.count(); ++i)
        instances.ids[i] = firstId + hashCombine(transform.idSalt, instances.ids[i]) % firstId;
}

volumes::Volume placedVolume(const PreparedTransform& transform, const volumes::Volume& volume) {
    volumes::Volume placed = volume;
    placed.toWorld = transform.space.matrix * volume.toWorld;
    const auto recolor = [&](glm::vec3& color) {
        color = recolored(transform, glm::vec4(color, 1));
    };
    std::ranges::for_each(placed.scattering, recolor);
    std::ranges::for_each(placed.emission, recolor);
    for (float& extinction : placed.extinction)
        extinction *= transform.tint.a;
    for (glm::vec4& flame : placed.shading.flames)
        flame = recolored(transform, flame);
    if (placed.scattering.empty() && transform.tint.a > 0)
        placed.shading.albedo =
            recolored(transform, glm::vec4(volume.shading.albedo, 1)) / transform.tint.a;
    return placed;
}

void placeObject(const PreparedTransform& transform, FrameObject& object) {
    const Pose& space = transform.space;
    if (transform.onlyTranslates)
        object.pose.matrix[3] += glm::dvec4(space.position(), 0);
    else
        object.pose = {space.matrix * object.pose.matrix,
                       space.orientation * object.pose.orientation,
                       space.scaleSigns * object.pose.scaleSigns};
    for (Surface& surface : object.surfaces) {
        surface.world = space.matrix * surface.world;
        surface.color = recolored(transform, surface.color);
        recolorGlow(transform, surface);
    }
    for (SkeletonInstance& skeleton : object.skeletons) {
        skeleton.world = space.matrix * skeleton.world;
        skeleton.tint = recolored(transform, skeleton.tint);
        if (transform.tint.a > 0)
            skeleton.tint /= glm::vec4(glm::vec3(transform.tint.a), 1);
    }

    if (object.instances) {
        placeInstances(transform, *object.instances);
        styleInstances(transform, *object.instances);
    }
    if (object.ribbons)
        placeRibbons(transform, *object.ribbons);
    for (ParticleLight& light : object.particleLights)
        light = {geometry::transformPoint(space.matrix, light.position),
                 recolored(transform, glm::vec4(light.color, 1)) *
                     (transform.scale * transform.scale)};
    if (!isGameRuntime && object.volume)
        object.volume =
            std::make_shared<const volumes::Volume>(placedVolume(transform, *object.volume));

    // A point light falls off with the square of the distance.
    if (object.light)
        object.light->color = recolored(transform, glm::vec4(object.light->color, 1)) *
                              (object.light->directional ? 1 : transform.scale * transform.scale);
    for (FrameObject& other : object.otherPlaybacks)
        placeObject(transform, other);
}

} // namespace

void FrameTransform::apply(std::span<FrameObject> objects) const {
    const PreparedTransform placement(*this);
    for (FrameObject& object : objects)
        placeObject(placement, object);
}

} // namespace ember::sim
