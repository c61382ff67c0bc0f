#include "io/files/gltf_external_files.h"

#include "io/files/files.h"
#include "io/json/json_text.h"

#include <QUrl>
#include <nlohmann/json.hpp>

#include <cstring>
#include <set>

namespace ember::io {

std::string_view gltfJsonChunk(std::string_view bytes) {
    constexpr std::size_t lengthOffset = 12;
    constexpr std::size_t textOffset = 20;
    if (!bytes.starts_with("glTF") || bytes.size() < textOffset)
        return bytes;
    std::uint32_t length = 0;
    std::memcpy(&length, bytes.data() + lengthOffset, sizeof length);
    return bytes.substr(textOffset, length);
}

bool isGltfFile(const std::string& path) {
    return extensionOf(path) == "gltf" || extensionOf(path) == "glb";
}

std::vector<std::string> parseGltfExternalFiles(std::string_view bytes, const std::string& folder) {
    const Result<Json> json = parseJson(gltfJsonChunk(bytes));
    std::set<std::string> externalFiles;
    for (const char* list : {"buffers", "images"}) {
        if (!json || !json->contains(list))
            continue;
        for (const Json& entry : json->at(list)) {
            if (!entry.contains("uri") || !entry["uri"].is_string())
                continue;
            const auto& uri = entry["uri"].get_ref<const std::string&>();
            if (!uri.starts_with("data:"))
                externalFiles.insert(
                    absolutePath(QUrl::fromPercentEncoding(uri.c_str()).toStdString(), folder));
        }
    }
    return {externalFiles.begin(), externalFiles.end()};
}

} // namespace ember::io
