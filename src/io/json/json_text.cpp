#include "io/json/json_text.h"

#include "core/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <utf8cpp/utf8.h>

namespace ember::io {
namespace {

constexpr std::size_t lineWidth = 100;
constexpr std::size_t maxCauseLength = 200;

/// Builds the tree as the library would, but refuses a repeated field and says where it is.
class JsonTreeBuilder : public nlohmann::json_sax<Json> {
public:
    explicit JsonTreeBuilder(std::string_view text) : text_(text) {}

    JsonTreeBuilder(const JsonTreeBuilder&) = delete;
    JsonTreeBuilder& operator=(const JsonTreeBuilder&) = delete;
    ~JsonTreeBuilder() override {
        for (Level& level : levels_)
            clearWithoutAllocating(level.container);
        if (root)
            clearWithoutAllocating(*root);
    }

    std::optional<Json> root;
    Error firstError;

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*unused*/) override {
        return add(value);
    }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& value) override { return add(std::move(value)); }
    bool start_object(std::size_t /*unused*/) override { return enter(Json::object()); }
    bool start_array(std::size_t /*unused*/) override { return enter(Json::array()); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        levels_.back().field = name;
        return !levels_.back().container.contains(name) ||
               fail(fmt::format("{} is given twice; remove one", inQuotes(name)));
    }

    bool parse_error(std::size_t position, const std::string& /*unused*/,
                     const Json::exception& error) override {
        const std::string_view before = text_.substr(0, std::max<std::size_t>(position, 1) - 1);
        const std::size_t lineStart = before.rfind('\n') + 1;
        firstError.location =
            fmt::format("line {}, column {}", std::count(before.begin(), before.end(), '\n') + 1,
                        before.size() - lineStart + 1);

        // The library's message starts with its own code and place, and may end with raw bytes.
        std::string cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause = cause.substr(dash == std::string::npos ? cause.find("] ") + 2 : dash + 3,
                             maxCauseLength);
        firstError.message =
            "not valid JSON: " + (cause.find("UTF-8") == std::string::npos
                                      ? cause
                                      : "this is not UTF-8 text; save the file as UTF-8");
        return false;
    }

private:
    /// An array or an object whose end has not been read yet.
    struct Level {
        Json container;
        std::string field{};
    };

    /// Adds a null where the next value goes, inside the first `depth` levels.
    Json& nextPlace(std::size_t depth) {
        if (depth == 0)
            return root.emplace();
        Level& level = levels_[depth - 1];
        return level.container.is_array() ? level.container.emplace_back()
                                          : level.container[level.field];
    }

    bool add(Json value) {
        nextPlace(levels_.size()) = std::move(value);
        return true;
    }

    bool enter(Json container) {
        levels_.push_back({std::move(container)});
        return true;
    }

    bool leave() {
        // Room is made first, so that the container has an owner if that fails.
        Json& place = nextPlace(levels_.size() - 1);
        place = std::move(levels_.back().container);
        levels_.pop_back();
        return true;
    }

    bool fail(std::string cause) {
        for (const Level& level : levels_)
            firstError.location += jsonPointerToken(
                level.container.is_array() ? std::to_string(level.container.size()) : level.field);
        firstError.message = std::move(cause);
        return false;
    }

    std::string_view text_;
    std::vector<Level> levels_;
};

/// `bytes` start with a byte-order mark.
Result<std::string> utf8FromUtf16(std::string_view bytes) {
    const std::size_t low = bytes.starts_with("\xff\xfe") ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 2; at + 1 < bytes.size(); at += 2)
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + low]) |
                                       static_cast<unsigned char>(bytes[at + 1 - low]) << 8U);
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        return Error{{}, {}, "not valid UTF-16 text; save the file as UTF-8"};
    }
}

/// Appends `json` as one line, but gives up once `out` has grown past `limit`.
bool appendSingleLine(std::string& out, const OrderedJson& json, std::size_t limit) {
    if (!json.is_structured()) {
        if (json.is_string())
            out += jsonString(json.get<std::string>());
        else
            out +=
                json.is_number_float() ? fmt::format("{}", json.get<double>() + 0.0) : json.dump();
        return out.size() <= limit;
    }

    out += json.is_array() ? '[' : '{';
    for (auto entry = json.begin(); entry != json.end(); ++entry) {
        out += entry == json.begin() ? "" : ", ";
        out += json.is_object() ? jsonString(entry.key()) + ": " : "";
        if (!appendSingleLine(out, *entry, limit))
            return false;
    }
    out += json.is_array() ? ']' : '}';
    return true;
}

void appendIndented(std::string& out, const OrderedJson& json, std::size_t depth) {
    // The top levels always take a line for each entry, so that files diff well.
    const std::size_t start = out.size();
    const bool mustFit = json.is_primitive() || json.empty();
    if (mustFit || depth > 2) {
        if (appendSingleLine(out, json, mustFit ? std::string::npos : out.rfind('\n') + lineWidth))
            return;
        out.resize(start);
    }

    out += json.is_array() ? '[' : '{';
    for (auto entry = json.begin(); entry != json.end(); ++entry) {
        out += entry == json.begin() ? "\n" : ",\n";
        out.append(2 * (depth + 1), ' ');
        out += json.is_object() ? jsonString(entry.key()) + ": " : "";
        if (depth == 0 && entry->is_array() && !entry->empty() && entry->front().is_primitive())
            appendSingleLine(out, *entry, std::string::npos);
        else
            appendIndented(out, *entry, depth + 1);
    }
    out += '\n';
    out.append(2 * depth, ' ');
    out += json.is_array() ? ']' : '}';
}

} // namespace

Result<Json> parseJson(std::string_view bytes, const JsonArrayLimits& limits) {
    std::string converted;
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        Result<std::string> text = utf8FromUtf16(bytes);
        if (!text)
            return text.error();
        converted = std::move(*text);
        bytes = converted;
    }

    if (std::optional<Error> limitError = checkJsonLimits(bytes, limits))
        return std::move(*limitError);
    JsonTreeBuilder builder(bytes);
    if (!Json::sax_parse(bytes, &builder))
        return builder.firstError;
    return std::move(*builder.root);
}

void clearWithoutAllocating(Json& json) noexcept {
    if (auto* items = json.get_ptr<Json::array_t*>()) {
        std::ranges::for_each(*items, clearWithoutAllocating);
    } else if (auto* fields = json.get_ptr<Json::object_t*>()) {
        for (auto& [name, value] : *fields)
            clearWithoutAllocating(value);
    }
    json.clear();
}

std::string formatJson(const OrderedJson& json) {
    std::string out;
    appendIndented(out, json, 0);
    return out + '\n';
}

std::string jsonString(const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string jsonPointerToken(std::string_view name) {
    std::string step = "/";
    for (const char letter : name.substr(0, maxCauseLength)) {
        if (letter == '~' || letter == '/')
            step += letter == '~' ? "~0" : "~1";
        else
            step += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    }
    return step;
}

} // namespace ember::io
