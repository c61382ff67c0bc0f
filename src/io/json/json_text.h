#pragma once

#include "io/json/json_limits.h"

#include <nlohmann/json_fwd.hpp>

namespace ember::io {

/// For reading, where looking a field up must be quick; and for writing, where order matters.
using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

/// Takes UTF-8, or UTF-16 with a byte-order mark. Refuses repeated fields, and what passes a limit.
Result<Json> parseJson(std::string_view bytes, const JsonArrayLimits& limits = {});

/// Indented, with short arrays and objects on one line. The locale plays no part.
std::string formatJson(const OrderedJson& json);

/// `text` as a JSON string, with its quotes.
std::string jsonString(const std::string& text);

/// `name` as one step of a JSON pointer, with its slash.
std::string jsonPointerToken(std::string_view name);

} // namespace ember::io
