#include "io/assets/motion_files.h"

#include "core/text.h"
#include "io/files/text_lines.h"
#include "io/json/json_node.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::io {
namespace {

/// An empty field between tabs is a gap in the data. A line without tabs has no empty fields.
std::vector<std::string> splitTrcFields(std::string_view line) {
    std::vector<std::string> fields;
    if (trimmed(line).find('\t') == std::string_view::npos) {
        for (const std::string_view word : splitWords(line))
            fields.emplace_back(word);
        return fields;
    }
    for (const std::string& field : split(trimmed(line), '\t'))
        fields.emplace_back(trimmed(field));
    return fields;
}

class TrcReader {
public:
    explicit TrcReader(std::string_view bytes)
        : text_(normalizeText(bytes)), lines_(splitLines(text_)) {}

    model::Asset read() {
        if (!lowercase(nextLine()).starts_with("pathfiletype"))
            fail("expected \"PathFileType\", with which a TRC file starts");
        const std::vector<std::string_view> keys = splitWords(nextLine());
        const std::vector<std::string_view> values = splitWords(nextLine());
        const std::size_t headerLine = line_;
        const auto header = [&](const char* key) {
            for (std::size_t i = 0; i < std::min(keys.size(), values.size()); ++i) {
                if (lowercase(keys[i]) == lowercase(key))
                    return values[i];
            }
            fail(fmt::format("the header gives no {}", key));
        };
        markerSet_.frameRate = parseField(header("DataRate"));
        if (markerSet_.frameRate < 1e-3 || markerSet_.frameRate > 1e5)
            fail("the data rate must be from 0.001 to 100000");
        const double declared = parseField(header("NumFrames"));
        const double markers = parseField(header("NumMarkers"));
        const std::optional<double> metres = metresPerNamedUnit(header("Units"));
        if (!metres)
            fail(fmt::format("the unit {} is not known; mm, cm and m are",
                             inQuotes(header("Units"))));
        markerSet_.metresPerUnit = *metres;

        readNames(markers);
        std::size_t rows = 0;
        for (line_ = next_; line_ < lines_.size(); ++line_) {
            const std::vector<std::string> fields = splitTrcFields(lines_[line_]);
            if (!fields.empty() && !(rows == 0 && lowercase(fields[0]).starts_with('x'))) {
                readRow(fields);
                ++rows;
            }
        }
        const std::string warning = checkFrameCount(headerLine, declared, rows);
        if (rows == 0)
            failAtLine(headerLine, "it has no frames");
        return {.markers = std::make_shared<const rigs::MarkerSet>(std::move(markerSet_)),
                .warning = warning};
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

    double parseField(std::string_view text) const { return parseNumberAtLine(line_, text); }

    void readNames(double declared) {
        markerSet_.names = splitTrcFields(nextLine());
        std::erase(markerSet_.names, "");
        if (markerSet_.names.size() < 3 || !lowercase(markerSet_.names[0]).starts_with("frame"))
            fail(R"(expected "Frame#", "Time" and the markers' names)");
        markerSet_.names.erase(markerSet_.names.begin(), markerSet_.names.begin() + 2);
        if (static_cast<double>(markerSet_.names.size()) != declared)
            fail(fmt::format("it names {} markers, but the header says that there are {}",
                             markerSet_.names.size(), declared));
    }

    void readRow(std::vector<std::string> fields) {
        const std::size_t markers = markerSet_.names.size();
        const std::size_t wanted = 2 + 3 * markers;
        const bool hasTabs = lines_[line_].find('\t') != std::string_view::npos;
        if (fields.size() > wanted || fields.size() < (hasTabs ? 2 : wanted))
            fail(fmt::format("this frame has {} fields, where {} markers need {}", fields.size(),
                             markers, wanted));
        fields.resize(wanted);

        // Skipped frame numbers become gaps.
        const double label = parseField(fields[0]);
        firstFrame_ = firstFrame_.value_or(label);
        const double frame = std::round(label - *firstFrame_);
        if (frame < static_cast<double>(markerSet_.frameCount()))
            fail(fmt::format("frame {} is out of order", label));
        if ((frame + 1) * static_cast<double>(markers) > maxMotionSamples)
            fail(
                fmt::format("its marker count times its frame count exceeds {}", maxMotionSamples));
        markerSet_.points.resize(static_cast<std::size_t>(frame) * markers);

        const auto isGap = [](const std::string& field) {
            return field.empty() || lowercase(field).ends_with("nan");
        };
        for (std::size_t i = 0; i < markers; ++i) {
            const auto coordinates = std::span(fields).subspan(2 + 3 * i, 3);
            const auto gaps = std::count_if(coordinates.begin(), coordinates.end(), isGap);
            if (gaps % 3 != 0)
                fail(fmt::format("the marker {} has only {} of its three numbers",
                                 inQuotes(markerSet_.names[i]), 3 - gaps));
            markerSet_.points.push_back(gaps > 0
                                            ? std::nullopt
                                            : std::optional(glm::vec3(parseField(coordinates[0]),
                                                                      parseField(coordinates[1]),
                                                                      parseField(coordinates[2]))));
        }
    }

    std::string text_;
    std::vector<std::string_view> lines_;
    std::size_t line_ = 0;
    std::size_t next_ = 0;
    std::optional<double> firstFrame_;
    rigs::MarkerSet markerSet_;
};

} // namespace

Result<model::Asset> decodeTrc(std::string_view bytes) {
    return catchReadErrors([&] { return TrcReader(bytes).read(); });
}

} // namespace ember::io
