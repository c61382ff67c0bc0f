#include "io/scene/paths.h"

#include <algorithm>
#include <filesystem>

namespace ember::io {
namespace {

/// Paths that start with a colon name files compiled into the program.
bool isBuiltInPath(const std::string& path) {
    return path.starts_with(':');
}

std::filesystem::path pathFromUtf8(const std::string& text) {
    return std::u8string(text.begin(), text.end());
}

/// In normal form, with forward slashes and none at the end.
std::string normalPathText(const std::filesystem::path& path) {
    const std::filesystem::path normal = path.lexically_normal();
    const std::u8string text =
        (normal.has_filename() ? normal : normal.parent_path()).generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path absoluteFolder(const std::string& folder) {
    return isBuiltInPath(folder)
               ? pathFromUtf8(folder)
               : std::filesystem::absolute(pathFromUtf8(folder.empty() ? "." : folder));
}

} // namespace

std::string absolutePath(const std::string& reference, const std::string& folder) {
    std::string text = reference;
    std::ranges::replace(text, '\\', '/');
    return normalPathText(isBuiltInPath(text) ? pathFromUtf8(text)
                                              : absoluteFolder(folder) / pathFromUtf8(text));
}

std::string relativePath(const std::string& absolute, const std::string& folder) {
    if (isBuiltInPath(absolute))
        return absolute;
    const std::filesystem::path relative =
        pathFromUtf8(absolute).lexically_normal().lexically_relative(
            absoluteFolder(folder).lexically_normal());
    if (relative.empty())
        return absolute;
    const std::string text = normalPathText(relative);
    return isBuiltInPath(text) ? "./" + text : text;
}

} // namespace ember::io
