#pragma once

#include "core/os/gl_context.h"

#include <functional>
#include <memory>
#include <mutex>

namespace ember::render {

/// A `GlContext` that is made and destroyed while no other is drawing.
class HeadlessContext {
public:
    using Factory = std::function<Result<std::unique_ptr<GlContext>>()>;

    static Result<std::unique_ptr<HeadlessContext>> create();

    /// Replaces `GlContext::create` as the maker of contexts, on every thread.
    static void setFactory(Factory factory);

    /// Returns the renderer, vendor and version of the current context.
    static std::string describeCurrent();

    explicit HeadlessContext(std::unique_ptr<GlContext> context) : context_(std::move(context)) {}
    ~HeadlessContext();
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;

private:
    std::unique_ptr<GlContext> context_;
};

/// Hold this lock while using a headless context. In Mesa 22.3's llvmpipe, each context reads the
/// other contexts' work lists without locking, so two that draw at once can crash.
[[nodiscard]] std::unique_lock<std::recursive_mutex> lockDrawing();

} // namespace ember::render
