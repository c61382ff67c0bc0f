#pragma once

#include "core/result.h"

#include <memory>
#include <mutex>

namespace ember {

/// An OpenGL 3.3 core context that needs no display, current on this thread while it lives.
/// It comes straight from EGL, since Qt cannot make one without a window system.
class HeadlessContext {
public:
    static Result<std::unique_ptr<HeadlessContext>> create();

    /// The renderer, the vendor and the version of the context that is current.
    static std::string describeCurrent();

    HeadlessContext(void* display, void* context) : display_(display), context_(context) {}
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    void* display_;
    void* context_;
};

/// Held while a thread uses a headless context. In Mesa 22.3's llvmpipe each context reads the
/// others' lists of work with no lock, so two that draw at once can crash.
[[nodiscard]] std::unique_lock<std::recursive_mutex> takeDrawingTurn();

/// What to tell someone who has no usable OpenGL.
std::string noOpenGlAdvice();

} // namespace ember
