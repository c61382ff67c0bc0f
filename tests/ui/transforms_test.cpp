#include "tests/ui/editor_fixture.h"

namespace ember::test {
namespace {

class Transforms : public Editor {
protected:
    void SetUp() override {
        Editor::SetUp();
        open(
            R"({"id": "a", "kind": "shape", "position": [-1, 0, 0], "rotation": [0, 0, 90]}, {"id": "b", "kind": "shape", "position": [1, 0, 0]}, {"id": "c", "kind": "camera", "position": [0, 0, 9]})",
            R"("camera": "c")");
        click(rowOf("a"));
        waitForFrame();
    }

    void grab(const char* shortcut, const QString& keys) {
        hover(inViewport({0, 2, 0}));
        pressKeys(shortcut);
        type(keys);
        pressKeys("Return");
    }

    const model::Transform& transformOf(const char* id) { return object(id).transform; }
};

TEST_F(Transforms, GrabFollowsTheMouseUntilAClickAndEscCancels) {
    hover(inViewport({0, 0, 0}));
    pressKeys("G");
    hover(inViewport({1, 2, 0}));
    pressKeys("Y");
    click(inViewport({1, 2, 0}));
    EXPECT_TRUE(isNear(transformOf("a").position, {-1, 2, 0}, 0.1));
    EXPECT_EQ(transformOf("a").position.x, -1);

    pressKeys("G");
    type("z5");
    EXPECT_EQ(transformOf("a").position.z, 5);
    pressKeys("Escape");
    EXPECT_EQ(transformOf("a").position.z, 0);
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Transforms, TypedValuesAndAxisLocksAreExact) {
    grab("G", "z-1,5");
    grab("G", "xx2");
    EXPECT_EQ(transformOf("a").position, glm::dvec3(-1, 2, -1.5));
    grab("Shift+E", "z720");
    EXPECT_EQ(transformOf("a").rotation, glm::dvec3(0, 0, 810));
    grab("S", "2");
    grab("S", "y3/2");
    EXPECT_EQ(transformOf("a").scale, glm::dvec3(2, 3, 2));
}

TEST_F(Transforms, AGizmoDragTakesATypedValue) {
    pressKeys("E");
    const WidgetPoint ring = onGizmo(ui::Gizmo::Handle::Type::Ring, 2);
    press(ring);
    moveTo(ring + QPointF(20, 20));
    type("-30");
    release(ring + QPointF(20, 20));
    EXPECT_EQ(transformOf("a").rotation.z, 60);
}

TEST_F(Transforms, LocalAxesAndASharedPivotChangeHowASelectionMoves) {
    click(rowOf("b"), Qt::ControlModifier);
    pressKeys(",");
    grab("G", "x1");
    EXPECT_EQ(transformOf("a").position, glm::dvec3(-1, 1, 0));
    EXPECT_EQ(transformOf("b").position, glm::dvec3(2, 0, 0));
    pressKeys("Ctrl+Z");

    grab("Shift+E", "z90");
    EXPECT_EQ(transformOf("b").position, glm::dvec3(1, 0, 0));
    pressKeys(".");
    grab("Shift+E", "z90");
    grab("S", "3");
    EXPECT_EQ(transformOf("a").position, glm::dvec3(0, -3, 0));
    EXPECT_EQ(transformOf("b").position, glm::dvec3(0, 3, 0));
    EXPECT_EQ(transformOf("b").rotation.z, 180);
}

class KeyTiming : public Editor {
protected:
    void SetUp() override {
        Editor::SetUp();
        const std::string tracks =
            R"("kind": "shape", "tracks": {"position.y": {"keys": [{"time": 0, "value": 0}, {"time": 0.49, "value": 4}, {"time": 0.515, "value": 9}, {"time": 2, "value": 0}]}}})";
        open(R"({"id": "a", )" + tracks + R"(, {"id": "b", )" + tracks +
             R"(, {"id": "e", "kind": "emitter"})");
        click(rowOf("a"));
    }
};

TEST_F(KeyTiming, SnappingKeepsTheKeyThatWasNearestItsFrame) {
    pressKeys("Shift+S");
    EXPECT_EQ(keyFrames("a", "position.y"), std::vector({0.0, 12.0, 48.0}));
    EXPECT_EQ(object("a").track("position.y")->keys()[1].value.x, 4);
}

TEST_F(KeyTiming, VectorHandlesPointAtTheNeighbouringKeys) {
    hover(&keyView());
    pressKeys("A");
    pressKeys("V");
    chooseFromMenu({"Vector"});
    EXPECT_NEAR(object("a").track("position.y")->valueAt(toTicks(0.1)).x, 4 * 0.1 / 0.49, 1e-9);
    EXPECT_NEAR(object("a").track("position.y")->valueAt(toTicks(1)).x, 9 / 1.485, 1e-9);
}

TEST_F(KeyTiming, TheBreakdownSliderBlendsTheNeighbouringKeys) {
    scrubToFrame(30);
    pressKeys("Shift+B");
    EXPECT_EQ(valueAtPlayhead("a", "position.y"), model::Value(4.5));
    pressKeys("Escape");
    EXPECT_EQ(undoSteps(), 0U);

    pressKeys("Shift+B");
    pressKeys("PgUp");
    pressKeys("Return");
    EXPECT_NEAR(valueAtPlayhead("a", "position.y").as<double>(), 3.6, 1e-9);
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(KeyTiming, StaggerDelaysEachObjectsKeysAndBars) {
    hover(rowOf("a"));
    pressKeys("Ctrl+A");
    chooseFromMenuBar({"Keys", "Stagger…"});
    pressKeys("Right");
    pressKeys("Return");
    EXPECT_EQ(keyFrames("a", "position.y").back(), 48);
    EXPECT_EQ(keyFrames("b", "position.y").back(), 51);
    EXPECT_EQ(valueAtPlayhead("e", "start"), model::Value(0.25));
}

TEST_F(KeyTiming, OneKeyMaximisesThePanelUnderTheMouse) {
    const QSize before = keyView().size();
    hover(&keyView());
    pressKeys("Ctrl+Space");
    EXPECT_TRUE(QTest::qWaitFor([&] { return keyView().height() > 0.75 * window.height(); }));
    pressKeys("Ctrl+Space");
    EXPECT_TRUE(QTest::qWaitFor([&] { return keyView().size() == before; }));

    hover(&viewport());
    pressKeys("Ctrl+Space");
    EXPECT_TRUE(QTest::qWaitFor([&] { return viewport().width() == window.width(); }));
}

TEST_F(Transforms, AClickOnAnotherPanelFinishesAGrab) {
    hover(inViewport({0, 2, 0}));
    pressKeys("G");
    type("z5");
    chooseFromMenuBar({"Edit", "Delete"});
    hover(inViewport({1, 2, 0}));
    EXPECT_EQ(undoSteps(), 2U);
    session().undo();
    EXPECT_EQ(transformOf("a").position.z, 5);
}

} // namespace
} // namespace ember::test
