#include "authoring/reparent.h"
#include "authoring/rotation_mode.h"
#include "kinds/all_kinds.h"
#include "model/key_edits.h"
#include "model/object_edits.h"
#include "model/undo_history.h"
#include "model/validation.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

model::DocumentPtr parentAndChildScene() {
    return scene(R"(
        {"id": "rig", "kind": "group", "name": "Rig", "position": [1, 2, 3], "rotation": [0, 90, 0], "scale": [2, 2, 2]},
        {"id": "cam", "kind": "camera", "parent": "rig"},
        {"id": "a", "kind": "emitter", "parent": "rig", "spawns": [{"emitter": "b"}, {"emitter": "c"}]},
        {"id": "b", "kind": "emitter", "parent": "a"},
        {"id": "c", "kind": "emitter", "position": [5, 0, 0], "rotation": [10, 20, 30],
         "tracks": {"rate": {"keys": [{"time": 0, "value": 1}, {"time": 1, "value": 9}, {"time": 2, "value": 3}]}}})",
                 R"("camera": "cam")");
}

model::Value valueAtPath(const model::Document& document, const model::ObjectId& id,
                         const std::string& path) {
    return document.at(id).value(propertyPathOf(document.at(id), path));
}

TEST(Document, AnEditSharesWhatItDidNotChange) {
    const model::DocumentPtr before = parentAndChildScene();
    const model::DocumentPtr after = with(before, "c.spread=5");
    EXPECT_EQ(&after->at("a"), &before->at("a"));
    EXPECT_EQ(after->at("c").track("rate"), before->at("c").track("rate"));
    EXPECT_EQ(valueAtPath(*before, "c", "spread"), model::Value(0.0));
}

TEST(Document, CopiesReferToEachOtherAndKeepOutsideReferences) {
    model::Document document = *parentAndChildScene();
    EXPECT_EQ(model::insertCopies(document, model::withDescendants(document, {"rig"})),
              model::ObjectIds{"rig-2"});
    EXPECT_EQ(document.at("rig-2").identity.name, "Rig 2");
    EXPECT_EQ(document.at("b-2").identity.parent, "a-2");
    EXPECT_EQ(valueAtPath(document, "a-2", "spawns.0.emitter"), model::Value("b-2"));
    EXPECT_EQ(valueAtPath(document, "a-2", "spawns.1.emitter"), model::Value("c"));
}

TEST(Document, RemovingDeletesChildrenAndClearsReferences) {
    model::Document document = *parentAndChildScene();
    model::removeObjects(document, {"c"});
    EXPECT_EQ(valueAtPath(document, "a", "spawns.1.emitter"), model::Value(""));
    model::removeObjects(document, {"rig"});
    EXPECT_TRUE(document.objects().empty());
    EXPECT_EQ(document.settings().camera, "");
}

TEST(Document, ReparentingKeepsTheWorldPose) {
    model::Document document = *parentAndChildScene();
    const glm::dmat4 before = sim::worldPose(document, document.at("c"), 0).matrix;
    authoring::reparent(document, {"c"}, "a", 0);
    const glm::dmat4 after = sim::worldPose(document, document.at("c"), 0).matrix;
    for (int column = 0; column < 4; ++column)
        EXPECT_TRUE(isNear(after[column], before[column], 1e-8));
    EXPECT_FALSE(authoring::canReparent(document, {"rig"}, "c"));
}

TEST(History, AGestureIsOneUndoStepAndANoOpAddsNone) {
    const model::DocumentPtr start = parentAndChildScene();
    model::UndoHistory history(start);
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
    EXPECT_EQ(valueAtPath(*history.current(), "c", "spread"), model::Value(2.0));
}

TEST(KeyEdits, AMovedKeyReplacesTheOneItLandsOnAndStaysInRange) {
    model::Document document = *parentAndChildScene();
    model::changeKeys(document, {{{"c", "rate"}, {0}}},
                      [](curves::Key& moved, const model::TrackRef&, const model::Track&) {
                          moved.time = ticksPerSecond;
                          moved.value.x = -5;
                      });
    EXPECT_EQ(document.at("c").track("rate")->keys(), (std::vector{key(1, 0), key(2, 3)}));
}

TEST(KeyEdits, TheLastKeyLeavesItsValueBehind) {
    model::Document document = *parentAndChildScene();
    model::removeKeys(document, {{{"c", "rate"}, {0, 2 * ticksPerSecond}}});
    model::removeKeys(document, {{{"c", "rate"}, {ticksPerSecond}}});
    EXPECT_TRUE(document.at("c").channels().empty());
    EXPECT_EQ(valueAtPath(document, "c", "rate"), model::Value(9.0));
}

TEST(KeyEdits, HandlesStayOppositeUnlessBroken) {
    model::Document document = *parentAndChildScene();
    const auto middle = [&] { return document.at("c").track("rate")->keys()[1]; };
    model::moveHandle(document, {"c", "rate"}, ticksPerSecond, true, {0.5, 1}, false);
    EXPECT_TRUE(isNear(middle().in.value(), {-1.0 / 3, -2.0 / 3}, 1e-9));
    model::moveHandle(document, {"c", "rate"}, ticksPerSecond, true, {0.5, -4}, true);
    EXPECT_TRUE(isNear(middle().in.value(), {-1.0 / 3, -2.0 / 3}, 1e-9));
    EXPECT_EQ(middle().handleType, curves::HandleType::Free);
}

TEST(Track, OvershootNeverLeavesAPropertysRange) {
    const model::DocumentPtr document =
        scene(R"({"id": "e", "kind": "emitter", "tracks": {"rate": {"keys":
        [{"time": 0, "value": 0, "interpolation": "back-in"}, {"time": 1, "value": 100}]}}})");
    EXPECT_EQ(document->at("e").valueAt(propertyPathOf(document->at("e"), "rate"), toTicks(0.4)),
              model::Value(0.0));
}

TEST(Track, GreysBlendPerceptuallyAndGainNoHue) {
    // Oklab's lightness is the cube root of luminance, so half way to white is 1/8.
    const model::Track track(
        model::TrackType::Rgba,
        {{0, {0, 0, 0, 0}, {curves::InterpolationMethod::Linear}}, {ticksPerSecond, {1, 1, 1, 1}}});
    const double grey = 1.055 * std::pow(0.125, 1 / 2.4) - 0.055;
    EXPECT_TRUE(isNear(track.valueAt(ticksPerSecond / 2), {grey, grey, grey, 0.5}, 1e-6));
}

RC_GTEST_PROP(Track, TwoTracksAgreeBeforeTheirFirstDifference, (unsigned seed)) {
    SeededRandom rng(seed);
    const model::DocumentPtr document = parentAndChildScene();
    for (const char* path : {"position.x", "orientation", "color", "visible"}) {
        const model::PropertyPath propertyPath = propertyPathOf(document->at("c"), path);
        for (int round = 0; round < 10; ++round) {
            const model::Track before = randomTrack(rng, propertyPath, 4);
            const curves::Key added = randomTrack(rng, propertyPath, 5).keys().back();
            const model::Track after = before.withValue(
                rng.below(2) == 0 ? added.time : before.keys().back().time, added.value);
            for (Ticks time = -ticksPerSecond;
                 time < std::min(model::firstDifference(before, after), toTicks(9));
                 time += toTicks(0.037))
                RC_ASSERT(before.valueAt(time) == after.valueAt(time));
        }
    }
}

TEST(SceneWarnings, AFileThatOnlyADriverSelectsIsReported) {
    const ScratchDir scratch;
    scratch.write("t.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const model::DocumentPtr document = sceneFile(scratch.write(
        "s.ember.json",
        sceneText(
            R"({"id": "s", "kind": "shape", "shape": "mesh", "mesh": "t.obj", "drivers": {"mesh_materials": "1"}})")));
    EXPECT_THAT(authoring::findSceneWarnings(kinds::allAuthoring(), *document).at(0).message,
                testing::HasSubstr("a driver selects it"));
}

TEST(KeyEdits, AColoursComponentKeepsItsOwnTrack) {
    const model::DocumentPtr before = scene(R"({"id": "s", "kind": "shape", "tracks": {
        "color": {"keys": [{"time": 0, "value": [1, 0, 0, 1]}]},
        "color.a": {"keys": [{"time": 0, "value": 0.5}]}}})");
    model::Document one = *before;
    model::removeKeys(one, {{{"s", "color"}, {0}}});
    EXPECT_NE(one.at("s").track("color.a"), nullptr);

    model::Document both = *before;
    model::removeKeys(both, {{{"s", "color"}, {0}}, {{"s", "color.a"}, {0}}});
    EXPECT_TRUE(both.at("s").channels().empty());
}

TEST(Document, AnEditMustNotMakeAnyListTooLongToOpenAgain) {
    const model::Document empty = *scene("");
    int lists = 0;
    for (const model::Kind* kind : kinds::allKinds().kinds()) {
        model::Object object("o", *kind);

        // Each list gets an entry, so that the lists inside it are reached too.
        std::vector<model::PropertyPath> pending =
            model::propertyPathsOfType(object, model::ValueType::List);
        while (!pending.empty()) {
            const model::PropertyPath list = pending.back();
            pending.pop_back();
            const model::Property& element = list.property().element();
            object.setValue(list, model::Values(model::maxListLength, element.defaultValue));
            model::insertListEntry(object, list, 0);
            model::Document edited = empty;
            edited.setObjects({std::make_shared<const model::Object>(object)});
            EXPECT_EQ(model::validateEdit(empty, edited).value_or(model::SceneIssue()).path,
                      list.path());
            ++lists;

            object.setValue(list, model::Values{element.defaultValue});
            for (std::size_t i = 0; i < element.fields.size(); ++i) {
                if (element.fields[i].type == model::ValueType::List)
                    pending.push_back(list.child(0).child(i));
            }
        }
    }
    EXPECT_GT(lists, 50);
}

TEST(Document, AnEntryOfAFullListMovesWithItsKeys) {
    model::Object object = scene(R"({"id": "m", "kind": "shape", "attachments": [{}, {}],
        "tracks": {"attachments.1.weight": {"keys": [{"time": 0, "value": 0.5}]}}})")
                               ->at("m");
    object.transform.attachments.resize(model::maxListLength);
    model::moveListEntryUp(object, propertyPathOf(object, "attachments"), 1);
    EXPECT_NE(object.track("attachments.0.weight"), nullptr);
    EXPECT_EQ(object.channels().size(), 1U);
}

TEST(RotationMode, ADrivenRotationIsLeftAsItIs) {
    model::Object object = scene(R"({"id": "g", "kind": "group", "rotation": [0, 30, 0],
        "drivers": {"rotation.y": "time * 90"}})")
                               ->at("g");
    authoring::setRotationMode(object, model::RotationMode::Quaternion);
    EXPECT_EQ(object.transform.orientation, geometry::identityRotation);
}

} // namespace
} // namespace ember::test
