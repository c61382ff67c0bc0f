#include "render/target.h"

#include <fmt/format.h>

namespace ember {

void Target::bind(glm::ivec2 size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size.x, size.y);
    if (size == size_)
        return;

    size_ = size;
    allocate();
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        size_ = glm::ivec2(0);
        throw GlFailure(fmt::format(
            "the OpenGL driver cannot make a {}×{} picture; try a smaller size", size.x, size.y));
    }
}

void Target::allocate() {
    const auto attach = [&](GLuint buffer, GLenum attachment, GLenum storage) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER,
                                         format_ == Format::MultisampledLight ? 4 : 0, storage,
                                         size_.x, size_.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };

    if (format_ == Format::Light) {
        glBindTexture(GL_TEXTURE_2D, texture_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, size_.x, size_.y, 0, GL_RGBA, GL_HALF_FLOAT,
                     nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_, 0);
    } else {
        attach(color_, GL_COLOR_ATTACHMENT0, format_ == Format::Pixels ? GL_RGBA8 : GL_RGBA16F);
    }
    if (format_ != Format::Pixels)
        attach(depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
}

} // namespace ember
