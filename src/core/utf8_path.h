#pragma once

#include <algorithm>
#include <filesystem>
#include <string>

namespace ember {

/// Paths are held as UTF-8, which `std::filesystem` on Windows does not assume of a plain string.
inline std::filesystem::path pathFromUtf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// Uses forward slashes. Unlike `generic_u8string`, it keeps the double slash of "//server/share".
inline std::string pathToUtf8(const std::filesystem::path& path) {
    const std::u8string native = path.u8string();
    std::string text(native.begin(), native.end());
    std::ranges::replace(text, static_cast<char>(std::filesystem::path::preferred_separator), '/');
    return text;
}

} // namespace ember
