#pragma once

#include "algo/image.h"

#include <map>
#include <string>

namespace ember {

/// The contents of a file that a document refers to. Files with equal contents share one image.
struct Asset {
    ImagePtr image;      ///< A placeholder if the file could not be read.
    std::string problem; ///< Why it could not; empty if it could.

    bool operator==(const Asset&) const = default;
};

/// By absolute path. Filled by `io/asset_loader.h`.
using Assets = std::map<std::string, Asset>;

} // namespace ember
