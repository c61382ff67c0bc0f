#include "io/files/scene_file.h"

#include "io/files/files.h"
#include "io/files/overwrite_guard.h"
#include "io/files/staged_files.h"

#include <fmt/format.h>

namespace ember::io {

Result<model::Document> loadScene(const std::string& path, const model::KindRegistry& kinds) {
    const Result<std::string> text = readFile(path, maxSceneBytes);
    if (!text)
        return text.error();

    Result<model::Document> document = readScene(*text, kinds, folderOf(path));
    if (!document)
        return document.error().withFile(path);
    return document;
}

Result<std::string> encodeScene(const model::Document& document, const std::string& path) {
    std::string text = writeScene(document, folderOf(path));
    if (text.size() > maxSceneBytes)
        return Error{path,
                     {},
                     fmt::format("would be larger than the limit of {} MiB; remove some keys",
                                 maxSceneBytes >> 20U)};
    if (const std::optional<Error> excess = checkJsonLimits(text, sceneListLimits()))
        return excess->withFile(path);
    return text;
}

Result<> saveScene(const model::Document& document, const std::string& path) {
    const OverwriteGuard guard(document);
    const Result<> allowed = guard.checkSceneSave(path);
    const Result<std::string> text = allowed ? encodeScene(document, path) : allowed.error();
    if (!text)
        return text.error();

    // A hard link takes no room, so the backup cannot use up what the scene needs.
    StagedFiles backup;
    const Result<std::string> previous = readFile(path, maxSceneBytes);
    Result<> done;
    if (isSceneFile(path) && (!previous || *previous != *text)) {
        done = guard.checkSceneSave(path + ".bak");
        if (done)
            done = backup.linkOrCopy(path + ".bak", path);
    }
    if (done)
        done = writeFile(path, *text);
    return done ? backup.commit() : done;
}

} // namespace ember::io
