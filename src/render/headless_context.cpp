#include "render/headless_context.h"

#include <epoxy/gl.h>
#include <fmt/format.h>

namespace ember::render {
namespace {

/// Guarded by `lockDrawing`.
HeadlessContext::Factory& contextFactory() {
    static HeadlessContext::Factory factory = GlContext::create;
    return factory;
}

} // namespace

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create() {
    const auto lock = lockDrawing();
    Result<std::unique_ptr<GlContext>> context = contextFactory()();
    if (!context)
        return context.error();
    return std::make_unique<HeadlessContext>(std::move(*context));
}

void HeadlessContext::setFactory(Factory factory) {
    const auto lock = lockDrawing();
    contextFactory() = std::move(factory);
}

std::string HeadlessContext::describeCurrent() {
    const auto text = [](GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); };
    return fmt::format("{} ({}), OpenGL {}", text(GL_RENDERER), text(GL_VENDOR), text(GL_VERSION));
}

HeadlessContext::~HeadlessContext() {
    const auto lock = lockDrawing();
    context_.reset();
}

std::unique_lock<std::recursive_mutex> lockDrawing() {
    static std::recursive_mutex mutex;
    return std::unique_lock(mutex);
}

} // namespace ember::render
