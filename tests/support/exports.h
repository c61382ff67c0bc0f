#pragma once

#include "algo/image/raster.h"
#include "tests/support/scenes.h"

#include <set>

namespace ember::test {

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
}

/// Runs the program, and throws what it said if it fails.
Outcome succeed(const Words& arguments);

/// Runs it quietly, and throws what it said if it fails.
void ffmpeg(const Words& arguments);

std::string presetFile(const std::string& name);

/// Gives a file a date long past, so that `wasRewritten` can tell if it is written again.
void backdate(const std::string& path);
bool wasRewritten(const std::string& path);

/// A PNG's numbers.
Raster rasterAt(const std::string& path);
Raster cellOf(const Raster& sheet, glm::ivec2 corner, glm::ivec2 size);
glm::dvec4 pixelOf(const Raster& raster, int x, int y);

/// In any channel of any pixel.
int largestDifference(const Raster& a, const Raster& b);
double meanDifference(const Raster& a, const Raster& b);

/// Lays it over an sRGB grey from 0 to 1 by the textbook formula, giving 8 bits.
Raster laidOver(const Raster& raster, const Encoding& encoding, double grey);

/// Relative paths, of hidden files too.
std::set<std::string> filesUnder(const std::string& folder);

/// An orthographic camera "c" that sees four metres of the XY plane from top to bottom.
inline const std::string flatCamera =
    R"({"id": "c", "kind": "camera", "projection": "orthographic", "height": 4, "position": [0, 0, 9]})";

} // namespace ember::test
