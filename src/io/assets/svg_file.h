#pragma once

#include "algo/curves/spline.h"
#include "core/result.h"
#include "model/assets.h"

namespace ember::io {

/// The fills and strokes of an SVG file, each without what later ones cover. The asset's
/// `vectorArt` has them. `omissions`, if given, receives a sentence about what was left out.
Result<model::Asset> decodeSvg(const std::string& bytes,
                               std::vector<std::string>* omissions = nullptr);

/// Each subpath of the file as a Bézier spline, placed as `decodeSvg` places the regions.
Result<std::vector<curves::SplineShape>>
decodeSvgPaths(const std::string& bytes, std::vector<std::string>* omissions = nullptr);

} // namespace ember::io
