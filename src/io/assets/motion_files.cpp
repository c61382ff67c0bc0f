#include "io/assets/motion_files.h"

#include "core/text.h"
#include "io/files/files.h"
#include "io/files/gltf_external_files.h"
#include "io/models/model_assets.h"

namespace ember::io {

bool isMarkerFile(const std::string& path) {
    return extensionOf(path) == "trc" || extensionOf(path) == "c3d";
}

Result<model::Asset> decodeMotion(model::MediaType media, std::string_view bytes,
                                  const std::string& path, const std::string& positions,
                                  std::vector<std::string>* externalFiles) {
    const std::string extension = extensionOf(path);
    if (media == model::MediaType::Markers && !isMarkerFile(path))
        return Error{{}, {}, "does not have a marker file extension: .trc or .c3d"};
    if (media == model::MediaType::Markers)
        return extension == "trc" ? decodeTrc(bytes) : decodeC3d(bytes);
    if (isGltfFile(path) || extension == "fbx")
        return decodeRig(bytes, path, externalFiles);
    if (extension == "bvh")
        return decodeBvh(bytes, positions);
    return Error{{}, {}, "does not have a rig extension: .bvh, .fbx, .gltf or .glb"};
}

std::optional<double> metresPerNamedUnit(std::string_view unit) {
    static const std::map<std::string, double> units{{"mm", 0.001},
                                                     {"millimeters", 0.001},
                                                     {"millimetres", 0.001},
                                                     {"cm", 0.01},
                                                     {"dm", 0.1},
                                                     {"m", 1},
                                                     {"meters", 1},
                                                     {"metres", 1},
                                                     {"in", 0.0254},
                                                     {"inches", 0.0254},
                                                     {"ft", 0.3048}};
    const auto found = units.find(lowercase(unit));
    return found == units.end() ? std::nullopt : std::optional(found->second);
}

} // namespace ember::io
