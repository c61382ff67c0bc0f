#include "core/text.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <nlohmann/json.hpp>
#include <rapidcheck/gtest.h>

namespace ember::test {
namespace {

std::string repeatEntry(const std::string& entry, std::size_t count) {
    std::string list = entry;
    while (--count > 0)
        list.append(",").append(entry);
    return list;
}

std::string loadErrorOf(const std::string& objects, const std::string& settings = {}) {
    const Result<model::Document> read =
        io::readScene(sceneText(objects, settings), kinds::allKinds(), "/");
    return read ? "accepted" : read.error().describe();
}

TEST(Limits, EachIsReportedWithItsLocation) {
    EXPECT_EQ(loadErrorOf(repeatEntry("{}", 100'001)),
              "/objects: a scene holds at most 100000 objects");
    const std::string half = R"({"tracks": {"a": {"keys": [)" + repeatEntry("0", 500'001) + "]}}}";
    EXPECT_EQ(loadErrorOf(half + ',' + half),
              "/objects/1/tracks/a/keys: a scene holds at most 1000000 keys");
    EXPECT_EQ(loadErrorOf(R"({"tags": [)" + repeatEntry(R"("a,\"]")", 1001) + "]}"),
              "/objects/0/tags: a list holds at most 1000 entries");
    EXPECT_THAT(loadErrorOf("", R"("duration": 5001, "step_rate": 2000)"),
                testing::StartsWith("/duration: 5001 s at 2000 steps a second is more than"));
    EXPECT_THAT(loadErrorOf(R"({"id": "e", "kind": "emitter", "max_particles": 1e9})"),
                testing::StartsWith("/objects/0/max_particles: "));
    EXPECT_THAT(loadErrorOf("", R"("width": 8193)"), testing::StartsWith("/width: 8193 is out"));
}

TEST(Limits, InputAtTheLimitIsAccepted) {
    EXPECT_EQ(loadErrorOf(R"({"id": "a", "kind": "group", "tags": [)" +
                              repeatEntry(R"("a,b")", 1000) + "]}",
                          R"("duration": 5000, "step_rate": 2000, "width": 8192)"),
              "accepted");
}

TEST(Limits, CommandsRejectATimeThatTakesTooManySteps) {
    const ScratchDir scratch;
    const std::string file = scratch.write("fine.json", sceneText("", R"("step_rate": 2000)"));
    for (const ProcessResult& outcome :
         {runEmberline({"sample", file, "--time", "0,6000"}),
          runEmberline({"render", file, "--frames", "144000", "-o", scratch.path("a.png")})}) {
        EXPECT_NE(outcome.status, 0);
        EXPECT_EQ(outcome.out, "");
        EXPECT_THAT(outcome.err, testing::HasSubstr("limit of 10000000 steps"));
    }
}

TEST(Limits, ASceneThatCouldNotBeOpenedAgainIsNotSaved) {
    const ScratchDir scratch;
    const model::DocumentPtr tagged =
        edited(scene(R"({"id": "a", "kind": "group"})"), [](model::Document& all) {
            all.modify("a",
                       [](model::Object& object) { object.identity.tags.resize(1001, "tag"); });
        });
    EXPECT_FALSE(io::saveScene(*tagged, scratch.write("scene.json", "old")));
    EXPECT_EQ(contentsOf(scratch.path("scene.json")), "old");
}

nlohmann::json randomJson(SeededRandom& rng, int depth, std::size_t& longest) {
    if (depth == 0 || rng.below(4) == 0)
        return rng.pick<nlohmann::json>({1.5, nullptr, "[,", "\\", "\":{", ""});
    const bool isList = rng.below(2) == 0;
    nlohmann::json made = isList ? nlohmann::json::array() : nlohmann::json::object();
    for (std::size_t left = rng.below(6); left > 0; --left)
        (isList ? made.emplace_back() : made[std::string(left, ',')]) =
            randomJson(rng, depth - 1, longest);
    longest = std::max(longest, isList ? made.size() : 0);
    return made;
}

RC_GTEST_PROP(Limits, CountingAgreesWithTheParser, (unsigned seed)) {
    SeededRandom rng(seed);
    std::size_t longest = 0;
    const std::string text = randomJson(rng, 4, longest).dump(seed % 2 == 0 ? 2 : -1);
    for (std::size_t most = 0; most < 6; ++most)
        RC_ASSERT(io::checkJsonLimits(text, {.maxLength = most}).has_value() == (longest > most));
}

} // namespace
} // namespace ember::test
