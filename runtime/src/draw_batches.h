#pragma once

#include "draw_materials.h"
#include "render/data/surface_shading.h"

namespace ember::runtime {

/// The draw calls for a `DrawList`, in the order that the editor's renderer makes them, and the
/// instance buffers that they point into.
class DrawBatches {
public:
    DrawBatches(const render::DrawList& list, const render::RenderView& renderView,
                DrawResources& resources, DrawMaterials& materials);

    const std::vector<EmberBatch>& described() const { return batches_; }

private:
    /// The coloured particles, or the distorting ones, and how many of each kind are in batches.
    struct Stream {
        render::BillboardQuads quads;
        std::size_t nextQuad = 0;
        std::uint32_t quadMaterial = 0;
        std::optional<std::uint32_t> multiplyMaterial;

        render::MaterialItems items;
        std::size_t nextItem = 0;
        std::vector<std::optional<std::uint32_t>> itemMaterials; ///< By source.
    };

    void prepare(Stream& stream, const render::DrawList& list, bool isDistortion,
                 const render::RenderView& renderView);
    void addSurface(const sim::Surface& surface, const sim::Surface* previous,
                    const sim::View& camera);
    void addParticlesFartherThan(Stream& stream, double depth);
    void addQuadsFartherThan(Stream& stream, double depth);
    void addItem(Stream& stream);

    /// Extends the last batch if it can.
    template <class Instance>
    void add(std::uint32_t material, const EmberMesh* mesh, EmberCull cull,
             std::span<const Instance> instances, double depth);

    DrawResources& resources_;
    DrawMaterials& materials_;
    glm::dmat4 worldToEye_;
    bool sorts_;
    std::vector<render::SurfaceInstance> surfaces_;
    Stream colored_;
    Stream distorting_;
    std::vector<EmberBatch> batches_;
};

} // namespace ember::runtime
