#pragma once

#include "render/data/billboards.h"
#include "render/lighting.h"

namespace ember::render {

/// Draws the billboards and ribbons of all objects as one stream; `billboards.h` builds their
/// quads. Their textures share an atlas and one blend function serves every mode, so interleaving
/// them costs nothing. If all are small and parallel to the screen, they are drawn as point
/// sprites, which gives the same image in half the time.
class BillboardPass {
public:
    /// Call once a frame, with everything that will be drawn.
    void updateAtlas(const BillboardList& billboards);

    /// The check is polled between slices of a long draw. An empty function never cancels.
    void setCancellationCheck(std::function<bool()> isCancelled) {
        isCancelled_ = std::move(isCancelled);
    }

    /// Builds and uploads the quads for `drawFartherThan`. If everything is additive, they need no
    /// sorting. `sceneDepth` is a texture, or 0 if there are no opaque surfaces.
    void prepare(const BillboardList& billboards, const RenderView& renderView,
                 const Lighting& lighting, GLuint sceneDepth, bool needsSorting);

    /// Draws the remaining quads that are farther from the camera than `depth`, back to front.
    void drawFartherThan(double depth);
    void drawRemaining() { drawUpTo(quads_.size()); }

    /// The sorting depth of the next quad, or −∞ if all have been drawn.
    double nextDepth() const {
        return drawnCount_ < quads_.size() ? quads_[drawnCount_].sortingDepth() : -HUGE_VAL;
    }

    /// These two functions draw immediately, with the current blend state.
    void drawDistortion(const BillboardList& distorting, const RenderView& renderView,
                        GLuint sceneDepth);
    void drawShadows(const BillboardList& casters, const RenderView& renderView);

private:
    void buildAndUpload(const BillboardList& billboards, const RenderView& renderView,
                        GLuint sceneDepth, const std::string& defines, bool sorts,
                        bool allowsPointSprites = false);
    void drawUpTo(std::size_t end);
    void drawSlice(std::size_t end);

    ShaderVariants programs_{"billboard.vert", "billboard.frag"};
    ShaderVariants pointSpritePrograms_{"point_sprite.vert", "billboard.frag"};
    GlHandle vertexArray_{GlHandle::Type::VertexArray};
    GlHandle buffer_{GlHandle::Type::Buffer};
    SpriteAtlas atlas_;
    GlHandle atlasTexture_{GlHandle::Type::Texture};

    std::function<bool()> isCancelled_;
    const ShaderProgram* program_ = nullptr;
    bool usesMultiplyBlend_ = false;
    bool usesPointSprites_ = false;
    BillboardQuads quads_;

    std::size_t drawnCount_ = 0;
};

} // namespace ember::render
