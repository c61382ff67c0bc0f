#include "io/assets/asset_loader.h"
#include "io/assets/motion_files.h"
#include "io/scene/value_json.h"
#include "kinds/all_kinds.h"
#include "tests/render/rendering_fixture.h"
#include "tests/support/exports.h"
#include "tests/support/images.h"
#include "tests/support/test_models.h"

#include <nlohmann/json.hpp>

namespace ember::test {
namespace {

using testing::HasSubstr;

/// A square four metres wide that faces +Z, with "skin.png" upright on it.
class TexturedSkin : public Rendering {
protected:
    void SetUp() override {
        Rendering::SetUp();
        const std::array<float, 20> numbers{-2, -2, 0, 2, -2, 0, -2, 2, 0, 2,
                                            2,  0,  0, 1, 1,  1, 0,  0, 1, 0};
        scratch.write("square.bin",
                      {reinterpret_cast<const char*>(numbers.data()), sizeof numbers});
        scratch.write(
            "square.gltf",
            R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"mode": 5, "material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}], "images": [{"uri": "skin.png"}],
            "buffers": [{"uri": "square.bin", "byteLength": 80}], "bufferViews": [{"buffer": 0, "byteLength": 80}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"}]})");
        saveTestImage(scratch, "skin.png", generateImage({8, 8}, [](int x, int y) {
                          return glm::ivec4(x < 4 ? 255 : 0, y < 4 ? 255 : 0, 0, 255);
                      }));
    }

    std::string writeSceneWithRig(const std::string& rig) {
        return scratch.write(
            "scene.ember.json",
            sceneText(R"({"id": "e", "kind": "character", "rig": ")" + rig + R"("})"));
    }

    /// The same JSON as a binary file, which still needs the files beside it.
    std::string writeAsGlb() {
        std::string json = contentsOf(scratch.path("square.gltf"));
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const auto length = static_cast<std::uint32_t>(json.size());
        const std::array<std::uint32_t, 5> head{0x46546c67, 2, length + 20, length, 0x4e4f534a};
        scratch.write("square.glb",
                      std::string(reinterpret_cast<const char*>(head.data()), sizeof head) + json);
        return "square.glb";
    }

    model::Asset decodedWith(const std::string& images) {
        std::string json = contentsOf(scratch.path("square.gltf"));
        const std::string usual = R"({"uri": "skin.png"})";
        json.replace(json.find(usual), usual.size(), images);
        return *io::decodeRig(json, scratch.path("a.gltf"));
    }

    std::string exported() {
        runEmberlineOrThrow(
            {"export", writeSceneWithRig("square.gltf"), "-o", scratch.path("out.glb")});
        return contentsOf(scratch.path("out.glb"));
    }

    ScratchDir scratch;
};

TEST_F(TexturedSkin, IsDrawnTheRightWayUpAndSurvivesExport) {
    exported();
    for (const char* rig : {"square.gltf", "out.glb"}) {
        const image::Image seen = renderScene(sceneFile(writeSceneWithRig(rig)));
        for (const glm::ivec2 at : {glm::ivec2(16, 16), {48, 16}, {16, 48}, {48, 48}}) {
            EXPECT_EQ(seen.at(at.x, at.y).r > 60, at.x < 32) << rig;
            EXPECT_EQ(seen.at(at.x, at.y).g > 60, at.y < 32) << rig;
        }
    }
}

TEST_F(TexturedSkin, IsUntexturedWithAWarningIfItsImageIsBroken) {
    scratch.write("skin.png", "not a picture");
    const model::DocumentPtr document = sceneFile(writeSceneWithRig("square.gltf"));
    EXPECT_THAT(authoring::findSceneWarnings(kinds::allAuthoring(), *document).at(0).message,
                HasSubstr(R"("skin.png", that is not a readable)"));
    EXPECT_GT(renderScene(document).at(48, 48).b, 60);
}

TEST_F(TexturedSkin, ATruncatedBinaryFileNamesItsChunk) {
    const std::string whole = exported();
    const auto errorAt = [&](std::size_t length) {
        return io::decodeRig(whole.substr(0, length), "a.glb").error().message;
    };
    const std::size_t binary = whole.rfind(std::string("BIN\0", 4)) - 4;
    EXPECT_THAT(errorAt(8), HasSubstr("header"));
    EXPECT_THAT(errorAt(40), HasSubstr("chunk 1 (JSON, at byte 12) is cut short: it has 20 of"));
    EXPECT_THAT(errorAt(binary), HasSubstr("before chunk 2"));
    EXPECT_THAT(
        errorAt(binary + 13),
        HasSubstr(fmt::format("chunk 2 (BIN, at byte {}) is cut short: it has 5 of", binary)));
}

TEST_F(TexturedSkin, IsReadAgainWhenItsImageChangesAndIsCollectedWithIt) {
    for (const std::string& rig : {std::string("square.gltf"), writeAsGlb()}) {
        io::AssetLoader loader{kinds::allKinds()};
        const model::DocumentPtr document = sceneFile(writeSceneWithRig(rig));
        for (const int width : {3, 40}) {
            saveTestImage(scratch, "skin.png",
                          generateImage({width, 1}, [](int x, int) { return glm::ivec4(x); }));
            loader.invalidate();
            const model::Asset asset = loader.resolveAssets(document)->assets().begin()->second;
            EXPECT_EQ(baseColorImageOf(asset.rig->parts.at(0))->width, width) << rig;
            EXPECT_THAT(asset.externalFiles,
                        testing::ElementsAre(scratch.path("skin.png"), scratch.path("square.bin")));
        }
        runEmberlineOrThrow(
            {"collect", writeSceneWithRig(rig), "-o", scratch.path(rig + " collected")});
        EXPECT_EQ(filesUnder(scratch.path(rig + " collected")).size(), 4U) << rig;
    }
}

TEST_F(TexturedSkin, ALargeImageIsDownscaledAndAnEnormousOrMissingOneIsLeftOut) {
    const auto white = [](int, int) { return glm::ivec4(255); };
    saveTestImage(scratch, "large.png", generateImage({8192, 4}, white));
    saveTestImage(scratch, "enormous.png", generateImage({32769, 1}, white));
    EXPECT_EQ(baseColorImageOf(decodedWith(R"({"uri": "large.png"})").rig->parts.at(0))->width,
              4096);
    EXPECT_THAT(decodedWith(R"({"uri": "enormous.png"})").warning,
                HasSubstr("more than 32768 pixels"));
    EXPECT_THAT(decodedWith(R"({"uri": "gone.png"})").warning, HasSubstr("is missing"));
}

TEST_F(TexturedSkin, ImagesOfOver512MiBInTotalAreRejected) {
    scratch.write("heavy.png", std::string(std::size_t{64} << 20U, 'x'));
    io::Json model = io::Json::parse(contentsOf(scratch.path("square.gltf")));
    for (int i = 1; i <= 8; ++i)
        model["images"][i]["uri"] = "heavy.png";
    const Result<model::Asset> asset = io::decodeRig(model.dump(), scratch.path("a.gltf"));
    ASSERT_FALSE(asset);
    EXPECT_THAT(asset.error().message, HasSubstr("limit of 512 MiB"));
}

TEST_F(TexturedSkin, AModelCanHaveManyImages) {
    io::Json model = io::Json::parse(contentsOf(scratch.path("square.gltf")));
    for (int i = 1; i < 33; ++i) {
        model["images"][i]["uri"] = "skin.png";
        model["textures"][i]["source"] = i;
        model["materials"][i]["pbrMetallicRoughness"]["baseColorTexture"]["index"] = i;
        io::Json& primitives = model["meshes"][0]["primitives"];
        primitives.push_back(io::Json(primitives[0]));
        primitives[i]["material"] = i;
    }
    const model::Asset asset = *io::decodeRig(model.dump(), scratch.path("a.gltf"));
    EXPECT_EQ(asset.warning, "");
    EXPECT_NE(baseColorImageOf(asset.rig->parts.at(32)), nullptr);
}

} // namespace
} // namespace ember::test
