#include "core/os/file_system.h"

#include "core/text.h"
#include "core/utf8_path.h"

#include <fmt/format.h>
#include <windows.h>

#include <regex>

namespace ember {

std::string_view forbiddenNameCharacters() {
    return R"(/\<>:"|?*)";
}

Result<> validatePath(const std::string& path) {
    constexpr std::size_t maxNameLength = 255;
    static const std::regex deviceName(R"((con|prn|aux|nul|com[1-9]|lpt[1-9])(\..*)?)",
                                       std::regex::icase);

    // This prefix turns off the rules for names.
    if (path.starts_with(R"(\\?\)"))
        return {};

    const std::filesystem::path whole = pathFromUtf8(path);
    for (const std::filesystem::path& part : whole.relative_path()) {
        const std::string name = pathToUtf8(part);
        if (part.native().size() > maxNameLength)
            return Error{
                {},
                {},
                fmt::format("Windows allows at most {} characters in a name", maxNameLength)};
        if (const std::size_t at = name.find_first_of(forbiddenNameCharacters());
            at != std::string::npos)
            return Error{{}, {}, fmt::format("Windows allows no {} in a name", name[at])};
        if (std::regex_match(name, deviceName))
            return Error{{}, {}, "Windows reserves the name " + inQuotes(name)};
    }
    const std::wstring drive = whole.root_name().native();
    if (drive.ends_with(L':') && GetDriveTypeW((drive + L'\\').c_str()) == DRIVE_NO_ROOT_DIR)
        return Error{{}, {}, "there is no drive " + pathToUtf8(whole.root_name())};
    return {};
}

/// MinGW's `std::filesystem::rename` reports nearly every failure as an input/output error.
Result<> replaceFile(const std::string& from, const std::string& to) {
    if (MoveFileExW(pathFromUtf8(from).c_str(), pathFromUtf8(to).c_str(),
                    MOVEFILE_REPLACE_EXISTING))
        return {};
    const DWORD code = GetLastError();
    return Error{{},
                 {},
                 code == ERROR_SHARING_VIOLATION || code == ERROR_ACCESS_DENIED
                     ? "it is open in another program, or is read-only"
                     : fmt::format("Windows gives error {}", code)};
}

} // namespace ember
