#pragma once

#include "io/json/json_limits.h"

#include <nlohmann/json_fwd.hpp>

namespace ember::io {

/// `Json` is for reading, as it finds fields quickly. `OrderedJson` is for writing, as it keeps
/// their order.
using Json = nlohmann::json;
using OrderedJson = nlohmann::ordered_json;

/// Parses UTF-8, or UTF-16 with a byte-order mark. Fails on a duplicate field or an exceeded limit.
Result<Json> parseJson(std::string_view bytes, const JsonArrayLimits& limits = {});

/// Empties a tree. The library's own destructor allocates, so it would end the program if memory
/// had run out.
void clearWithoutAllocating(Json& json) noexcept;

/// Indented, with short arrays and objects on one line. The locale plays no part.
std::string formatJson(const OrderedJson& json);

/// `text` as a JSON string, with its quotes.
std::string jsonString(const std::string& text);

/// `name` as one step of a JSON pointer, with its slash.
std::string jsonPointerToken(std::string_view name);

} // namespace ember::io
