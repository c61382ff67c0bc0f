#include "tests/support/effect_scenes.h"

#include <fmt/format.h>

namespace ember::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(EffectErrors, AFaultySourceIsNamedAndTheRestPlays) {
    const model::DocumentPtr document =
        instanceOf(bulletSource, "", R"({"id": "a", "kind": "group"}, {"id": "b", "kind": "group"},
        {"id": "in-a", "kind": "effect", "parent": "a", "source": "b"}, {"id": "in-b", "kind": "effect", "parent": "b", "source": "a"},
        {"id": "lost", "kind": "effect", "source": "scr"}, {"id": "odd", "kind": "effect", "source": "e"})");

    EXPECT_THAT(
        resolutionMessagesOf(document),
        testing::ElementsAre(HasSubstr(R"("b" → "a" → "b")"), HasSubstr(R"("a" → "b" → "a")"),
                             HasSubstr(R"(did you mean "src")"), HasSubstr("is an emitter")));
    EXPECT_EQ(particlesAt(document, 0.5, "fx/e").count(), 1U);
}

TEST(EffectErrors, TwoObjectsInAFrameNeverShareAnId) {
    EXPECT_THAT(
        resolutionMessagesOf(instanceOf(bulletSource, "", R"({"id": "fx/e", "kind": "group"})")),
        testing::ElementsAre(HasSubstr(R"(clash with "fx/e")")));
}

TEST(EffectErrors, NestingHasLimitsOnDepthSizeAndSpeed) {
    const auto tower = [](int depth, int width, double speed) {
        std::string objects = bulletSource;
        for (int level = 1; level <= depth; ++level) {
            objects += fmt::format(R"(, {{"id": "src{}", "kind": "group"}})", level);
            for (int i = 0; i < width; ++i)
                objects += fmt::format(
                    R"(, {{"id": "{0}-{1}", "kind": "effect", "parent": "src{0}", "source": "src{2}", "speed": {3}}})",
                    level, i, level == 1 ? "" : std::to_string(level - 1), speed);
        }
        return resolutionMessagesOf(scene(objects));
    };

    EXPECT_THAT(tower(8, 1, 1), IsEmpty());
    EXPECT_THAT(tower(9, 1, 1),
                testing::ElementsAre(HasSubstr(R"(more than 8 deep: "src8" → "src7")")));
    EXPECT_THAT(tower(8, 10, 1), Contains(HasSubstr("more than 100000 objects")));
    EXPECT_THAT(tower(3, 1, 10), Contains(HasSubstr("1000 times the speed")));
}

} // namespace

} // namespace ember::test
