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
    auto* sheet = window.findChild<QOpenGLWidget*>();
    if (!sheet)
        GTEST_SKIP() << "the viewport draws in software";
    open(R"({"id": "e", "kind": "emitter", "rate": 20})", R"("fps": 60, "duration": 100)");

    int swaps = 0;
    QObject::connect(sheet, &QOpenGLWidget::aboutToCompose, sheet, [&] {
        QThread::msleep(33);
        ++swaps;
    });
    hover(&viewport());
    hit("Space");
    ASSERT_TRUE(QTest::qWaitFor([&] { return swaps > 60; }, 60'000));
    EXPECT_TRUE(QTest::qWaitFor([&] { return find<Canvas>()->draft().scale == 1; }, 20'000));
    EXPECT_TRUE(find<Canvas>()->failure().isEmpty());
    sheet->disconnect(sheet);
}

} // namespace
} // namespace ember::test
