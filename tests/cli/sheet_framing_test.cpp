#include "tests/support/fluid_scenes.h"
#include "tests/support/sheet_fixture.h"

namespace ember::test {
namespace {

class SheetFraming : public SheetFixture {
protected:
    /// The mean X of the alpha in a cell, and its sum.
    static glm::dvec2 alphaCentreOf(const image::Raster& cell) {
        glm::dvec2 sums(0);
        for (std::size_t i = 0; i < cell.pixelCount(); ++i)
            sums += glm::dvec2(static_cast<double>(i % cell.size.x) + 0.5, 1) *
                    (cell.pixel(i).a / 255.0);
        return {sums.x / sums.y, sums.y};
    }

    static image::Raster cellAt(const image::Raster& row, int index) {
        return cellOf(row, {index * row.size.y, 0}, glm::ivec2(row.size.y));
    }

    /// It is born at 0.49 s, and moves right at 1 m/s for a second.
    const std::string mover =
        R"({"id": "e", "kind": "emitter", "start": 0.49, "lifetime": 1, "direction": [1, 0, 0], "size": 0.5, "bursts": [{"count": 1}]})";
};

TEST_F(SheetFraming, ResamplingSpreadsAnyRangeOverTheGrid) {
    const image::Raster row = sheet(
        {sceneWith(mover), "--frames", "13-35", "--grid", "5x1", "--size", "320x64", "--resample"});
    for (int i = 0; i < 5; ++i)
        EXPECT_NEAR(alphaCentreOf(cellAt(row, i)).x, 32 + 16 * ((13 + 5.5 * i) / 24 - 0.49), 0.15)
            << i;
    EXPECT_NEAR(metadata()["meta"]["fps"].get<double>(), 24 / 5.5, 1e-3);
}

TEST_F(SheetFraming, TrimmingFindsTheFirstAndTheLastVisibleFrame) {
    const std::string floor =
        R"(, {"id": "g", "kind": "shape", "shape": "plane", "extent": [9, 0, 9], "position": [0, -1, 0], "rotation": [20, 0, 0]})";
    sheet({sceneWith(mover + floor), "--trim", "--size", "100x100"});
    EXPECT_EQ(metadata()["frames"].size(), 24U);
    EXPECT_EQ(metadata()["meta"]["columns"], 5);

    const image::Raster row =
        sheet({sceneWith(mover), "--trim", "--resample", "--grid", "2x1", "--size", "128x64"});
    EXPECT_NEAR(alphaCentreOf(cellAt(row, 0)).x, 32 + 16 * (12.0 / 24 - 0.49), 0.15);
    EXPECT_NEAR(alphaCentreOf(cellAt(row, 1)).x, 32 + 16 * (35.0 / 24 - 0.49), 0.15);
    EXPECT_THAT(runEmberline({"sheet", sceneWith(mover), "-o", scratch.path("x.png"), "--trim",
                              "--frames", "0-5"})
                    .err,
                testing::HasSubstr("nothing is visible"));
}

TEST_F(SheetFraming, TheFitIgnoresAStraySparkButNotASecondShape) {
    const std::string puff =
        R"({"id": "p", "kind": "emitter", "speed": 0, "size": 1, "sprite": "disc", "bursts": [{"count": 1}]})";
    const auto coveredWith = [&](double size, double distance) {
        const std::string other = fmt::format(
            R"(, {{"id": "s", "kind": "emitter", "position": [{}, 0, 0], "speed": 0, "size": {}, "sprite": "disc", "bursts": [{{"count": 1}}]}})",
            distance, size);
        return alphaCentreOf(
                   sheet({sceneWith(puff + other), "--fit", "--grid", "1x1", "--size", "64x64"}))
                   .y /
               (64 * 64);
    };
    EXPECT_GT(coveredWith(0.08, 5), 0.5);
    EXPECT_GT(coveredWith(0.08, 60), 0.5);
    EXPECT_LT(coveredWith(0.6, 5), 0.05);
}

TEST_F(SheetFraming, AFluidLoopsWithNoJumpAndNoLossOfContrast) {
    const std::string fire =
        R"({"id": "f", "kind": "fluid", "resolution": 32, "extent": [3, 4, 3], "density": 0, "turbulence": 20, "cooling": 2, "smoke_yield": 0,
        "sources": [{"position": [0, -1.5, 0], "radius": 0.4, "fuel": 8, "noise": 1, "noise_size": 0.3}], "carries": [{"emitter": "e"}]},
        {"id": "e", "kind": "emitter", "position": [0, -1.2, 0], "rate": 10, "lifetime": 0.8, "color": [0, 0, 1, 1]})";
    const image::Raster row = sheet(
        {sceneWith(fire, R"("step_rate": 24)"), "--loop", "--grid", "24x1", "--size", "1536x64"});
    std::vector<double> changes;
    std::vector<double> areas;
    for (int i = 0; i < 24; ++i) {
        changes.push_back(meanDifference(cellAt(row, i), cellAt(row, (i + 1) % 24)));
        areas.push_back(alphaCentreOf(cellAt(row, i)).y);
    }
    EXPECT_LT(changes.back(), 1.3 * *std::max_element(changes.begin() + 14, changes.end() - 1));
    EXPECT_GT(changes.back(), 0);
    EXPECT_LT(std::ranges::max(areas), 1.6 * std::ranges::min(areas));
}

} // namespace
} // namespace ember::test
