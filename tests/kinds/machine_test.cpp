#include "io/assets/asset_loader.h"
#include "model/object_edits.h"
#include "tests/support/random_edits.h"
#include "tests/support/state_machines.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::map<std::string, double> stateFractionsAt(const model::DocumentPtr& document, double seconds) {
    const sim::InstanceBatch instances =
        particlesAt(with(with(document, "e.count=2000"), "e.extent=[200,0,200]"), seconds);
    std::map<std::string, double> fractions;
    for (const std::string& state : instances.labels)
        fractions[state] += 1.0 / 2000;
    return fractions;
}

/// The time at which a condition first takes a machine from "a" to "b", or -1 if it never does.
double transitionTimeOf(const std::string& condition, const std::string& others,
                        const std::vector<std::string>& changes = {}) {
    const sim::StateHistory history =
        skeletonInstanceOf(
            frameAt(
                sceneWithStateMachine(
                    R"("variables": [{"name": "v", "drift": 0.25}], "states": [{"name": "a"}, {"name": "b"}],
        "transitions": [{"from": "a", "to": "b", "conditions": [)" +
                        condition + "]}]",
                    changes, others),
                8))
            .stateHistory;
    return sim::currentStateOf(history) == "b" ? toSeconds(history->begin) : -1;
}

TEST(Machine, ExitsFromTheInsideOutAndEntersFromTheOutsideIn) {
    // Each action appends its digit to a number.
    const auto state = [](const char* name, const char* parent, int entry, int exit) {
        const auto digit = [](int number) {
            return fmt::format(R"([{{"type": "script", "code": "vars.log = vars.log * 10 + {}"}}])",
                               number);
        };
        return fmt::format(R"({{"name": "{}", "parent": "{}", "entry": {}, "exit": {}}})", name,
                           parent, digit(entry), digit(exit));
    };
    const model::DocumentPtr document = sceneWithStateMachine(fmt::format(
        R"("variables": [{{"name": "log", "most": 1000000}}], "states": [{{"name": "all"}}, {}, {}, {}, {}], "transitions": [{}])",
        state("p", "all", 1, 4), state("p1", "p", 2, 3), state("q", "all", 5, 9),
        state("q1", "q", 6, 9), timedTransition(1, "p1", "q")));
    sim::SeekableSimulation simulation(document);
    simulation.frameAt(toTicks(1.5));
    EXPECT_THAT(
        authoring::buildDebugOverlay(kinds::allAuthoring(), simulation.instance(), {"e"}).notes,
        ElementsAre("State: all ▸ q ▸ q1", "log: 123456.00"));
}

TEST(Machine, ResumesByShallowOrDeepHistory) {
    const model::DocumentPtr document = sceneWithStateMachine(fmt::format(
        R"("states": [{{"name": "work"}}, {{"name": "first", "parent": "work"}}, {{"name": "second", "parent": "work"}},
        {{"name": "early", "parent": "second"}}, {{"name": "late", "parent": "second"}}, {{"name": "rest"}}],
        "transitions": [{}, {}, {}, {}])",
        timedTransition(1, "first", "second"), timedTransition(1, "early", "late"),
        timedTransition(3, "work", "rest"), timedTransition(1, "rest", "work")));
    EXPECT_THAT(statesUntil(document, 4.5), ElementsAre("first", "early", "late", "rest", "first"));
    EXPECT_EQ(statesUntil(with(document, "m.states.0.history=shallow"), 4.5).back(), "early");
    EXPECT_EQ(statesUntil(with(document, "m.states.0.history=deep"), 4.5).back(), "late");
}

TEST(Machine, RanksTransitionsByPriorityThenByDepth) {
    const model::DocumentPtr document = sceneWithStateMachine(fmt::format(
        R"("states": [{{"name": "outer"}}, {{"name": "inner", "parent": "outer"}}, {{"name": "x"}}, {{"name": "y"}}, {{"name": "z"}}],
        "transitions": [{}, {}, {}])",
        timedTransition(1, "", "x"), timedTransition(1, "outer", "y"),
        timedTransition(1, "inner", "z")));
    EXPECT_THAT(statesUntil(document, 3.5), ElementsAre("inner", "z", "x"));
    EXPECT_THAT(statesUntil(with(document, "m.transitions.1.priority=1"), 1.5),
                ElementsAre("inner", "y"));
    EXPECT_THAT(statesUntil(with(document, "m.transitions.0.priority=1"), 1.5),
                ElementsAre("inner", "x"));
    EXPECT_THAT(statesUntil(with(document, "m.states.4.final=true"), 3.5),
                ElementsAre("inner", "z"));
}

TEST(Machine, RandomStartsTransitionsAndChancesMatchTheirProbabilities) {
    // Three standard deviations of a fraction of 2,000 are at most 0.034.
    const model::DocumentPtr document = sceneWithStateMachine(fmt::format(
        R"("states": [{{"name": "a"}}, {{"name": "b", "weight": 3}}, {{"name": "c", "weight": 6}}], "transitions": [{}, {}])",
        timedTransition(0.1, "a", "b"), timedTransition(0.1, "a", "c", R"(, "weight": 3)")));
    EXPECT_NEAR(stateFractionsAt(document, 0.2)["c"], 0.75, 0.034);

    auto starts = stateFractionsAt(with(document, "m.random_start=true"), 0);
    EXPECT_NEAR(starts["a"], 0.1, 0.034);
    EXPECT_NEAR(starts["c"], 0.6, 0.034);

    const auto only = [&](const std::string& condition) {
        return with(document, R"(m.transitions=[{"from": "a", "to": "b", "conditions": [)" +
                                  condition + "]}]");
    };
    EXPECT_NEAR(stateFractionsAt(only(R"({"type": "chance", "rate": 4})"), 0.25)["a"], std::exp(-1),
                0.034);
    EXPECT_NEAR(stateFractionsAt(only(R"({"seconds": {"min": 0.1, "max": 0.5}})"), 0.2)["b"], 0.25,
                0.034);
}

TEST(Machine, EvaluatesEachTypeOfCondition) {
    // The target comes from 10 m ahead at 2 m/s, and walks through.
    const std::string approacher =
        R"(, {"id": "t", "kind": "group", "tags": ["foe"], "tracks": {"position.z": {"keys":
        [{"time": 0, "value": -10, "interpolation": "linear"}, {"time": 10, "value": 10}]}}})";
    const std::vector<std::string> eyes{
        R"(e.senses={"mode": "line_of_sight", "distance": 5, "angle": 120})"};
    const std::string wall =
        R"(, {"id": "wall", "kind": "shape", "position": [0, 0, -4], "extent": [9, 9, 0.01], "collides": true})";
    constexpr double tolerance = 0.04;
    constexpr double stepSeconds = 1.0 / 60;
    constexpr double strikeSeconds = 0.46; // Where the attack clip has its event.
    constexpr double centreHeight = 0.5 * 1.8;
    constexpr double eyeHeight = 0.92 * 1.8;
    EXPECT_NEAR(transitionTimeOf(R"({"type": "near", "tag": "foe", "distance": 3})", approacher),
                3.5, tolerance);
    EXPECT_NEAR(transitionTimeOf(R"({"type": "sees", "tag": "foe"})", approacher, eyes),
                (10 - std::sqrt(25 - eyeHeight * eyeHeight)) / 2, tolerance);
    EXPECT_NEAR(transitionTimeOf(R"({"type": "sees", "tag": "foe"})", approacher + wall, eyes), 3,
                tolerance);
    EXPECT_NEAR(
        transitionTimeOf(
            R"({"type": "in_zone", "target": "z"})",
            approacher + R"(, {"id": "z", "kind": "zone", "parent": "t", "extent": [2, 1, 2]})"),
        4.5, tolerance);
    EXPECT_NEAR(transitionTimeOf(R"({"type": "variable", "variable": "v", "value": 0.5})", {}), 2,
                tolerance);
    EXPECT_NEAR(
        transitionTimeOf(
            R"({"type": "variable", "variable": "v", "is": "below", "value": 0.25, "not": true}, {"seconds": 0.5})",
            {}),
        1, tolerance);
    EXPECT_NEAR(
        transitionTimeOf(R"({"type": "script", "code": "distance('foe') < 6 and vars.v > 0.1"})",
                         approacher),
        (10 - std::sqrt(36 - centreHeight * centreHeight)) / 2, tolerance);

    const std::string bell =
        R"(, {"id": "bell", "kind": "noise", "tags": ["alarm"], "parent": "t", "interval": 1, "reach": 5})";
    EXPECT_NEAR(transitionTimeOf(R"({"type": "hears", "tag": "alarm"})", approacher + bell), 3,
                tolerance);
    EXPECT_EQ(transitionTimeOf(R"({"type": "hears", "tag": "foe"})", approacher + bell), -1);
    EXPECT_NEAR(
        transitionTimeOf(
            R"({"type": "event", "event": "go"})",
            R"(, {"id": "s", "kind": "script", "code": "if time > 2 then send('go') end"})"),
        2 + stepSeconds, tolerance);
    EXPECT_NEAR(transitionTimeOf(R"({"type": "event", "event": "strike"})", {},
                                 {R"(e.clips=[{"clip": "attack", "start": 1}])"}),
                1 + strikeSeconds, tolerance);
}

TEST(Machine, ASoundTriggersOneTransitionEvenAfterAnotherInTheSameStep) {
    const std::string bell = R"(, {"id": "n", "kind": "noise"})";
    const std::string states =
        R"("states": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "transitions": [)";
    const std::string onHearing = R"({"from": "b", "to": "c", "conditions": [{"type": "hears"}]})";
    EXPECT_THAT(
        statesUntil(sceneWithStateMachine(
                        states + timedTransition(1, "a", "b") + ", " + onHearing + "]", {}, bell),
                    2),
        ElementsAre("a", "b", "c"));

    const model::DocumentPtr twice = sceneWithStateMachine(
        states + R"({"from": "a", "to": "b", "conditions": [{"type": "hears"}]}, )" + onHearing +
            "]",
        {}, bell);
    EXPECT_THAT(statesUntil(twice, 2), ElementsAre("a", "b"));
    EXPECT_THAT(
        statesUntil(withAll(twice, {"n.sounding=true", "m.transitions.1.conditions.0.not=true"}),
                    2),
        ElementsAre("a", "b"));
}

TEST(Machine, ATransitionIntoAChildFiresOnceAndAnExitClipPlaysOnce) {
    const model::DocumentPtr document = sceneWithStateMachine(
        R"("states": [{"name": "p"}, {"name": "a", "parent": "p", "exit": [{"clip": "fall"}]},
        {"name": "b", "parent": "p"}], "transitions": [)" +
        timedTransition(1, "p", "b") + "]");
    EXPECT_THAT(statesUntil(document, 5), ElementsAre("a", "b"));
    EXPECT_LT(jointPosition(frameAt(document, 2.2), "head").y, 0.3);
    EXPECT_GT(jointPosition(frameAt(document, 3), "head").y, 1.5);
}

TEST(Machine, AnIdleCharacterStaysAtItsPlacedOrKeyedPosition) {
    const model::DocumentPtr document = sceneWithStateMachine(R"("states": [{"name": "a"}])");
    EXPECT_NEAR(frameAt(document, 60).find("e")->pose.position().y, 0, 1e-3);
    const model::DocumentPtr jumping = edited(document, [](model::Document& all) {
        all.modify("e", [](model::Object& object) {
            object.setTrack(
                propertyPathOf(object, "position.y"),
                model::Track(model::TrackType::Number, {key(0, 0), key(1, 2), key(2, 0)}));
        });
    });
    EXPECT_EQ(frameAt(jumping, 1).find("e")->pose.position().y, 2);
    EXPECT_EQ(frameAt(jumping, 3).find("e")->pose.position().y, 0);
}

TEST(Machine, RecordsWhyEachStateBegan) {
    const sim::StateHistory history =
        skeletonInstanceOf(
            frameAt(
                sceneWithStateMachine(
                    R"("variables": [{"name": "fear", "start": 0.75}], "states": [{"name": "a"}, {"name": "b"}],
        "transitions": [{"from": "a", "to": "b", "conditions": [{"type": "hears"}, {"type": "variable", "variable": "fear", "value": 0.5}]}])",
                    {}, R"(, {"id": "n", "kind": "noise", "name": "Twig", "position": [3, 0, 4]})"),
                2))
            .stateHistory;
    EXPECT_EQ(history->transition, 0U);
    EXPECT_THAT(history->reasons, ElementsAre("a → b", "hears anything: Twig was 5.00 m away",
                                              "fear ≥ 0.5: it was 0.75"));
}

TEST(Machine, WalksPatrolsAndSteers) {
    const std::string things = R"(, {"id": "t", "kind": "group", "position": [0, 0, -8]},
        {"id": "p", "kind": "path", "points": [{"position": [0, 0, 0]}, {"position": [4, 0, 0]}]})";
    const auto doing = [&](const std::string& action, const std::string& more = {}) {
        return sceneWithStateMachine(R"("states": [{"name": "a", "entry": [)" + action + "]}]", {},
                                     things + more);
    };
    const auto positionAt = [](const model::DocumentPtr& document, double seconds) {
        return frameAt(document, seconds).find("e")->pose.position();
    };
    const model::DocumentPtr walk = doing(R"({"type": "walk_to", "target": "t", "pace": 2})");
    EXPECT_NEAR(positionAt(walk, 1).z - positionAt(walk, 2).z, 2, 0.03);
    EXPECT_TRUE(isNear(positionAt(walk, 9), {0, 0, -7}, 0.05));
    EXPECT_TRUE(isNear(
        positionAt(
            doing(
                R"({"type": "walk_to", "target": "t", "pace": 2, "distance": 0.1})",
                R"(, {"id": "nav", "kind": "navmesh"}, {"id": "floor", "kind": "shape", "shape": "plane", "extent": [30, 0, 30], "collides": true},
        {"id": "wall", "kind": "shape", "position": [0, 0, -4], "extent": [6, 4, 0.2], "collides": true})"),
            9),
        {0, 0, -8}, 0.15));
    EXPECT_GT(positionAt(doing(R"({"type": "steer", "steering": "flee", "target": "t"})"), 6).z, 5);
    EXPECT_NEAR(
        angleBetween(
            frameAt(with(doing(R"({"type": "face", "target": "t"})"), "t.position=[5,0,0]"), 3)
                .find("e")
                ->pose.orientation,
            geometry::fromEulerDegrees({0, -90, 0})),
        0, 0.1);

    sim::SeekableSimulation patrol(doing(R"({"type": "patrol", "path": "p"})"));
    int crossings = 0;
    for (int i = 0; i < 200; ++i) {
        const glm::dvec3 position = patrol.frameAt(Rate(10).timeOf(i)).find("e")->pose.position();
        ASSERT_LT(std::abs(position.z), 0.5);
        crossings += (crossings % 2 == 0 ? position.x > 3.2 : position.x < 0.8) ? 1 : 0;
    }
    EXPECT_GE(crossings, 5);
}

TEST(Machine, KeyedOverridesForceAStateWalkToATargetOrBiasAVariable) {
    const model::DocumentPtr document = sceneWithStateMachine(
        fmt::format(
            R"("variables": [{{"name": "v"}}], "states": [{{"name": "a"}}, {{"name": "b"}}, {{"name": "c"}}], "transitions": [{},
        {{"from": "a", "to": "c", "conditions": [{{"type": "variable", "variable": "v"}}]}}])",
            timedTransition(0.1, "b", "a")),
        {}, R"(, {"id": "t", "kind": "group", "position": [2, 0, 0]})");
    const auto withOverride = [&](const std::string& entry, const char* field) {
        return edited(with(document, "e.directions=[" + entry + "]"), [&](model::Document& all) {
            all.modify("e", [&](model::Object& object) {
                const model::PropertyPath propertyPath =
                    propertyPathOf(object, std::string("directions.0.") + field);
                object.setTrack(propertyPath, model::Track(propertyPath.trackType().value(),
                                                           {key(0, 0), key(1, 1), key(5, 0)}));
            });
        });
    };
    const model::DocumentPtr forced = withOverride(R"({"type": "force", "state": "b"})", "on");
    EXPECT_THAT(statesUntil(forced, 4.9), ElementsAre("a", "b"));
    EXPECT_THAT(statesUntil(forced, 5.1), ElementsAre("a", "b", "a"));
    EXPECT_THAT(statesUntil(withOverride(R"({"type": "bias", "variable": "v"})", "amount"), 2),
                ElementsAre("a", "c"));
    EXPECT_TRUE(isNear(frameAt(withOverride(R"({"type": "task", "target": "t"})", "on"), 4.9)
                           .find("e")
                           ->pose.position(),
                       {2, 0, 0}, 0.35));
}

TEST(Machine, AnIkTargetIsReleasedInTheStateThatDisablesIt) {
    const model::DocumentPtr holding = sceneWithStateMachine(
        R"("states": [{"name": "up"}, {"name": "down"}], "transitions": [)" +
            timedTransition(1, "up", "down") + ']',
        {R"(e.reaches=[{"joint": "left_hand", "point": [-0.2, 1.3, -0.3]}])"});
    const model::DocumentPtr releasing = with(holding, "e.reaches.0.except_in=down");
    const auto gapAt = [&](double seconds, const std::string& weight) {
        return maxJointDistance(
            skeletonInstanceOf(frameAt(releasing, seconds)),
            skeletonInstanceOf(frameAt(with(holding, "e.reaches.0.weight=" + weight), seconds)));
    };
    const double fell = toSeconds(skeletonInstanceOf(frameAt(holding, 2)).stateHistory->begin);
    EXPECT_GT(gapAt(0.9, "0"), 0.3);
    EXPECT_LT(gapAt(0.9, "1"), 1e-9);
    EXPECT_LT(gapAt(fell + 0.15, "0.5"), 1e-6);
    EXPECT_LT(gapAt(fell + 0.3, "0"), 1e-9);
}

TEST(Machine, FuzzySelectionWeighsStatesByTheirInputs) {
    const model::DocumentPtr document = sceneWithStateMachine(
        R"("variables": [{"name": "hunger", "start": 0.75}, {"name": "vigour", "start": 0.2}],
        "states": [{"name": "live", "picks": "fuzzy"},
        {"name": "eat", "parent": "live", "weight": 2, "appeals": [{"variable": "hunger", "none": 0.5}], "effects": [{"variable": "hunger", "value": 0}]},
        {"name": "play", "parent": "live", "appeals": [{"variable": "hunger", "none": 1, "full": 0}, {"variable": "vigour"}]}])");
    EXPECT_NEAR(stateFractionsAt(document, 0)["eat"], 2 * 0.5 / (2 * 0.5 + 0.2), 0.034);
    EXPECT_EQ(statesUntil(withAll(document, {"m.variables.0.start=1",
                                             R"(e.directions=[{"state": "play", "on": true}])"}),
                          5),
              (std::vector<std::string>{"eat", "play"}));
    EXPECT_THAT(statesUntil(with(document, "m.variables.0.start=1"), 2.5),
                ElementsAre("eat", "play", "play"));
}

TEST(Machine, FindsTheCheapestPlanAndReplansWhenFactsChange) {
    const model::DocumentPtr document = sceneWithStateMachine(
        R"("variables": [{"name": "key"}, {"name": "open"}, {"name": "out"}], "states": [
        {"name": "escape", "picks": "plan", "goal": [{"variable": "out"}]},
        {"name": "leave", "parent": "escape", "needs": [{"variable": "open"}], "effects": [{"variable": "out"}]},
        {"name": "smash", "parent": "escape", "effects": [{"variable": "open"}], "cost": 3},
        {"name": "unlock", "parent": "escape", "needs": [{"variable": "key"}], "effects": [{"variable": "open"}]},
        {"name": "fetch", "parent": "escape", "effects": [{"variable": "key"}]}, {"name": "free"}],
        "transitions": [{"from": "escape", "to": "free", "conditions": [{"type": "done"}]}])");
    EXPECT_THAT(statesUntil(document, 9),
                ElementsAre("fetch", "unlock", "leave", "escape", "free"));
    EXPECT_EQ(statesUntil(with(document, "m.states.2.cost=1.5"), 9).front(), "smash");
    EXPECT_THAT(
        statesUntil(
            with(document, R"(m.variables.1.mirrors=[{"type": "script", "code": "time > 0.5"}])"),
            0.6),
        ElementsAre("fetch", "leave"));
    EXPECT_THAT(skeletonInstanceOf(frameAt(with(document, "m.states.1.effects=[]"), 9))
                    .stateHistory->reasons,
                testing::Contains(HasSubstr("no plan")));
}

TEST(Machine, ALoopOfInstantTransitionsIsStoppedAndReported) {
    const model::DocumentPtr document =
        sceneWithStateMachine(R"("states": [{"name": "ping"}, {"name": "pong"}],
        "transitions": [{"from": "ping", "to": "pong"}, {"from": "pong", "to": "ping"}])");
    EXPECT_THAT(warningsAt(document, 60), HasSubstr(R"("ping", "pong")"));
    EXPECT_THAT(
        warningsAt(
            with(document,
                 R"(m.transitions.0.conditions=[{"type": "script", "code": "while true do end"}])"),
            60),
        HasSubstr(R"(script in "ping")"));
}

TEST(Machine, RandomScrubbingMatchesSequentialPlayback) {
    for (const char* name : {"guard", "pet"}) {
        const model::DocumentPtr document =
            sceneFile(sourcePath(fmt::format("assets/examples/{}.ember.json", name)));
        sim::SeekableSimulation straight(document, 0);
        std::vector<std::uint64_t> hashes(100);
        for (std::size_t i = 0; i < hashes.size(); ++i)
            hashes[i] =
                sim::hashOf(straight.frameAt(Rate(4.1).timeOf(static_cast<std::int64_t>(i))));
        sim::SeekableSimulation scrubbed(document);
        SeededRandom rng(5);
        for (int i = 0; i < 40; ++i) {
            const auto at = static_cast<std::int64_t>(rng.below(hashes.size()));
            ASSERT_EQ(sim::hashOf(scrubbed.frameAt(Rate(4.1).timeOf(at))), hashes[at])
                << name << ' ' << at;
        }
    }
}

TEST(Machine, TheExamplesVisitTheirExpectedStates) {
    const auto example = [](const char* name) {
        return sceneFile(sourcePath(fmt::format("assets/examples/{}.ember.json", name)));
    };
    EXPECT_THAT(
        statesUntil(example("guard"), 26, "guard"),
        ElementsAre("patrol", "inspect", "look round", "patrol", "chase", "attack", "patrol"));
    EXPECT_THAT(
        statesUntil(example("locked-door"), 18, "prisoner"),
        ElementsAre("wake", "go to key", "take key", "go to door", "unlock", "walk out", "free"));
    EXPECT_THAT(statesUntil(example("pet"), 60, "imp"),
                testing::IsSupersetOf({"play", "munch", "doze"}));
    const sim::InstanceBatch reds = particlesAt(example("battle"), 8, "reds");
    EXPECT_EQ(reds.count(), 200U);
    EXPECT_THAT(reds.labels, testing::IsSupersetOf({"charge", "attack", "fallen"}));
}

} // namespace
} // namespace ember::test
