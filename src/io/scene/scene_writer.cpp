#include "io/scene/scene_json.h"

#include "io/scene/migrations.h"
#include "io/scene/track_json.h"
#include "io/scene/value_json.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

void writeProperties(OrderedJson& json, const model::Object& object, const std::string& folder) {
    for (const model::Property& property : object.kind().properties) {
        if (const model::Value value = object.value(model::PropertyPath(property));
            value != property.defaultValue)
            json[property.key] = writeValue(value, property, folder);
    }
    if (!object.channels().empty())
        json["tracks"] = writeTracks(object);
    if (!object.drivers.empty())
        json["drivers"] = object.drivers;
}

} // namespace

std::string writeScene(const model::Document& document, const std::string& folder) {
    if (document.mode() != model::Document::Mode::Saved)
        throw std::logic_error("a derived document cannot be written");
    OrderedJson scene{{"format", "emberline"}, {"version", formatVersion()}};
    writeProperties(scene, document.scene(), folder);

    OrderedJson& objects = scene["objects"] = OrderedJson::array();
    for (const model::ObjectPtr& object : document.objects()) {
        objects.push_back({{"id", object->id}, {"kind", object->kind().key}});
        writeProperties(objects.back(), *object, folder);
    }
    return formatJson(scene);
}

} // namespace ember::io
