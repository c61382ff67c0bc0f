#pragma once

#include "algo/audio/sound.h"
#include "algo/geometry/mesh.h"
#include "algo/image/footage.h"
#include "algo/rigs/markers.h"
#include "algo/rigs/rig.h"
#include "model/object.h"

#include <map>

namespace ember {

/// The contents of a file that a document refers to. Files with equal contents share them.
struct Asset {
    Flipbook picture{}; ///< An image, a film's frames, or lettering; a placeholder if unreadable.
    MeshPtr mesh{};     ///< A box if a mesh could not be read.
    SoundPtr sound{};   ///< Null if a sound could not be.
    RigPtr rig{};       ///< Like the markers, null if it could not be.
    MarkersPtr markers{};
    FootagePtr footage{};
    std::string problem{};   ///< A warning for the artist: a read error, or a slip in the file.
    std::string readError{}; ///< Why it, or an image in it, could not be read at all.
    std::uint64_t contentHash = 0; ///< Of what was read; 0 for footage, which is read later.
    std::vector<std::string> companions{}; ///< Other files that it is read from, or would be.

    bool operator==(const Asset&) const = default;
};

struct AssetKey {
    Media media;
    std::string path;   ///< Absolute, or the name of a built-in font.
    std::string text{}; ///< How it is to be read: for a font, what it is to spell.

    bool operator==(const AssetKey&) const = default;
    bool operator<(const AssetKey& other) const {
        return std::tie(media, path, text) < std::tie(other.media, other.path, other.text);
    }
};

/// Filled by `io/assets/asset_loader.h`.
using Assets = std::map<AssetKey, Asset>;

/// The assets that an object needs as it is set now, each with the slot that names it.
std::vector<std::pair<Slot, AssetKey>> assetsOf(const Object& object);

/// What a file property's value stands for: something built in, or an asset, or a stand-in.
Flipbook pictureIn(const Assets& assets, const AssetKey& key);
RigPtr rigIn(const Assets& assets, const AssetKey& key); ///< Null if there is none.
MeshPtr meshIn(const Assets& assets, const std::string& name);

} // namespace ember
