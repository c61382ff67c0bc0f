#pragma once

#include "core/result.h"

#include <memory>
#include <mutex>

namespace ember::render {

/// An OpenGL 3.3 core context that needs no display, current on this thread while it lives.
/// It comes straight from EGL, since Qt cannot make one without a window system.
class HeadlessContext {
public:
    static Result<std::unique_ptr<HeadlessContext>> create();

    /// Returns the renderer, vendor and version of the current context.
    static std::string describeCurrent();

    HeadlessContext(void* display, void* context) : display_(display), context_(context) {}
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    void* display_;
    void* context_;
};

/// Hold this lock while using a headless context. In Mesa 22.3's llvmpipe, each context reads the
/// other contexts' work lists without locking, so two that draw at once can crash.
[[nodiscard]] std::unique_lock<std::recursive_mutex> lockDrawing();

/// Installation advice for a user who has no usable OpenGL.
std::string openGlInstallHint();

} // namespace ember::render
