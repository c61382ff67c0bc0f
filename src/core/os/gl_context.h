#pragma once

#include "core/result.h"

#include <memory>

namespace ember {

/// An OpenGL 3.3 core context that shows no window, current on the thread that made it while it
/// lives.
class GlContext {
public:
    /// Uses EGL or WGL. Qt cannot make one without a window system and its own application object.
    static Result<std::unique_ptr<GlContext>> create();

    /// Installation advice for a user who has no usable OpenGL.
    static std::string installHint();

    GlContext() = default;
    virtual ~GlContext() = default;
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
};

} // namespace ember
