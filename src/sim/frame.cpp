#include "sim/frame.h"

#include "core/parallel.h"

#include "core/hash.h"
#include "core/text.h"

#include <algorithm>

namespace ember {
namespace {

void addMaterial(Hasher& hasher, const Material& material) {
    const Flipbook& picture = material.picture;
    hasher.values(picture.sheet->pixels).value(picture.columns).value(picture.rows);
    hasher.value(picture.frames).value(material.blend).value(material.blendsFrames);
    hasher.value(material.lit).value(material.castsShadow);
    hasher.value(material.softness).value(material.distortion).value(material.lead);
}

void addPopulation(Hasher& hasher, const Population& many) {
    hasher.values(many.ids).values(many.positions).values(many.velocities);
    hasher.values(many.ages).values(many.sizes).values(many.colors);
    hasher.values(many.angles).values(many.orientations).values(many.frames);
    hasher.value(many.figure)
        .value(many.tallness)
        .value(many.streakSeconds)
        .value(many.pointPixels);
    addMaterial(hasher, many.material);
    for (const std::string& label : many.labels)
        hasher.text(label);
    if (many.mesh)
        hasher.values(many.mesh->vertices);
    for (const MeshPtr& pose : many.poses)
        hasher.values(pose->vertices);
}

} // namespace

void Population::resize(std::size_t count) {
    const auto grow = [count](auto& array) { return [count, &array] { array.resize(count); }; };
    doAll({grow(colors), grow(positions), grow(ages), grow(sizes), grow(velocities), grow(ids)},
          count);
}

std::vector<glm::dmat4> Puppet::matrices() const {
    std::vector<glm::dmat4> all = rig->skeleton.matricesOf(posture);
    for (glm::dmat4& matrix : all)
        matrix = world * matrix;
    return all;
}

FrameObject::FrameObject() = default;

Bounds FrameObject::bounds() const {
    Bounds all;
    for (const Surface& surface : surfaces)
        all.add(boundsOf(surface.mesh, surface.world));
    for (std::size_t i = 0; population && i < population->count(); ++i)
        all.add(population->positions[i], population->sizes[i] / 2);
    for (std::size_t i = 0; ribbons && i < ribbons->points.size(); ++i)
        all.add(ribbons->points[i].position, ribbons->points[i].width / 2);
    return all;
}

std::optional<View> FrameObject::view() const {
    return lens ? std::optional(View{pose.position(), pose.orientation, *lens}) : std::nullopt;
}

const FrameObject* Frame::find(const ObjectId& id) const {
    const auto found = std::find_if(objects.begin(), objects.end(),
                                    [&](const FrameObject& object) { return object.id == id; });
    return found == objects.end() ? nullptr : &*found;
}

bool Frame::hasLayers() const {
    return std::ranges::any_of(objects,
                               [](const FrameObject& object) { return object.layer != nullptr; });
}

std::vector<std::string> warningsIn(const Frame& frame) {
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
        if (const auto& coat = surface.coat)
            hasher.value(coat->gloss)
                .value(coat->sky)
                .value(coat->presence)
                .value(coat->pattern ? coat->pattern->hash() : 0);
        if (surface.coat && surface.coat->texture)
            hasher.values(surface.coat->texture->pixels).values(surface.mesh->uvs);
    }
    if (object.layer)
        hasher.value(object.layer->hash());
    if (object.volume)
        hasher.values(object.volume->matter).values(object.volume->glow);
    if (const auto& lens = object.lens) {
        hasher.value(lens->orthographic).value(lens->fov).value(lens->height);
        hasher.value(lens->near).value(lens->far);
    }
    if (const auto& light = object.light)
        hasher.value(light->directional)
            .value(light->color)
            .value(light->castsShadows)
            .value(light->isReal);
    for (const Puppet& puppet : object.puppets)
        hasher.values(puppet.posture.joints).value(puppet.world).text(stateIn(puppet.journal));
    if (object.population)
        addPopulation(hasher, *object.population);
    if (const auto& ribbons = object.ribbons)
        addMaterial(hasher.values(ribbons->points).values(ribbons->ends), ribbons->material);
    return hasher.result();
}

std::uint64_t hashOf(const Frame& frame) {
    Hasher hasher;
    const Finish& finish = frame.finish;
    hasher.value(frame.background).value(finish.studioLight).value(finish.exposure);
    hasher.value(finish.bloom).value(finish.bloomThreshold).value(finish.bloomSpread);
    hasher.value(finish.toneMap);
    for (const FrameObject& object : frame.objects)
        hasher.value(hashOf(object));
    return hasher.result();
}

std::shared_ptr<const Coat> coatOf(double gloss, const std::optional<Pattern>& pattern,
                                   const glm::dvec3& stretch) {
    if (gloss == 0 && !pattern)
        return nullptr;
    return std::make_shared<const Coat>(
        Coat{.gloss = static_cast<float>(gloss), .pattern = pattern, .stretch = stretch});
}

} // namespace ember
