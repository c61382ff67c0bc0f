#pragma once

#include "render/gl_objects.h"

namespace ember {

/// A framebuffer to draw into.
class Target {
public:
    enum class Format {
        Light,             ///< Half floats with depth, readable as a texture.
        MultisampledLight, ///< The same with four samples, to be resolved by a blit.
        Pixels,            ///< Eight bits a channel.
    };

    explicit Target(Format format) : format_(format) {}

    /// Binds it for drawing, first resizing it if need be.
    void bind(glm::ivec2 size);

    GLuint framebuffer() const { return framebuffer_; }
    GLuint texture() const { return texture_; }

private:
    void allocate();

    Format format_;
    glm::ivec2 size_{0};
    GlName framebuffer_{GlName::Type::Framebuffer};
    GlName texture_{GlName::Type::Texture};
    GlName color_{GlName::Type::Renderbuffer};
    GlName depth_{GlName::Type::Renderbuffer};
};

} // namespace ember
