#include "ui/viewport/window_system_gl.h"

#include "render/headless_context.h"

#include <QCoreApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QRegularExpression>

namespace ember::ui {
namespace {

class QtGlContext : public GlContext {
public:
    static Result<std::unique_ptr<GlContext>> createOn(QOffscreenSurface& surface) {
        auto owned = std::make_unique<QtGlContext>();
        if (!owned->context_.create() || !owned->context_.makeCurrent(&surface))
            return Error{{}, {}, "the driver could not make another OpenGL context"};
        return std::unique_ptr<GlContext>(std::move(owned));
    }

private:
    QOpenGLContext context_;
};

bool usesGlx([[maybe_unused]] const QOpenGLContext& context) {
#if QT_CONFIG(xcb_glx_plugin)
    return context.nativeInterface<QNativeInterface::QGLXContext>() != nullptr;
#else
    return false;
#endif
}

/// NVIDIA's driver makes no EGL context current while any thread has a GLX one, as the viewport
/// does. Only the UI thread can create a surface, but GLX lets all threads share one.
void makeHeadlessContextsThroughQt() {
    auto surface = std::make_shared<QOffscreenSurface>();
    surface->create();
    render::HeadlessContext::setFactory([surface] { return QtGlContext::createOn(*surface); });
    // The surface must not outlive the application.
    qAddPostRoutine([] { render::HeadlessContext::setFactory(GlContext::create); });
}

WindowSystemGl setUpWindowSystemGl() {
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || context.isOpenGLES() || context.format().version() < qMakePair(3, 3) ||
        !context.makeCurrent(&surface))
        return WindowSystemGl::None;

    const QString name =
        reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER));
    if (name.contains(QRegularExpression("llvmpipe|softpipe|swrast|Software")))
        return WindowSystemGl::Software;
    if (usesGlx(context))
        makeHeadlessContextsThroughQt();
    return WindowSystemGl::Hardware;
}

} // namespace

WindowSystemGl windowSystemGl() {
    static const WindowSystemGl gl = setUpWindowSystemGl();
    return gl;
}

} // namespace ember::ui
