#pragma once

#include "algo/image.h"
#include "algo/sound.h"
#include "model/property.h"

#include <map>

namespace ember {

/// The contents of a file that a document refers to. Files with equal contents share them.
struct Asset {
    ImagePtr image{}; ///< A placeholder if an image could not be read.
    SoundPtr sound{}; ///< Null if a sound could not be.
    std::string problem{};

    bool operator==(const Asset&) const = default;
};

/// By what it is read as, and its absolute path. Filled by `io/asset_loader.h`.
using AssetKey = std::pair<Media, std::string>;
using Assets = std::map<AssetKey, Asset>;

} // namespace ember
