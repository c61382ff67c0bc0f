#include "render/headless_context.h"
#include "tests/ui/export_fixture.h"
#include "ui/viewport/direct_canvas.h"

#include <QOpenGLContext>
#include <QOpenGLWidget>
#include <QThread>

#include <future>

/// CTest runs these tests with Mesa set to report another renderer name and to draw nothing, which
/// imitates a very fast GPU.
namespace ember::test {
namespace {

class GpuPath : public Exporting {
protected:
    void SetUp() override {
        Exporting::SetUp();
        surface = window.findChild<QOpenGLWidget*>();
        if (!surface && qEnvironmentVariableIsEmpty("force_gl_renderer"))
            GTEST_SKIP() << "the viewport draws in software";
        ASSERT_TRUE(surface);
    }

    QOpenGLWidget* surface = nullptr;
};

/// NVIDIA's driver refuses an EGL context beside the viewport's GLX one.
TEST_F(GpuPath, OtherThreadsGetTheViewportsKindOfContext) {
    if (QGuiApplication::platformName() != "xcb")
        GTEST_SKIP() << "the window system is not X11";
    surface->makeCurrent();
    EXPECT_TRUE(std::async(std::launch::async, [] {
                    const auto context = render::HeadlessContext::create();
                    return context && QOpenGLContext::currentContext() != nullptr;
                }).get());
}

TEST_F(GpuPath, AViewportThatWasNeverShownIsDestroyedBesideAnother) {
    surface->makeCurrent();
    EXPECT_TRUE(ui::MainWindow().findChild<QOpenGLWidget*>());
}

TEST_F(GpuPath, AnExportRunsBesideTheViewportAndThePreview) {
    open(R"({"id": "e", "kind": "emitter", "rate": 20})",
         R"("fps": 10, "duration": 0.3, "width": 64, "height": 64)");
    openExport();
    waitForPreview();
    EXPECT_EQ(textOf("warning").toStdString(), "");
    exportTo(scratch.path("out/#.png"));
    EXPECT_EQ(filesUnder(scratch.path("out")).size(), 3U);
}

TEST_F(GpuPath, WaitingForVsyncDoesNotLowerTheResolution) {
    open(R"({"id": "e", "kind": "emitter", "rate": 20})", R"("fps": 60, "duration": 100)");

    int swaps = 0;
    QObject::connect(surface, &QOpenGLWidget::aboutToCompose, surface, [&] {
        QThread::msleep(33);
        ++swaps;
    });
    hover(&viewport());
    pressKeys("Space");
    ASSERT_TRUE(QTest::qWaitFor([&] { return swaps > 60; }, 60'000));
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return find<ui::Canvas>()->previewQuality().resolutionScale == 1; }, 20'000));
    EXPECT_TRUE(find<ui::Canvas>()->errorMessage().isEmpty());
    surface->disconnect(surface);
}

} // namespace
} // namespace ember::test
