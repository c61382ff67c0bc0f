#include "io/files/files.h"
#include "io/pack/packability.h"
#include "kinds/all_kinds.h"
#include "tests/support/exports.h"
#include "tests/support/fuzz_readers.h"
#include "tests/support/images.h"
#include "tests/support/random_edits.h"
#include "tests/support/runtime.h"

#include <nlohmann/json.hpp>

#include <filesystem>

namespace ember::test {
namespace {

using testing::HasSubstr;

std::string playExecutable() {
    return io::folderOf(emberlineExecutable()) + "/emberline-play";
}

/// Whether `whole` has each field of `part`, at any depth, with the same value.
bool includesFields(const nlohmann::json& whole, const nlohmann::json& part) {
    if (!part.is_structured())
        return whole == part;
    if (part.is_array())
        return std::equal(whole.begin(), whole.end(), part.begin(), part.end(), includesFields);
    const auto fields = part.items();
    return std::all_of(fields.begin(), fields.end(), [&](const auto& field) {
        return whole.contains(field.key()) && includesFields(whole[field.key()], field.value());
    });
}

/// The error, or nothing if the pack loads.
std::optional<std::string> loadError(const io::PackFiles& pack) {
    const Game game(scene(""));
    EmberEffect* effect = nullptr;
    const EmberStatus status = emberEffectLoad(game.context(), pack.json.data(), pack.json.size(),
                                               pack.data.data(), pack.data.size(), &effect);
    EXPECT_EQ(status, effect ? EmberStatusOk : EmberStatusBadPack);
    emberEffectDestroy(effect);
    return status == EmberStatusOk ? std::nullopt : std::optional(game.error());
}

/// A scene with a texture, a mesh and another scene's file, all in `scratch`.
std::string sceneWithFiles(const ScratchDir& scratch) {
    saveSolidColorImage(scratch, "spark.png", {9, 99, 199, 255}, {4, 4});
    scratch.write("shard.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch.write("inner.ember.json",
                  sceneText(R"({"id": "e", "kind": "emitter", "rate": 9, "sprite": "spark.png"})"));
    return scratch.write("outer.ember.json",
                         sceneText(R"({"id": "fx", "kind": "effect", "source": "inner.ember.json"},
        {"id": "s", "kind": "shape", "shape": "mesh", "mesh": "shard.obj"})"));
}

class PackedScenes : public testing::TestWithParam<int> {
public:
    static constexpr int shards = 4;
};

TEST_P(PackedScenes, PlayAsSampleDoes) {
    const ScratchDir scratch;
    const std::vector<std::string> files = bundledSceneFiles();
    int played = 0;
    for (std::size_t i = GetParam(); i < files.size(); i += shards) {
        if (!io::findUnpackable(*sceneFile(files[i]), kinds::runtimeKinds()).empty())
            continue;
        runEmberlineOrThrow({"pack", files[i], "-o", scratch.path("pack")});
        const auto sampled =
            nlohmann::json::parse(runEmberlineOrThrow({"sample", files[i], "--time", "0.61"}).out);
        const auto actual = nlohmann::json::parse(
            runProcess(playExecutable(), {scratch.path("pack"), "--time", "0.61"}).out);
        EXPECT_EQ(actual["objects"].size(), sampled["objects"].size()) << files[i];
        EXPECT_TRUE(includesFields(sampled, actual)) << files[i];
        for (const auto& [id, object] : sampled["objects"].items())
            EXPECT_EQ(actual["objects"][id].contains("particles"), object.contains("particles"))
                << files[i];
        ++played;
    }
    EXPECT_GE(played, 15);
}

/// A game may change anything at any frame, and the engine swaps its scene under living particles.
TEST_P(PackedScenes, SurviveRandomControl) {
    const std::vector<std::string> files = bundledSceneFiles();
    SeededRandom rng(GetParam());
    int played = 0;
    for (std::size_t i = GetParam(); i < files.size(); i += shards) {
        const model::DocumentPtr document = sceneFile(files[i]);
        if (!io::findUnpackable(*document, kinds::runtimeKinds()).empty())
            continue;
        SCOPED_TRACE(files[i]);
        Game game(document);
        const EmberEffectInfo* info = emberEffectInfo(game.effect());
        EmberInstance* instance = game.spawn(1, EmberReportCollisions | EmberReportDeaths);
        for (int frame = 0; frame < 12; ++frame) {
            for (const EmberParameter& parameter :
                 std::span(info->parameters, info->parameterCount)) {
                if (parameter.type == EmberParameterNumber && rng.below(3) == 0)
                    game.throwUnlessOk(emberInstanceSetNumber(instance, parameter.name,
                                                              rng.pick<double>({-1, 0, 0.5, 2})));
            }
            emberInstanceSetEmitting(instance, rng.below(5) > 0);
            game.throwUnlessOk(setTransform(
                instance, glm::rotate(translation({rng.between(-2, 2), 0, 0}),
                                      static_cast<float>(rng.between(0, 6)), {0, 1, 1})));
            game.throwUnlessOk(emberInstanceUpdate(instance, rng.between(0, 0.1)));
        }
        const EmberDrawData& data = game.draw();
        for (const EmberBatch& batch : std::span(data.batches, data.batchCount))
            EXPECT_TRUE(std::all_of(batch.instances,
                                    batch.instances +
                                        std::size_t{batch.instanceCount} * batch.floatsPerInstance,
                                    [](float value) { return std::isfinite(value); }));
        ++played;
    }
    EXPECT_GE(played, 15);
}

INSTANTIATE_TEST_SUITE_P(Bundled, PackedScenes, testing::Range(0, PackedScenes::shards));

TEST(Pack, HoldsItsFilesDecodedAndNamesNoFolder) {
    const ScratchDir output;
    {
        const ScratchDir sources;
        runEmberlineOrThrow({"pack", sceneWithFiles(sources), "-o", output.path("pack")});
        EXPECT_THAT(contentsOf(output.path("pack/effect.json")),
                    testing::Not(HasSubstr(io::folderOf(sources.path("a")))));
    }
    EXPECT_THAT(filesUnder(output.path("pack")), testing::ElementsAre("effect.bin", "effect.json"));
    EXPECT_THAT(contentsOf(output.path("pack/effect.bin")),
                testing::StartsWith("\x09\x63\xc7\xff"));
    const ProcessResult played =
        runProcess(playExecutable(), {output.path("pack"), "--time", "0.5"});
    EXPECT_THAT(played.out, HasSubstr(R"("fx/e":{"kind":"emitter")"));
}

TEST(Pack, RefusesByNameWhatTheRuntimeCannotPlayAndWritesNothing) {
    const ScratchDir scratch;
    const std::string file = scratch.write(
        "s.ember.json",
        sceneText(
            R"({"id": "e", "kind": "emitter"}, {"id": "b", "kind": "body", "name": "Crate"})"));
    const ProcessResult refused = runEmberline({"pack", file, "-o", scratch.path("pack")});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr(R"("Crate" is a )"));
    EXPECT_FALSE(std::filesystem::exists(scratch.path("pack")));
    EXPECT_EQ(runEmberline({"pack", file, "--only", "e", "-o", scratch.path("pack")}).status, 0);
}

TEST(Pack, NeverReplacesAScene) {
    const ScratchDir scratch;
    const std::string text = sceneText(R"({"id": "e", "kind": "emitter"})");
    scratch.write("effect.json", text);
    EXPECT_EQ(runEmberline({"pack", presetFile("torch"), "-o", scratch.path("")}).status, 2);
    EXPECT_EQ(contentsOf(scratch.path("effect.json")), text);
}

TEST(Pack, DamageGivesAnErrorThatNamesItsPlaceAndCause) {
    const ScratchDir scratch;
    const io::PackFiles good = io::writePack(*sceneFile(sceneWithFiles(scratch)));
    EXPECT_EQ(loadError(good), std::nullopt);
    EXPECT_EQ(loadError({"\xef\xbb\xbf" + good.json, good.data}), std::nullopt);
    EXPECT_THAT(*loadError({good.json, good.data.substr(1)}), HasSubstr("cut short"));
    EXPECT_THAT(*loadError({sceneText(""), ""}), HasSubstr("emberline pack"));
    for (std::size_t length = 0; length + 2 < good.json.size(); length += 37)
        EXPECT_NE(loadError({good.json.substr(0, length), good.data}), std::nullopt);

    for (const auto& [pointer, value, message] :
         std::vector<std::tuple<std::string, nlohmann::json, std::string>>{
             {"/version", 2, "newer than this runtime"},
             {"/images/0/width", 16'384, "/images/0: the data ends"},
             {"/images/0/height", -1, "/images/0/height"},
             {"/meshes/0/vertices", 99'999'999, "/meshes/0: the data ends"},
             {"/scenes/0/assets/0/image", 5, "/scenes/0/assets/0/image"},
             {"/scenes/0/scene/objects/0/kind", "body", "/scenes/0/scene/objects/0"}}) {
        nlohmann::json damaged = nlohmann::json::parse(good.json);
        damaged[nlohmann::json::json_pointer(pointer)] = value;
        EXPECT_THAT(loadError({damaged.dump(), good.data}).value_or("loaded"), HasSubstr(message));
    }
}

TEST(Pack, WhateverLoadsAfterRandomDamageAlsoPlays) {
    const ScratchDir scratch;
    const io::PackFiles good = io::writePack(*sceneFile(sceneWithFiles(scratch)));
    const nlohmann::json leaves = nlohmann::json::parse(good.json).flatten();
    const std::vector<nlohmann::json> values{0, 1, 2, -1, 0.5, 1e9, true, "", "s", "fx", nullptr};
    SeededRandom rng(1);
    int loaded = 0;
    for (int trial = 0; trial < 600; ++trial) {
        nlohmann::json damaged = nlohmann::json::parse(good.json);
        std::string data = good.data;
        if (trial % 3 == 0) {
            data[rng.below(data.size())] = static_cast<char>(rng.below(256));
        } else {
            const std::string pointer =
                std::next(leaves.begin(), static_cast<std::ptrdiff_t>(rng.below(leaves.size())))
                    .key();
            damaged[nlohmann::json::json_pointer(pointer)] = rng.pick(values);
        }
        loaded += allFuzzReaders().at("pack")(damaged.dump() + '\f' + data) ? 1 : 0;
    }
    EXPECT_THAT(loaded, testing::AllOf(testing::Gt(100), testing::Lt(550)));
}

TEST(Packs, HoldNoPathOfThePalette) {
    const ScratchDir scratch;
    saveSolidColorImage(scratch, "inks.png", {9, 99, 199, 255}, {4, 4});
    runEmberlineOrThrow({"pack", scratch.write("a.ember.json", sceneText("")), "--set",
                         "scene.pixel_art.palette=" + scratch.path("inks.png"), "-o",
                         scratch.path("pack")});
    EXPECT_THAT(contentsOf(scratch.path("pack/effect.json")),
                testing::Not(testing::HasSubstr("inks.png")));
}

} // namespace
} // namespace ember::test
