#include "io/assets/library_versions.h"

#include <OpenEXRConfig.h>
#include <QtGlobal>
#include <assimp/version.h>
#include <fmt/format.h>
#include <hb.h>
#include <sndfile.h>
#include <zlib.h>

namespace ember::io {

std::vector<std::string> fileLibraryVersions() {
    return {fmt::format("Qt {}", qVersion()),
            fmt::format("Assimp {}.{}.{}", aiGetVersionMajor(), aiGetVersionMinor(),
                        aiGetVersionPatch()),
            OPENEXR_PACKAGE_STRING,
            fmt::format("HarfBuzz {}", hb_version_string()),
            sf_version_string(),
            fmt::format("zlib {}", zlibVersion())};
}

} // namespace ember::io
