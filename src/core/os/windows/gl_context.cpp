#include "core/os/gl_context.h"

#include <windows.h>

#include <array>
#include <bit>
#include <future>
#include <thread>

namespace ember {
namespace {

// From WGL_ARB_create_context. libepoxy's own WGL calls work only when it is a DLL.
using CreateContextAttribs = HGLRC(WINAPI*)(HDC, HGLRC, const int*);
constexpr int contextMajorVersion = 0x2091;
constexpr int contextMinorVersion = 0x2092;
constexpr int contextProfileMask = 0x9126;
constexpr int coreProfileBit = 1;

HWND createHiddenWindow() {
    HWND window = CreateWindowExW(WS_EX_TOOLWINDOW, L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr,
                                  nullptr, nullptr, nullptr);
    PIXELFORMATDESCRIPTOR format{};
    format.nSize = sizeof(format);
    format.nVersion = 1;
    format.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL;
    format.cColorBits = 32;
    if (HDC device = window ? GetDC(window) : nullptr) {
        SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
        ReleaseDC(window, device);
    }
    return window;
}

/// A context needs a window, though nothing is drawn in it. The window has a thread to answer its
/// messages, or any program that sends one to all windows would wait for ever.
HWND sharedHiddenWindow() {
    static HWND window = [] {
        std::promise<HWND> promise;
        std::future<HWND> created = promise.get_future();
        std::thread([promise = std::move(promise)]() mutable {
            promise.set_value(createHiddenWindow());
            for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;)
                DispatchMessageW(&message);
        }).detach();
        return created.get();
    }();
    return window;
}

/// The function that makes a core context can be looked up only while an older one is current.
HGLRC createCoreContext(HDC device) {
    constexpr std::array attributes{
        contextMajorVersion, 3, contextMinorVersion, 3, contextProfileMask, coreProfileBit, 0};
    HGLRC legacy = wglCreateContext(device);
    if (!legacy)
        return nullptr;
    wglMakeCurrent(device, legacy);
    const auto create =
        std::bit_cast<CreateContextAttribs>(wglGetProcAddress("wglCreateContextAttribsARB"));
    HGLRC core = create ? create(device, nullptr, attributes.data()) : nullptr;
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(legacy);
    return core;
}

class WglContext : public GlContext {
public:
    WglContext(HDC device, HGLRC context) : device_(device), context_(context) {}
    ~WglContext() override {
        wglMakeCurrent(nullptr, nullptr);
        wglDeleteContext(context_);
        ReleaseDC(sharedHiddenWindow(), device_);
    }

private:
    HDC device_;
    HGLRC context_;
};

} // namespace

Result<std::unique_ptr<GlContext>> GlContext::create() {
    if (HWND window = sharedHiddenWindow()) {
        HDC device = GetDC(window);
        HGLRC context = createCoreContext(device);
        std::unique_ptr<GlContext> owned = std::make_unique<WglContext>(device, context);
        if (context && wglMakeCurrent(device, context))
            return owned;
    }
    return Error{{}, {}, "no driver could make an OpenGL context. " + installHint()};
}

std::string GlContext::installHint() {
    return "Drawing needs OpenGL 3.3. Install the driver from the maker of your graphics card.";
}

} // namespace ember
