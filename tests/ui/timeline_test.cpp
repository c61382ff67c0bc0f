#include "tests/ui/editor_fixture.h"

namespace ember::test {
namespace {

using testing::ElementsAre;

class Keys : public Editor {
protected:
    void SetUp() override {
        Editor::SetUp();
        open(R"({"id": "a", "kind": "shape", "tracks": {
            "position.x": {"keys": [{"time": 1, "value": 0}, {"time": 2, "value": 4}, {"time": 3, "value": 6}]},
            "position.y": {"keys": [{"time": 2, "value": -2}, {"time": 4, "value": -1}]}}})",
             R"("fps": 10)");
    }

    std::vector<double> xs() { return keyFrames("a", "position.x"); }
    Spot x(double frameNumber) { return onSheet("a", "position.x", frameNumber); }
    const Key& xKey(std::size_t index) { return object("a").track("position.x")->keys().at(index); }

    std::size_t selectedCount() {
        std::size_t count = 0;
        for (const auto& [track, times] : session().selectedKeys())
            count += times.size();
        return count;
    }
};

TEST_F(Keys, ArrowKeysStepAndJump) {
    const std::vector<std::pair<const char*, int>> moves{
        {"Right", 1}, {"Left", 0},         {"Left", 0},  {"Up", 10},
        {"Up", 20},   {"Shift+Right", 49}, {"Down", 40}, {"Shift+Left", 0}};
    for (const auto& [shortcut, expected] : moves) {
        hit(shortcut);
        EXPECT_EQ(frame(), expected) << shortcut;
    }
    EXPECT_EQ(undoSteps(), 0U);
}

TEST_F(Keys, SpacePlaysAndEditingGoesOnMeanwhile) {
    click(rowOf("a"));
    hit("Space");
    ASSERT_TRUE(QTest::qWaitFor([&] { return frame() >= 2; }, 30'000));
    typeInto("position.z", "3");
    EXPECT_TRUE(window.playback().isPlaying());
    hit("Space");
    EXPECT_FALSE(window.playback().isPlaying());
    EXPECT_EQ(object("a").transform.position.z, 3);
}

TEST_F(Keys, ClickShiftAndBoxSelect) {
    click(x(10));
    click(x(30), Qt::ShiftModifier);
    EXPECT_EQ(selectedCount(), 2U);
    click(x(10), Qt::ShiftModifier);
    EXPECT_EQ(selectedCount(), 1U);
    drag(onSheet("a", "position.y", 45) + QPointF(0, 8), x(15) + QPointF(0, -8));
    EXPECT_EQ(selectedCount(), 4U);
    click(x(45));
    EXPECT_EQ(selectedCount(), 0U);
}

TEST_F(Keys, DragsSnapToFramesAndSummaryKeysMoveEveryTrack) {
    drag(x(10), x(13.3));
    EXPECT_THAT(xs(), ElementsAre(13, 20, 30));
    drag(onSheet("a", "", 20), onSheet("a", "", 35));
    EXPECT_THAT(xs(), ElementsAre(13, 30, 35));
    EXPECT_THAT(keyFrames("a", "position.y"), ElementsAre(35, 40));
    drag(x(13), x(14.5), Qt::ControlModifier);
    EXPECT_NEAR(xs()[0], 14.5, 0.1);
    EXPECT_EQ(undoSteps(), 3U);
}

TEST_F(Keys, GMovesAndEscapeCancels) {
    click(x(30));
    hit("G");
    moveTo(x(20));
    EXPECT_THAT(xs(), ElementsAre(10, 20));
    hit("Escape");
    EXPECT_THAT(xs(), ElementsAre(10, 20, 30));

    hover(x(30));
    hit("G");
    click(x(37));
    EXPECT_THAT(xs(), ElementsAre(10, 20, 37));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Keys, SScalesAboutThePlayheadByMouseOrByNumber) {
    click(onRuler(10));
    hover(x(20));
    hit("A");
    hit("S");
    click(x(25));
    EXPECT_THAT(xs(), ElementsAre(10, 25, 40));
    hit("S");
    type("0.8");
    hit("Return");
    EXPECT_THAT(xs(), ElementsAre(10, 22, 34));
    EXPECT_EQ(undoSteps(), 2U);
}

TEST_F(Keys, ShiftDDuplicatesAndDeleteRemovesOnlyKeys) {
    click(rowOf("a"));
    click(x(20));
    hit("Shift+D");
    click(x(42));
    EXPECT_THAT(xs(), ElementsAre(10, 20, 30, 42));
    EXPECT_EQ(xKey(3).value.x, 4);
    hit("Delete");
    EXPECT_THAT(xs(), ElementsAre(10, 20, 30));
    EXPECT_EQ(undoSteps(), 2U);
}

TEST_F(Keys, TSetsInterpolationAndVTheHandleType) {
    click(x(10));
    hit("T");
    choose({"Bounce", "Bounce out"});
    EXPECT_EQ(nameOf(xKey(0).interpolation), "bounce-out");
    click(x(20));
    hit("V");
    choose({"Free"});
    EXPECT_EQ(xKey(1).handleType, HandleType::Free);
    click(x(20), {}, Qt::RightButton);
    choose({"After the last key", "Ping pong after"});
    EXPECT_EQ(object("a").track("position.x")->ends().after, End::PingPong);
    EXPECT_EQ(undoSteps(), 3U);
}

TEST_F(Keys, DoubleClickAddsAKeyOnTheCurve) {
    const double value = object("a").track("position.x")->valueAt(toTicks(1.5)).x;
    doubleClick(x(15));
    EXPECT_EQ(xKey(1), key(1.5, value));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Keys, TheWheelZoomsTheMiddleButtonPansAndHomeFramesAll) {
    const Spot pinned = x(20);
    const double gap = x(30).point.x() - pinned.point.x();
    wheel(pinned, 4);
    EXPECT_NEAR(x(30).point.x(), pinned.point.x() + 2 * gap, 1);
    drag(pinned, pinned + QPointF(300, 0), {}, Qt::MiddleButton);
    EXPECT_NEAR(x(20).point.x(), pinned.point.x() + 300, 1);

    hit("Home");
    const QRectF area = keyView().axis().area;
    EXPECT_NEAR(x(10).point.x(), area.left() + 30, 30);
    EXPECT_NEAR(x(40).point.x(), area.right() - 30, 30);
    EXPECT_EQ(undoSteps(), 0U);
}

TEST_F(Keys, InTheCurveEditorKeysMoveInValueTooAndCanBeTyped) {
    showCurves();
    const CurveGraph::Scale scale = keyView().graph().scaleOf({"a", "position.x"});
    drag(onCurve("a", "position.x", 1), {&keyView(), {onRuler(24).point.x(), scale.yOf(2)}});
    EXPECT_THAT(xs(), ElementsAre(10, 24, 30));
    EXPECT_NEAR(xKey(1).value.x, 2, 1.5 / scale.pixelsPerUnit);

    typeInto("keyField:value", "1/4");
    typeInto("keyField:frame", "12");
    EXPECT_EQ(xKey(1), key(1.2, 0.25));
    EXPECT_EQ(undoSteps(), 3U);
}

TEST_F(Keys, TracksFilterByNameAndSelectionAndCurvesNormalise) {
    showCurves();
    click(find("Normalise curves"));
    EXPECT_NEAR(onCurve("a", "position.x", 2).point.y(), onCurve("a", "position.y", 1).point.y(),
                1e-6);

    typeInto("trackFilter", "position y");
    EXPECT_EQ(keyView().list().tracks().size(), 1U);
    click(find("Only selected objects"));
    EXPECT_TRUE(keyView().list().tracks().empty());
}

} // namespace
} // namespace ember::test
