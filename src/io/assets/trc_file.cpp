#include "io/assets/motion_files.h"

#include "core/text.h"
#include "io/files/text_lines.h"
#include "io/json/json_node.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

/// An empty field between tabs is a gap in the data. A line without tabs has no empty fields.
std::vector<std::string> trcFields(std::string_view line) {
    std::vector<std::string> fields;
    if (trimmed(line).find('\t') == std::string_view::npos) {
        for (const std::string_view word : wordsOf(line))
            fields.emplace_back(word);
        return fields;
    }
    for (const std::string& field : split(trimmed(line), '\t'))
        fields.emplace_back(trimmed(field));
    return fields;
}

class TrcReader {
public:
    explicit TrcReader(std::string_view bytes) : text_(plainText(bytes)), lines_(linesOf(text_)) {}

    Asset read() {
        if (!lowercase(nextLine()).starts_with("pathfiletype"))
            fail("expected \"PathFileType\", with which a TRC file starts");
        const std::vector<std::string_view> keys = wordsOf(nextLine());
        const std::vector<std::string_view> values = wordsOf(nextLine());
        const std::size_t headerLine = line_;
        const auto header = [&](const char* key) {
            for (std::size_t i = 0; i < std::min(keys.size(), values.size()); ++i) {
                if (lowercase(keys[i]) == lowercase(key))
                    return values[i];
            }
            fail(fmt::format("the header gives no {}", key));
        };
        set_.rate = number(header("DataRate"));
        if (set_.rate < 1e-3 || set_.rate > 1e5)
            fail("the data rate must be from 0.001 to 100000");
        const double declared = number(header("NumFrames"));
        const double markers = number(header("NumMarkers"));
        const std::optional<double> metres = metresIn(header("Units"));
        if (!metres)
            fail(fmt::format("the unit {} is not known; mm, cm and m are",
                             inQuotes(header("Units"))));
        set_.metresPerUnit = *metres;

        readNames(markers);
        std::size_t rows = 0;
        for (line_ = next_; line_ < lines_.size(); ++line_) {
            const std::vector<std::string> fields = trcFields(lines_[line_]);
            if (!fields.empty() && !(rows == 0 && lowercase(fields[0]).starts_with('x'))) {
                readRow(fields);
                ++rows;
            }
        }
        const std::string slip = checkFrameCount(headerLine, declared, rows);
        if (rows == 0)
            failAtLine(headerLine, "it has no frames");
        return {.markers = std::make_shared<const MarkerSet>(std::move(set_)), .problem = slip};
    }

private:
    [[noreturn]] void fail(const std::string& cause) const { failAtLine(line_, cause); }

    std::string_view nextLine() {
        for (; next_ < lines_.size(); ++next_) {
            if (!trimmed(lines_[next_]).empty())
                return trimmed(lines_[line_ = next_++]);
        }
        fail("the file ends within its header");
    }

    double number(std::string_view text) const { return numberAtLine(line_, text); }

    void readNames(double declared) {
        set_.names = trcFields(nextLine());
        std::erase(set_.names, "");
        if (set_.names.size() < 3 || !lowercase(set_.names[0]).starts_with("frame"))
            fail(R"(expected "Frame#", "Time" and the markers' names)");
        set_.names.erase(set_.names.begin(), set_.names.begin() + 2);
        if (static_cast<double>(set_.names.size()) != declared)
            fail(fmt::format("it names {} markers, but the header says that there are {}",
                             set_.names.size(), declared));
    }

    void readRow(std::vector<std::string> fields) {
        const std::size_t markers = set_.names.size();
        const std::size_t wanted = 2 + 3 * markers;
        const bool hasTabs = lines_[line_].find('\t') != std::string_view::npos;
        if (fields.size() > wanted || fields.size() < (hasTabs ? 2 : wanted))
            fail(fmt::format("this frame has {} fields, where {} markers need {}", fields.size(),
                             markers, wanted));
        fields.resize(wanted);

        // Skipped frame numbers become gaps.
        const double label = number(fields[0]);
        firstFrame_ = firstFrame_.value_or(label);
        const double frame = std::round(label - *firstFrame_);
        if (frame < static_cast<double>(set_.frameCount()))
            fail(fmt::format("frame {} is out of order", label));
        if ((frame + 1) * static_cast<double>(markers) > mostMotionSamples)
            fail(fmt::format("its marker count times its frame count exceeds {}",
                             mostMotionSamples));
        set_.points.resize(static_cast<std::size_t>(frame) * markers);

        const auto isGap = [](const std::string& field) {
            return field.empty() || lowercase(field).ends_with("nan");
        };
        for (std::size_t i = 0; i < markers; ++i) {
            const auto own = std::span(fields).subspan(2 + 3 * i, 3);
            const auto gaps = std::count_if(own.begin(), own.end(), isGap);
            if (gaps % 3 != 0)
                fail(fmt::format("the marker {} has only {} of its three numbers",
                                 inQuotes(set_.names[i]), 3 - gaps));
            set_.points.push_back(gaps > 0 ? std::nullopt
                                           : std::optional(glm::vec3(number(own[0]), number(own[1]),
                                                                     number(own[2]))));
        }
    }

    std::string text_;
    std::vector<std::string_view> lines_;
    std::size_t line_ = 0;
    std::size_t next_ = 0;
    std::optional<double> firstFrame_;
    MarkerSet set_;
};

} // namespace

Result<Asset> decodeTrc(std::string_view bytes) {
    return attempt([&] { return TrcReader(bytes).read(); });
}

} // namespace ember
