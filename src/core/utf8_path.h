#pragma once

#include <algorithm>
#include <filesystem>
#include <string>

namespace ember {

/// Paths are held as UTF-8. On Windows, the standard library reads a plain string as another code.
inline std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// With forward slashes. Unlike `generic_u8string`, this keeps both that start "//server/share".
inline std::string pathToUtf8(const std::filesystem::path& path) {
    const std::u8string native = path.u8string();
    std::string text(native.begin(), native.end());
    std::ranges::replace(text, static_cast<char>(std::filesystem::path::preferred_separator), '/');
    return text;
}

} // namespace ember
