#pragma once

#include "algo/audio/sound.h"
#include "algo/geometry/mesh.h"
#include "algo/geometry/outlines.h"
#include "algo/image/footage.h"
#include "algo/lighting/environment_map.h"
#include "algo/rigs/markers.h"
#include "algo/rigs/rig.h"
#include "model/object.h"

#include <map>

namespace ember::model {

class Document;

/// The meshes of a model's nodes, by name, each in its node's space.
using NodeMeshes = std::map<std::string, geometry::MeshPtr>;

/// Import options. A mesh is read with its materials, or an image with no colour conversion.
inline const std::string withMaterialsOption = "use";
inline const std::string dataImageOption = "data";

/// The contents of a file that a document refers to. Identical files share their data.
struct Asset {
    image::Flipbook texture{}; ///< An image, video frames or text; a placeholder if unreadable.
    geometry::MeshPtr mesh{};  ///< A box if the mesh could not be read.
    audio::SoundPtr sound{};   ///< Null if the sound could not be read.
    rigs::RigPtr rig{};        ///< Null if it could not be read, as are `markers`.
    rigs::MarkerSetPtr markers{};
    image::FootagePtr footage{};
    lighting::EnvironmentMapPtr environment{};      ///< Null if it could not be read.
    std::shared_ptr<const NodeMeshes> nodeMeshes{}; ///< Set for a mesh file.
    /// Null if the font could not be read.
    std::shared_ptr<const geometry::TextOutlines> textOutlines{};
    std::shared_ptr<const geometry::VectorArt> vectorArt{}; ///< Null if it could not be read.
    std::shared_ptr<const Document> scene{}; ///< With its own assets. Null if it could not be read.
    std::string warning{};         ///< For the artist: a read error, or a minor fault in the file.
    std::string readError{};       ///< Why the file, or an image inside it, could not be read.
    std::uint64_t contentHash = 0; ///< Hash of the bytes read; 0 for footage, which is read later.
    std::vector<std::string> externalFiles{}; ///< Other files that it refers to, found or not.

    bool operator==(const Asset&) const = default;
};

/// Identifies an asset: a file and the way in which it is imported.
struct AssetKey {
    MediaType media;
    std::string path;           ///< Absolute, or the name of a built-in font.
    std::string importOption{}; ///< How to read the file. For a font, the text to set in it.

    bool operator==(const AssetKey&) const = default;
    bool operator<(const AssetKey& other) const {
        return std::tie(media, path, importOption) <
               std::tie(other.media, other.path, other.importOption);
    }
};

/// Filled by `io/assets/asset_loader.h`.
using Assets = std::map<AssetKey, Asset>;

/// The assets that an object needs with its current settings, each with the path of the property
/// that names it.
std::vector<std::pair<PropertyPath, AssetKey>> requiredAssetsOf(const Object& object);

/// These resolve a file property's value to a built-in, a loaded asset or a placeholder.
image::Flipbook resolveTexture(const Assets& assets, const AssetKey& key);
rigs::RigPtr resolveRig(const Assets& assets, const AssetKey& key); ///< Null if there is none.

/// With `node`, the mesh of that node alone, or null if the file has no such node.
geometry::MeshPtr resolveMesh(const Assets& assets, const AssetKey& key,
                              const std::string& node = {});

} // namespace ember::model
