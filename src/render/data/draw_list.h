#pragma once

#include "render/data/render_view.h"

#include <deque>

namespace ember::render {

/// Everything that is drawn as textured quads: batches of billboards, and ribbons.
struct BillboardList {
    std::vector<const sim::InstanceBatch*> batches;
    std::vector<const sim::Ribbons*> ribbons;

    bool empty() const { return batches.empty() && ribbons.empty(); }
    std::vector<const sim::BillboardMaterial*> materials() const;
    BillboardList filtered(bool (*isWanted)(const sim::BillboardMaterial&)) const;
};

/// A light with its pose in the world.
struct LightInstance {
    sim::Light light;
    sim::Pose pose;
};

/// At preview quality, only one in every `stride` instances of each large batch is drawn. The
/// stride is a power of two, so it seldom changes, and a larger stride keeps a subset of the same
/// instances.
std::uint64_t decimationStride(const sim::Frame& frame, const RenderView& renderView);

/// The parts of a frame that a view shows, grouped by the pass that draws them.
struct DrawList {
    DrawList(const sim::Frame& frame, const RenderView& renderView);

    /// The same for objects from any number of frames, which must outlive the list.
    DrawList(std::span<const sim::FrameObject* const> objects, const RenderView& renderView);

    std::vector<sim::Surface> opaque;
    std::vector<sim::Surface> translucent; ///< Sorted back to front.
    std::vector<volumes::VolumePtr> volumes;
    BillboardList billboards; ///< With the plain material.
    BillboardList materials;  ///< With effect materials. A batch can be of meshes.
    std::vector<LightInstance> lights;

    /// Whether any of `billboards` or `materials` has such a material.
    bool uses(bool (*isWanted)(const sim::BillboardMaterial&)) const {
        return !billboards.filtered(isWanted).empty() || !materials.filtered(isWanted).empty();
    }

    /// Whether the image depends on the order in which particles are drawn.
    bool needsSorting() const;

    bool isAllOpaque() const {
        return translucent.empty() && volumes.empty() && billboards.empty() && materials.empty();
    }

    /// Whether anything is shaded by the lights.
    bool needsLighting() const {
        return !opaque.empty() || !translucent.empty() || !volumes.empty() ||
               uses([](const sim::BillboardMaterial& material) { return material.lit; });
    }

private:
    explicit DrawList(const RenderView& renderView)
        : camera_(renderView.camera), pixelHeight_(renderView.size.y / renderView.supersample) {}

    void addObject(const sim::FrameObject& object, const RenderView& renderView,
                   std::uint64_t stride);
    void finish(const RenderView& renderView);
    void add(sim::Surface surface);
    BillboardList& listFor(const sim::BillboardMaterial& material) {
        return material.effect ? materials : billboards;
    }
    void addParticles(const sim::FrameObject& object, std::uint64_t stride);
    void addInstances(const sim::InstanceBatch& all, std::uint64_t stride);
    void addRibbons(const sim::FrameObject& object, std::uint64_t stride);
    void addMeshInstances(const sim::InstanceBatch& instances);

    void addRibbonStrips(const sim::Ribbons& ribbons);

    sim::View camera_;
    double pixelHeight_; ///< Of the final image.

    /// Decimated or defocused copies of the frame's own.
    std::deque<sim::InstanceBatch> derivedBatches_;
    std::deque<sim::Ribbons> derivedRibbons_;
};

} // namespace ember::render
