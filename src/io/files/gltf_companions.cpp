#include "io/files/gltf_companions.h"

#include "io/files/files.h"
#include "io/json/json_text.h"

#include <QUrl>
#include <nlohmann/json.hpp>

#include <cstring>
#include <set>

namespace ember {
namespace {

std::string_view jsonWithin(std::string_view bytes) {
    constexpr std::size_t lengthAt = 12;
    constexpr std::size_t textAt = 20;
    if (!bytes.starts_with("glTF") || bytes.size() < textAt)
        return bytes;
    std::uint32_t length = 0;
    std::memcpy(&length, bytes.data() + lengthAt, sizeof length);
    return bytes.substr(textAt, length);
}

} // namespace

bool isGltfFile(const std::string& path) {
    return extensionOf(path) == "gltf" || extensionOf(path) == "glb";
}

std::vector<std::string> companionsOf(const std::string& path, std::string_view bytes) {
    return isGltfFile(path) ? companionsIn(bytes, folderOf(path)) : std::vector<std::string>();
}

std::vector<std::string> companionsIn(std::string_view bytes, const std::string& folder) {
    const Result<Json> json = parseJson(jsonWithin(bytes));
    std::set<std::string> companions;
    for (const char* list : {"buffers", "images"}) {
        if (!json || !json->contains(list))
            continue;
        for (const Json& entry : json->at(list)) {
            if (!entry.contains("uri") || !entry["uri"].is_string())
                continue;
            const auto& uri = entry["uri"].get_ref<const std::string&>();
            if (!uri.starts_with("data:"))
                companions.insert(
                    absolutePath(QUrl::fromPercentEncoding(uri.c_str()).toStdString(), folder));
        }
    }
    return {companions.begin(), companions.end()};
}

} // namespace ember
