#pragma once

#include "algo/image/raster.h"
#include "tests/support/scenes.h"

#include <set>

namespace ember::test {

/// The arguments of a command line.
using ArgList = std::vector<std::string>;

inline ArgList operator+(ArgList words, const ArgList& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// Runs `emberline`, and throws its error output if it fails.
ProcessResult runEmberlineOrThrow(const ArgList& arguments);

/// Runs `ffmpeg` quietly, and throws its error output if it fails.
void runFfmpegOrThrow(const ArgList& arguments);

std::string presetFile(const std::string& name);

/// Gives a file a date long past, so that `wasRewritten` can tell if it is written again.
void backdate(const std::string& path);
bool wasRewritten(const std::string& path);

/// A PNG's raw pixel values.
image::Raster loadRaster(const std::string& path);
image::Raster cellOf(const image::Raster& sheet, glm::ivec2 corner, glm::ivec2 size);
std::vector<glm::u16vec4> pixelsOf(const image::Raster& raster);
glm::dvec4 pixelOf(const image::Raster& raster, int x, int y);

/// The maximum absolute difference in any channel of any pixel.
int maxDifference(const image::Raster& a, const image::Raster& b);
double meanDifference(const image::Raster& a, const image::Raster& b);

/// Composites `raster` over an sRGB grey (0 to 1) by the textbook formula. The result has 8 bits.
image::Raster compositeOverGrey(const image::Raster& raster, const image::PixelEncoding& encoding,
                                double grey);

/// The relative paths of all files in `folder`, including hidden files.
std::set<std::string> filesUnder(const std::string& folder);

/// An orthographic camera "c" that sees four metres of the XY plane from top to bottom.
inline const std::string orthographicCamera =
    R"({"id": "c", "kind": "camera", "projection": "orthographic", "height": 4, "position": [0, 0, 9]})";

} // namespace ember::test
