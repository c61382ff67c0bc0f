#include "tests/support/exports.h"
#include "tests/support/sheet_fixture.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::test {
namespace {

class Sheets : public SheetFixture {
protected:
    /// A red square, half a metre wide, that moves right by 1/8 m and down by 1/16 m each frame.
    std::string movingSquareScene(const std::string& settings = R"("camera": "c")") {
        return scratch.write(
            "mover.ember.json",
            sceneText(orthographicCamera + R"(, {"id": "e", "kind": "emitter", "size": 0.5,
            "color": [1, 0, 0, 1], "sprite": "square", "direction": [2, -1, 0], "speed": 3.354102,
            "bursts": [{"count": 1}]})",
                      settings));
    }
};

TEST_F(Sheets, HoldTheRenderedFramesWhereTheMetadataSays) {
    const image::Raster all = sheet({presetFile("torch"), "--frames", "10-14", "--grid", "3x2",
                                     "--size", "132x104", "--padding", "2"});
    runEmberlineOrThrow({"render", presetFile("torch"), "--frames", "10-14", "--size", "40x48",
                         "-o", scratch.path("##.png")});
    EXPECT_EQ(all.size, glm::ivec2(132, 104));

    const nlohmann::json json = metadata();
    EXPECT_EQ(json["meta"]["image"], "fx.png");
    EXPECT_EQ(json["meta"]["size"], nlohmann::json({{"w", 132}, {"h", 104}}));
    ASSERT_EQ(json["frames"].size(), 5U);
    for (int i = 0; i < 5; ++i) {
        const glm::ivec2 corner(2 + 44 * (i % 3), 2 + 52 * (i / 3));
        EXPECT_EQ(json["frames"][json["animations"]["default"][i].get<std::string>()]["frame"],
                  nlohmann::json({{"x", corner.x}, {"y", corner.y}, {"w", 40}, {"h", 48}}));
        EXPECT_EQ(maxDifference(cellOf(all, corner, {40, 48}),
                                loadRaster(scratch.path(fmt::format("{}.png", 10 + i)))),
                  0);
    }
    EXPECT_EQ(pixelOf(all, 1, 1), glm::dvec4(0));
    EXPECT_EQ(pixelOf(all, 110, 80), glm::dvec4(0));
    EXPECT_THAT(contentsOf(scratch.path("out/fx.tres")),
                testing::AllOf(testing::HasSubstr(R"(type="SpriteFrames" load_steps=7 format=3)"),
                               testing::HasSubstr("region = Rect2(46, 54, 40, 48)")));
}

TEST_F(Sheets, BleedUnderTransparentPixelsAndIntoThePadding) {
    const ArgList one{movingSquareScene(), "--grid", "1x1",     "--size", "72x72",
                      "--padding",         "4",      "--bleed", "3"};
    const image::Raster bled = sheet(one);
    EXPECT_EQ(pixelOf(bled, 39, 36), glm::dvec4(255, 0, 0, 255));
    EXPECT_EQ(pixelOf(bled, 42, 36), glm::dvec4(255, 0, 0, 0));
    EXPECT_EQ(pixelOf(bled, 43, 36), glm::dvec4(0));

    const image::Raster filled = sheet(one + ArgList{"--set", "e.size=9"});
    EXPECT_EQ(pixelOf(filled, 1, 1), glm::dvec4(255, 0, 0, 255));
    EXPECT_EQ(pixelOf(filled, 0, 0), glm::dvec4(0));
}

TEST_F(Sheets, RoundUpToPowersOfTwo) {
    EXPECT_EQ(
        sheet({movingSquareScene(), "--grid", "3x1", "--size", "100x20", "--power-of-two"}).size,
        glm::ivec2(128, 32));
    EXPECT_EQ(metadata()["frames"]["fx_0002"]["frame"]["x"], 84);
}

TEST_F(Sheets, FitEveryFrameTightlyAndCutNoneOff) {
    for (const ArgList& words :
         {ArgList{movingSquareScene("")},
          ArgList{presetFile("impact"), "--fit", "--only", "flash", "--only", "ring"},
          ArgList{presetFile("campfire"), "--fit", "--set", "camera.projection=orthographic"}}) {
        const image::Raster all = sheet(words + ArgList{"--grid", "4x3", "--size", "384x384",
                                                        "--transparent", "--set", "scene.bloom=0"});
        geometry::Bounds seen;
        for (int i = 0; i < 384 * 384; ++i) {
            if (all.pixel(i).a > 2)
                seen.add(glm::dvec3((i % 96 + 0.5) / 96, (i / 384 % 128 + 0.5) / 128, 0));
        }
        SCOPED_TRACE(words[0]);
        EXPECT_GT(std::max(seen.max.x - seen.min.x, seen.max.y - seen.min.y), 0.8);
        if (words[0] == presetFile("campfire"))
            continue; // Its floor runs off the edges.
        EXPECT_GT(std::min(seen.min.x, seen.min.y), 0.006);
        EXPECT_LT(std::max(seen.max.x, seen.max.y), 0.994);
    }
}

TEST_F(Sheets, PutThePivotWhereTheOriginIs) {
    const image::Raster all =
        sheet({movingSquareScene(), "--fit", "--grid", "12x1", "--size", "1536x128"});
    const nlohmann::json pivot = metadata()["frames"]["fx_0000"]["pivot"];
    glm::dvec3 sum(0);
    for (int i = 0; i < 128 * 128; ++i) {
        const glm::ivec2 at(i % 128, i / 128);
        sum += glm::dvec3(glm::dvec2(at) + 0.5, 1) * pixelOf(all, at.x, at.y).a;
    }
    EXPECT_TRUE(isNear(glm::dvec2(sum) / sum.z,
                       glm::dvec2(pivot["x"].get<double>(), pivot["y"].get<double>()) * 128.0, 1));
}

TEST_F(Sheets, MotionVectorsGiveEachPixelsMotion) {
    sheet({movingSquareScene(), "--grid", "1x1", "--size", "64x64", "--motion-vectors",
           "--motion-range", "0.05"});
    const image::Raster vectors = loadRaster(scratch.path("out/fx.motion.png"));
    const glm::dvec2 move = glm::dvec2(1 / 8.0, 1 / 16.0) / 4.0;
    EXPECT_TRUE(isNear(glm::dvec2(pixelOf(vectors, 32, 32)), 127.5 + 127.5 * move / 0.05, 1));
    EXPECT_EQ(pixelOf(vectors, 2, 2), glm::dvec4(128, 128, 0, 255));
    EXPECT_EQ(metadata()["meta"]["motionVectors"]["range"], 0.05);
}

TEST_F(Sheets, MotionVectorsOfVolumesAndBlobsFollowTheirParticles) {
    for (const char* draw : {"e.draw=volume", "e.draw=blobs"}) {
        sheet({movingSquareScene(), "--grid", "1x1", "--size", "64x64", "--motion-vectors", "--set",
               draw, "--set", "e.size=1", "--set", "e.brightness=3"});
        const glm::dvec2 move = glm::dvec2(1 / 8.0, 1 / 16.0) / 4.0;
        EXPECT_TRUE(
            isNear(glm::dvec2(pixelOf(loadRaster(scratch.path("out/fx.motion.png")), 32, 32)),
                   127.5 + 127.5 * move / 0.05, 2))
            << draw;
    }
}

TEST_F(Sheets, AreForSrgbBlendingUnlessAskedOtherwiseAndHaveAnAnchor) {
    sheet({movingSquareScene(), "--grid", "1x1", "--size", "8x8"});
    EXPECT_EQ(metadata()["meta"]["blendSpace"], "srgb");
    EXPECT_EQ(metadata()["frames"]["fx_0000"]["anchor"], nlohmann::json({{"x", 0.5}, {"y", 0.5}}));
    sheet({movingSquareScene(), "--grid", "1x1", "--size", "8x8", "--blend-space", "linear"});
    EXPECT_EQ(metadata()["meta"]["blendSpace"], "linear");
}

TEST_F(Sheets, LeaveOutAPresetsFloorWhenTransparentUnlessItIsAskedFor) {
    const ArgList campfire{presetFile("campfire"), "--grid", "1x1", "--size", "64x64"};
    const auto cornerAlpha = [&](const ArgList& more) {
        return pixelOf(sheet(campfire + more), 1, 62).a;
    };
    EXPECT_EQ(cornerAlpha({"--transparent"}), 0);
    EXPECT_EQ(cornerAlpha({"--set", "scene.background=[0,0,0,0]"}), 0);
    EXPECT_EQ(cornerAlpha({"--transparent", "--only", "floor"}), 255);
    EXPECT_EQ(cornerAlpha({"--transparent", "--set", "floor.tags=[]"}), 255);
}

TEST_F(Sheets, IntroLoopAndOutroJoin) {
    const image::Raster loop =
        sheet({presetFile("torch"), "--grid", "4x2", "--size", "192x96", "--segments", "--fit",
               "--transparent", "--only", "flames", "--shutter", "180", "--blur-samples", "2"});
    const auto frameOf = [&](const std::string& name, int index) {
        const nlohmann::json frames = metadata(name)["frames"];
        const nlohmann::json place =
            (*std::next(index < 0 ? frames.end() : frames.begin(), index))["frame"];
        return cellOf(loadRaster(scratch.path("out/" + name + ".png")),
                      {place["x"].get<int>(), place["y"].get<int>()}, {48, 48});
    };
    const image::Raster nothing = image::Raster::filled({48, 48}, 8, glm::u16vec4(0));
    EXPECT_EQ(maxDifference(frameOf("fx.intro", 0), nothing), 0);
    EXPECT_EQ(maxDifference(frameOf("fx.outro", -1), nothing), 0);
    EXPECT_GT(maxDifference(cellOf(loop, {0, 0}, {48, 48}), nothing), 200);

    // The intro ends as the loop does, and the outro begins as the loop does.
    EXPECT_EQ(maxDifference(frameOf("fx.intro", -1), frameOf("fx", -1)), 0);
    EXPECT_EQ(maxDifference(frameOf("fx.outro", 0), frameOf("fx", 0)), 0);
    EXPECT_EQ(metadata()["meta"]["loop"], true);
    EXPECT_EQ(metadata("fx.intro")["meta"]["loop"], false);
}

TEST_F(Sheets, AssembledFromShardsAreTheSameToTheByte) {
    const ArgList job{
        "sheet",  presetFile("torch"), "--grid",  "3x2", "--size",           "96x64",       "--fit",
        "--loop", "--transparent",     "--bleed", "2",   "--motion-vectors", "--bit-depth", "16",
        "-o"};
    runEmberlineOrThrow(job + ArgList{scratch.path("whole/fx.png")});
    for (const char* shard : {"0/2", "1/2"})
        runEmberlineOrThrow(job + ArgList{scratch.path("parts/fx.png"), "--shard", shard});
    EXPECT_EQ(filesUnder(scratch.path("parts")).size(), 12U);

    runEmberlineOrThrow(job + ArgList{scratch.path("parts/fx.png"), "--skip-existing"});
    ASSERT_EQ(filesUnder(scratch.path("parts")), filesUnder(scratch.path("whole")));
    for (const std::string& name : filesUnder(scratch.path("whole")))
        EXPECT_EQ(contentsOf(scratch.path("parts/" + name)),
                  contentsOf(scratch.path("whole/" + name)));
}

TEST_F(Sheets, NeverMixInFramesFromBeforeAnEdit) {
    const ArgList job{movingSquareScene(), "--grid", "2x1", "--size", "128x64"};
    runEmberlineOrThrow(ArgList{"sheet", "-o", scratch.path("out/fx.png"), "--shard", "0/2"} + job);
    const image::Raster blue =
        sheet(job + ArgList{"--skip-existing", "--set", "e.color=[0,0,1,1]"});
    EXPECT_EQ(pixelOf(blue, 32, 32), glm::dvec4(0, 0, 255, 255));
}

} // namespace
} // namespace ember::test
