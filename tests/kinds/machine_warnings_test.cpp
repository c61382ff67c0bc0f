#include "authoring/names.h"
#include "io/assets/asset_loader.h"
#include "model/object_edits.h"
#include "tests/support/machines.h"
#include "tests/support/random_edits.h"

namespace ember::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Machine, FlagsUnreachableStatesAndDanglingNamesAndFollowsARename) {
    const DocumentPtr document = driven(
        fmt::format(
            R"("states": [{{"name": "a", "entry": [{{"clip": "atack"}}]}}, {{"name": "b"}}, {{"name": "island"}}], "transitions": [{}, {}])",
            after(1, "a", "b"), after(1, "b", "gone")),
        {R"(e.directions=[{"state": "b"}])"});
    const auto warningsOf = [](const DocumentPtr& any) {
        std::vector<std::string> all;
        for (const Fault& fault : findWarnings(allAuthoring(), *any))
            all.push_back(fault.path + ": " + fault.cause);
        return all;
    };
    EXPECT_THAT(
        warningsOf(document),
        ElementsAre(
            R"(states.2: nothing leads to "island")",
            R"(states.0.entry.0.clip: there is no clip named "atack"; did you mean "attack"?)",
            R"(transitions.1.to: there is no state named "gone")"));

    const DocumentPtr renamed = edited(document, [](Document& all) {
        renameEverywhere(allAuthoring(), all, "m", slotOf(all.at("m"), "states.1.name"), "bee");
    });
    EXPECT_EQ(warningsOf(renamed), warningsOf(document));
    EXPECT_THAT(statesUntil(renamed, 2), ElementsAre("a", "bee"));
}

TEST(Machine, FlagsIncompleteOverridesEmitterTriggersAndIkTargets) {
    const DocumentPtr document = driven(
        R"("states": [{"name": "a"}])",
        {R"(e.directions=[{"type": "force"}, {"type": "task"}, {"type": "bias"}, {"state": "a"}])",
         "e.reactions=[{}]", "e.reaches=[{}]"});
    std::vector<std::string> paths;
    for (const Fault& fault : findWarnings(allAuthoring(), *document))
        paths.push_back(fault.path);
    EXPECT_THAT(paths, ElementsAre("directions.0", "directions.1", "directions.2", "reactions.0",
                                   "reactions.0", "reaches.0"));
}

TEST(Machine, FlagsAnActionWhoseTargetWasDeletedUntilItHasAnother) {
    for (const char* type : {"walk_to", "steer", "face", "send"}) {
        const DocumentPtr bereft = edited(
            driven(
                fmt::format(
                    R"("states": [{{"name": "a", "entry": [{{"type": "{}", "event": "hi", "target": "t"}}]}}])",
                    type),
                {},
                R"(, {"id": "t", "kind": "group", "name": "Table"}, {"id": "u", "kind": "group"})"),
            [](Document& all) { removeObjects(all, {"t"}); });
        EXPECT_THAT(findWarnings(allAuthoring(), *bereft).at(0).cause,
                    HasSubstr(R"(in place of "Table")"))
            << type;
        for (const char* mend :
             {"m.states.0.entry.0.target=u", R"(m.states.0.entry.0.lost_target="")"})
            EXPECT_THAT(findWarnings(allAuthoring(), *with(bereft, mend)), testing::IsEmpty())
                << type;
        const DocumentPtr mended = with(bereft, "m.states.0.entry.0.target=u");
        EXPECT_THAT(findWarnings(allAuthoring(), *with(mended, R"(m.states.0.entry.0.target="")")),
                    testing::IsEmpty());
    }
}

TEST(Machine, FlagsAVariableDrivenByAConditionWithNoTarget) {
    const DocumentPtr document = driven(
        R"("states": [{"name": "a"}], "variables": [{"name": "home", "mirrors": [{"type": "near"}]}])");
    EXPECT_EQ(findWarnings(allAuthoring(), *document).at(0).path, "variables.0.mirrors.0");
}

} // namespace
} // namespace ember::test
