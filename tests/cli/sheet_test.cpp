#include "tests/support/exports.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::test {
namespace {

class Sheets : public testing::Test {
protected:
    Raster sheet(const Words& words) {
        succeed(Words{"sheet", "-o", scratch.path("out/fx.png")} + words);
        return rasterAt(scratch.path("out/fx.png"));
    }
    nlohmann::json metadata(const std::string& name = "fx") {
        return nlohmann::json::parse(contentsOf(scratch.path("out/" + name + ".json")));
    }

    /// A red square, half a metre wide, that moves right by 1/8 m and down by 1/16 m each frame.
    std::string mover(const std::string& settings = R"("camera": "c")") {
        return scratch.write("mover.ember.json",
                             sceneText(flatCamera + R"(, {"id": "e", "kind": "emitter", "size": 0.5,
            "color": [1, 0, 0, 1], "sprite": "square", "direction": [2, -1, 0], "speed": 3.354102,
            "bursts": [{"count": 1}]})",
                                       settings));
    }

    Scratch scratch;
};

TEST_F(Sheets, HoldTheRenderedFramesWhereTheMetadataSays) {
    const Raster all = sheet({presetFile("torch"), "--frames", "10-14", "--grid", "3x2", "--size",
                              "132x104", "--padding", "2"});
    succeed({"render", presetFile("torch"), "--frames", "10-14", "--size", "40x48", "-o",
             scratch.path("##.png")});
    EXPECT_EQ(all.size, glm::ivec2(132, 104));

    const nlohmann::json json = metadata();
    EXPECT_EQ(json["meta"]["image"], "fx.png");
    EXPECT_EQ(json["meta"]["size"], nlohmann::json({{"w", 132}, {"h", 104}}));
    ASSERT_EQ(json["frames"].size(), 5U);
    for (int i = 0; i < 5; ++i) {
        const glm::ivec2 corner(2 + 44 * (i % 3), 2 + 52 * (i / 3));
        EXPECT_EQ(json["frames"][json["animations"]["default"][i].get<std::string>()]["frame"],
                  nlohmann::json({{"x", corner.x}, {"y", corner.y}, {"w", 40}, {"h", 48}}));
        EXPECT_EQ(largestDifference(cellOf(all, corner, {40, 48}),
                                    rasterAt(scratch.path(fmt::format("{}.png", 10 + i)))),
                  0);
    }
    EXPECT_EQ(pixelOf(all, 1, 1), glm::dvec4(0));
    EXPECT_EQ(pixelOf(all, 110, 80), glm::dvec4(0));
    EXPECT_THAT(contentsOf(scratch.path("out/fx.tres")),
                testing::AllOf(testing::HasSubstr(R"(type="SpriteFrames" load_steps=7 format=3)"),
                               testing::HasSubstr("region = Rect2(46, 54, 40, 48)")));
}

TEST_F(Sheets, BleedUnderTransparentPixelsAndIntoThePadding) {
    const Words one{mover(), "--grid", "1x1", "--size", "72x72", "--padding", "4", "--bleed", "3"};
    const Raster bled = sheet(one);
    EXPECT_EQ(pixelOf(bled, 39, 36), glm::dvec4(255, 0, 0, 255));
    EXPECT_EQ(pixelOf(bled, 42, 36), glm::dvec4(255, 0, 0, 0));
    EXPECT_EQ(pixelOf(bled, 43, 36), glm::dvec4(0));

    const Raster filled = sheet(one + Words{"--set", "e.size=9"});
    EXPECT_EQ(pixelOf(filled, 1, 1), glm::dvec4(255, 0, 0, 255));
    EXPECT_EQ(pixelOf(filled, 0, 0), glm::dvec4(0));
}

TEST_F(Sheets, RoundUpToPowersOfTwo) {
    EXPECT_EQ(sheet({mover(), "--grid", "3x1", "--size", "100x20", "--power-of-two"}).size,
              glm::ivec2(128, 32));
    EXPECT_EQ(metadata()["frames"]["fx_0002"]["frame"]["x"], 84);
}

TEST_F(Sheets, FitEveryFrameTightlyAndCutNoneOff) {
    for (const Words& words :
         {Words{mover("")}, Words{presetFile("impact"), "--fit"},
          Words{presetFile("campfire"), "--fit", "--set", "camera.projection=orthographic"}}) {
        const Raster all = sheet(words + Words{"--grid", "4x3", "--size", "384x384",
                                               "--transparent", "--set", "scene.bloom=0"});
        Bounds seen;
        for (int i = 0; i < 384 * 384; ++i) {
            if (all.pixels[i].a > 2)
                seen.add(glm::dvec3((i % 96 + 0.5) / 96, (i / 384 % 128 + 0.5) / 128, 0));
        }
        SCOPED_TRACE(words[0]);
        EXPECT_GT(std::max(seen.high.x - seen.low.x, seen.high.y - seen.low.y), 0.8);
        if (words[0] == presetFile("campfire"))
            continue; // Its floor runs off the edges.
        EXPECT_GT(std::min(seen.low.x, seen.low.y), 0.006);
        EXPECT_LT(std::max(seen.high.x, seen.high.y), 0.994);
    }
}

TEST_F(Sheets, PutThePivotWhereTheOriginIs) {
    const Raster all = sheet({mover(), "--fit", "--grid", "12x1", "--size", "1536x128"});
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
    sheet({mover(), "--grid", "1x1", "--size", "64x64", "--motion-vectors", "--motion-range",
           "0.05"});
    const Raster vectors = rasterAt(scratch.path("out/fx.motion.png"));
    const glm::dvec2 move = glm::dvec2(1 / 8.0, 1 / 16.0) / 4.0;
    EXPECT_TRUE(isNear(glm::dvec2(pixelOf(vectors, 32, 32)), 127.5 + 127.5 * move / 0.05, 1));
    EXPECT_EQ(pixelOf(vectors, 2, 2), glm::dvec4(128, 128, 0, 255));
    EXPECT_EQ(metadata()["meta"]["motionVectors"]["range"], 0.05);
}

TEST_F(Sheets, MotionVectorsOfVolumesAndBlobsFollowTheirParticles) {
    for (const char* draw : {"e.draw=volume", "e.draw=blobs"}) {
        sheet({mover(), "--grid", "1x1", "--size", "64x64", "--motion-vectors", "--set", draw,
               "--set", "e.size=1", "--set", "e.brightness=3"});
        const glm::dvec2 move = glm::dvec2(1 / 8.0, 1 / 16.0) / 4.0;
        EXPECT_TRUE(isNear(glm::dvec2(pixelOf(rasterAt(scratch.path("out/fx.motion.png")), 32, 32)),
                           127.5 + 127.5 * move / 0.05, 2))
            << draw;
    }
}

TEST_F(Sheets, AreForSrgbBlendingUnlessAskedOtherwiseAndHaveAnAnchor) {
    sheet({mover(), "--grid", "1x1", "--size", "8x8"});
    EXPECT_EQ(metadata()["meta"]["blendSpace"], "srgb");
    EXPECT_EQ(metadata()["frames"]["fx_0000"]["anchor"], nlohmann::json({{"x", 0.5}, {"y", 0.5}}));
    sheet({mover(), "--grid", "1x1", "--size", "8x8", "--blend-space", "linear"});
    EXPECT_EQ(metadata()["meta"]["blendSpace"], "linear");
}

TEST_F(Sheets, LeaveOutAPresetsFloorWhenTransparentUnlessItIsAskedFor) {
    const Words campfire{presetFile("campfire"), "--grid", "1x1", "--size", "64x64"};
    const auto cornerAlpha = [&](const Words& more) {
        return pixelOf(sheet(campfire + more), 1, 62).a;
    };
    EXPECT_EQ(cornerAlpha({"--transparent"}), 0);
    EXPECT_EQ(cornerAlpha({"--set", "scene.background=[0,0,0,0]"}), 0);
    EXPECT_EQ(cornerAlpha({"--transparent", "--only", "floor"}), 255);
    EXPECT_EQ(cornerAlpha({"--transparent", "--set", "floor.tags=[]"}), 255);
}

TEST_F(Sheets, IntroLoopAndOutroJoin) {
    const Raster loop =
        sheet({presetFile("torch"), "--grid", "4x2", "--size", "192x96", "--segments", "--fit",
               "--transparent", "--only", "flames", "--shutter", "180", "--blur-samples", "2"});
    const auto frameOf = [&](const std::string& name, int index) {
        const nlohmann::json frames = metadata(name)["frames"];
        const nlohmann::json place =
            (*std::next(index < 0 ? frames.end() : frames.begin(), index))["frame"];
        return cellOf(rasterAt(scratch.path("out/" + name + ".png")),
                      {place["x"].get<int>(), place["y"].get<int>()}, {48, 48});
    };
    const Raster nothing = Raster::filled({48, 48}, 8, glm::u16vec4(0));
    EXPECT_EQ(largestDifference(frameOf("fx.intro", 0), nothing), 0);
    EXPECT_EQ(largestDifference(frameOf("fx.outro", -1), nothing), 0);
    EXPECT_GT(largestDifference(cellOf(loop, {0, 0}, {48, 48}), nothing), 200);

    // The intro ends as the loop does, and the outro begins as the loop does.
    EXPECT_EQ(largestDifference(frameOf("fx.intro", -1), frameOf("fx", -1)), 0);
    EXPECT_EQ(largestDifference(frameOf("fx.outro", 0), frameOf("fx", 0)), 0);
    EXPECT_EQ(metadata()["meta"]["loop"], true);
    EXPECT_EQ(metadata("fx.intro")["meta"]["loop"], false);
}

TEST_F(Sheets, AssembledFromShardsAreTheSameToTheByte) {
    const Words job{
        "sheet",  presetFile("torch"), "--grid",  "3x2", "--size",           "96x64",       "--fit",
        "--loop", "--transparent",     "--bleed", "2",   "--motion-vectors", "--bit-depth", "16",
        "-o"};
    succeed(job + Words{scratch.path("whole/fx.png")});
    for (const char* shard : {"0/2", "1/2"})
        succeed(job + Words{scratch.path("parts/fx.png"), "--shard", shard});
    EXPECT_EQ(filesUnder(scratch.path("parts")).size(), 12U);

    succeed(job + Words{scratch.path("parts/fx.png"), "--skip-existing"});
    ASSERT_EQ(filesUnder(scratch.path("parts")), filesUnder(scratch.path("whole")));
    for (const std::string& name : filesUnder(scratch.path("whole")))
        EXPECT_EQ(contentsOf(scratch.path("parts/" + name)),
                  contentsOf(scratch.path("whole/" + name)));
}

TEST_F(Sheets, NeverMixInFramesFromBeforeAnEdit) {
    const Words job{mover(), "--grid", "2x1", "--size", "128x64"};
    succeed(Words{"sheet", "-o", scratch.path("out/fx.png"), "--shard", "0/2"} + job);
    const Raster blue = sheet(job + Words{"--skip-existing", "--set", "e.color=[0,0,1,1]"});
    EXPECT_EQ(pixelOf(blue, 32, 32), glm::dvec4(0, 0, 255, 255));
}

} // namespace
} // namespace ember::test
