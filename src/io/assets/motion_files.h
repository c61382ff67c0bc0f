#pragma once

#include "core/result.h"
#include "model/assets.h"

/// Each gives an asset with a rig or with markers, and with any harmless slip as its problem.
namespace ember {

/// Over all joints or markers and all frames.
constexpr std::size_t mostMotionSamples = 30'000'000;

/// By its extension.
bool isMarkerFile(const std::string& path);

/// `positions` is "add", "replace", or anything else to tell from the first frame.
Result<Asset> decodeBvh(std::string_view bytes, const std::string& positions);

/// Every node of the default scene is a joint.
Result<Asset> decodeGltfRig(std::string_view bytes, const std::string& folder,
                            std::vector<std::string>* companions = nullptr);

/// Whether it can be read, and has skins, morphs or animations.
bool gltfMoves(std::string_view bytes, const std::string& folder);

Result<Asset> decodeTrc(std::string_view bytes);
Result<Asset> decodeC3d(std::string_view bytes);

/// Any of the above, by the extension of `path`.
Result<Asset> decodeMotion(Media media, std::string_view bytes, const std::string& path,
                           const std::string& positions,
                           std::vector<std::string>* companions = nullptr);

/// Nothing if the name is not known.
std::optional<double> metresIn(std::string_view unit);

} // namespace ember
