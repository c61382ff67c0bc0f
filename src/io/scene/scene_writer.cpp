#include "io/files/scene_file.h"

#include "io/files/files.h"
#include "io/files/overwrite_guard.h"
#include "io/files/staging.h"
#include "io/scene/migrations.h"
#include "io/scene/track_json.h"
#include "io/scene/value_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember {
namespace {

void writeProperties(OrderedJson& json, const Object& object, const std::string& folder) {
    for (const Property& property : object.kind().properties) {
        if (const Value value = object.value(Slot(property)); value != property.initial)
            json[property.key] = writeValue(value, property, folder);
    }
    if (!object.channels().empty())
        json["tracks"] = writeTracks(object);
}

} // namespace

std::string writeScene(const Document& document, const std::string& folder) {
    OrderedJson scene{{"format", "emberline"}, {"version", formatVersion()}};
    writeProperties(scene, document.scene(), folder);

    OrderedJson& objects = scene["objects"] = OrderedJson::array();
    for (const ObjectPtr& object : document.objects()) {
        objects.push_back({{"id", object->id}, {"kind", object->kind().key}});
        writeProperties(objects.back(), *object, folder);
    }
    return formatJson(scene);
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
