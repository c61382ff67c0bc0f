#include "authoring/effect_edits.h"
#include "kinds/all_authoring.h"
#include "kinds/all_kinds.h"
#include "tests/support/effect_scenes.h"

namespace ember::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

TEST(EffectEdits, MadeInsideAGroupItStillFollowsThatGroupsParameters) {
    model::Document document = *scene(
        R"lua({"id": "g", "kind": "group", "parameters": {"Power": 2}}, {"id": "e", "kind": "emitter", "parent": "g", "drivers": {"rate": "10 * param('Power')"}})lua");
    const model::ObjectId instance = *authoring::makeEffect(document, kinds::allKinds(), {"e"});

    EXPECT_THAT(resolutionMessagesOf(model::publish(document)), IsEmpty());
    EXPECT_EQ(
        particlesAt(with(model::publish(document), "g.parameters.Power=3"), 1, instance + "/e")
            .count(),
        30U);
}

TEST(EffectEdits, UnlinkKeepsAnInstanceWhereAGroupWouldPlayDifferently) {
    const auto unlink = [](const model::DocumentPtr& document) {
        return edited(document,
                      [](model::Document& all) {
                          ASSERT_TRUE(kinds::authoringOf(all.at("fx"))
                                          .operations()
                                          .at(0)
                                          .apply(all, "fx", {&kinds::allKinds()}));
                      })
            ->at("fx")
            .kind()
            .key;
    };
    const std::string timed =
        bulletSource +
        R"(, {"id": "l", "kind": "emitter", "parent": "src", "drivers": {"rate": "time"}})";
    const std::string falling =
        bulletSource + R"(, {"id": "g", "kind": "gravity", "parent": "src"})";

    EXPECT_EQ(unlink(instanceOf(timed, R"("rotation": [0, 0, 90])")), "group");
    EXPECT_EQ(unlink(instanceOf(timed, R"("start": 1)")), "effect");
    EXPECT_EQ(unlink(instanceOf(falling, R"("start": 1)")), "group");
    EXPECT_EQ(unlink(instanceOf(falling, R"("rotation": [0, 0, 90])")), "effect");
}

TEST(EffectEdits, MakingOneAndUnlinkingItLeaveTheParticlesWhereTheyWere) {
    const model::DocumentPtr original = scene(
        R"({"id": "ship", "kind": "group", "position": [4, 0, 0], "rotation": [0, 30, 0]}, {"id": "g", "kind": "gravity"},
        {"id": "e", "kind": "emitter", "parent": "ship", "position": [1, 2, 3], "direction": [1, 1, 0], "rate": 5})");
    const glm::vec3 expected = particlesAt(original, 1).positions.at(0);
    model::Document document = *original;
    const model::ObjectId instance = *authoring::makeEffect(document, kinds::allKinds(), {"e"});
    EXPECT_TRUE(isNear(particlesAt(model::publish(document), 1, instance + "/e").positions.at(0),
                       expected, 1e-4));

    const auto unlinked = [&](const std::string& assignment) {
        return edited(with(model::publish(document), instance + assignment),
                      [&](model::Document& all) {
                          ASSERT_TRUE(kinds::authoringOf(all.at(instance))
                                          .operations()
                                          .at(0)
                                          .apply(all, instance, {&kinds::allKinds()}));
                      });
    };
    EXPECT_TRUE(
        isNear(particlesAt(with(unlinked(".start=2"), "e.speed=9"), 3, "e-2").positions.at(0),
               expected, 1e-4));
    EXPECT_TRUE(isNear(particlesAt(with(unlinked(".speed=0.5"), "e.speed=9"), 2, instance + "/e-2")
                           .positions.at(0),
                       expected, 1e-4));
}

TEST(EffectEdits, IsNotMadeOfSomethingThatAnotherObjectNeeds) {
    model::Document document = *scene(sparkSource);
    const Result<model::ObjectId> made =
        authoring::makeEffect(document, kinds::allKinds(), {"pop"});

    ASSERT_FALSE(made);
    EXPECT_THAT(made.error().message, HasSubstr(R"("e" refers to "pop")"));
}

} // namespace

} // namespace ember::test
