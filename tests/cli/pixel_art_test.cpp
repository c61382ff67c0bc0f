#include "tests/support/images.h"
#include "tests/support/sheet_fixture.h"

namespace ember::test {
namespace {

using Rgb = std::array<int, 3>;

class PixelArt : public SheetFixture {
protected:
    /// Also checks that each pixel is opaque or wholly empty.
    static std::set<Rgb> colorsOf(const image::Raster& raster) {
        std::set<Rgb> colors;
        for (const glm::u16vec4& pixel : pixelsOf(raster)) {
            EXPECT_TRUE(pixel.a == 255 || pixel == glm::u16vec4(0));
            if (pixel.a > 0)
                colors.insert({pixel.r, pixel.g, pixel.b});
        }
        return colors;
    }

    std::string paletteFile(const std::vector<Rgb>& colors) {
        return saveTestImage(
            scratch, "pálette.png", generateImage({colors.size() + 1, 1}, [&](std::size_t x, int) {
                return x < colors.size() ? glm::ivec4(colors[x][0], colors[x][1], colors[x][2], 255)
                                         : glm::ivec4(255, 0, 255, 0);
            }));
    }

    const ArgList explosion{presetFile("explosion"),
                            "--grid",
                            "4x2",
                            "--size",
                            "128x64",
                            "--frames",
                            "2-30",
                            "--resample",
                            "--fit",
                            "--transparent",
                            "--bleed",
                            "2"};
};

TEST_F(PixelArt, ASheetHasOnlyItsPalettesColoursAndHardAlpha) {
    const std::vector<Rgb> palette{
        {255, 250, 200}, {251, 170, 33}, {190, 60, 21}, {70, 61, 66}, {1, 2, 3}};
    for (const ArgList& options : {ArgList(),
                                   {"--dither", "1", "--outline"},
                                   {"--supersample", "2", "--shutter", "180", "--blur-samples", "2",
                                    "--alpha", "premultiplied"}}) {
        const std::set<Rgb> used = colorsOf(
            sheet(explosion + options + ArgList{"--pixel-art", "--palette", paletteFile(palette)}));
        EXPECT_THAT(used, testing::IsSubsetOf(palette));
        EXPECT_GE(used.size(), 3U);
    }
}

TEST_F(PixelArt, ANumberOfColoursHoldsForTheWholeSheet) {
    EXPECT_THAT(colorsOf(sheet(explosion + ArgList{"--pixel-art"})).size(),
                testing::AllOf(testing::Gt(10), testing::Le(16)));
    EXPECT_EQ(colorsOf(sheet(explosion + ArgList{"--colors", "4", "--outline"})).size(), 4U);
}

TEST_F(PixelArt, FramesThatAreRenderedApartShareAPalette) {
    std::set<Rgb> all;
    for (const char* frame : {"3", "9", "20"}) {
        runEmberlineOrThrow({"render", presetFile("explosion"), "--frames", frame, "--size",
                             "48x32", "--colors", "6", "-o", scratch.path("one.png")});
        all.merge(colorsOf(loadRaster(scratch.path("one.png"))));
    }
    EXPECT_THAT(all.size(), testing::AllOf(testing::Ge(4), testing::Le(6)));
}

TEST_F(PixelArt, TheOutlineIsOnePixelWideAndTheDitherMixesInProportion) {
    // The square covers 16×16 pixels, and is a quarter of the way from the first grey to the
    // second.
    const ArgList job{
        sceneWith(
            R"({"id": "b", "kind": "shape", "extent": [2, 2, 1], "unlit": true, "color": [0.451, 0.451, 0.451, 1]})"),
        "--grid",
        "1x1",
        "--size",
        "32x32",
        "--palette",
        paletteFile({{100, 100, 100}, {160, 160, 160}, {0, 0, 0}})};
    const auto countOf = [](const image::Raster& raster, int grey) {
        return std::ranges::count(pixelsOf(raster), glm::u16vec4(grey, grey, grey, 255));
    };
    const image::Raster outlined = sheet(job + ArgList{"--outline"});
    EXPECT_EQ(countOf(outlined, 100), 256);
    EXPECT_EQ(countOf(outlined, 0), 4 * 16);
    EXPECT_EQ(countOf(sheet(job + ArgList{"--dither", "1"}), 160), 256 / 4);
}

TEST_F(PixelArt, AScenesOwnSettingRepeatsEachPixel) {
    runEmberlineOrThrow({"render", presetFile("pixel-explosion"), "--frames", "4", "-o",
                         scratch.path("large.png")});
    runEmberlineOrThrow({"render", presetFile("pixel-explosion"), "--frames", "4", "--size",
                         "48x48", "-o", scratch.path("small.png")});
    const image::Raster large = loadRaster(scratch.path("large.png"));
    const image::Raster small = loadRaster(scratch.path("small.png"));
    ASSERT_EQ(large.size, glm::ivec2(384));
    EXPECT_GT(colorsOf(small).size(), 3U);
    for (int i = 0; i < 384 * 384; i += 7)
        ASSERT_EQ(pixelOf(large, i % 384, i / 384), pixelOf(small, i % 384 / 8, i / 384 / 8));
}

TEST_F(PixelArt, AMissingPaletteIsAnErrorThatNamesIt) {
    const ProcessResult result =
        runEmberline(ArgList{"sheet", "-o", scratch.path("x.png"), "--pixel-art", "--palette",
                             scratch.path("gone.png")} +
                     explosion);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, testing::HasSubstr("gone.png"));
}

} // namespace
} // namespace ember::test
