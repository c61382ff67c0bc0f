#include "tests/ui/editor_fixture.h"
#include "ui/viewport/direct_canvas.h"

#include <QOpenGLWidget>
#include <QThread>

/// CTest runs these tests with Mesa set to report another renderer name and to draw nothing, which
/// imitates a very fast GPU.
namespace ember::test {
namespace {

using GpuPath = Editor;

TEST_F(GpuPath, WaitingForVsyncDoesNotLowerTheResolution) {
    auto* surface = window.findChild<QOpenGLWidget*>();
    if (!surface && qEnvironmentVariableIsEmpty("force_gl_renderer"))
        GTEST_SKIP() << "the viewport draws in software";
    ASSERT_TRUE(surface);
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
