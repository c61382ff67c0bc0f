#include "io/json/json_limits.h"

#include "io/json/json_text.h"

#include <fmt/format.h>

#include <vector>

namespace ember {
namespace {

class JsonCounter {
public:
    JsonCounter(std::string_view text, const ListLimits& limits) : text_(text), limits_(limits) {}

    std::optional<Error> run() {
        for (; at_ < text_.size() && !excess_; ++at_) {
            const char letter = text_[at_];
            if (letter == '"')
                passString();
            else if (letter == '[' || letter == '{')
                open(letter == '[');
            else if (letter == ',' && !brackets_.empty())
                countEntry();
            else if (letter == ':' && !brackets_.empty())
                brackets_.back().field = lastString_;
            else if (letter == ']' || letter == '}')
                close(letter == ']');
        }
        return excess_;
    }

private:
    struct Bracket {
        bool isList;
        std::string_view name; ///< The field that holds this array or object.
        std::size_t* total;    ///< Null unless arrays of this name share a limit.
        std::size_t most;
        std::size_t entries = 0;
        std::string_view field{};
    };

    void giveUp() { at_ = text_.size(); }

    void passString() {
        const std::size_t start = ++at_;
        for (; at_ < text_.size() && text_[at_] != '"'; ++at_) {
            if (text_[at_] == '\n')
                return giveUp();
            at_ += text_[at_] == '\\' ? 1 : 0;
        }
        lastString_ = text_.substr(start, at_ - start);
    }

    void open(bool isList) {
        if (brackets_.size() == deepestNesting)
            return fail(brackets_.size(),
                        fmt::format("brackets nest more than {} deep", deepestNesting));

        const std::string_view name = brackets_.empty() ? "" : brackets_.back().field;
        const auto shared = isList ? limits_.totals.find(name) : limits_.totals.end();
        if (shared == limits_.totals.end())
            brackets_.push_back({isList, name, nullptr, limits_.anyOther});
        else
            brackets_.push_back({isList, name, &totals_[name], shared->second});
        if (!isEmptyFrom(at_ + 1))
            countEntry();
    }

    bool isEmptyFrom(std::size_t place) const {
        while (place < text_.size() && static_cast<unsigned char>(text_[place]) <= ' ')
            ++place;
        return place == text_.size() || text_[place] == ']' || text_[place] == '}';
    }

    void close(bool isList) {
        if (brackets_.empty() || brackets_.back().isList != isList)
            giveUp();
        else
            brackets_.pop_back();
    }

    void countEntry() {
        Bracket& inner = brackets_.back();
        const std::size_t depth = brackets_.size() - 1;
        ++inner.entries;
        if (++values_ > mostJsonValues)
            fail(depth, fmt::format("there are more than {} values", mostJsonValues));
        else if (inner.total && ++*inner.total > inner.most)
            fail(depth, fmt::format("a scene holds at most {} {}", inner.most, inner.name));
        else if (inner.isList && inner.entries > inner.most)
            fail(depth, fmt::format("a list holds at most {} entries", inner.most));
    }

    void fail(std::size_t depth, std::string cause) {
        excess_ = {{}, depth == 0 ? "top level" : "", std::move(cause)};
        for (std::size_t i = 0; i < depth; ++i) {
            const Bracket& each = brackets_[i];
            excess_->place +=
                each.isList ? fmt::format("/{}", each.entries - 1) : pointerStep(each.field);
        }
    }

    std::string_view text_;
    const ListLimits& limits_;
    std::size_t at_ = 0;
    std::string_view lastString_;
    std::vector<Bracket> brackets_;
    std::map<std::string_view, std::size_t> totals_;
    std::size_t values_ = 0;
    std::optional<Error> excess_;
};

} // namespace

std::optional<Error> findExcess(std::string_view text, const ListLimits& limits) {
    return JsonCounter(text, limits).run();
}

} // namespace ember
