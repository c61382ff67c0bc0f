#include "authoring/reparent.h"
#include "model/history.h"
#include "model/key_edits.h"
#include "model/validation.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

DocumentPtr family() {
    return scene(R"(
        {"id": "rig", "kind": "group", "name": "Rig", "position": [1, 2, 3], "rotation": [0, 90, 0], "scale": [2, 2, 2]},
        {"id": "cam", "kind": "camera", "parent": "rig"},
        {"id": "a", "kind": "emitter", "parent": "rig", "spawns": [{"emitter": "b"}, {"emitter": "c"}]},
        {"id": "b", "kind": "emitter", "parent": "a"},
        {"id": "c", "kind": "emitter", "position": [5, 0, 0], "rotation": [10, 20, 30],
         "tracks": {"rate": {"keys": [{"time": 0, "value": 1}, {"time": 1, "value": 9}, {"time": 2, "value": 3}]}}})",
                 R"("camera": "cam")");
}

Value valueAtPath(const Document& document, const ObjectId& id, const std::string& path) {
    return document.at(id).value(slotOf(document.at(id), path));
}

TEST(Document, AnEditSharesWhatItDidNotChange) {
    const DocumentPtr before = family();
    const DocumentPtr after = with(before, "c.spread=5");
    EXPECT_EQ(&after->at("a"), &before->at("a"));
    EXPECT_EQ(after->at("c").track("rate"), before->at("c").track("rate"));
    EXPECT_EQ(valueAtPath(*before, "c", "spread"), Value(0.0));
}

TEST(Document, CopiesReferToEachOtherAndKeepOutsideReferences) {
    Document document = *family();
    EXPECT_EQ(insertCopies(document, withDescendants(document, {"rig"})), ObjectIds{"rig-2"});
    EXPECT_EQ(document.at("rig-2").identity.name, "Rig 2");
    EXPECT_EQ(document.at("b-2").identity.parent, "a-2");
    EXPECT_EQ(valueAtPath(document, "a-2", "spawns.0.emitter"), Value("b-2"));
    EXPECT_EQ(valueAtPath(document, "a-2", "spawns.1.emitter"), Value("c"));
}

TEST(Document, RemovingDeletesChildrenAndClearsReferences) {
    Document document = *family();
    removeObjects(document, {"c"});
    EXPECT_EQ(valueAtPath(document, "a", "spawns.1.emitter"), Value(""));
    removeObjects(document, {"rig"});
    EXPECT_TRUE(document.objects().empty());
    EXPECT_EQ(document.settings().camera, "");
}

TEST(Document, ReparentingKeepsTheWorldPose) {
    Document document = *family();
    const glm::dmat4 before = worldPose(document, document.at("c"), 0).matrix;
    reparent(document, {"c"}, "a", 0);
    const glm::dmat4 after = worldPose(document, document.at("c"), 0).matrix;
    for (int column = 0; column < 4; ++column)
        EXPECT_TRUE(isNear(after[column], before[column], 1e-8));
    EXPECT_FALSE(canReparent(document, {"rig"}, "c"));
}

TEST(History, AGestureIsOneUndoStepAndANoOpAddsNone) {
    const DocumentPtr start = family();
    History history(start);
    for (const char* assignment : {"c.spread=1", "c.spread=2"})
        history.preview(with(start, assignment));
    history.commit("Spread");
    history.preview(with(history.current(), "c.spread=2"));
    history.commit("Nothing");
    history.preview(with(start, "c.spread=3"));
    history.cancel();

    EXPECT_EQ(history.stepCount(), 1U);
    history.undo();
    EXPECT_EQ(history.current(), start);
    history.redo();
    EXPECT_EQ(valueAtPath(*history.current(), "c", "spread"), Value(2.0));
}

TEST(KeyEdits, AMovedKeyReplacesTheOneItLandsOnAndStaysInRange) {
    Document document = *family();
    changeKeys(document, {{{"c", "rate"}, {0}}}, [](Key& moved, const TrackRef&, const Track&) {
        moved.time = ticksPerSecond;
        moved.value.x = -5;
    });
    EXPECT_EQ(document.at("c").track("rate")->keys(), (std::vector{key(1, 0), key(2, 3)}));
}

TEST(KeyEdits, TheLastKeyLeavesItsValueBehind) {
    Document document = *family();
    removeKeys(document, {{{"c", "rate"}, {0, 2 * ticksPerSecond}}});
    removeKeys(document, {{{"c", "rate"}, {ticksPerSecond}}});
    EXPECT_TRUE(document.at("c").channels().empty());
    EXPECT_EQ(valueAtPath(document, "c", "rate"), Value(9.0));
}

TEST(KeyEdits, HandlesStayOppositeUnlessBroken) {
    Document document = *family();
    const auto middle = [&] { return document.at("c").track("rate")->keys()[1]; };
    moveHandle(document, {"c", "rate"}, ticksPerSecond, true, {0.5, 1}, false);
    EXPECT_TRUE(isNear(middle().in.value(), {-1.0 / 3, -2.0 / 3}, 1e-9));
    moveHandle(document, {"c", "rate"}, ticksPerSecond, true, {0.5, -4}, true);
    EXPECT_TRUE(isNear(middle().in.value(), {-1.0 / 3, -2.0 / 3}, 1e-9));
    EXPECT_EQ(middle().handleType, HandleType::Free);
}

TEST(Track, OvershootNeverLeavesAPropertysRange) {
    const DocumentPtr document = scene(R"({"id": "e", "kind": "emitter", "tracks": {"rate": {"keys":
        [{"time": 0, "value": 0, "interpolation": "back-in"}, {"time": 1, "value": 100}]}}})");
    EXPECT_EQ(document->at("e").valueAt(slotOf(document->at("e"), "rate"), toTicks(0.4)),
              Value(0.0));
}

TEST(Track, GreysBlendPerceptuallyAndGainNoHue) {
    // Oklab's lightness is the cube root of luminance, so half way to white is 1/8.
    const Track track(TrackType::Rgba,
                      {{0, {0, 0, 0, 0}, {Method::Linear}}, {ticksPerSecond, {1, 1, 1, 1}}});
    const double grey = 1.055 * std::pow(0.125, 1 / 2.4) - 0.055;
    EXPECT_TRUE(isNear(track.valueAt(ticksPerSecond / 2), {grey, grey, grey, 0.5}, 1e-6));
}

RC_GTEST_PROP(Track, TwoTracksAgreeBeforeTheirFirstDifference, (unsigned seed)) {
    Dice dice(seed);
    const DocumentPtr document = family();
    for (const char* path : {"position.x", "orientation", "color", "visible"}) {
        const Slot slot = slotOf(document->at("c"), path);
        for (int round = 0; round < 10; ++round) {
            const Track before = randomTrack(dice, slot, 4);
            const Key added = randomTrack(dice, slot, 5).keys().back();
            const Track after = before.withValue(
                dice.below(2) == 0 ? added.time : before.keys().back().time, added.value);
            for (Ticks time = -ticksPerSecond;
                 time < std::min(firstDifference(before, after), toTicks(9));
                 time += toTicks(0.037))
                RC_ASSERT(before.valueAt(time) == after.valueAt(time));
        }
    }
}

} // namespace
} // namespace ember::test
