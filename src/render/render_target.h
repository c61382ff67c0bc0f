#pragma once

#include "render/gl_objects.h"

namespace ember {

/// A framebuffer to draw into. All but the multisampled one can be read as a texture.
class RenderTarget {
public:
    enum class Format {
        Light,             ///< Half floats, with depth.
        MultisampledLight, ///< The same with up to four samples, to be resolved by a blit.
        Glow,              ///< Half floats alone.
        Floats,
        Depth,
        Pixels, ///< Eight bits a channel.
    };

    explicit RenderTarget(Format format) : format_(format) {}

    /// Binds it for drawing, first resizing it if need be.
    void bind(glm::ivec2 size);
    void clear(const glm::vec4& color) const;

    /// Into the bound framebuffer, which is of the same size.
    void copyOut(GLbitfield buffers) const;

    /// Its colours, into a bound framebuffer of any size.
    void stretchOut(glm::ivec2 size) const;

    glm::ivec2 size() const { return size_; }
    GLuint framebuffer() const { return framebuffer_; }
    GLuint texture() const { return texture_; }

private:
    /// Says whether the driver could.
    bool allocate(int samples);

    Format format_;
    glm::ivec2 size_{0};
    GlName framebuffer_{GlName::Type::Framebuffer};
    GlName texture_{GlName::Type::Texture};
    GlName color_{GlName::Type::Renderbuffer};
    GlName depth_{GlName::Type::Renderbuffer};
};

} // namespace ember
