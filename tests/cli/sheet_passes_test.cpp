#include "export/pass_rendering.h"
#include "tests/support/fluid_scenes.h"
#include "tests/support/sheet_fixture.h"

#include <filesystem>

namespace ember::test {
namespace {

using testing::HasSubstr;

class SheetPasses : public SheetFixture {
protected:
    const ArgList oneCell{"--grid", "1x1", "--size", "64x64", "--blend-space", "linear"};
    const std::string ball =
        R"({"id": "b", "kind": "shape", "shape": "sphere", "radius": 1.5, "color": [1, 1, 1, 1]})";
    const std::string puffs =
        R"({"id": "e", "kind": "emitter", "shape": "sphere", "radius": 0.7, "speed": 0, "size": 1.5, "sprite": "smoke", "lit": true, "casts_shadow": true, "bursts": [{"count": 12}]})";
    const std::string smoke = smokeFluid(
        R"("pre_roll": 1, "scale": [2, 2, 2], "smoke_color": [1, 1, 1, 1], "detail": 0.5)");

    /// In pixels of a cell 64 across, to the right and down.
    static glm::dvec2 motionAt(const image::Raster& motion, int x, int y, double range) {
        return (glm::dvec2(pixelOf(motion, x, y)) / 255.0 * 2.0 - 1.0) * range * 64.0;
    }

    /// The summed difference in brightness, as a fraction of that of `expected`.
    static double relativeError(const image::LinearImage& found, const image::Raster& expected) {
        glm::dvec2 sums(0);
        for (std::size_t i = 0; i < found.pixels.size(); ++i) {
            const double light = image::srgbToLinear(expected.pixel(i).g / expected.maxValue());
            sums += glm::dvec2(std::abs(found.pixels[i].g - light), light);
        }
        return sums.x / std::max(sums.y, 5.0);
    }
};

TEST_F(SheetPasses, TheNormalsAndDepthsOfASphereAreItsOwn) {
    sheet(ArgList{sceneWith(ball), "--passes", "normal,depth"} + oneCell);
    const image::Raster normals = pass("normal");
    const image::Raster depths = pass("depth");
    const nlohmann::json range = metadata()["meta"]["depth"];
    for (const glm::ivec2 pixel : {glm::ivec2(32, 32), {45, 32}, {32, 14}, {20, 44}}) {
        const glm::dvec2 point = (glm::dvec2(pixel) + 0.5 - 32.0) / glm::dvec2(16, -16);
        const glm::dvec3 onSphere(point, std::sqrt(2.25 - glm::dot(point, point)));
        EXPECT_TRUE(isNear(glm::dvec3(pixelOf(normals, pixel.x, pixel.y)) / 127.5 - 1.0,
                           onSphere / 1.5, 0.03));
        EXPECT_NEAR(glm::mix(range["near"].get<double>(), range["far"].get<double>(),
                             pixelOf(depths, pixel.x, pixel.y).r / 255),
                    9 - onSphere.z, 0.03);
    }
    EXPECT_EQ(pixelOf(normals, 1, 1), glm::dvec4(128, 128, 255, 255));
    EXPECT_EQ(pixelOf(depths, 1, 1), glm::dvec4(255));
}

TEST_F(SheetPasses, TheNormalsOfSpritesAndSmokePointOutwards) {
    const std::string cloud = smokeFluid(
        R"("pre_roll": 0.2, "buoyancy": 0, "scale": [2, 2, 2], "sources": [{"radius": 0.7, "smoke": 10, "noise": 0}])");
    for (
        const std::string& object :
        {std::string(
             R"({"id": "e", "kind": "emitter", "speed": 0, "size": 3, "sprite": "disc", "bursts": [{"count": 1}]})"),
         cloud}) {
        sheet(ArgList{sceneWith(object), "--passes", "normal"} + oneCell);
        const image::Raster normals = pass("normal");
        EXPECT_GT(pixelOf(normals, 48, 32).r, 150) << object;
        EXPECT_LT(pixelOf(normals, 16, 32).r, 105) << object;
        EXPECT_GT(pixelOf(normals, 32, 16).g, 150) << object;
        EXPECT_GT(pixelOf(normals, 32, 32).b, 240) << object;
    }
}

TEST_F(SheetPasses, TheEmissivePassHoldsOnlyWhatGlows) {
    const auto spriteAt = [](const char* id, double x, const char* more) {
        return fmt::format(
            R"({{"id": "{}", "kind": "emitter", "position": [{}, 0, 0], "speed": 0, "size": 1, "sprite": "square", "color": [0.5, 0.5, 0.5, 1], "bursts": [{{"count": 1}}], {}}})",
            id, x, more);
    };
    sheet(
        ArgList{
            sceneWith(
                spriteAt("a", -1.5, R"("blend": "add")") + ',' +
                spriteAt("b", -0.5, R"("blend": "alpha")") +
                R"(, {"id": "m", "kind": "shape", "position": [1, 0, 0], "emissive": [0, 0.5, 0, 1]})"),
            "--passes", "emissive"} +
        oneCell);
    const image::Raster emission = pass("emissive");
    EXPECT_TRUE(isNear(pixelOf(emission, 8, 32), {128, 128, 128, 255}, 2));
    EXPECT_EQ(pixelOf(emission, 24, 32), glm::dvec4(0, 0, 0, 255));
    EXPECT_TRUE(isNear(pixelOf(emission, 48, 32), {0, 128, 0, 255}, 1));
}

TEST_F(SheetPasses, RelightingFromEachAxisMatchesADirectRender) {
    const std::array<std::pair<glm::vec3, const char*>, 6> lights{{{{1, 0, 0}, "0, 90, 0"},
                                                                   {{-1, 0, 0}, "0, -90, 0"},
                                                                   {{0, 1, 0}, "-90, 0, 0"},
                                                                   {{0, -1, 0}, "90, 0, 0"},
                                                                   {{0, 0, 1}, "0, 0, 0"},
                                                                   {{0, 0, -1}, "0, 180, 0"}}};
    for (const std::string& object : {smoke, puffs, ball}) {
        sheet(ArgList{sceneWith(object), "--passes", "six-way"} + oneCell);
        const image::Raster mapA = pass("six-way-a");
        const image::Raster mapB = pass("six-way-b");
        for (const auto& [direction, rotation] : lights) {
            const std::string light = fmt::format(
                R"(, {{"id": "l", "kind": "light", "type": "directional", "intensity": 1, "angular_size": 0, "rotation": [{}]}})",
                rotation);
            const image::Raster direct =
                sheet(ArgList{sceneWith(object + light, R"("studio_light": 0)"), "--alpha",
                              "premultiplied"} +
                      oneCell);
            EXPECT_LT(relativeError(exports::relightSixWay(mapA, mapB, direction), direct), 0.1)
                << object << rotation;
        }
    }
}

TEST_F(SheetPasses, SixWayMapsHaveUnitysLayout) {
    sheet(ArgList{sceneWith(ball), "--passes", "six-way"} + oneCell);
    const double slope = 16.5 / 24 * 255;
    const double facing = std::sqrt(255.0 * 255 - slope * slope);
    EXPECT_TRUE(isNear(pixelOf(pass("six-way-a"), 48, 32), {slope, 0, 0, 255}, 8));
    EXPECT_TRUE(isNear(pixelOf(pass("six-way-a"), 31, 15), {0, slope, 0, 255}, 8));
    EXPECT_TRUE(isNear(pixelOf(pass("six-way-b"), 15, 31), {slope, 0, facing, 0}, 8));
    EXPECT_TRUE(isNear(pixelOf(pass("six-way-b"), 32, 48), {0, slope, facing, 0}, 8));
}

TEST_F(SheetPasses, MotionVectorsIncludeSpinAndGrowth) {
    // Each turns by 6° and grows by a tenth in a frame.
    const std::string particle =
        R"({"id": "e", "kind": "emitter", "speed": 0, "size": 2, "lifetime": 1, "spin": 144, "sprite": "square",
        "size_over_life": [[0, 1, 2.4, 2.4], [1, 3.4, 2.4, 2.4]], "bursts": [{"count": 1}])";
    const auto keyed = [](const char* path, double from, double to) {
        return fmt::format(
            R"("{}": {{"keys": [{{"time": 0, "value": {}, "interpolation": "linear"}}, {{"time": 1, "value": {}}}]}})",
            path, from, to);
    };
    const std::string box = R"({"id": "e", "kind": "shape", "extent": [2, 2, 2], "tracks": {)" +
                            keyed("rotation.z", 0, 144) + ',' + keyed("scale.x", 1, 3.4) + ',' +
                            keyed("scale.y", 1, 3.4) + "}}";
    for (const std::string& object :
         {particle + "}", particle + R"(, "draw": "mesh", "model": "box", "facing": "view"})",
          box}) {
        sheet(ArgList{sceneWith(object), "--passes", "motion"} + oneCell);
        const image::Raster motion = pass("motion");
        for (const glm::ivec2 pixel : {glm::ivec2(44, 32), {25, 20}, {22, 41}}) {
            const glm::dvec2 from = glm::dvec2(pixel) + 0.5 - 32.0;
            const double cos = 1.1 * std::cos(glm::radians(6.0));
            const double sin = 1.1 * std::sin(glm::radians(6.0));
            EXPECT_TRUE(isNear(
                motionAt(motion, pixel.x, pixel.y, 0.05),
                glm::dvec2(from.x * cos + from.y * sin, from.y * cos - from.x * sin) - from, 0.1))
                << object;
        }
    }
}

TEST_F(SheetPasses, WarpingByTheMotionPredictsTheNextFrameBetterThanACrossFade) {
    const std::string swirl =
        R"({"id": "e", "kind": "emitter", "pre_roll": 1, "rate": 6, "speed": 2.5, "spread": 180, "fan": true, "size": 1.2, "spin": 200, "sprite": "star"})";
    for (const std::string& object :
         {smokeFluid(R"("resolution": 40, "pre_roll": 0.7, "scale": [2, 2, 2], "buoyancy": 14)"),
          swirl}) {
        const image::Raster frames =
            sheet({sceneWith(object, R"("fps": 12)"), "--grid", "3x1", "--size", "192x64",
                   "--passes", "motion", "--motion-range", "0.1"});
        const image::Raster motion = pass("motion");
        const auto alphaAt = [&](int cell, const glm::dvec2& point) {
            const glm::dvec2 inside = glm::clamp(point, 0.0, 62.999);
            const glm::ivec2 corner = glm::ivec2(inside) + glm::ivec2(64 * cell, 0);
            const auto row = [&](int y) {
                return glm::mix(pixelOf(frames, corner.x, y).a, pixelOf(frames, corner.x + 1, y).a,
                                glm::fract(inside.x));
            };
            return glm::mix(row(corner.y), row(corner.y + 1), glm::fract(inside.y));
        };

        // Each pixel of the middle frame is looked up where it came from, and where it goes.
        glm::dvec2 errors(0);
        for (int i = 0; i < 64 * 64; ++i) {
            const glm::ivec2 pixel(i % 64, i / 64);
            const glm::dvec2 move = motionAt(motion, 64 + pixel.x, pixel.y, 0.1);
            const glm::dvec2 at = pixel;
            const glm::dvec2 predictions((alphaAt(0, at - move) + alphaAt(2, at + move)) / 2,
                                         (alphaAt(0, at) + alphaAt(2, at)) / 2);
            errors += glm::abs(predictions - alphaAt(1, at));
        }
        EXPECT_LT(errors.x, 0.8 * errors.y) << object;
    }
}

TEST_F(SheetPasses, ChannelsArePackedAsAskedAndForEachEngine) {
    const std::string falling =
        R"({"id": "b", "kind": "shape", "shape": "sphere", "radius": 1.5, "tracks": {"position.y": {"keys": [{"time": 0, "value": 0, "interpolation": "linear"}, {"time": 1, "value": -2}]}}})";
    const ArgList job = ArgList{sceneWith(falling)} + oneCell;
    sheet(job + ArgList{"--passes", "normal,motion,depth"});
    const glm::dvec4 normal = pixelOf(pass("normal"), 40, 20);
    const glm::dvec4 motion = pixelOf(pass("motion"), 40, 20);
    const double depth = pixelOf(pass("depth"), 40, 20).r;
    const auto packed = [&](const ArgList& options) {
        sheet(job + options);
        return pixelOf(pass("packed"), 40, 20);
    };
    ASSERT_GT(motion.g, 160);
    EXPECT_EQ(packed({"--packing", "unity"}),
              glm::dvec4(normal.r, normal.g, motion.r, 255 - motion.g));
    EXPECT_EQ(packed({"--packing", "unreal"}),
              glm::dvec4(normal.r, 255 - normal.g, motion.r, motion.g));
    EXPECT_EQ(packed({"--packing", "godot"}), glm::dvec4(normal.r, normal.g, motion.r, motion.g));
    EXPECT_EQ(packed({"--packing", "custom", "--packed-red", "depth", "--packed-green", "one",
                      "--packed-blue", "normal-out", "--packed-alpha", "zero"}),
              glm::dvec4(depth, 255, normal.b, 0));
}

TEST_F(SheetPasses, ShardsGiveTheSameSheets) {
    const ArgList job{sceneWith(smoke), "--grid",    "2x2",   "--size",   "64x64", "--passes",
                      "six-way,depth",  "--packing", "unity", "--frames", "0-9",   "--resample",
                      "--trim"};
    sheet(job);
    const std::array whole{pass("six-way-b"), pass("depth"), pass("packed")};
    std::filesystem::remove_all(scratch.path("out"));
    for (const char* shard : {"0/2", "1/2"})
        runEmberlineOrThrow(ArgList{"sheet", "-o", scratch.path("out/fx.png"), "--shard", shard} +
                            job);
    sheet(job + ArgList{"--skip-existing"});
    EXPECT_EQ(maxDifference(pass("six-way-b"), whole[0]) + maxDifference(pass("depth"), whole[1]) +
                  maxDifference(pass("packed"), whole[2]),
              0);
    EXPECT_EQ(filesUnder(scratch.path("out")).size(), 7U);
}

TEST_F(SheetPasses, AnUnknownPassIsRefusedByName) {
    const ProcessResult result = runEmberline(
        {"sheet", sceneWith(ball), "-o", scratch.path("fx.png"), "--passes", "normal,emisive"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(R"("emisive"; did you mean "emissive")"));
}

} // namespace
} // namespace ember::test
