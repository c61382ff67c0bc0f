#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "tests/support/random_edits.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

#include <filesystem>

namespace ember::test {
namespace {

using testing::HasSubstr;

std::string errorIn(const std::string& text) {
    const Result<model::Document> read = io::readScene(text, kinds::allKinds(), "/");
    return read ? "no error" : read.error().describe();
}

std::string errorInEmitter(const std::string& fields) {
    return errorIn(sceneText(R"({"id": "e", "kind": "emitter", )" + fields + "}"));
}

std::string errorInRateKeys(const std::string& keys) {
    return errorInEmitter(R"("tracks": {"rate": {"keys": [)" + keys + "]}}");
}

TEST(BadInput, BrokenJsonGivesItsLine) {
    EXPECT_THAT(errorIn("{\n  \"format\": \"emberline\",\n  \"version\" 1\n}"),
                HasSubstr("line 3, column 13: not valid JSON"));
    EXPECT_THAT(errorIn(""), HasSubstr("line 1"));
    EXPECT_THAT(errorIn("{\"format\": \"caf\xe9\"}"), HasSubstr("save the file as UTF-8"));
    EXPECT_THAT(errorInEmitter(R"("rate": 1e999)"), HasSubstr("overflow"));
    EXPECT_THAT(errorInEmitter(R"("rate": 1, "rate": 2)"),
                HasSubstr(R"(/objects/0/rate: "rate" is given twice)"));
}

TEST(BadInput, AWrongTypeSaysWhatWasExpected) {
    EXPECT_EQ(errorInEmitter(R"("rate": "fast")"),
              R"(/objects/0/rate: expected a number, but found the text "fast")");
    EXPECT_EQ(errorInEmitter(R"("position": [1, 2])"),
              "/objects/0/position: expected a vector [x, y, z], but found a list of 2");
    EXPECT_THAT(errorInEmitter(R"("bursts": [{"count": 1.5}])"),
                HasSubstr("/objects/0/bursts/0/count: expected a whole number"));
    EXPECT_THAT(errorIn("[]"), HasSubstr("top level: expected an object"));
}

TEST(BadInput, AValueOutOfRangeGivesTheRange) {
    EXPECT_EQ(errorInEmitter(R"("spread": 181)"),
              "/objects/0/spread: 181 is out of range; it must be from 0 to 180");
    EXPECT_THAT(errorInEmitter(R"("color": [255, 0, 0, 1])"),
                HasSubstr("/objects/0/color/0: 255 is out of range"));
    EXPECT_THAT(errorInEmitter(R"("size": {"min": 2, "max": 1})"),
                HasSubstr("/objects/0/size: min (2) is above max (1)"));
    EXPECT_THAT(errorInEmitter(R"("orientation": [0, 0, 0, 0])"),
                HasSubstr("/objects/0/orientation: a quaternion cannot"));
    EXPECT_THAT(errorIn(sceneText("", R"("fps": 0)")), HasSubstr("/fps: 0 is out of range"));
}

TEST(BadInput, AnUnknownNameGetsASuggestion) {
    EXPECT_EQ(errorInEmitter(R"("lifetme": 1)"),
              R"(/objects/0/lifetme: an emitter has no "lifetme"; did you mean "lifetime"?)");
    EXPECT_THAT(errorInEmitter(R"("blend": "ad")"), HasSubstr(R"(did you mean "add"?)"));
    EXPECT_THAT(errorIn(sceneText(R"({"id": "a", "kind": "emiter"})")),
                HasSubstr(R"(did you mean "emitter"?)"));
    EXPECT_THAT(errorIn(sceneText("", R"("Duration": 1)")),
                HasSubstr(R"(did you mean "duration"?)"));
    EXPECT_THAT(errorInEmitter(R"("tracks": {"postion.x": {}})"),
                HasSubstr(R"(did you mean "position"?)"));
    EXPECT_THAT(errorInRateKeys(R"({"time": 0, "valeu": 1})"),
                HasSubstr(R"(did you mean "value"?)"));
}

TEST(BadInput, TracksAreChecked) {
    EXPECT_THAT(errorInRateKeys(""),
                HasSubstr("/objects/0/tracks/rate/keys: a track needs at least one key"));
    EXPECT_THAT(errorInRateKeys(R"({"time": 0, "value": -1})"),
                HasSubstr("/tracks/rate/keys/0/value: -1 is out of range"));
    EXPECT_THAT(errorInRateKeys(R"({"time": 1, "value": 1}, {"time": 1, "value": 2})"),
                HasSubstr("/keys/1/time: an earlier key"));
    EXPECT_THAT(errorInEmitter(R"("tracks": {"sprite": {}})"),
                HasSubstr(R"("sprite" cannot be keyed)"));
}

TEST(BadInput, IdsAndReferencesAreChecked) {
    EXPECT_THAT(errorIn(sceneText(R"({"id": "a", "kind": "group"}, {"id": "a", "kind": "drag"})")),
                HasSubstr(R"(/objects/1/id: duplicate id "a")"));
    EXPECT_THAT(
        errorIn(sceneText(
            R"({"id": "a", "kind": "group", "parent": "b"}, {"id": "b", "kind": "group", "parent": "a"})")),
        HasSubstr(R"(/objects/0/parent: parents form a cycle: "a" → "b" → "a")"));
    EXPECT_THAT(errorInEmitter(R"("parent": "e")"), HasSubstr("cycle"));
    EXPECT_THAT(
        errorInEmitter(R"("spawns": [{"emitter": "nobody"}])"),
        HasSubstr(R"(/objects/0/spawns/0/emitter: there is no object with the id "nobody")"));
    EXPECT_EQ(errorIn(sceneText(R"({"id": "a", "kind": "group"})", R"("camera": "a")")),
              R"(/camera: "a" is a group, but a camera is needed here)");
}

TEST(BadInput, ANewerVersionIsRejectedBeforeItsFieldsAreRead) {
    EXPECT_THAT(errorIn(R"({"format": "emberline", "version": 99, "novelty": 1})"),
                HasSubstr("/version: format version 99 is newer"));
    EXPECT_THAT(errorIn(R"({"asset": {}})"), HasSubstr("not an Emberline scene"));
}

TEST(BadInput, InputPastALimitIsRejected) {
    EXPECT_THAT(errorIn(std::string(1'000'000, '[')), HasSubstr("nest more than 64"));

    std::string chain = R"({"id": "0", "kind": "group"})";
    for (std::size_t i = 1; i <= model::maxHierarchyDepth; ++i)
        chain += fmt::format(R"(, {{"id": "{}", "kind": "group", "parent": "{}"}})", i, i - 1);
    EXPECT_THAT(errorIn(sceneText(chain)),
                HasSubstr("/objects/200/parent: objects nest more than 200"));

    const ScratchDir scratch;
    std::filesystem::resize_file(scratch.write("huge.json", ""), io::maxSceneBytes + 1);
    EXPECT_THAT(io::loadScene(scratch.path("huge.json"), kinds::allKinds()).error().describe(),
                HasSubstr("larger than the limit of 256 MiB"));
}

RC_GTEST_PROP(BadInput, ADamagedSceneIsRejectedWithALocationOrRoundTrips, (unsigned seed)) {
    SeededRandom rng(seed);
    std::string text = contentsOf(rng.pick(bundledSceneFiles()));
    const std::size_t from = rng.below(text.size());
    const std::size_t length = rng.below(4);
    text.replace(from, length,
                 rng.pick<std::string>({"", "-", "9", "\"", "null", "[]", ".", "e9"}));

    const Result<model::Document> read = io::readScene(text, kinds::allKinds(), "/");
    if (read)
        RC_ASSERT(errorIn(io::writeScene(*read, "/")) == "no error");
    else
        RC_ASSERT(!read.error().location.empty());
}

} // namespace
} // namespace ember::test
