#include "core/os/file_system.h"

#include "core/utf8_path.h"

namespace ember {

std::string_view forbiddenNameCharacters() {
    return "/";
}

Result<> validatePath(const std::string& path) {
    std::error_code error;
    if (!std::filesystem::exists(pathFromUtf8(path), error) &&
        error == std::errc::filename_too_long)
        return Error{{}, {}, error.message()};
    return {};
}

Result<> replaceFile(const std::string& from, const std::string& to) {
    std::error_code error;
    std::filesystem::rename(pathFromUtf8(from), pathFromUtf8(to), error);
    return error ? Error{{}, {}, error.message()} : Result<>();
}

} // namespace ember
