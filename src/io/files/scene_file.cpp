#include "io/files/scene_file.h"

#include "io/files/files.h"
#include "io/files/overwrite_guard.h"
#include "io/files/staging.h"

#include <fmt/format.h>

namespace ember {

Result<Document> loadScene(const std::string& path, const Registry& kinds) {
    const Result<std::string> text = readFile(path, largestSceneBytes);
    if (!text)
        return text.error();

    Result<Document> document = readScene(*text, kinds, folderOf(path));
    if (!document)
        return document.error().in(path);
    return document;
}

Result<std::string> encodeScene(const Document& document, const std::string& path) {
    std::string text = writeScene(document, folderOf(path));
    if (text.size() > largestSceneBytes)
        return Error{path,
                     {},
                     fmt::format("would be larger than the limit of {} MiB; remove some keys",
                                 largestSceneBytes >> 20U)};
    if (const std::optional<Error> excess = findExcess(text, sceneListLimits()))
        return excess->in(path);
    return text;
}

Result<> saveScene(const Document& document, const std::string& path) {
    const OverwriteGuard guard(document);
    const Result<> allowed = guard.allowsScene(path);
    const Result<std::string> text = allowed ? encodeScene(document, path) : allowed.error();
    if (!text)
        return text.error();

    // A hard link takes no room, so the backup cannot use up what the scene needs.
    Staging backup;
    const Result<std::string> previous = readFile(path, largestSceneBytes);
    Result<> done;
    if (isSceneFile(path) && (!previous || *previous != *text)) {
        done = guard.allowsScene(path + ".bak");
        if (done)
            done = backup.link(path + ".bak", path);
    }
    if (done)
        done = writeFile(path, *text);
    return done ? backup.commit() : done;
}

} // namespace ember
