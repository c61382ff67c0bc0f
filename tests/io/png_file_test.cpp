#include "io/assets/png_file.h"

#include "tests/support/exports.h"
#include "tests/support/random_edits.h"

#include <rapidcheck/gtest.h>

/// The files are read back by Qt's libpng, which also checks their checksums.
namespace ember::test {
namespace {

image::Raster noiseRaster(SeededRandom& rng, glm::ivec2 size, int bits) {
    image::Raster raster = image::Raster::uninitialised(size, bits);

    // With few levels, the filter's three predictors often tie.
    const std::size_t levels = rng.below(2) == 0 ? 3 : 256;
    for (std::uint8_t& byte : raster.bytes)
        byte = static_cast<std::uint8_t>(255 - rng.below(levels));
    return raster;
}

RC_GTEST_PROP(PngFile, KeepsEveryValueAndTheFingerprint,
              (unsigned seed, bool isDeep, bool isFast)) {
    SeededRandom rng(seed);
    const int width = static_cast<int>(1 + rng.below(40));
    const image::Raster raster = noiseRaster(rng, {width, 1 + rng.below(9)}, isDeep ? 16 : 8);
    const std::string file =
        io::encodePng(raster, isFast ? io::PngCompression::Fast : io::PngCompression::Small, "abc");
    RC_ASSERT(maxDifference(*io::decodePng(file), raster) == 0);
    RC_ASSERT(io::fingerprintOfPng(file) == "abc");
}

TEST(PngFile, SplitsALargeImageIntoChunks) {
    SeededRandom rng(1);
    const image::Raster raster = noiseRaster(rng, {1024, 1024}, 16);
    const std::string file = io::encodePng(raster, io::PngCompression::Fast);
    EXPECT_GT(file.size(), 1U << 20U);
    EXPECT_TRUE(io::decodePng(file)->bytes == raster.bytes);
}

} // namespace
} // namespace ember::test
