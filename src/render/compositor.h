#pragma once

#include "render/data/render_view.h"
#include "render/render_target.h"

#include <deque>

namespace ember::render {

/// Composites a frame's 2D layers, one of which may be the rendered 3D scene.
class Compositor {
public:
    /// The rendered 3D scene, as an input to compositing.
    struct SceneInput {
        GLuint texture; ///< Tone-mapped linear colour at the view's size, with no background.
        bool isTopRowFirst;
    };

    static bool isNeeded(const sim::Frame& frame, const RenderView& renderView);

    /// Composites the layers over the frame's background, and returns the result.
    const RenderTarget& draw(const sim::Frame& frame, const RenderView& renderView,
                             const SceneInput& scene);

private:
    /// An image with its matte applied, cached until either changes.
    class CutoutTexture {
    public:
        GLuint update(const sim::LayerSource& cutout, bool isMinified, ShaderVariants& programs);

    private:
        struct Upload {
            image::ImagePtr image;
            GlHandle texture{GlHandle::Type::Texture};
        };

        sim::LayerSource cached_;
        bool hasMipmaps_ = false;
        std::array<Upload, 4> uploads_;
        RenderTarget target_{RenderTarget::Format::Rgba16f};
    };

    void compositeLayer(const sim::Layer& layer, const glm::dmat4& transform,
                        const RenderView& renderView, const SceneInput& scene);
    GLuint textureOf(const sim::LayerSource& cutout, double heightInPixels);
    void uploadLayerData(const ShaderProgram& program, const sim::Layer& layer);

    ShaderVariants mattePrograms_{"fullscreen.vert", "matte.frag"};
    ShaderVariants layerPrograms_{"fullscreen.vert", "layer.frag"};
    std::deque<CutoutTexture> cutouts_;
    std::size_t cutoutsUsed_ = 0;
    std::array<RenderTarget, 2> pingPongTargets_{RenderTarget(RenderTarget::Format::Rgba16f),
                                                 RenderTarget(RenderTarget::Format::Rgba16f)};
    std::size_t currentTarget_ = 0;
    GlHandle layerData_{GlHandle::Type::Texture};
    GlHandle emptyVertexArray_{GlHandle::Type::VertexArray};
};

/// Uploads RGBA pixels to `texture`, with bilinear filtering and clamped edges.
void uploadTexture(GLuint texture, glm::ivec2 size, GLenum type, const void* pixels);

} // namespace ember::render
