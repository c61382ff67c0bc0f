#pragma once

#include "core/result.h"

#include <memory>

namespace ember {

/// An OpenGL 3.3 core context that shows no window, current on the thread that made it while it
/// lives. Qt cannot make one without a window system and its own application object.
class GlContext {
public:
    static Result<std::unique_ptr<GlContext>> create();

    /// Installation advice for a user who has no usable OpenGL.
    static std::string installHint();

    /// `display` is EGL's display, or a Windows device context.
    GlContext(void* display, void* context) : display_(display), context_(context) {}
    ~GlContext();
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;

private:
    void* display_;
    void* context_;
};

} // namespace ember
