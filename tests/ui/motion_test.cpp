#include "tests/ui/editor_fixture.h"

#include <QComboBox>
#include <QStatusBar>

namespace ember::test {
namespace {

using Motion3D = Editor;

const char* const slidingBox =
    R"({"id": "a", "kind": "shape", "color": [0, 1, 0, 1], "tracks": {"position.x": {"keys":
    [{"time": 0, "value": -3, "interpolation": "linear"}, {"time": 0.5, "value": 3}]}}})";

TEST_F(Motion3D, APathIsShapedInTheViewportAndFollowed) {
    const auto pointOf = [&](int index) {
        return valueAtPlayhead("path", "points." + std::to_string(index) + ".position")
            .as<glm::dvec3>();
    };
    const auto pointCount = [&] {
        return valueAtPlayhead("path", "points").as<model::Values>().size();
    };
    addFromMenu("Path");
    pressKeys("1");

    drag(inViewport({3, 1, 0}), inViewport({3.5, 2, 0}));
    EXPECT_TRUE(isNear(pointOf(3), {3.5, 1, 0}, 0.03));

    press(inViewport({-3, 1, 0}));
    moveTo(inViewport({-4, 2, 0}));
    pressKeys("Y");
    release(inViewport({-4, 2, 0}));
    EXPECT_TRUE(isNear(pointOf(0), {-3, 1, 0}, 0.03));

    click(inViewport({4.5, 0, 0}), Qt::ControlModifier);
    EXPECT_TRUE(isNear(pointOf(4), {4.5, -1, 0}, 0.03));
    click(inViewport(pointOf(1) + glm::dvec3(0, 1, 0)), Qt::ControlModifier);
    EXPECT_EQ(pointCount(), 4U);
    EXPECT_EQ(undoSteps(), 5U);

    addFromMenu("Cone");
    typeInto("position.y", "0");
    click(find("row:follow")->findChild<QComboBox*>());
    pressKeys("Down");
    pressKeys("Return");
    click(find("key:follow_progress"));
    pressKeys("Shift+Right");
    typeInto("follow_progress", "1");
    click(find("key:follow_progress"));
    waitForFrame();
    EXPECT_TRUE(
        isNear(window.frameEvaluator().frame().find("cone")->pose.position(), {4.5, 0, 0}, 0.03));
}

TEST_F(Motion3D, AClickOnTheCurveInsertsAPointAndHandlesStayAligned) {
    open(
        R"({"id": "p", "kind": "path", "position": [0, -2, 0], "curve": "bezier", "points": [{"position": [-3, 2, 0]}, {"position": [3, 2, 0]}]})");
    pressKeys("1");
    click(inViewport({1, 0, 0}));
    ASSERT_EQ(session().selection(), model::ObjectIds{"p"});
    click(inViewport({0, 0, 0}), Qt::ControlModifier);
    EXPECT_TRUE(
        isNear(valueAtPlayhead("p", "points.1.position").as<glm::dvec3>(), {0, 2, 0}, 0.07));

    drag(inViewport({1, 0, 0}), inViewport({0, 0.6, 0}));
    EXPECT_TRUE(isNear(valueAtPlayhead("p", "points.1.in").as<glm::dvec3>(), {0, -1, 0}, 0.1));
}

TEST_F(Motion3D, AMotionPathsKeysCanBeDragged) {
    open(slidingBox);
    pressKeys("1");
    click(rowOf("a"));
    drag(inViewport({3, 0, 0}), inViewport({1, 0.7, 0}));
    EXPECT_TRUE(isNear(object("a").transformAt(toTicks(0.5)).position, {1, 0.7, 0}, 0.03));
    EXPECT_EQ(object("a").transformAt(0).position, glm::dvec3(-3, 0, 0));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Motion3D, TheGizmoWinsOverAnotherFramesKeyUnderIt) {
    open(slidingBox);
    pressKeys("1");
    click(rowOf("a"));
    click(onRuler(48));
    click(find("Auto-key"));
    drag(inViewport({3, 0, 0}), inViewport({1, 0, 0}));
    EXPECT_THAT(keyFrames("a", "position.x"), testing::ElementsAre(0, 12, 48));
    EXPECT_EQ(object("a").transformAt(toTicks(0.5)).position.x, 3);
}

TEST_F(Motion3D, APastedCopyStillFollowsItsPath) {
    open(R"({"id": "p", "kind": "path"}, {"id": "a", "kind": "group", "follow": "p"})");
    click(rowOf("a"));
    pressKeys("Ctrl+X");
    pressKeys("Ctrl+V");
    EXPECT_EQ(object("a").transform.followPath, "p");
}

TEST_F(Motion3D, OnionSkinsAreCoolBeforeAndWarmAfter) {
    open(slidingBox);
    pressKeys("1");
    click(onRuler(6));
    const auto warmthAt = [&](double x) {
        const QColor pixel = viewportPixels().pixelColor(inViewport({x, 0.3, 0}).point.toPoint());
        return pixel.red() - pixel.blue();
    };
    EXPECT_NEAR(warmthAt(1.4), 0, 10);
    pressKeys("Shift+O");
    EXPECT_LT(warmthAt(-1.4), -25);
    EXPECT_GT(warmthAt(1.4), 25);
}

TEST_F(Motion3D, AConstraintThatWouldMakeACycleIsRejected) {
    open(R"({"id": "a", "kind": "group"}, {"id": "b", "kind": "group", "look_at": "a"})");
    drag(rowOf("a"), rowOf("b"));
    EXPECT_EQ(undoSteps(), 0U);
    EXPECT_THAT(window.statusBar()->currentMessage().toStdString(), testing::HasSubstr("cycle"));
}

} // namespace
} // namespace ember::test
