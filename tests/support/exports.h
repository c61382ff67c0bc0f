#pragma once

#include "algo/image/raster.h"
#include "tests/support/scenes.h"

#include <set>

namespace ember::test {

/// The arguments of a command line.
using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// Runs `emberline`, and throws its error output if it fails.
Outcome succeed(const Words& arguments);

/// Runs `ffmpeg` quietly, and throws its error output if it fails.
void ffmpeg(const Words& arguments);

std::string presetFile(const std::string& name);

/// Gives a file a date long past, so that `wasRewritten` can tell if it is written again.
void backdate(const std::string& path);
bool wasRewritten(const std::string& path);

/// A PNG's raw pixel values.
Raster rasterAt(const std::string& path);
Raster cellOf(const Raster& sheet, glm::ivec2 corner, glm::ivec2 size);
glm::dvec4 pixelOf(const Raster& raster, int x, int y);

/// The maximum absolute difference in any channel of any pixel.
int largestDifference(const Raster& a, const Raster& b);
double meanDifference(const Raster& a, const Raster& b);

/// Composites `raster` over an sRGB grey (0 to 1) by the textbook formula. The result has 8 bits.
Raster laidOver(const Raster& raster, const Encoding& encoding, double grey);

/// The relative paths of all files in `folder`, including hidden files.
std::set<std::string> filesUnder(const std::string& folder);

/// An orthographic camera "c" that sees four metres of the XY plane from top to bottom.
inline const std::string flatCamera =
    R"({"id": "c", "kind": "camera", "projection": "orthographic", "height": 4, "position": [0, 0, 9]})";

} // namespace ember::test
