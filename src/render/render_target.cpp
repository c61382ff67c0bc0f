#include "render/render_target.h"

#include <fmt/format.h>

namespace ember::render {

namespace {

int usableSamples() {
    GLint maxSamples = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &maxSamples);
    return maxSamples < 2 ? 0 : std::min(maxSamples, 4);
}

bool hasDepthBuffer(RenderTarget::Format format) {
    using enum RenderTarget::Format;
    return format == Rgba16fDepth || format == Rgba16fDepthMultisampled || format == R32fDepth;
}

} // namespace

void RenderTarget::bind(const RenderView& renderView) {
    bind(renderView.region().size);
    viewport_ = renderView.viewport();
    glViewport(viewport_.x, viewport_.y, viewport_.z, viewport_.w);
}

void RenderTarget::bind(glm::ivec2 size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glViewport(0, 0, size.x, size.y);
    viewport_ = {0, 0, size};
    if (size == size_)
        return;

    size_ = size;
    // Some drivers, such as softpipe, have no multisampling, or none for half floats.
    const bool isMultisampled =
        format_ == Format::Rgba16fDepthMultisampled && allocate(usableSamples());
    if (!isMultisampled && !allocate(0)) {
        size_ = glm::ivec2(0);
        throw GlException(fmt::format(
            "the OpenGL driver cannot make a {}×{} image; try a smaller size", size.x, size.y));
    }
}

void RenderTarget::clear(const glm::vec4& color) const {
    // Some drivers clamp the colour of `glClearColor`, and a shadow map's is far above 1.
    glClearBufferfv(GL_COLOR, 0, &color.r);
    if (hasDepthBuffer(format_))
        glClear(GL_DEPTH_BUFFER_BIT);
}

void RenderTarget::blit(GLbitfield buffers) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, buffers, GL_NEAREST);
}

void RenderTarget::blitScaled(glm::ivec2 size) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

bool RenderTarget::allocate(int samples) {
    const auto attachBuffer = [&](GLuint buffer, GLenum attachment, GLenum storage) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, storage, size_.x, size_.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    const auto attachTexture = [&](GLenum attachment, GLint storage, GLenum layout, GLint filter) {
        bindTexture(TextureUnit::First, texture_);
        glTexImage2D(GL_TEXTURE_2D, 0, storage, size_.x, size_.y, 0, layout, GL_FLOAT, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture_, 0);
    };

    switch (format_) {
    case Format::Rgba16fDepthMultisampled:
        attachBuffer(color_, GL_COLOR_ATTACHMENT0, GL_RGBA16F);
        break;
    case Format::Rgba16fDepth:
    case Format::Rgba16f:
        attachTexture(GL_COLOR_ATTACHMENT0, GL_RGBA16F, GL_RGBA, GL_LINEAR);
        break;
    case Format::Rgba32f:
        attachTexture(GL_COLOR_ATTACHMENT0, GL_RGBA32F, GL_RGBA, GL_NEAREST);
        break;
    case Format::R32fDepth:
        attachTexture(GL_COLOR_ATTACHMENT0, GL_R32F, GL_RED, GL_NEAREST);
        break;
    case Format::Rgba8:
        attachTexture(GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA, GL_NEAREST);
        break;
    case Format::Depth:
        attachTexture(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_NEAREST);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
        break;
    }
    if (hasDepthBuffer(format_))
        attachBuffer(depth_, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);

    const bool isComplete = glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (!isComplete)
        glGetError(); // Clears the error, so that it does not fail the render later.
    return isComplete;
}

} // namespace ember::render
