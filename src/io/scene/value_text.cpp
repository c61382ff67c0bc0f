#include "io/scene/value_text.h"

#include "io/json/json_text.h"
#include "io/scene/value_json.h"

#include <nlohmann/json.hpp>

namespace ember::io {

std::string valueToText(const model::Value& value, const model::Property& property) {
    return writeValue(value, property, "/")
        .dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

Result<model::Value> valueFromText(const std::string& text, const model::Property& property) {
    const Result<Json> json = parseJson(text);
    if (!json)
        return json.error();
    return catchReadErrors([&] { return readValue(JsonNode(*json), property, "/"); });
}

} // namespace ember::io
