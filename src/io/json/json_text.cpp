#include "io/json/json_text.h"

#include "core/text.h"
#include "io/files/text_lines.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace ember {
namespace {

constexpr std::size_t lineWidth = 100;
constexpr std::size_t longestCause = 200;

/// Checks a text before any tree is built, and knows where it is when it finds a fault.
class JsonChecker : public nlohmann::json_sax<Json> {
public:
    explicit JsonChecker(std::string_view text) : text_(text) {}

    Error fault;

    bool null() override { return value(); }
    bool boolean(bool /*unused*/) override { return value(); }
    bool number_integer(number_integer_t /*unused*/) override { return value(); }
    bool number_unsigned(number_unsigned_t /*unused*/) override { return value(); }
    bool number_float(number_float_t /*unused*/, const string_t& /*unused*/) override {
        return value();
    }
    bool string(string_t& /*unused*/) override { return value(); }
    bool binary(binary_t& /*unused*/) override { return value(); }
    bool start_object(std::size_t /*unused*/) override { return enter(); }
    bool start_array(std::size_t /*unused*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        levels_.back().field = name;
        return levels_.back().fields.insert(name).second ||
               fail(fmt::format("{} is given twice; remove one", inQuotes(name)));
    }

    bool parse_error(std::size_t position, const std::string& /*unused*/,
                     const Json::exception& error) override {
        const std::string_view before = text_.substr(0, std::max<std::size_t>(position, 1) - 1);
        const std::size_t lineStart = before.rfind('\n') + 1;
        fault.place =
            fmt::format("line {}, column {}", std::count(before.begin(), before.end(), '\n') + 1,
                        before.size() - lineStart + 1);

        // The library's message starts with its own code and place, and may end with raw bytes.
        std::string cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause =
            cause.substr(dash == std::string::npos ? cause.find("] ") + 2 : dash + 3, longestCause);
        fault.cause = "not valid JSON: " + (cause.find("UTF-8") == std::string::npos
                                                ? cause
                                                : "this is not UTF-8 text; save the file as UTF-8");
        return false;
    }

private:
    struct Level {
        std::size_t count = 0;
        std::string field;
        std::set<std::string> fields;
    };

    bool value() {
        if (!levels_.empty())
            ++levels_.back().count;
        return true;
    }

    bool enter() {
        value();
        levels_.emplace_back();
        return true;
    }

    bool leave() {
        levels_.pop_back();
        return true;
    }

    bool fail(std::string cause) {
        for (const Level& level : levels_)
            fault.place +=
                pointerStep(level.fields.empty() ? std::to_string(level.count - 1) : level.field);
        fault.cause = std::move(cause);
        return false;
    }

    std::string_view text_;
    std::vector<Level> levels_;
};

/// Appends `json` as one line, but gives up once `out` has grown past `limit`.
bool appendFlat(std::string& out, const OrderedJson& json, std::size_t limit) {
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
        if (!appendFlat(out, *entry, limit))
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
        if (appendFlat(out, json, mustFit ? std::string::npos : out.rfind('\n') + lineWidth))
            return;
        out.resize(start);
    }

    out += json.is_array() ? '[' : '{';
    for (auto entry = json.begin(); entry != json.end(); ++entry) {
        out += entry == json.begin() ? "\n" : ",\n";
        out.append(2 * (depth + 1), ' ');
        out += json.is_object() ? jsonString(entry.key()) + ": " : "";
        if (depth == 0 && entry->is_array() && !entry->empty() && entry->front().is_primitive())
            appendFlat(out, *entry, std::string::npos);
        else
            appendIndented(out, *entry, depth + 1);
    }
    out += '\n';
    out.append(2 * depth, ' ');
    out += json.is_array() ? ']' : '}';
}

} // namespace

Result<Json> parseJson(std::string_view bytes, const ListLimits& limits) {
    std::string converted;
    if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
        converted = plainText(bytes);
        bytes = converted;
    }

    if (std::optional<Error> excess = findExcess(bytes, limits))
        return std::move(*excess);
    JsonChecker checker(bytes);
    if (!Json::sax_parse(bytes, &checker))
        return checker.fault;
    return Json::parse(bytes);
}

std::string formatJson(const OrderedJson& json) {
    std::string out;
    appendIndented(out, json, 0);
    return out + '\n';
}

std::string jsonString(const std::string& text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string pointerStep(std::string_view name) {
    std::string step = "/";
    for (const char letter : name.substr(0, longestCause)) {
        if (letter == '~' || letter == '/')
            step += letter == '~' ? "~0" : "~1";
        else
            step += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    }
    return step;
}

} // namespace ember
