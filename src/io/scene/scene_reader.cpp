#include "io/scene/scene_json.h"

#include "core/text.h"
#include "io/scene/migrations.h"
#include "io/scene/track_json.h"
#include "io/scene/value_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember {
namespace {

/// `known` are the fields that the caller reads itself.
void readProperties(const JsonNode& node, Object& object, std::vector<std::string> known,
                    const std::string& folder) {
    const Kind& kind = object.kind();
    for (const Property& property : kind.properties)
        known.push_back(property.key);
    node.allowOnly(known, withArticle(kind.key));

    for (const Property& property : kind.properties) {
        if (const auto given = node.find(property.key))
            object.setValue(Slot(property), readValue(*given, property, folder));
    }
}

ObjectPtr readObject(const JsonNode& node, const Registry& kinds, const std::string& folder) {
    const Kind& kind = *kinds.kinds()[node.require("kind").choice(kinds.keys())];
    auto object = std::make_shared<Object>(node.require("id").text(), kind);
    if (object->id.empty())
        node.require("id").fail("an id cannot be empty");

    readProperties(node, *object, {"id", "kind", "tracks"}, folder);
    if (const auto tracks = node.find("tracks"))
        readTracks(*tracks, *object);
    return object;
}

Document readDocument(Json& json, const Registry& kinds, const std::string& folder) {
    migrate(json, sceneMigrations());
    const JsonNode root(json);

    Document document;
    document.modify(sceneId, [&](Object& scene) {
        readProperties(root, scene, {"format", "version", "objects"}, folder);
    });
    if (const auto list = root.find("objects")) {
        const std::vector<JsonNode> items = list->items();
        std::vector<ObjectPtr> objects;
        objects.reserve(items.size());
        for (const JsonNode& item : items)
            objects.push_back(readObject(item, kinds, folder));
        document.setObjects(std::move(objects));
    }
    return document;
}

} // namespace

const ListLimits& sceneListLimits() {
    static const ListLimits limits{{{"objects", mostObjects}, {"keys", mostKeys}}, longestList};
    return limits;
}

Result<Document> readScene(std::string_view text, const Registry& kinds,
                           const std::string& folder) {
    Result<Json> json = parseJson(text, sceneListLimits());
    if (!json)
        return json.error();

    Result<Document> document = attempt([&] { return readDocument(*json, kinds, folder); });
    if (const std::optional<Fault> fault = document ? findFault(*document) : std::nullopt)
        return errorFor(*fault);
    return document;
}

Error errorFor(const Fault& fault) {
    std::string pointer = fault.object ? fmt::format("/objects/{}", *fault.object) : "";
    for (const std::string& name : split(fault.path, '.'))
        pointer += name.empty() ? "" : pointerStep(name);
    return {{}, pointer, fault.cause};
}

} // namespace ember
