#pragma once

#include "render/render_target.h"
#include "render/shot.h"

#include <deque>

namespace ember {

/// Composites a frame's 2D layers, one of which may be the rendered 3D scene.
class Compositor {
public:
    /// The rendered 3D scene, as an input to compositing.
    struct Scene {
        GLuint texture; ///< Tone-mapped linear colour at the view's size, with no background.
        bool isTopFirst;
    };

    static bool isNeeded(const Frame& frame, const Shot& shot);

    /// Composites the layers over the frame's background, and returns the result.
    const RenderTarget& draw(const Frame& frame, const Shot& shot, const Scene& scene);

private:
    /// An image with its matte applied, cached until either changes.
    class CutoutTexture {
    public:
        GLuint update(const Cutout& cutout, bool isShrunk, ProgramVariants& programs);

    private:
        struct Upload {
            ImagePtr image;
            GlName texture{GlName::Type::Texture};
        };

        Cutout held_;
        bool hasMipmaps_ = false;
        std::array<Upload, 4> uploads_;
        RenderTarget target_{RenderTarget::Format::Glow};
    };

    void lay(const Layer& layer, const glm::dmat4& placing, const Shot& shot, const Scene& scene);
    GLuint textureOf(const Cutout& cutout, double pixelsHigh);
    void setTable(const Program& program, const Layer& layer);

    ProgramVariants mattes_{"fullscreen.vert", "matte.frag"};
    ProgramVariants layers_{"fullscreen.vert", "layer.frag"};
    std::deque<CutoutTexture> cutouts_;
    std::size_t cutoutsUsed_ = 0;
    std::array<RenderTarget, 2> stacks_{RenderTarget(RenderTarget::Format::Glow),
                                        RenderTarget(RenderTarget::Format::Glow)};
    std::size_t top_ = 0;
    GlName table_{GlName::Type::Texture};
    GlName noVertices_{GlName::Type::VertexArray};
};

/// Uploads RGBA pixels to `texture`, with bilinear filtering and clamped edges.
void uploadPixels(GLuint texture, glm::ivec2 size, GLenum type, const void* pixels);

} // namespace ember
