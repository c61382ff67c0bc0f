#include "draw_batches.h"

namespace ember::runtime {
namespace {

bool distorts(const sim::BillboardMaterial& material) {
    return material.blend == sim::BlendMode::Distortion;
}

bool hasColor(const sim::BillboardMaterial& material) {
    return !distorts(material);
}

bool multiplies(const sim::BillboardMaterial& material) {
    return material.blend == sim::BlendMode::Multiply;
}

/// What to cull so that only a shape's outside shows, and only its inside.
std::pair<EmberCull, EmberCull> cullsFor(bool isMirrored) {
    return isMirrored ? std::pair(EmberCullFront, EmberCullBack)
                      : std::pair(EmberCullBack, EmberCullFront);
}

} // namespace

DrawBatches::DrawBatches(const render::DrawList& list, const render::RenderView& renderView,
                         DrawResources& resources, DrawMaterials& materials)
    : resources_(resources), materials_(materials), worldToEye_(renderView.camera.worldToEye()),
      sorts_(list.needsSorting()) {
    resources_.addToAtlas(list.billboards.materials());
    prepare(colored_, list, false, renderView);
    prepare(distorting_, list, true, renderView);
    surfaces_.reserve(list.opaque.size() + list.translucent.size());

    const sim::Surface* previous = nullptr;
    for (const sim::Surface& surface : list.opaque)
        addSurface(surface, std::exchange(previous, &surface), renderView.camera);
    for (const sim::Surface& surface : list.translucent) {
        addParticlesFartherThan(colored_, renderView.camera.depthOf(surface.world[3]));
        addSurface(surface, nullptr, renderView.camera);
    }
    addParticlesFartherThan(colored_, -HUGE_VAL);
    sorts_ = false;
    addParticlesFartherThan(distorting_, -HUGE_VAL);
}

void DrawBatches::prepare(Stream& stream, const render::DrawList& list, bool isDistortion,
                          const render::RenderView& renderView) {
    const auto isWanted = isDistortion ? distorts : hasColor;
    const bool sorts = sorts_ && !isDistortion;
    stream.items = render::MaterialItems(list.materials.filtered(isWanted), renderView, sorts);
    stream.itemMaterials.resize(stream.items.sources.size());

    const render::BillboardList billboards = list.billboards.filtered(isWanted);
    render::buildBillboards(billboards, renderView, resources_.atlas(), stream.quads);
    if (stream.quads.empty())
        return;
    if (sorts)
        render::sortBackToFront(stream.quads);
    stream.quadMaterial =
        materials_.addPlain(billboards, isDistortion ? EmberBlendDistortion : EmberBlendOver);
    if (!billboards.filtered(multiplies).empty())
        stream.multiplyMaterial = materials_.addPlain(billboards, EmberBlendMultiply);
}

void DrawBatches::addSurface(const sim::Surface& surface, const sim::Surface* previous,
                             const sim::View& camera) {
    const std::uint32_t material = previous && previous->material == surface.material
                                       ? batches_.back().material
                                       : materials_.addSurface(surface);
    const EmberMesh* mesh = &resources_.mesh(surface.mesh);
    const std::span<const render::SurfaceInstance> instance(
        &surfaces_.emplace_back(surface, worldToEye_), 1);
    const double depth = camera.depthOf(surface.world[3]);

    const auto [outside, inside] = cullsFor(render::isMirrored(surface));
    const bool isDoubleSided = !surface.material || surface.material->isDoubleSided;
    if (isDoubleSided && surface.isTranslucent())
        add(material, mesh, inside, instance, depth);
    add(material, mesh, isDoubleSided && !surface.isTranslucent() ? EmberCullNone : outside,
        instance, depth);
}

/// Merges the two sorted arrays. If order does not matter, one follows the other.
void DrawBatches::addParticlesFartherThan(Stream& stream, double depth) {
    const std::vector<render::MaterialItem>& items = stream.items.items;
    while (stream.nextItem < items.size() && items[stream.nextItem].depth > depth) {
        if (sorts_)
            addQuadsFartherThan(stream, items[stream.nextItem].depth);
        addItem(stream);
    }
    addQuadsFartherThan(stream, depth);
}

void DrawBatches::addQuadsFartherThan(Stream& stream, double depth) {
    const auto isMultiplied = [](const render::BillboardQuad& quad) { return quad.shading.z > 0; };
    auto first = stream.quads.cbegin() + static_cast<std::ptrdiff_t>(stream.nextQuad);
    const auto end = std::partition_point(
        first, stream.quads.cend(),
        [depth](const render::BillboardQuad& quad) { return quad.sortingDepth() > depth; });
    stream.nextQuad = end - stream.quads.cbegin();

    while (first != end) {
        const bool multiplied = stream.multiplyMaterial && isMultiplied(*first);
        const auto last = !stream.multiplyMaterial
                              ? end
                              : std::find_if(first, end, [&](const render::BillboardQuad& quad) {
                                    return isMultiplied(quad) != multiplied;
                                });
        add(multiplied ? *stream.multiplyMaterial : stream.quadMaterial, nullptr, EmberCullNone,
            std::span(first, last), first->sortingDepth());
        first = last;
    }
}

void DrawBatches::addItem(Stream& stream) {
    const render::MaterialItem& item = stream.items.items[stream.nextItem++];
    const render::MaterialSource& source = stream.items.sources[item.source];
    std::optional<std::uint32_t>& material = stream.itemMaterials[item.source];
    if (!material)
        material = materials_.addEffect(source, item.mesh ? item.mesh->get() : nullptr);

    const auto [outside, inside] = cullsFor(source.isMirrored);
    const EmberCull cull =
        source.hasBack && !source.material->effect->twoSided ? outside : EmberCullNone;
    if (!item.mesh)
        return add(*material, nullptr, cull,
                   std::span(std::as_const(stream.items.quads)).subspan(item.index, 1), item.depth);

    const EmberMesh* mesh = &resources_.mesh(*item.mesh);
    const auto instance =
        std::span(std::as_const(stream.items.meshInstances)).subspan(item.index, 1);
    const bool isInTurn = render::drawsSidesInTurn(*source.material);
    if (isInTurn)
        add(*material, mesh, inside, instance, item.depth);
    add(*material, mesh, isInTurn ? outside : cull, instance, item.depth);
}

template <class Instance>
void DrawBatches::add(std::uint32_t material, const EmberMesh* mesh, EmberCull cull,
                      std::span<const Instance> instances, double depth) {
    constexpr std::size_t floatsEach = sizeof(Instance) / sizeof(float);
    const auto* floats = reinterpret_cast<const float*>(instances.data());
    const auto count = static_cast<std::uint32_t>(instances.size());
    if (EmberBatch* last = batches_.empty() ? nullptr : &batches_.back();
        last &&
        std::tie(last->material, last->mesh, last->cull) == std::tie(material, mesh, cull) &&
        last->instances + last->instanceCount * floatsEach == floats)
        last->instanceCount += count;
    else
        batches_.push_back(
            {material, mesh, floats, count, floatsEach, cull, static_cast<float>(depth)});
}

} // namespace ember::runtime
