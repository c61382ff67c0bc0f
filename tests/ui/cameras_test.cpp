#include "tests/ui/editor_fixture.h"
#include "ui/export/export_form.h"

namespace ember::test {
namespace {

class CameraEditing : public Editor {
protected:
    void SetUp() override {
        Editor::SetUp();
        open(
            R"({"id": "camera", "kind": "camera", "position": [0, 1, 8]}, {"id": "box", "kind": "shape"})",
            R"("camera": "camera")");
    }

    WidgetPoint onCuts(double frameNumber) {
        return {&keyView(),
                QPointF(onRuler(frameNumber).point.x(), keyView().cutStrip().area.center().y())};
    }
    glm::dvec3 viewPosition() { return viewport().projector().view().position; }
};

TEST_F(CameraEditing, ACutAddsACameraThatALockedViewMoves) {
    scrubToFrame(24);
    pressKeys("Ctrl+B");
    ASSERT_EQ(session().settings().cuts.size(), 1U);
    const model::ObjectId second = session().settings().cuts[0].camera;
    waitForFrame();

    pressKeys("Alt+0");
    const WidgetPoint middle = inViewport({0, 1, 0});
    drag(middle, middle + QPointF(120, 0), {}, Qt::MiddleButton);
    waitForFrame();
    EXPECT_EQ(undoSteps(), 2U);
    EXPECT_LT(object(second).transform.position.x, -3);
    EXPECT_EQ(viewPosition(), object(second).transform.position);
    scrubToFrame(23);
    EXPECT_EQ(viewPosition(), glm::dvec3(0, 1, 8));
    wheel(middle, 2);
    EXPECT_LT(object("camera").transform.position.z, 7);
}

TEST_F(CameraEditing, MovingOrLockingTheCameraAddsOneAtTheViewIfThereIsNone) {
    for (const char* keys : {"Ctrl+Alt+0", "Alt+0"}) {
        click(rowOf("camera"));
        pressKeys("Delete");
        ASSERT_EQ(session().settings().camera, "");
        waitForFrame();
        const WidgetPoint middle = inViewport({0, 1, 0});
        drag(middle, middle + QPointF(60, 10), {}, Qt::MiddleButton);
        const glm::dvec3 before = viewPosition();

        pressKeys(keys);
        waitForFrame();

        EXPECT_EQ(object(session().settings().cameraAt(0)).transform.position, before) << keys;
        EXPECT_EQ(viewPosition(), before) << keys;
    }
}

TEST_F(CameraEditing, ACutIsDraggedChangedAndRemovedOnItsLane) {
    scrubToFrame(24);
    pressKeys("Ctrl+B");
    drag(onCuts(30), onCuts(54));
    EXPECT_EQ(session().settings().cuts.at(0).time, 2);
    click(onCuts(60), {}, Qt::RightButton);
    chooseFromMenu({"camera"});
    EXPECT_EQ(session().settings().cuts.at(0).camera, "camera");
    click(onCuts(60), {}, Qt::RightButton);
    chooseFromMenu({"Remove cut"});
    EXPECT_TRUE(session().settings().cuts.empty());
}

TEST_F(CameraEditing, TheExportSizeTakesAPercentageAndCanKeepItsAspect) {
    pressKeys("Ctrl+E");
    auto* form = window.findChild<ui::ExportForm*>();
    activate(*form->window());
    typeInto("export.scale", "50");
    EXPECT_EQ(glm::ivec2(form->settings().width, form->settings().height), glm::ivec2(640, 360));
    click({find("export.lock_aspect"), QPointF(8, 8)});
    typeInto("export.height", "1080");
    EXPECT_EQ(form->settings().width, 1920);
}

} // namespace
} // namespace ember::test
