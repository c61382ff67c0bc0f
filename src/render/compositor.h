#pragma once

#include "render/render_target.h"
#include "render/shot.h"

#include <deque>

namespace ember {

/// Stacks a frame's layers, the 3D scene among them.
class Compositor {
public:
    struct Scene {
        GLuint texture; ///< Tone-mapped light, of the shot's size and with no background.
        bool isTopFirst;
    };

    static bool isNeeded(const Frame& frame, const Shot& shot);

    /// Over the frame's background.
    const RenderTarget& draw(const Frame& frame, const Shot& shot, const Scene& scene);

private:
    /// A picture with its matte applied, kept for as long as neither changes.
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

    ProgramVariants mattes_{"screen.vert", "matte.frag"};
    ProgramVariants layers_{"screen.vert", "layer.frag"};
    std::deque<CutoutTexture> cutouts_;
    std::size_t cutoutsUsed_ = 0;
    std::array<RenderTarget, 2> stacks_{RenderTarget(RenderTarget::Format::Glow),
                                        RenderTarget(RenderTarget::Format::Glow)};
    std::size_t top_ = 0;
    GlName table_{GlName::Type::Texture};
    GlName noVertices_{GlName::Type::VertexArray};
};

/// Makes a texture hold pixels of four channels, to be filtered and clamped.
void uploadPixels(GLuint texture, glm::ivec2 size, GLenum type, const void* pixels);

} // namespace ember
