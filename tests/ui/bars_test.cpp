#include "tests/support/sounds.h"
#include "tests/ui/editor_fixture.h"

#include <QTabBar>
#include <fmt/format.h>

namespace ember::test {
namespace {

using testing::ElementsAre;

class Bars : public Editor {
protected:
    void SetUp() override {
        Editor::SetUp();
        open(
            R"({"id": "late", "kind": "emitter", "parent": "g", "start": 2, "duration": 1, "lifetime": 0.5, "rate": 5},
            {"id": "g", "kind": "group"},
            {"id": "e", "kind": "emitter", "parent": "g", "start": 1, "duration": 1, "lifetime": 1, "bursts": [{"time": 0.4}],
             "tracks": {"speed.min": {"keys": [{"time": 1.2, "value": 0}]}}},
            {"id": "endless", "kind": "emitter", "rate": 5})",
            R"("fps": 10)");
    }

    WidgetPoint bar(const model::ObjectId& id, double frameNumber) {
        return onDopeSheet(id, "", frameNumber) + QPointF(0, 4);
    }
    WidgetPoint tick(const model::ObjectId& id, double frameNumber) {
        return onDopeSheet(id, "", frameNumber) + QPointF(0, -5);
    }
    double framesOf(const model::ObjectId& id, const std::string& path) {
        return std::round(1e4 * valueAtPlayhead(id, path).as<double>()) / 1e3;
    }
    std::vector<double> spanOf(const model::ObjectId& id) {
        return {framesOf(id, "start"), framesOf(id, "duration")};
    }
};

TEST_F(Bars, EveryEmitterHasARowInOutlinerOrder) {
    std::vector<model::ObjectId> ids;
    for (const ui::ChannelList::Row& row : keyView().list().rows())
        ids.push_back(row.object);

    EXPECT_THAT(ids, ElementsAre("g", "late", "e", "e", "endless"));
    EXPECT_NEAR(toSeconds(session().bars().at("g").timing.finish()), 3.5, 1e-6);
}

TEST_F(Bars, DraggingOneSnapsAndTakesItsKeysAndBurstsAlong) {
    drag(bar("e", 17), bar("e", 22.3));
    EXPECT_THAT(spanOf("e"), ElementsAre(15, 10));
    EXPECT_THAT(keyFrames("e", "speed.min"), ElementsAre(17));
    EXPECT_EQ(framesOf("e", "bursts.0.time"), 4);
    EXPECT_THAT(session().selection(), ElementsAre("e"));

    drag(bar("e", 30), bar("e", 2));
    EXPECT_THAT(spanOf("e"), ElementsAre(0, 10)) << "dragged by its tail, it stops at the start";
    EXPECT_THAT(keyFrames("e", "speed.min"), ElementsAre(2));
    pressKeys("Ctrl+Z");
    EXPECT_THAT(spanOf("e"), ElementsAre(15, 10));
    EXPECT_EQ(undoSteps(), 1U);
}

TEST_F(Bars, DraggingAnEndTrimsAndEscapeCancels) {
    drag(bar("e", 20), bar("e", 26.2));
    drag(bar("e", 10), bar("e", 7));
    EXPECT_THAT(spanOf("e"), ElementsAre(7, 19));
    EXPECT_EQ(framesOf("e", "bursts.0.time"), 7) << "the burst stays on frame 14";
    EXPECT_THAT(keyFrames("e", "speed.min"), ElementsAre(12));

    drag(bar("endless", 0), bar("endless", 5));
    EXPECT_THAT(spanOf("endless"), ElementsAre(5, 0));
    drag(bar("endless", 50), bar("endless", 35));
    EXPECT_THAT(spanOf("endless"), ElementsAre(5, 30));

    press(bar("late", 30));
    moveTo(bar("late", 40));
    pressKeys("Escape");
    release(bar("late", 40));
    EXPECT_THAT(spanOf("late"), ElementsAre(20, 10));
    EXPECT_EQ(undoSteps(), 4U);
}

TEST_F(Bars, BurstsAreDraggedAddedAndDeleted) {
    drag(tick("e", 14), tick("e", 18));
    EXPECT_EQ(framesOf("e", "bursts.0.time"), 8);

    doubleClick(bar("late", 26));
    EXPECT_EQ(framesOf("late", "bursts.0.time"), 6);
    EXPECT_EQ(std::ranges::count(particlesOf(scrubToFrame(26), "late").ages, 0), 100);
    doubleClick(bar("late", 42));
    EXPECT_GT(framesOf("late", "duration"), 22) << "the bar grows to include it";

    click(tick("late", 26));
    pressKeys("Delete");
    EXPECT_EQ(framesOf("late", "bursts.0.time"), 22);
}

TEST_F(Bars, ABurstDraggedPastAnEndExtendsTheBarAndStillFires) {
    const auto birthsOn = [&](int frame) {
        return std::ranges::count(particlesOf(scrubToFrame(frame)).ages, 0);
    };

    drag(tick("e", 14), tick("e", 25));
    EXPECT_EQ(framesOf("e", "start"), 10);
    EXPECT_EQ(birthsOn(25), 100);

    pressKeys("Ctrl+Z");
    drag(tick("e", 14), tick("e", 6));
    EXPECT_THAT(spanOf("e"), ElementsAre(6, 14));
    EXPECT_EQ(birthsOn(6), 100);
}

TEST_F(Bars, AGroupsBarMovesAndStretchesAllThatIsUnderIt) {
    drag(bar("g", 20) + QPointF(0, -3), bar("g", 15));
    EXPECT_THAT(spanOf("e"), ElementsAre(5, 10));
    EXPECT_THAT(spanOf("late"), ElementsAre(15, 10));

    drag(bar("g", 25), bar("g", 45));
    EXPECT_THAT(spanOf("e"), ElementsAre(5, 20));
    EXPECT_THAT(spanOf("late"), ElementsAre(25, 20));
    EXPECT_EQ(framesOf("e", "bursts.0.time"), 8);
    EXPECT_THAT(keyFrames("e", "speed.min"), ElementsAre(9));
    EXPECT_EQ(undoSteps(), 2U);
}

TEST_F(Bars, AreBoxSelectedMovedAndScaledWithKeys) {
    drag(onDopeSheet("e", "speed.min", 45) + QPointF(0, 6),
         onDopeSheet("late", "", 5) + QPointF(0, -6));
    EXPECT_EQ(session().selectedBars().size(), 2U);
    for (const char* shortcut : {"S", "2", "Return"})
        pressKeys(shortcut);
    EXPECT_THAT(spanOf("e"), ElementsAre(20, 20));
    EXPECT_THAT(keyFrames("e", "speed.min"), ElementsAre(24))
        << "selected and carried, it moves once";

    click(bar("late", 45), Qt::ShiftModifier);
    for (const char* shortcut : {"G", "3", "Return"})
        pressKeys(shortcut);
    EXPECT_THAT(spanOf("e"), ElementsAre(23, 20));
    EXPECT_THAT(spanOf("late"), ElementsAre(40, 20));
}

TEST_F(Bars, MuteAndSoloAreOnTheRow) {
    using Toggle = ui::ChannelList::Toggle;
    click({&keyView(), keyView().list().toggleRect(1, Toggle::Mute).center()});
    click({&keyView(), keyView().list().toggleRect(2, Toggle::Solo).center()});

    EXPECT_FALSE(object("late").identity.visible);
    EXPECT_THAT(session().soloed(), ElementsAre("e"));
}

TEST_F(Bars, TimeFieldsTakeFrames) {
    click(rowOf("late"));
    typeInto("start", "12f");
    typeInto("duration", "1 + 2,5 f");

    EXPECT_THAT(spanOf("late"), ElementsAre(12, 12.5));
}

TEST_F(Bars, SelectingAnObjectScrollsToItsRow) {
    std::vector<std::string> emitters(40);
    for (std::size_t i = 0; i < emitters.size(); ++i)
        emitters[i] = fmt::format(R"({{"id": "e{}", "kind": "emitter", "position": [{}, 0, 0]}})",
                                  i, i == 39 ? 3 : 0);
    open(fmt::format("{}", fmt::join(emitters, ",")));
    click(inViewport({3, 0, 0}));

    ASSERT_THAT(session().selection(), ElementsAre("e39"));
    EXPECT_TRUE(keyView().list().area.contains(1, keyView().list().rowCentreY(39)));
}

TEST_F(Bars, SlowPlaybackStopsBetweenFramesAndPausesOnOne) {
    click(find("playbackSpeed"));
    chooseFromMenu({"0.1×"});
    pressKeys("Space");
    const Rate frames(10);
    EXPECT_TRUE(
        QTest::qWaitFor([&] { return session().time() != frames.snap(session().time()); }, 30'000));
    pressKeys("Space");

    EXPECT_EQ(window.playback().speed(), 0.1);
    EXPECT_EQ(session().time(), frames.snap(session().time()));
}

TEST_F(Bars, TheRulerScrubsInOverLife) {
    showTab(2);
    click(onRuler(17));

    EXPECT_EQ(frame(), 17);
}

TEST_F(Bars, ANewEmitterShowsParticlesWithoutPlaying) {
    addFromMenu("Emitter");
    waitForFrame();

    EXPECT_GT(particlesOf(session().frame(), "emitter").count(), 100U);
}

TEST_F(Bars, BeatMarkersAppearInTheLane) {
    scratch.write("clicks.wav", wavBytesOf(clickTrack(2, {0.5, 1.5})));
    open("", R"("audio": "clicks.wav")");
    chooseFromMenuBar({"Time", "Markers from beats"});

    ASSERT_EQ(session().settings().markers.size(), 2U);
    EXPECT_TRUE(keyView().sceneStrip().area.contains(
        keyView().sceneStrip().flagRect(session().settings().markers[1])));
}

} // namespace

} // namespace ember::test
