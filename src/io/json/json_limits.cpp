#include "io/json/json_limits.h"

#include "io/json/json_text.h"

#include <fmt/format.h>

#include <vector>

namespace ember::io {
namespace {

class JsonLimitScanner {
public:
    JsonLimitScanner(std::string_view text, const JsonArrayLimits& limits)
        : text_(text), limits_(limits) {}

    std::optional<Error> run() {
        for (; position_ < text_.size() && !error_; ++position_) {
            const char letter = text_[position_];
            if (letter == '"')
                skipString();
            else if (letter == '[' || letter == '{')
                open(letter == '[');
            else if (letter == ',' && !scopes_.empty())
                countEntry();
            else if (letter == ':' && !scopes_.empty())
                scopes_.back().field = lastString_;
            else if (letter == ']' || letter == '}')
                close(letter == ']');
        }
        return error_;
    }

private:
    struct Scope {
        bool isArray;
        std::string_view name; ///< The field that holds this array or object.
        std::size_t* total;    ///< Null unless arrays of this name share a limit.
        std::size_t limit;
        std::size_t entries = 0;
        std::string_view field{};
    };

    void stopScanning() { position_ = text_.size(); }

    void skipString() {
        const std::size_t start = ++position_;
        for (; position_ < text_.size() && text_[position_] != '"'; ++position_) {
            if (text_[position_] == '\n')
                return stopScanning();
            position_ += text_[position_] == '\\' ? 1 : 0;
        }
        lastString_ = text_.substr(start, position_ - start);
    }

    void open(bool isArray) {
        if (scopes_.size() == maxJsonDepth)
            return fail(scopes_.size(),
                        fmt::format("brackets nest more than {} deep", maxJsonDepth));

        const std::string_view name = scopes_.empty() ? "" : scopes_.back().field;
        const auto shared =
            isArray ? limits_.maxTotalByField.find(name) : limits_.maxTotalByField.end();
        if (shared == limits_.maxTotalByField.end())
            scopes_.push_back({isArray, name, nullptr, limits_.maxLength});
        else
            scopes_.push_back({isArray, name, &totals_[name], shared->second});
        if (!isEmptyFrom(position_ + 1))
            countEntry();
    }

    bool isEmptyFrom(std::size_t position) const {
        while (position < text_.size() && static_cast<unsigned char>(text_[position]) <= ' ')
            ++position;
        return position == text_.size() || text_[position] == ']' || text_[position] == '}';
    }

    void close(bool isArray) {
        if (scopes_.empty() || scopes_.back().isArray != isArray)
            stopScanning();
        else
            scopes_.pop_back();
    }

    void countEntry() {
        Scope& inner = scopes_.back();
        const std::size_t depth = scopes_.size() - 1;
        ++inner.entries;
        if (++values_ > maxJsonValues)
            fail(depth, fmt::format("there are more than {} values", maxJsonValues));
        else if (inner.total && ++*inner.total > inner.limit)
            fail(depth, fmt::format("a scene holds at most {} {}", inner.limit, inner.name));
        else if (inner.isArray && inner.entries > inner.limit)
            fail(depth, fmt::format("a list holds at most {} entries", inner.limit));
    }

    void fail(std::size_t depth, std::string cause) {
        error_ = {{}, depth == 0 ? "top level" : "", std::move(cause)};
        for (std::size_t i = 0; i < depth; ++i) {
            const Scope& each = scopes_[i];
            error_->location +=
                each.isArray ? fmt::format("/{}", each.entries - 1) : jsonPointerToken(each.field);
        }
    }

    std::string_view text_;
    const JsonArrayLimits& limits_;
    std::size_t position_ = 0;
    std::string_view lastString_;
    std::vector<Scope> scopes_;
    std::map<std::string_view, std::size_t> totals_;
    std::size_t values_ = 0;
    std::optional<Error> error_;
};

} // namespace

std::optional<Error> checkJsonLimits(std::string_view text, const JsonArrayLimits& limits) {
    return JsonLimitScanner(text, limits).run();
}

} // namespace ember::io
