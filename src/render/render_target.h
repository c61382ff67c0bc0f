#pragma once

#include "render/data/render_view.h"
#include "render/gl_objects.h"

namespace ember::render {

/// A framebuffer to draw into. Every format but the multisampled one can be read as a texture.
class RenderTarget {
public:
    enum class Format {
        Rgba16fDepth,             ///< HDR colour with a depth buffer.
        Rgba16fDepthMultisampled, ///< Up to four samples, to be resolved by a blit.
        Rgba16f,                  ///< HDR colour with no depth buffer.
        Rgba32f,
        R32fDepth, ///< One float, with a depth buffer.
        Depth,
        Rgba8, ///< Eight bits a channel.
    };

    explicit RenderTarget(Format format) : format_(format) {}

    /// Binds the target for drawing, resizing it first if necessary.
    void bind(glm::ivec2 size);

    /// The same, for the view's region of its image.
    void bind(const RenderView& renderView);
    void clear(const glm::vec4& color) const;

    /// Copies `buffers` into the bound framebuffer, which must be the same size.
    void blit(GLbitfield buffers) const;

    /// Scales the colour buffer into the bound framebuffer, whose size is `size`.
    void blitScaled(glm::ivec2 size) const;

    glm::ivec2 size() const { return size_; }
    glm::ivec4 viewport() const { return viewport_; }
    GLuint framebuffer() const { return framebuffer_; }
    GLuint texture() const { return texture_; }

private:
    /// Returns false if the driver cannot create the framebuffer.
    bool allocate(int samples);

    Format format_;
    glm::ivec2 size_{0};
    glm::ivec4 viewport_{0};
    GlHandle framebuffer_{GlHandle::Type::Framebuffer};
    GlHandle texture_{GlHandle::Type::Texture};
    GlHandle color_{GlHandle::Type::Renderbuffer};
    GlHandle depth_{GlHandle::Type::Renderbuffer};
};

} // namespace ember::render
