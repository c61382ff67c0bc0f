#include "render/data/material_items.h"

#include "core/radix_sort.h"

#include <algorithm>

namespace ember::render {
namespace {

/// In place of an atlas cell's corner, each frame has its layer of the texture array.
std::vector<glm::vec3> textureArrayCells(const sim::BillboardMaterial& material) {
    std::vector<glm::vec3> cells(material.texture.frames);
    for (std::size_t frame = 0; frame < cells.size(); ++frame)
        cells[frame] = {frame, 0, 1};
    return cells;
}

} // namespace

MaterialItems::MaterialItems(const BillboardList& list, const RenderView& renderView, bool sorts) {
    for (const sim::Ribbons* ribbons : list.ribbons)
        addRibbons(*ribbons, renderView);
    for (const sim::InstanceBatch* instances : list.batches) {
        if (instances->renderMode == sim::RenderMode::Mesh)
            addMeshes(*instances, renderView);
        else
            addBillboards(*instances, renderView);
    }
    if (sorts)
        sortBackToFront();
}

void MaterialItems::addRibbons(const sim::Ribbons& ribbons, const RenderView& renderView) {
    sources.push_back({&ribbons.material, {ribbons.rightAxes.empty() ? 1 : 0, 0}, false, false});
    BillboardQuads built;
    appendQuads(ribbons, renderView, textureArrayCells(ribbons.material), built);
    for (std::size_t i = 1; i < built.size(); ++i)
        addQuad({built[i], ribbons.materialInputs[i - 1], ribbons.materialInputs[i]});
}

void MaterialItems::addBillboards(const sim::InstanceBatch& instances,
                                  const RenderView& renderView) {
    const bool isOriented = instances.renderMode == sim::RenderMode::OrientedQuad;
    sources.push_back({&instances.material, glm::vec2(isOriented ? 0 : 1),
                       instances.axisScale.x * instances.axisScale.y < 0, isOriented});
    BillboardQuads built;
    appendQuads(instances, renderView, textureArrayCells(instances.material), built);
    for (std::size_t i = 0; i < built.size(); ++i)
        addQuad({built[i], instances.materialInputs[i], instances.materialInputs[i]});
}

void MaterialItems::addMeshes(const sim::InstanceBatch& instances, const RenderView& renderView) {
    const sim::BillboardMaterial& material = instances.material;
    const sim::View& camera = renderView.camera;
    const glm::vec3& scale = instances.axisScale;
    sources.push_back({&material, glm::vec2(0), scale.x * scale.y * scale.z < 0});

    const glm::dmat4 worldToEye = camera.worldToEye();
    for (std::size_t i = 0; i < instances.count(); ++i) {
        const double depth = camera.depthOf(instances.exactPosition(i));
        glm::vec4 color = instances.colors[i];
        if (material.blend == sim::BlendMode::Additive)
            color.a = 0;
        else if (material.blend == sim::BlendMode::Distortion)
            color.r = color.a * material.distortion *
                      static_cast<float>(renderView.size.y /
                                         (2 * camera.lens.halfHeightAt(std::max(depth, 0.01))));
        if (!std::isfinite(depth) || instances.sizes[i] == 0)
            continue;

        items.push_back({static_cast<float>(depth) - material.sortBias,
                         static_cast<std::uint32_t>(sources.size() - 1),
                         static_cast<std::uint32_t>(meshInstances.size()), &instances.meshOf(i)});
        meshInstances.push_back({glm::mat4(worldToEye * instances.matrixOf(i, camera.orientation)),
                                 color, instances.materialInputs[i]});
    }
}

void MaterialItems::addQuad(const MaterialQuad& quad) {
    if (quad.quad.isEmpty())
        return;
    items.push_back({quad.quad.sortingDepth(), static_cast<std::uint32_t>(sources.size() - 1),
                     static_cast<std::uint32_t>(quads.size()), nullptr});
    quads.push_back(quad);
}

void MaterialItems::sortBackToFront() {
    std::vector<float> keys(items.size());
    std::ranges::transform(items, keys.begin(),
                           [](const MaterialItem& item) { return -item.depth; });

    MaterialItems sorted;
    sorted.sources = std::move(sources);
    for (const std::uint32_t i : sortedOrder(keys)) {
        MaterialItem& item = sorted.items.emplace_back(items[i]);
        if (item.mesh)
            sorted.meshInstances.push_back(meshInstances[item.index]);
        else
            sorted.quads.push_back(quads[item.index]);
        item.index = static_cast<std::uint32_t>(item.mesh ? sorted.meshInstances.size()
                                                          : sorted.quads.size()) -
                     1;
    }
    *this = std::move(sorted);
}

} // namespace ember::render
