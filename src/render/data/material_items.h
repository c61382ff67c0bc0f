#pragma once

#include "render/data/billboards.h"

namespace ember::render {

/// A billboard or a ribbon segment, laid out as `material_quad.vert` reads it.
struct MaterialQuad {
    BillboardQuad quad;
    sim::MaterialInputs head;
    sim::MaterialInputs tail;
};

/// A mesh particle, laid out as `material_mesh.vert` reads it.
struct MaterialMeshInstance {
    glm::mat4x3 objectToEye;
    glm::vec4 color;
    sim::MaterialInputs inputs;
};

/// What an item shares with the others of its batch or its ribbons.
struct MaterialSource {
    const sim::BillboardMaterial* material;
    glm::vec2 roundness{0}; ///< In U and V: 1 if it is shaded as round, and 0 if it is flat.
    bool isMirrored = false;
    bool hasBack = true; ///< False if it always faces the camera.
};

/// One quad or one mesh to draw.
struct MaterialItem {
    float depth;
    std::uint32_t source;
    std::uint32_t index;           ///< In the quads, or in the mesh instances.
    const geometry::MeshPtr* mesh; ///< Null for a quad.
};

/// Everything that has an effect material, for one view. It points into the list that it was built
/// from. Items that follow each other in one array do so in `items` too.
struct MaterialItems {
    MaterialItems() = default;

    /// If `sorts`, the items are from back to front.
    MaterialItems(const BillboardList& list, const RenderView& renderView, bool sorts);

    std::vector<MaterialSource> sources;
    std::vector<MaterialItem> items;
    std::vector<MaterialQuad> quads;
    std::vector<MaterialMeshInstance> meshInstances;

private:
    void addRibbons(const sim::Ribbons& ribbons, const RenderView& renderView);
    void addBillboards(const sim::InstanceBatch& instances, const RenderView& renderView);
    void addMeshes(const sim::InstanceBatch& instances, const RenderView& renderView);
    void addQuad(const MaterialQuad& quad);
    void sortBackToFront();
};

} // namespace ember::render
