#pragma once

#include "core/result.h"
#include "model/assets.h"

/// Each decoder returns an asset with a rig or with markers. A harmless inconsistency in the file
/// is reported as the asset's warning.
namespace ember::io {

/// The limit on the number of joints or markers times the number of frames.
constexpr std::size_t maxMotionSamples = 30'000'000;

/// Whether the extension is that of TRC or C3D.
bool isMarkerFile(const std::string& path);

/// `positions` says whether position channels "add" to the joint offsets or "replace" them. With
/// any other value, this is inferred from the first frame.
Result<model::Asset> decodeBvh(std::string_view bytes, const std::string& positions);

Result<model::Asset> decodeTrc(std::string_view bytes);
Result<model::Asset> decodeC3d(std::string_view bytes);

/// Chooses one of the decoders above by the extension of `path`.
Result<model::Asset> decodeMotion(model::MediaType media, std::string_view bytes,
                                  const std::string& path, const std::string& positions,
                                  std::vector<std::string>* externalFiles = nullptr);

/// The length in metres of a unit such as "mm", or nothing if the name is unknown.
std::optional<double> metresPerNamedUnit(std::string_view unit);

} // namespace ember::io
