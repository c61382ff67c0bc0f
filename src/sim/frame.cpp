#include "sim/frame.h"

#include "core/hash.h"
#include "core/text.h"
#include "sim/surface_style.h"

#include <algorithm>

namespace ember::sim {
namespace {

void hashBillboardMaterial(Hasher& hasher, const BillboardMaterial& material) {
    const image::Flipbook& texture = material.texture;
    hasher.values(texture.sheet->pixels).value(texture.columns).value(texture.rows);
    hasher.value(texture.frames).value(material.blend).value(material.blendsFrames);
    hasher.value(material.lit).value(material.castsShadow);
    hasher.value(material.softParticleDistance).value(material.distortion).value(material.sortBias);
    hasher.value(texture.firstFrame);
    if (material.effect)
        material.effect->addTo(hasher);
}

void hashInstances(Hasher& hasher, const InstanceBatch& instances) {
    hasher.values(instances.ids).values(instances.positions).values(instances.velocities);
    hasher.values(instances.ages).values(instances.sizes).values(instances.colors);
    hasher.values(instances.angles).values(instances.orientations).values(instances.frames);
    hasher.value(instances.renderMode)
        .value(instances.heightScale)
        .value(instances.stretchSeconds)
        .value(instances.pointPixels);
    hasher.values(instances.scales).values(instances.materialInputs);
    hasher.value(instances.axisScale).value(instances.pivot).value(instances.orientsToView);
    hashBillboardMaterial(hasher, instances.material);
    for (const std::string& label : instances.labels)
        hasher.text(label);
    if (instances.mesh)
        hasher.values(instances.mesh->vertices);
    if (instances.surfaceStyle)
        hasher.value(instances.surfaceStyle->materialFor(nullptr).hash());
    for (const geometry::MeshPtr& meshFrame : instances.meshFrames)
        hasher.values(meshFrame->vertices);
}

} // namespace

bool BillboardMaterial::operator==(const BillboardMaterial& other) const {
    const auto plainPartOf = [](const BillboardMaterial& each) {
        return std::tie(each.texture, each.blend, each.blendsFrames, each.lit, each.castsShadow,
                        each.softParticleDistance, each.distortion, each.sortBias);
    };
    return plainPartOf(*this) == plainPartOf(other) &&
           (effect && other.effect ? *effect == *other.effect : effect == other.effect);
}

void InstanceBatch::resize(std::size_t count) {
    ids.resize(count);
    positions.resize(count);
    velocities.resize(count);
    ages.resize(count);
    sizes.resize(count);
    colors.resize(count);
}

float InstanceBatch::reachOf(std::size_t i) const {
    const glm::vec3 scale = glm::abs(axisScale) * (scales.empty() ? glm::vec3(1) : scales[i]);
    return meshReach * std::max({scale.x, scale.y, scale.z}) +
           2 * glm::length(pivot * scale * glm::vec3(1, heightScale, 1));
}

glm::dmat4 InstanceBatch::matrixOf(std::size_t i, const glm::dquat& viewOrientation) const {
    glm::dmat3 axes = glm::mat3_cast(orientsToView ? glm::quat(viewOrientation) * orientations[i]
                                                   : orientations[i]);
    const glm::vec3 extent = extentOf(i);
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] *= extent[axis];
    glm::dmat4 world(axes);
    world[3] = glm::dvec4(exactPosition(i) - axes * glm::dvec3(pivot), 1);
    return world;
}

std::vector<Surface> InstanceBatch::surfacesOf(const geometry::MeshPtr& shown) const {
    static const SurfaceStyle plain;
    const bool isPosed = !meshFrames.empty() && meshFrames.front()->indices == shown->indices;
    std::vector<Surface> surfaces;
    (surfaceStyle ? *surfaceStyle : plain)
        .addSurfaces({shown, glm::dmat4(1), glm::vec4(1), material.lit, material.castsShadow,
                      nullptr, isPosed ? meshFrames.front() : nullptr},
                     surfaces);
    return surfaces;
}

void InstanceBatch::mirror(const glm::vec3& signs, const glm::quat& space) {
    if (signs == glm::vec3(1))
        return;

    const bool isOnScreen = orientsToView || orientations.empty();
    const glm::vec3 flip = isOnScreen ? glm::vec3(signs.x * signs.z, signs.y, 1) : signs;
    const glm::quat axes = isOnScreen ? glm::quat(geometry::identityRotation) : space;
    const float handedness = flip.x * flip.y * flip.z;
    axisScale *= flip;
    for (float& angle : angles)
        angle *= handedness;
    for (glm::quat& orientation : orientations) {
        const glm::quat local = glm::conjugate(axes) * orientation;
        orientation =
            axes * glm::quat(local.w, glm::vec3(local.x, local.y, local.z) * flip * handedness);
    }
}

std::vector<glm::dmat4> SkeletonInstance::jointMatrices() const {
    std::vector<glm::dmat4> all = rig->skeleton.modelMatrices(pose);
    for (glm::dmat4& matrix : all)
        matrix = world * matrix;
    return all;
}

FrameObject::FrameObject() = default;

void FrameObject::clear(bool keepsInstances) {
    // Larger arrays are reused through `acquireBlock`, which limits the memory that is kept.
    constexpr std::size_t maxKeptInstances = 4096;
    if (instances && !(keepsInstances && instances->count() <= maxKeptInstances))
        instances.reset();

    const auto clearEach = [](auto&... lists) { (lists.clear(), ...); };
    const auto resetEach = [](auto&... parts) { ((parts ? parts.reset() : void()), ...); };
    clearEach(surfaces, skeletons, particleLights, warnings, otherPlaybacks);
    resetEach(ribbons, volume, layer, lens, light, readError);
}

bool FrameObject::isDrawnByPlayback() const {
    return std::ranges::any_of(
        otherPlaybacks, [](const FrameObject& other) { return other.instances || other.ribbons; });
}

geometry::Bounds FrameObject::bounds() const {
    geometry::Bounds all;
    for (const Surface& surface : surfaces)
        all.add(geometry::worldBoundsOf(surface.mesh, surface.world));
    for (std::size_t i = 0; instances && i < instances->count(); ++i)
        all.add(instances->positions[i], instances->sizes[i] * instances->reachOf(i) / 2);
    for (std::size_t i = 0; ribbons && i < ribbons->points.size(); ++i)
        all.add(ribbons->points[i].position, ribbons->points[i].width / 2);
    if (volume && volume->detail)
        all.add(volume->worldBounds());
    return all;
}

std::optional<View> FrameObject::view() const {
    return lens ? std::optional(View{pose.position(), pose.orientation, *lens}) : std::nullopt;
}

const FrameObject* Frame::find(const model::ObjectId& id) const {
    const auto found = std::find_if(objects.begin(), objects.end(),
                                    [&](const FrameObject& object) { return object.id == id; });
    return found == objects.end() ? nullptr : &*found;
}

void Frame::removeBackground() {
    background = glm::vec4(0);
    if (environment)
        environment->backgroundOpacity = 0;
}

bool Frame::hasLayers() const {
    return std::ranges::any_of(objects,
                               [](const FrameObject& object) { return object.layer != nullptr; });
}

std::vector<std::string> collectFrameWarnings(const Frame& frame) {
    std::vector<std::string> warnings;
    for (const FrameObject& object : frame.objects) {
        for (const std::string& warning : object.warnings)
            warnings.push_back(inQuotes(object.id) + ' ' + warning);
    }
    return warnings;
}

std::uint64_t hashOf(const FrameObject& object) {
    Hasher hasher;
    hasher.text(object.id).text(object.kind).value(object.pose.matrix).value(object.visible);
    for (const Surface& surface : object.surfaces)
        hasher.values(surface.mesh->vertices)
            .value(surface.world)
            .value(surface.color)
            .value(surface.castsShadow);
    for (const Surface& surface : object.surfaces) {
        if (surface.material)
            hasher.value(surface.material->hash()).values(surface.mesh->uvs);
    }
    for (const FrameObject& other : object.otherPlaybacks)
        hasher.value(hashOf(other));
    if (object.layer)
        hasher.value(object.layer->hash());
    if (object.volume)
        object.volume->addTo(hasher);
    if (const auto& lens = object.lens) {
        hasher.value(lens->orthographic).value(lens->fov).value(lens->height);
        hasher.value(lens->nearClip)
            .value(lens->farClip)
            .value(lens->aperture)
            .value(lens->focusDistance);
    }
    if (const auto& light = object.light)
        hasher.value(light->directional)
            .value(light->color)
            .value(light->castsShadows)
            .value(light->isInFootage)
            .value(light->cone.value_or(SpotCone{}))
            .value(light->size);
    for (const SkeletonInstance& skeleton : object.skeletons)
        hasher.values(skeleton.pose.joints)
            .value(skeleton.world)
            .text(currentStateOf(skeleton.stateHistory));
    if (object.instances)
        hashInstances(hasher, *object.instances);
    if (const auto& ribbons = object.ribbons) {
        hasher.values(ribbons->points).values(ribbons->ends).values(ribbons->rightAxes);
        hasher.values(ribbons->materialInputs).value(ribbons->isMirrored);
        hashBillboardMaterial(hasher, ribbons->material);
    }
    hasher.values(object.particleLights);
    return hasher.result();
}

std::uint64_t hashOf(const Frame& frame) {
    Hasher hasher;
    const model::PostProcess& postProcess = frame.postProcess;
    hasher.value(frame.background).value(postProcess.studioLight).value(postProcess.exposure);
    hasher.value(postProcess.bloom)
        .value(postProcess.bloomThreshold)
        .value(postProcess.bloomSpread);
    hasher.value(postProcess.toneMap)
        .value(postProcess.ambientOcclusion)
        .value(postProcess.occlusionRadius);
    hasher.value(frame.environment ? frame.environment->hash() : 0)
        .value(frame.fog)
        .value(postProcess.grade);
    for (const FrameObject& object : frame.objects)
        hasher.value(hashOf(object));
    return hasher.result();
}

} // namespace ember::sim
