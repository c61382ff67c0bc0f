#include "authoring/names.h"
#include "io/assets/asset_loader.h"
#include "model/object_edits.h"
#include "tests/support/random_edits.h"
#include "tests/support/state_machines.h"

namespace ember::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Machine, FlagsUnreachableStatesAndDanglingNamesAndFollowsARename) {
    const model::DocumentPtr document = sceneWithStateMachine(
        fmt::format(
            R"("states": [{{"name": "a", "entry": [{{"clip": "atack"}}]}}, {{"name": "b"}}, {{"name": "island"}}], "transitions": [{}, {}])",
            timedTransition(1, "a", "b"), timedTransition(1, "b", "gone")),
        {R"(e.directions=[{"state": "b"}])"});
    const auto warningsOf = [](const model::DocumentPtr& any) {
        std::vector<std::string> all;
        for (const model::SceneIssue& issue :
             authoring::findSceneWarnings(kinds::allAuthoring(), *any))
            all.push_back(issue.path + ": " + issue.message);
        return all;
    };
    EXPECT_THAT(
        warningsOf(document),
        ElementsAre(
            R"(states.2: nothing leads to it)",
            R"(states.0.entry.0.clip: there is no clip named "atack"; did you mean "attack"?)",
            R"(transitions.1.to: there is no state named "gone")"));

    const model::DocumentPtr renamed = edited(document, [](model::Document& all) {
        authoring::renameEverywhere(kinds::allAuthoring(), all, "m",
                                    propertyPathOf(all.at("m"), "states.1.name"), "bee");
    });
    EXPECT_EQ(warningsOf(renamed), warningsOf(document));
    EXPECT_THAT(statesUntil(renamed, 2), ElementsAre("a", "bee"));
}

TEST(Machine, FlagsIncompleteOverridesEmitterTriggersAndIkTargets) {
    const model::DocumentPtr document = sceneWithStateMachine(
        R"("states": [{"name": "a"}])",
        {R"(e.directions=[{"type": "force"}, {"type": "task"}, {"type": "bias"}, {"state": "a"}])",
         "e.reactions=[{}]", "e.reaches=[{}]"});
    std::vector<std::string> paths;
    for (const model::SceneIssue& issue :
         authoring::findSceneWarnings(kinds::allAuthoring(), *document))
        paths.push_back(issue.path);
    EXPECT_THAT(paths, ElementsAre("directions.0", "directions.1", "directions.2", "reactions.0",
                                   "reactions.0", "reaches.0"));
}

TEST(Machine, FlagsAnActionWhoseTargetWasDeletedUntilItHasAnother) {
    for (const char* type : {"walk_to", "steer", "face", "send"}) {
        const model::DocumentPtr targetDeleted = edited(
            sceneWithStateMachine(
                fmt::format(
                    R"("states": [{{"name": "a", "entry": [{{"type": "{}", "event": "hi", "target": "t"}}]}}])",
                    type),
                {},
                R"(, {"id": "t", "kind": "group", "name": "Table"}, {"id": "u", "kind": "group"})"),
            [](model::Document& all) { model::removeObjects(all, {"t"}); });
        EXPECT_THAT(
            authoring::findSceneWarnings(kinds::allAuthoring(), *targetDeleted).at(0).message,
            HasSubstr(R"(in place of "Table")"))
            << type;
        for (const char* fix :
             {"m.states.0.entry.0.target=u", R"(m.states.0.entry.0.lost_target="")"})
            EXPECT_THAT(
                authoring::findSceneWarnings(kinds::allAuthoring(), *with(targetDeleted, fix)),
                testing::IsEmpty())
                << type;
        const model::DocumentPtr fixed = with(targetDeleted, "m.states.0.entry.0.target=u");
        EXPECT_THAT(authoring::findSceneWarnings(kinds::allAuthoring(),
                                                 *with(fixed, R"(m.states.0.entry.0.target="")")),
                    testing::IsEmpty());
    }
}

TEST(Machine, FlagsAVariableDrivenByAConditionWithNoTarget) {
    const model::DocumentPtr document = sceneWithStateMachine(
        R"("states": [{"name": "a"}], "variables": [{"name": "home", "mirrors": [{"type": "near"}]}])");
    EXPECT_EQ(authoring::findSceneWarnings(kinds::allAuthoring(), *document).at(0).path,
              "variables.0.mirrors.0");
}

} // namespace
} // namespace ember::test
