#pragma once

#include "io/json/json_text.h"

#include <optional>
#include <stdexcept>
#include <vector>

namespace ember::io {

/// Thrown by `JsonNode` and the file readers. It never leaves this layer: `catchReadErrors` turns
/// it into a `Result`.
struct ReadException : std::exception {
    explicit ReadException(Error what) : error(std::move(what)) {}
    Error error;
};

template <class Read>
auto catchReadErrors(Read read) -> Result<decltype(read())> {
    try {
        return read();
    } catch (const ReadException& failure) {
        return failure.error;
    }
}

/// A JSON value with its JSON pointer. Reading it as the wrong type throws a `ReadException` that
/// gives the pointer and the cause.
class JsonNode {
public:
    explicit JsonNode(const Json& json, std::string pointer = {})
        : json_(&json), pointer_(std::move(pointer)) {}

    [[noreturn]] void fail(std::string cause) const;

    /// Fails with "expected `what`, but found …".
    [[noreturn]] void failExpected(std::string_view what) const;

    bool isNull() const;
    bool isBoolean() const;
    bool isNumber() const;
    bool isArray() const;
    bool isObject() const;

    bool boolean() const;
    double number() const;
    double number(double minimum, double maximum) const;
    std::string text() const;

    /// The index of the text among `names`, whatever its letter case.
    std::size_t choice(const std::vector<std::string>& names) const;

    std::vector<JsonNode> items() const;

    /// Requires an array of exactly `count` items. `shape` describes that array in the error.
    std::vector<JsonNode> items(std::size_t count, std::string_view shape) const;

    std::vector<std::pair<std::string, JsonNode>> fields() const;
    std::optional<JsonNode> find(const std::string& name) const;
    JsonNode require(const std::string& name) const;

    /// Fails at the first field that is not `known`. `owner` names this node: "an emitter".
    void rejectUnknownFields(const std::vector<std::string>& known, std::string_view owner) const;

private:
    const Json& object() const;

    const Json* json_;
    std::string pointer_;
};

} // namespace ember::io
