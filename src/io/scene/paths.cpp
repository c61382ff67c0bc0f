#include "io/scene/paths.h"

#include "core/utf8_path.h"

namespace ember::io {
namespace {

/// Paths that start with a colon name files compiled into the program.
bool isBuiltInPath(const std::string& path) {
    return path.starts_with(':');
}

/// A path in normal form. The server of "//server/share" is apart, since MinGW's standard library
/// takes it for a folder.
struct NormalPath {
    explicit NormalPath(const std::string& text)
        : server(text.starts_with("//") && text[2] != '/' ? text.substr(0, text.find('/', 2)) : ""),
          rest(pathFromUtf8(text.substr(server.size())).lexically_normal()) {
        if (!rest.has_filename())
            rest = rest.parent_path();
    }

    std::string text() const { return server + pathToUtf8(rest); }

    std::string server;
    std::filesystem::path rest;
};

bool startsAtRoot(const std::string& path) {
    return isBuiltInPath(path) || pathFromUtf8(path).has_root_directory();
}

std::string absoluteFolder(const std::string& folder) {
    return startsAtRoot(folder)
               ? folder
               : pathToUtf8(std::filesystem::current_path() / pathFromUtf8(folder));
}

} // namespace

std::string absolutePath(const std::string& reference, const std::string& folder) {
    std::string text = reference;
    std::ranges::replace(text, '\\', '/');
    if (!startsAtRoot(text))
        text = pathToUtf8(pathFromUtf8(absoluteFolder(folder)) / pathFromUtf8(text));
    return NormalPath(text).text();
}

std::string relativePath(const std::string& absolute, const std::string& folder) {
    if (isBuiltInPath(absolute))
        return absolute;
    const NormalPath target(absolute);
    const NormalPath base(absoluteFolder(folder));
    const std::filesystem::path relative = target.rest.lexically_relative(base.rest);
    if (relative.empty() || target.server != base.server)
        return absolute;
    const std::string text = pathToUtf8(relative);
    return isBuiltInPath(text) ? "./" + text : text;
}

} // namespace ember::io
