#include "render/data/draw_list.h"

#include "core/hash.h"
#include "core/radix_sort.h"
#include "render/data/defocus.h"

#include <algorithm>
#include <bit>
#include <glm/gtc/matrix_transform.hpp>

namespace ember::render {
namespace {

/// Smaller batches are never decimated, since each of their instances may matter.
constexpr std::size_t minInstancesToDecimate = 1000;
constexpr std::size_t minTrailsToDecimate = 200;

/// Instances that survive decimation are enlarged to keep the coverage, by at most this factor.
constexpr float maxSizeCompensation = 2;

bool isDrawn(const sim::FrameObject& object, const RenderView& renderView) {
    return object.visible && (!renderView.filter || renderView.filter(object));
}

bool survivesDecimation(std::uint64_t id, std::uint64_t stride) {
    return (mixBits(id + 1) & (stride - 1)) == 0;
}

float sizeCompensationFor(std::uint64_t stride) {
    return std::min(std::sqrt(static_cast<float>(stride)), maxSizeCompensation);
}

bool hasManyTrails(const sim::FrameObject& object) {
    return object.ribbons && object.instances && object.instances->count() >= minTrailsToDecimate &&
           object.ribbons->ends.size() == object.instances->count();
}

sim::InstanceBatch decimate(const sim::InstanceBatch& all, std::uint64_t stride) {
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < all.count(); ++i) {
        if (survivesDecimation(all.ids[i], stride))
            kept.push_back(i);
    }
    const auto gather = [&](const auto& values) {
        std::remove_cvref_t<decltype(values)> chosen(values.empty() ? 0 : kept.size());
        for (std::size_t i = 0; i < chosen.size(); ++i)
            chosen[i] = values[kept[i]];
        return chosen;
    };

    sim::InstanceBatch subset;
    static_cast<sim::InstanceStyle&>(subset) = all;
    sim::InstanceBatch::forEachArray([&](auto array) { subset.*array = gather(all.*array); });
    const float sizeCompensation = sizeCompensationFor(stride);
    for (float& size : subset.sizes)
        size *= subset.renderMode == sim::RenderMode::Mesh ? 1 : sizeCompensation;
    return subset;
}

void appendLights(const sim::FrameObject& object, std::vector<LightInstance>& lights) {
    if (object.light)
        lights.push_back({*object.light, object.pose});
    for (const sim::ParticleLight& light : object.particleLights)
        lights.push_back(
            {{.color = light.color, .lightsVolumes = !object.volume || !object.volume->detail},
             {glm::translate(glm::dmat4(1), glm::dvec3(light.position))}});
    for (const sim::FrameObject& other : object.otherPlaybacks)
        appendLights(other, lights);
}

} // namespace

std::uint64_t decimationStride(const sim::Frame& frame, const RenderView& renderView) {
    std::size_t instanceCount = 0;
    for (const sim::FrameObject& object : frame.objects) {
        const std::optional<sim::InstanceBatch>& instances = object.instances;
        if (instances && instances->renderMode != sim::RenderMode::Hidden &&
            instances->count() >= minInstancesToDecimate && isDrawn(object, renderView))
            instanceCount += instances->count();
        if (hasManyTrails(object) && isDrawn(object, renderView))
            instanceCount += object.ribbons->points.size();
    }
    return std::bit_ceil(instanceCount / renderView.quality.maxInstances + 1);
}

std::vector<const sim::BillboardMaterial*> BillboardList::materials() const {
    std::vector<const sim::BillboardMaterial*> all;
    for (const sim::InstanceBatch* instances : batches)
        all.push_back(&instances->material);
    for (const sim::Ribbons* strips : ribbons)
        all.push_back(&strips->material);
    return all;
}

BillboardList BillboardList::filtered(bool (*isWanted)(const sim::BillboardMaterial&)) const {
    BillboardList chosen = *this;
    const auto isUnwanted = [=](const auto* entry) { return !isWanted(entry->material); };
    std::erase_if(chosen.batches, isUnwanted);
    std::erase_if(chosen.ribbons, isUnwanted);
    return chosen;
}

DrawList::DrawList(const sim::Frame& frame, const RenderView& renderView) : DrawList(renderView) {
    const std::uint64_t stride = decimationStride(frame, renderView);
    for (const sim::FrameObject& object : frame.objects)
        addObject(object, renderView, stride);
    finish(renderView);
}

DrawList::DrawList(std::span<const sim::FrameObject* const> objects, const RenderView& renderView)
    : DrawList(renderView) {
    for (const sim::FrameObject* object : objects)
        addObject(*object, renderView, 1);
    finish(renderView);
}

bool DrawList::needsSorting() const {
    return !translucent.empty() || !volumes.empty() ||
           uses([](const sim::BillboardMaterial& material) {
               return material.blend != sim::BlendMode::Additive &&
                      material.blend != sim::BlendMode::Distortion;
           });
}

void DrawList::addObject(const sim::FrameObject& object, const RenderView& renderView,
                         std::uint64_t stride) {
    // Lights ignore the view's filter, so that a soloed effect stays lit.
    if (object.visible)
        appendLights(object, lights);
    for (const sim::FrameObject& other : object.otherPlaybacks) {
        if (isDrawn(object, renderView) && other.volume && !other.volume->empty())
            volumes.push_back(other.volume);
    }
    if (!isDrawn(object, renderView))
        return;

    for (const sim::Surface& surface : object.surfaces)
        add(surface);
    if (object.volume && !object.volume->empty())
        volumes.push_back(object.volume);
    addParticles(object, stride);
}

void DrawList::finish(const RenderView& renderView) {
    for (const sim::Surface& surface : renderView.extraSurfaces)
        add(surface);

    std::stable_sort(
        translucent.begin(), translucent.end(), [&](const sim::Surface& a, const sim::Surface& b) {
            return renderView.camera.depthOf(a.world[3]) > renderView.camera.depthOf(b.world[3]);
        });
}

void DrawList::add(sim::Surface surface) {
    const bool isDissolved =
        surface.material && surface.material->dissolve && surface.material->dissolve->amount >= 1;
    if (std::isfinite(glm::length(surface.world[3])) && surface.color != glm::vec4(0) &&
        !isDissolved)
        (surface.isTranslucent() ? translucent : opaque).push_back(std::move(surface));
}

void DrawList::addParticles(const sim::FrameObject& object, std::uint64_t stride) {
    if (object.isDrawnByPlayback()) {
        for (const sim::FrameObject& playback : object.otherPlaybacks)
            addParticles(playback, stride);
        return;
    }
    if (object.ribbons)
        addRibbons(object, stride);
    if (object.instances && object.instances->renderMode != sim::RenderMode::Hidden)
        addInstances(*object.instances, stride);
}

void DrawList::addInstances(const sim::InstanceBatch& all, std::uint64_t stride) {
    const sim::InstanceBatch& instances = stride > 1 && all.count() >= minInstancesToDecimate
                                              ? derivedBatches_.emplace_back(decimate(all, stride))
                                              : all;
    if (instances.renderMode == sim::RenderMode::Mesh && !instances.material.effect)
        return addMeshInstances(instances);
    if (camera_.lens.aperture == 0 || instances.renderMode == sim::RenderMode::Mesh)
        return listFor(instances.material).batches.push_back(&instances);
    DefocusedBillboards defocused = defocus(instances, camera_, pixelHeight_);
    for (sim::InstanceBatch* part : {&defocused.textured, &defocused.discs}) {
        BillboardList& list = listFor(part->material);
        list.batches.push_back(&derivedBatches_.emplace_back(std::move(*part)));
    }
}

void DrawList::addRibbons(const sim::FrameObject& object, std::uint64_t stride) {
    const sim::Ribbons& all = object.ribbons.value();
    if (stride == 1 || !hasManyTrails(object))
        return addRibbonStrips(all);

    sim::Ribbons& subset = derivedRibbons_.emplace_back(sim::Ribbons{
        .points = {}, .ends = {}, .material = all.material, .isMirrored = all.isMirrored});
    for (std::size_t i = 0; i < all.ends.size(); ++i) {
        if (!survivesDecimation(object.instances->ids[i], stride))
            continue;
        for (std::size_t point = i > 0 ? all.ends[i - 1] : 0; point < all.ends[i]; ++point) {
            subset.points.push_back(all.points[point]);
            if (!all.materialInputs.empty())
                subset.materialInputs.push_back(all.materialInputs[point]);
        }
        subset.endRibbon();
    }
    for (sim::Ribbons::Point& point : subset.points)
        point.width *= sizeCompensationFor(stride);
    addRibbonStrips(subset);
}

void DrawList::addRibbonStrips(const sim::Ribbons& ribbons) {
    listFor(ribbons.material)
        .ribbons.push_back(camera_.lens.aperture == 0
                               ? &ribbons
                               : &derivedRibbons_.emplace_back(defocus(ribbons, camera_)));
}

void DrawList::addMeshInstances(const sim::InstanceBatch& instances) {
    const glm::vec4 blend(1, 1, 1, instances.material.blend == sim::BlendMode::Additive ? 0 : 1);
    // Instances that share a pose are made adjacent, so that one instanced call draws them.
    const std::vector<float> equalKeys(instances.meshFrames.empty() ? instances.count() : 0);
    const std::vector<std::uint32_t> order =
        sortedOrder(instances.meshFrames.empty() ? equalKeys : instances.frames);
    for (auto first = order.begin(); first != order.end();) {
        const geometry::MeshPtr& mesh = instances.meshOf(*first);
        const auto end = std::find_if(first, order.end(),
                                      [&](std::uint32_t i) { return instances.meshOf(i) != mesh; });
        for (const sim::Surface& part : instances.surfacesOf(mesh)) {
            for (const std::uint32_t i : std::span(first, end)) {
                sim::Surface surface = part;
                surface.world = instances.matrixOf(i, camera_.orientation);
                surface.color *= instances.colors[i] * blend;
                add(std::move(surface));
            }
        }
        first = end;
    }
}

} // namespace ember::render
