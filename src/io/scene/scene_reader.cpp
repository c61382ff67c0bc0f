#include "io/scene/scene_json.h"

#include "core/text.h"
#include "io/scene/migrations.h"
#include "io/scene/track_json.h"
#include "io/scene/value_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

/// A driver's path and code are checked when the scene is resolved, so that a fault in one does not
/// keep the scene from opening.
void readDrivers(const JsonNode& node, model::Object& object) {
    for (const auto& [path, code] : node.fields()) {
        if (object.drivers.size() == model::maxListLength)
            node.fail(fmt::format("an object has at most {} drivers", model::maxListLength));
        object.drivers[path] = code.text();
    }
}

/// `known` are the fields that the caller reads itself.
void readProperties(const JsonNode& node, model::Object& object, std::vector<std::string> known,
                    const std::string& folder) {
    const model::Kind& kind = object.kind();
    for (const model::Property& property : kind.properties)
        known.push_back(property.key);
    known.insert(known.end(), {"tracks", "drivers"});
    node.rejectUnknownFields(known, withArticle(kind.key));

    for (const model::Property& property : kind.properties) {
        if (const auto given = node.find(property.key))
            object.setValue(model::PropertyPath(property), readValue(*given, property, folder));
    }
    if (const auto tracks = node.find("tracks"))
        readTracks(*tracks, object);
    if (const auto drivers = node.find("drivers"))
        readDrivers(*drivers, object);
}

model::ObjectPtr readObject(const JsonNode& node, const model::KindRegistry& kinds,
                            const std::string& folder) {
    const model::Kind& kind = *kinds.kinds()[node.require("kind").choice(kinds.keys())];
    auto object = std::make_shared<model::Object>(node.require("id").text(), kind);
    if (object->id.empty())
        node.require("id").fail("an id cannot be empty");

    readProperties(node, *object, {"id", "kind"}, folder);
    return object;
}

model::Document readDocument(Json& json, const model::KindRegistry& kinds,
                             const std::string& folder) {
    migrate(json, sceneMigrations());
    const JsonNode root(json);

    model::Document document;
    document.modify(model::sceneId, [&](model::Object& scene) {
        readProperties(root, scene, {"format", "version", "objects"}, folder);
    });
    if (const auto list = root.find("objects")) {
        const std::vector<JsonNode> items = list->items();
        std::vector<model::ObjectPtr> objects;
        objects.reserve(items.size());
        for (const JsonNode& item : items)
            objects.push_back(readObject(item, kinds, folder));
        document.setObjects(std::move(objects));
    }
    return document;
}

} // namespace

const JsonArrayLimits& sceneListLimits() {
    static const JsonArrayLimits limits{
        {{"objects", model::maxSceneObjects}, {"keys", model::maxSceneKeys}}, model::maxListLength};
    return limits;
}

Result<model::Document> readScene(std::string_view text, const model::KindRegistry& kinds,
                                  const std::string& folder) {
    Result<Json> json = parseJson(text, sceneListLimits());
    return json ? readParsedScene(*json, kinds, folder) : json.error();
}

Result<model::Document> readParsedScene(Json& json, const model::KindRegistry& kinds,
                                        const std::string& folder) {

    Result<model::Document> document =
        catchReadErrors([&] { return readDocument(json, kinds, folder); });
    if (const std::optional<model::SceneIssue> issue =
            document ? model::validateDocument(*document) : std::nullopt)
        return toSceneFileError(*issue);
    return document;
}

Error toSceneFileError(const model::SceneIssue& issue) {
    std::string pointer = issue.object ? fmt::format("/objects/{}", *issue.object) : "";
    if (issue.isInDriver)
        return {{}, pointer + "/drivers" + jsonPointerToken(issue.path), issue.message};
    for (const std::string& name : split(issue.path, '.'))
        pointer += name.empty() ? "" : jsonPointerToken(name);
    return {{}, pointer, issue.message};
}

} // namespace ember::io
