#include "render/headless_context.h"

#include <epoxy/egl.h>
#include <fmt/format.h>

#include <array>
#include <vector>

namespace ember {
namespace {

/// Mesa's surfaceless platform first, then each device, which is how other drivers offer it.
std::vector<EGLDisplay> displaysToTry() {
    const auto has = [](const char* extension) {
        return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
    };
    std::vector<EGLDisplay> displays;
    if (has("EGL_MESA_platform_surfaceless"))
        displays.push_back(
            eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));

    if (has("EGL_EXT_platform_device") && has("EGL_EXT_device_base")) {
        std::array<EGLDeviceEXT, 8> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (EGLint i = 0; i < count; ++i)
            displays.push_back(
                eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices.at(i), nullptr));
    }
    return displays;
}

} // namespace

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create() {
    if (!epoxy_has_egl())
        return Error{{}, {}, fmt::format("the EGL library is not installed. {}", noOpenGlAdvice())};

    constexpr std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               3,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_NONE};
    const auto turn = takeDrawingTurn();
    for (EGLDisplay display : displaysToTry()) {
        if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
            continue;
        EGLContext context =
            eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        if (context == EGL_NO_CONTEXT)
            continue;

        auto owned = std::make_unique<HeadlessContext>(display, context);
        if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
            return owned;
    }
    return Error{
        {}, {}, fmt::format("no EGL driver could make an OpenGL context. {}", noOpenGlAdvice())};
}

HeadlessContext::~HeadlessContext() {
    const auto turn = takeDrawingTurn();
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

std::unique_lock<std::recursive_mutex> takeDrawingTurn() {
    static std::recursive_mutex mutex;
    return std::unique_lock(mutex);
}

std::string noOpenGlAdvice() {
    return "Drawing needs OpenGL 3.3. Install your graphics driver, or Mesa's software one "
           "(on Debian: libegl1, libegl-mesa0, libglx-mesa0 and libgl1-mesa-dri).";
}

} // namespace ember
