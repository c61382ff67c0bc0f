#pragma once

#include "algo/volumes/volume.h"
#include "core/result.h"

namespace ember::io {

/// One volume of a file.
struct NamedVolume {
    std::string prefix;        ///< Of its grids' names.
    volumes::VolumePtr volume; ///< If null, its grids are empty.
};

/// An OpenVDB file. Each volume has a `density`, and a simulated one has `temperature`, `flame` and
/// `velocity` too. It fails in a build without OpenVDB.
Result<std::string> encodeVdb(const std::vector<NamedVolume>& volumes);

} // namespace ember::io
