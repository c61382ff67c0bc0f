#include "authoring/reparent.h"

#include "sim/pose.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

RC_GTEST_PROP(Reparenting, KeepsTheWholeMotionInTheWorld, (unsigned seed, bool isKeyed)) {
    SeededRandom rng(seed);
    const auto transform = [&] {
        const auto angle = [&] { return rng.pick(std::vector{0, 0, 90, 37, -160}); };
        const auto scale = [&] { return rng.pick(std::vector{1.0, 1.0, 2.0, 0.5, -1.0}); };
        return fmt::format(
            R"("position": [{}, 2, -1], "rotation": [{}, {}, {}], "scale": [{}, {}, {}])",
            rng.below(9), angle(), angle(), angle(), scale(), scale(), scale());
    };
    const char* tracks =
        R"(, "tracks": {"position.x": {"keys": [{"time": 0, "value": 0}, {"time": 2, "value": 5}], "modifiers": [{"type": "noise"}]},
        "rotation.z": {"keys": [{"time": 0, "value": 0}, {"time": 1, "value": 400}]}})";
    const model::DocumentPtr start = scene(fmt::format(
        R"({{"id": "a", "kind": "group", {}}}, {{"id": "b", "kind": "group", "parent": "a", {}}}, {{"id": "box", "kind": "shape", "pivot": [1, 0, 0], {}{}}})",
        transform(), transform(), transform(), isKeyed ? tracks : ""));

    model::Document document = *start;
    for (const char* parent : {"b", "a", "", "b", ""}) {
        authoring::reparent(document, {"box"}, parent, toTicks(0.5));
        for (const double seconds : {0.0, 0.3, 1.7}) {
            const glm::dmat4 was =
                sim::worldPose(*start, start->at("box"), toTicks(seconds)).matrix;
            const glm::dmat4 is =
                sim::worldPose(document, document.at("box"), toTicks(seconds)).matrix;
            for (int column = 0; column < 4; ++column)
                RC_ASSERT(glm::distance(was[column], is[column]) < 1e-5);
        }
    }
}

TEST(Reparent, AChildOfASimulatedObjectStaysWhereItIs) {
    const model::DocumentPtr before =
        scene(R"json({"id": "s", "kind": "script", "code": "place(3, 0, 0)"},
        {"id": "prop", "kind": "group", "position": [1, 2, 0]})json");
    sim::Instance instance(sim::compile(before));
    sim::Frame frame;
    instance.advanceTo(ticksPerSecond);
    const model::DocumentPtr posed = instance.writeFrame(frame);
    const model::DocumentPtr after = edited(before, [&](model::Document& document) {
        authoring::reparent(document, {"prop"}, "s", ticksPerSecond, posed->simulatedPoses());
    });
    EXPECT_TRUE(isNear(frameAt(after, 1).find("prop")->pose.position(), {1, 2, 0}, 1e-9));
}

TEST(Reparent, ToTheSameParentChangesNothing) {
    const model::DocumentPtr before = scene(R"({"id": "t", "kind": "track"},
        {"id": "child", "kind": "group", "parent": "t", "position": [1, 2, 0]})");
    EXPECT_EQ(*before, *edited(before, [](model::Document& document) {
        authoring::reparent(document, {"child"}, "t", 0);
    }));
}

} // namespace
} // namespace ember::test
