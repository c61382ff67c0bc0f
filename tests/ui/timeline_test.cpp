#include "tests/ui/editor_fixture.h"
#include "ui/theme/theme.h"
#include "ui/timeline/time_ruler.h"

#include <QStatusBar>
#include <fmt/format.h>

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
    WidgetPoint x(double frameNumber) { return onDopeSheet("a", "position.x", frameNumber); }
    curves::Key xKey(std::size_t index) {
        return object("a").track("position.x")->keys().toVector().at(index);
    }

    std::size_t selectedCount() { return model::countKeys(session().selectedKeys()); }
};

TEST_F(Keys, ArrowKeysStepAndJump) {
    const std::vector<std::pair<const char*, int>> moves{
        {"Right", 1}, {"Left", 0},         {"Left", 0},  {"Up", 10},
        {"Up", 20},   {"Shift+Right", 49}, {"Down", 40}, {"Shift+Left", 0}};
    for (const auto& [shortcut, expected] : moves) {
        pressKeys(shortcut);
        EXPECT_EQ(frame(), expected) << shortcut;
    }
    EXPECT_EQ(undoSteps(), 0U);
}

TEST_F(Keys, SpacePlaysAndEditingWorksDuringPlayback) {
    click(rowOf("a"));
    pressKeys("Space");
    ASSERT_TRUE(QTest::qWaitFor([&] { return frame() >= 2; }, 30'000));
    typeInto("position.z", "3");
    EXPECT_TRUE(window.playback().isPlaying());
    pressKeys("Space");
    EXPECT_FALSE(window.playback().isPlaying());
    EXPECT_EQ(object("a").transform.position.z, 3);
}

TEST_F(Keys, ClickShiftAndBoxSelect) {
    click(x(10));
    click(x(30), Qt::ShiftModifier);
    EXPECT_EQ(selectedCount(), 2U);
    click(x(10), Qt::ShiftModifier);
    EXPECT_EQ(selectedCount(), 1U);
    drag(onDopeSheet("a", "position.y", 45) + QPointF(0, 8), x(15) + QPointF(0, -8));
    EXPECT_EQ(selectedCount(), 4U);
    click(x(45));
    EXPECT_EQ(selectedCount(), 0U);
}

TEST_F(Keys, DragsSnapToFramesAndSummaryKeysMoveEveryTrack) {
    drag(x(10), x(13.3));
    EXPECT_THAT(xs(), ElementsAre(13, 20, 30));
    drag(onDopeSheet("a", "", 20), onDopeSheet("a", "", 35));
    EXPECT_THAT(xs(), ElementsAre(13, 30, 35));
    EXPECT_THAT(keyFrames("a", "position.y"), ElementsAre(35, 40));
    drag(x(13), x(14.5), Qt::ControlModifier);
    EXPECT_NEAR(xs()[0], 14.5, 0.1);
    EXPECT_EQ(undoSteps(), 3U);
}

TEST_F(Keys, GMovesAndEscapeCancels) {
    click(x(30));
    pressKeys("G");
    moveTo(x(20));
    EXPECT_THAT(xs(), ElementsAre(10, 20));
    pressKeys("Escape");
    EXPECT_THAT(xs(), ElementsAre(10, 20, 30));

    hover(x(30));
    pressKeys("G");
    click(x(37));
    EXPECT_THAT(xs(), ElementsAre(10, 20, 37));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Keys, SScalesAboutThePlayheadByMouseOrByNumber) {
    click(onRuler(10));
    hover(x(20));
    pressKeys("A");
    pressKeys("S");
    click(x(25));
    EXPECT_THAT(xs(), ElementsAre(10, 25, 40));
    pressKeys("S");
    type("0.81");
    pressKeys("Return");
    EXPECT_THAT(xs(), ElementsAre(10, 22, 34));
    EXPECT_EQ(undoSteps(), 2U);
}

TEST_F(Keys, SThenYScalesValues) {
    click(onRuler(20));
    hover(x(25));
    for (const char* shortcut : {"A", "S", "Y", "2", "Return"})
        pressKeys(shortcut);
    EXPECT_EQ(object("a").track("position.x")->keys(),
              (std::vector{key(1, -4), key(2, 4), key(3, 8)}));
}

TEST_F(Keys, AColoursChannelsDragOneAtATime) {
    open(
        R"({"id": "a", "kind": "shape", "tracks": {"color": {"keys": [{"time": 1, "value": [0.2, 0.5, 0, 1]}]}}})");
    showCurves();
    const ui::CurveGraph::ValueScale scale = keyView().curveGraph().scaleOf({"a", "color"});
    const double column = onRuler(24).point.x();
    drag({&keyView(), {column, scale.yOf(0.5)}}, {&keyView(), {column, scale.yOf(0.8)}});
    EXPECT_TRUE(isNear(valueAtPlayhead("a", "color").as<image::Color>(), {0.2, 0.8, 0, 1}, 0.02));
}

TEST_F(Keys, ShiftDDuplicatesAndDeleteRemovesOnlyKeys) {
    click(rowOf("a"));
    click(x(20));
    pressKeys("Shift+D");
    click(x(42));
    EXPECT_THAT(xs(), ElementsAre(10, 20, 30, 42));
    EXPECT_EQ(xKey(3).value.x, 4);
    pressKeys("Delete");
    EXPECT_THAT(xs(), ElementsAre(10, 20, 30));
    EXPECT_EQ(undoSteps(), 2U);
}

TEST_F(Keys, TSetsInterpolationAndVTheHandleType) {
    click(x(10));
    pressKeys("T");
    chooseFromMenu({"Bounce", "Bounce out"});
    EXPECT_EQ(curves::nameOf(xKey(0).interpolation), "bounce-out");
    click(x(20));
    pressKeys("V");
    chooseFromMenu({"Free"});
    EXPECT_EQ(xKey(1).handleType, curves::HandleType::Free);
    click(x(20), {}, Qt::RightButton);
    chooseFromMenu({"After the last key", "Ping pong after"});
    EXPECT_EQ(object("a").track("position.x")->extrapolation().after,
              curves::ExtrapolationMode::PingPong);
    EXPECT_EQ(undoSteps(), 3U);
}

TEST_F(Keys, DoubleClickAddsAKeyOnTheCurve) {
    const double value = object("a").track("position.x")->valueAt(toTicks(1.5)).x;
    doubleClick(x(15));
    EXPECT_EQ(xKey(1), key(1.5, value));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Keys, TheWheelZoomsTheMiddleButtonPansAndHomeFramesAll) {
    const WidgetPoint anchor = x(20);
    const double gap = x(30).point.x() - anchor.point.x();
    wheel(anchor, 4);
    EXPECT_NEAR(x(30).point.x(), anchor.point.x() + 2 * gap, 1);
    drag(anchor, anchor + QPointF(300, 0), {}, Qt::MiddleButton);
    EXPECT_NEAR(x(20).point.x(), anchor.point.x() + 300, 1);

    pressKeys("Home");
    const QRectF area = keyView().axis().area;
    EXPECT_NEAR(x(10).point.x(), area.left() + 30, 30);
    EXPECT_NEAR(x(40).point.x(), area.right() - 30, 30);
    EXPECT_EQ(undoSteps(), 0U);
}

TEST_F(Keys, InTheCurveEditorKeysMoveInValueTooAndCanBeTyped) {
    showCurves();
    const ui::CurveGraph::ValueScale scale = keyView().curveGraph().scaleOf({"a", "position.x"});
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

TEST_F(Keys, PSetsAPreviewRangeThatLimitsPlayback) {
    pressKeys("P");
    drag(x(33), x(30));
    EXPECT_EQ(window.playback().range(), (Interval{toTicks(3), toTicks(3.3)}));
    EXPECT_EQ(undoSteps(), 1U);

    std::vector<std::int64_t> played;
    QObject listener;
    QObject::connect(&session(), &ui::Session::changed, &listener,
                     [&] { played.push_back(frame()); });
    pressKeys("Space");
    ASSERT_TRUE(
        QTest::qWaitFor([&] { return !std::is_sorted(played.begin(), played.end()); }, 30'000));
    EXPECT_THAT(played, testing::Each(testing::AllOf(testing::Ge(30), testing::Le(33))));

    click(find("Loop"));
    ASSERT_TRUE(QTest::qWaitFor([&] { return !window.playback().isPlaying(); }, 30'000));
    EXPECT_EQ(frame(), 33);
    pressKeys("Alt+P");
    EXPECT_EQ(window.playback().range().begin, 0);
}

TEST_F(Keys, PlaybackDropsFramesToKeepTime) {
    Ticks elapsed = 0;
    window.playback().setExternalClock([&] { return elapsed; });
    pressKeys("Space");
    for (const auto& [seconds, expected] : std::map<double, int>{{0.25, 2}, {3.71, 37}, {5.4, 4}}) {
        elapsed = toTicks(seconds);
        EXPECT_TRUE(QTest::qWaitFor([&, wanted = expected] { return frame() == wanted; }, 30'000))
            << seconds;
    }
    pressKeys("Space");
}

TEST_F(Keys, MarkersAreAddedMovedRenamedAndRemoved) {
    const auto flag = [&] {
        return WidgetPoint(
            &keyView(),
            keyView().sceneStrip().flagRect(session().settings().markers.at(0)).center());
    };
    click(onRuler(12));
    pressKeys("M");
    drag(flag(), flag() + (onRuler(17).point - onRuler(12).point));
    inNextDialog([&](QWidget&) {
        type("Impact");
        pressKeys("Return");
    });
    doubleClick(flag());
    EXPECT_EQ(session().settings().markers.at(0).name, "Impact");

    pressKeys("Shift+Left");
    pressKeys("Shift+Up");
    EXPECT_EQ(frame(), 17);
    click(flag(), {}, Qt::RightButton);
    chooseFromMenu({"Remove marker"});
    EXPECT_TRUE(session().settings().markers.empty());
    EXPECT_EQ(undoSteps(), 4U);
}

TEST_F(Keys, AMarkerTooManyIsRefusedWithTheReason) {
    const std::vector<std::string> markers(model::maxListLength, R"({"time": 2, "name": "a"})");
    open("", fmt::format(R"("markers": [{}])", fmt::join(markers, ",")));
    pressKeys("M");
    EXPECT_EQ(window.statusBar()->currentMessage().toStdString(),
              R"(Not changed: the list "Markers" holds at most 1000 entries)");
    EXPECT_EQ(session().settings().markers.size(), model::maxListLength);
    EXPECT_EQ(undoSteps(), 0U);
}

TEST_F(Keys, MarkersHaveALaneThatNoRowCovers) {
    std::vector<std::string> shapes(30);
    for (std::size_t i = 0; i < shapes.size(); ++i)
        shapes[i] = fmt::format(
            R"({{"id": "s{}", "kind": "shape", "tracks": {{"position.x": {{"keys": [{{"time": 2, "value": 0}}]}}}}}})",
            i);
    open(fmt::format("{}", fmt::join(shapes, ",")),
         R"("fps": 10, "markers": [{"time": 2, "name": "A long name"}])");
    const QRectF flag = keyView().sceneStrip().flagRect(session().settings().markers.at(0));

    click(WidgetPoint(&keyView(), QPointF(flag.right() - 2, flag.center().y())));
    EXPECT_EQ(frame(), 20);
    click(WidgetPoint(&keyView(), QPointF(flag.left() + 1, flag.center().y())));
    EXPECT_EQ(selectedCount(), 0U);
    EXPECT_GE(flag.top(), keyView().list().area.bottom());
}

TEST_F(Keys, CopiedKeysPasteOntoOtherTracksAndObjects) {
    click(x(10));
    click(x(20), Qt::ShiftModifier);
    pressKeys("Ctrl+C");
    click(onRuler(5));
    click(onDopeSheet("a", "position.y", 40));
    pressKeys("Ctrl+V");
    EXPECT_THAT(keyFrames("a", "position.y"), ElementsAre(5, 15, 20, 40));

    for (const QString kind : {"Sphere", "Cone"}) {
        addFromMenu(kind);
        hover(x(45));
        pressKeys("Ctrl+V");
        const model::Track* pasted = object(kind.toLower().toStdString()).track("position.x");
        ASSERT_TRUE(pasted);
        EXPECT_EQ(pasted->keys(), (std::vector{key(0.5, 0), key(1.5, 4)}));
    }
    EXPECT_EQ(undoSteps(), 5U);
}

TEST_F(Keys, AnUnkeyedChangeIsNotListedAsAKey) {
    click(rowOf("a"));
    click(onRuler(25));
    typeInto("position.x", "9");
    hover(x(45));
    pressKeys("A");
    EXPECT_EQ(selectedCount(), 5U);
    chooseFromMenuBar({"Keys", "Reverse keys"});
    EXPECT_EQ(model::keyTimesOf(*session().keyedDocument().at("a").track("position.x")),
              (std::set{toTicks(2), toTicks(3), toTicks(4)}));
}

TEST_F(Keys, FilteredOutKeysAreNotDeleted) {
    hover(x(45));
    pressKeys("A");
    typeInto("trackFilter", "position y");
    hover(onRuler(45));
    pressKeys("Delete");
    EXPECT_THAT(xs(), ElementsAre(10, 20, 30));
    EXPECT_THAT(keyFrames("a", "position.y"), ElementsAre());
}

TEST_F(Keys, BakingKeepsKeysBeyondTheScene) {
    typeInto("duration", "2");
    click(x(10));
    chooseFromMenuBar({"Keys", "Add a modifier", "Noise"});
    chooseFromMenuBar({"Keys", "Bake modifiers to keys"});
    EXPECT_EQ(xs().size(), 31U);
}

TEST_F(Keys, KeysReverseAndTheSceneRetimes) {
    click({&keyView(), {100, x(0).point.y()}});
    chooseFromMenuBar({"Keys", "Reverse keys"});
    EXPECT_EQ(xKey(0).value.x, 6);

    inNextDialog([&](QWidget&) {
        type("80");
        pressKeys("Return");
    });
    chooseFromMenuBar({"Time", "Retime the scene…"});
    EXPECT_THAT(xs(), ElementsAre(8, 16, 24));
    EXPECT_EQ(session().settings().duration, 4);
    EXPECT_EQ(undoSteps(), 2U);
}

TEST_F(Keys, ModifiersAreAddedTunedBakedAndReduced) {
    const auto track = [&] { return *object("a").track("position.x"); };
    showCurves();
    click(onCurve("a", "position.x", 1));
    click(find("add:modifier"));
    chooseFromMenu({"Noise"});
    typeInto("modifier.0.amplitude", "0,5");
    click(find("add:modifier"));
    chooseFromMenu({"On threes"});
    const model::Track modified = track();
    EXPECT_EQ(modified.valueAt(toTicks(2.3)), modified.valueAt(toTicks(2.1)));
    EXPECT_NE(modified.valueAt(toTicks(2.1)), modified.keyedValueAt(toTicks(2.1)));

    click(find("modifier.0.bake"));
    EXPECT_EQ(track().modifiers().size(), 1U);
    EXPECT_EQ(track().valueAt(toTicks(2.3)), modified.valueAt(toTicks(2.3)));
    click(find("modifier.0.remove"));
    ASSERT_EQ(xs().size(), 51U);

    inNextDialog([&](QWidget&) {
        type("0.6");
        pressKeys("Return");
    });
    chooseFromMenuBar({"Keys", "Reduce keys…"});
    EXPECT_LT(xs().size(), 12U);
    EXPECT_EQ(undoSteps(), 6U);
}

TEST_F(Keys, TheSpeedGraphShowsAndSetsAKeysSlope) {
    showCurves();
    click(find("Speed graph"));
    const ui::CurveGraph::ValueScale scale = keyView().curveGraph().scaleOf({"a", "position.x"});
    const WidgetPoint middle = onCurve("a", "position.x", 1);
    EXPECT_NEAR(scale.valueAt(middle.point.y()), 3, 1e-3); // The chord from (1, 0) to (3, 6).

    click(middle);
    drag(middle, {&keyView(), {middle.point.x(), scale.yOf(1)}});
    EXPECT_NEAR(xKey(1).out->y / xKey(1).out->x, 1, 1 / scale.pixelsPerUnit);
    EXPECT_EQ(xKey(1).value.x, 4);
}

TEST_F(Keys, BulkRasterizedCurvesAreDrawnAtTheirValues) {
    std::string objects;
    for (int i = 0; i < 30; ++i) {
        objects += fmt::format(
            R"({}{{"id": "o{}", "kind": "group", "tracks": {{"position.x": {{"keys": [{{"time": 0, "value": 0}}, {{"time": 5, "value": {}}}]}}}}}})",
            i == 0 ? "" : ",", i, i == 29 ? 10 : 0);
    }
    open(objects);
    showCurves();
    const QImage image = keyView().grab().toImage();
    const ui::CurveGraph::ValueScale scale = keyView().curveGraph().scaleOf({"o29", "position.x"});
    EXPECT_EQ(
        image.pixelColor(static_cast<int>(onRuler(60).point.x()), static_cast<int>(scale.yOf(5))),
        ui::theme::axisColor(0));
    EXPECT_NE(
        image.pixelColor(static_cast<int>(onRuler(60).point.x()), static_cast<int>(scale.yOf(8))),
        ui::theme::axisColor(0));
}

TEST(Timecode, CountsVideoRatesAtTheirNominalRate) {
    EXPECT_EQ(ui::formatTimecode(24 * 3661 + 5, Rate(23.976)), "01:01:01:05");
    EXPECT_EQ(ui::formatTimecode(-31, Rate(30)), "-00:00:01:01");
}

} // namespace
} // namespace ember::test
