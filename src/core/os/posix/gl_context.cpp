#include "core/os/gl_context.h"

#include <epoxy/egl.h>
#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <span>
#include <vector>

namespace ember {
namespace {

class EglContext : public GlContext {
public:
    EglContext(EGLDisplay display, EGLContext context) : display_(display), context_(context) {}
    ~EglContext() override {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

private:
    EGLDisplay display_;
    EGLContext context_;
};

bool isSoftwareDevice(EGLDeviceEXT device) {
    const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return extensions && epoxy_extension_in_string(extensions, "EGL_MESA_device_software");
}

/// Hardware devices come first, because Mesa's surfaceless platform gives its software renderer
/// when NVIDIA's driver is installed. `LIBGL_ALWAYS_SOFTWARE` puts that platform first instead.
std::vector<EGLDisplay> candidateDisplays() {
    const auto has = [](const char* extension) {
        return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
    };
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (has("EGL_EXT_platform_device") && has("EGL_EXT_device_base"))
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);

    const char* forced = std::getenv("LIBGL_ALWAYS_SOFTWARE");
    const bool wantsSoftware =
        forced && (forced == std::string("1") || forced == std::string("true"));
    std::vector<EGLDisplay> displays;
    std::ptrdiff_t preferred = 0;
    for (EGLDeviceEXT device : std::span(devices).first(count)) {
        const bool isPreferred = !wantsSoftware && !isSoftwareDevice(device);
        displays.insert(isPreferred ? displays.begin() + preferred++ : displays.end(),
                        eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    }
    if (has("EGL_MESA_platform_surfaceless"))
        displays.insert(displays.begin() + preferred,
                        eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

} // namespace

Result<std::unique_ptr<GlContext>> GlContext::create() {
    if (!epoxy_has_egl())
        return Error{{}, {}, fmt::format("the EGL library is not installed. {}", installHint())};

    constexpr std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               3,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               3,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_NONE};
    for (EGLDisplay display : candidateDisplays()) {
        if (!eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
            continue;
        EGLContext context =
            eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        if (context == EGL_NO_CONTEXT)
            continue;

        std::unique_ptr<GlContext> owned = std::make_unique<EglContext>(display, context);
        if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
            return owned;
    }
    return Error{
        {}, {}, fmt::format("no EGL driver could make an OpenGL context. {}", installHint())};
}

std::string GlContext::installHint() {
    return "Drawing needs OpenGL 3.3. Install your graphics driver, or Mesa's software one "
           "(on Debian: libegl1, libegl-mesa0, libglx-mesa0 and libgl1-mesa-dri).";
}

} // namespace ember
