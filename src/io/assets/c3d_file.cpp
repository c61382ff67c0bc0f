#include "io/assets/motion_files.h"

#include "core/text.h"
#include "io/files/text_lines.h"
#include "io/json/json_node.h"

#include <fmt/format.h>

#include <bit>

namespace ember::io {
namespace {

constexpr std::size_t c3dBlockBytes = 512;
constexpr int c3dMagic = 0x50;
constexpr std::size_t maxC3dHeaderFrames = 65'535;

class C3dReader {
public:
    explicit C3dReader(std::string_view bytes) : bytes_(bytes) {}

    model::Asset read() {
        if (byteAt(1) != c3dMagic || byteAt(0) < 2)
            fail("it does not start with a C3D header");
        section_ = "parameters";
        const std::size_t parameters = (byteAt(0) - 1) * c3dBlockBytes;
        processor_ = static_cast<Processor>(byteAt(parameters + 3));
        if (processor_ < Processor::Intel || processor_ > Processor::Mips)
            fail("its processor type is not Intel, DEC or MIPS");
        readParameters(parameters + 4);

        section_ = "header";
        rigs::MarkerSet set{readStringParameter("labels"), floatAt(20)};
        if (wordAt(2) == 0 || wordAt(8) < wordAt(6) || wordAt(16) < 2)
            fail("it has no markers, no frames or no data");
        if (!(set.frameRate >= 1e-3 && set.frameRate <= 1e5) || !std::isfinite(floatAt(12)))
            fail("its frame rate or its scale is not a usable number");
        for (std::string& name : readStringParameter("labels2"))
            set.names.push_back(std::move(name));
        set.names.resize(wordAt(2));
        for (std::size_t i = 0; i < set.names.size(); ++i)
            set.names[i] = set.names[i].empty() ? fmt::format("marker{}", i + 1) : set.names[i];
        const std::vector<std::string> units = readStringParameter("units");
        set.metresPerUnit = metresPerNamedUnit(units.empty() ? "" : units[0]).value_or(0.001);

        section_ = "data";
        const std::string warning = readPoints(set);
        return {.markers = std::make_shared<const rigs::MarkerSet>(std::move(set)),
                .warning = warning};
    }

private:
    enum class Processor { Intel = 84, Dec, Mips };

    [[noreturn]] void fail(const std::string& cause) const {
        throw ReadException({{}, section_, cause});
    }

    std::string_view bytesAt(std::size_t at, std::size_t count) const {
        if (at + count > bytes_.size())
            fail("the file ends too soon; it may have been cut short");
        return bytes_.substr(at, count);
    }

    std::size_t byteAt(std::size_t at) const {
        return static_cast<unsigned char>(bytesAt(at, 1)[0]);
    }

    std::size_t wordAt(std::size_t at) const {
        return processor_ == Processor::Mips ? byteAt(at) << 8U | byteAt(at + 1)
                                             : byteAt(at + 1) << 8U | byteAt(at);
    }

    /// A DEC float has its 16-bit halves swapped, and an exponent that is larger by two.
    double floatAt(std::size_t at) const {
        const bool isIntel = processor_ == Processor::Intel;
        const auto bits = static_cast<std::uint32_t>(wordAt(isIntel ? at + 2 : at) << 16U |
                                                     wordAt(isIntel ? at : at + 2));
        return std::bit_cast<float>(bits) / (processor_ == Processor::Dec ? 4.0 : 1.0);
    }

    void readParameters(std::size_t at) {
        while (true) {
            const std::size_t length = std::abs(static_cast<std::int8_t>(byteAt(at)));
            const auto group = static_cast<std::int8_t>(byteAt(at + 1));
            if (length == 0 || group == 0)
                return;
            const std::string name = lowercase(bytesAt(at + 2, length));
            const std::size_t link = at + 2 + length;
            if (group < 0)
                groups_[name] = -group;
            else if (group > 0)
                parameters_[{group, name}] = link + 2;
            if (wordAt(link) == 0)
                return;
            at = link + wordAt(link);
        }
    }

    /// The byte offset of a parameter's type field, or nothing if the parameter is absent.
    std::optional<std::size_t> findParameter(const std::string& group,
                                             const std::string& name) const {
        const auto number = groups_.find(group);
        const auto found = parameters_.find({number == groups_.end() ? 0 : number->second, name});
        return found == parameters_.end() ? std::nullopt : std::optional(found->second);
    }

    /// Reads a count stored as a float, as a 16-bit word, or as two words with the low word first.
    std::optional<std::size_t> readCountParameter(const std::string& group,
                                                  const std::string& name) const {
        const std::optional<std::size_t> at = findParameter(group, name);
        if (!at)
            return std::nullopt;
        const std::size_t dimensions = byteAt(*at + 1);
        const std::size_t data = *at + 2 + dimensions;
        if (byteAt(*at) == sizeof(float))
            return floatAt(data) >= 0 && floatAt(data) < 1e12 ? std::llround(floatAt(data)) : 0;
        return wordAt(data) +
               (dimensions == 1 && byteAt(*at + 2) == 2 ? wordAt(data + 2) << 16U : 0);
    }

    /// The header counts only to 65,535, and programs differ in where they store a larger count. If
    /// none is stored, frames run to the end of the file, less the zeros that pad the last block.
    std::size_t longFrameCount(std::size_t start, std::size_t frameBytes) const {
        const std::size_t first = readCountParameter("trial", "actual_start_field").value_or(1);
        const std::size_t last = readCountParameter("trial", "actual_end_field").value_or(0);
        if (last >= std::max(first, maxC3dHeaderFrames))
            return last - first + 1;
        for (const char* name : {"long_frames", "frames"}) {
            if (const std::size_t count = readCountParameter("point", name).value_or(0);
                count > maxC3dHeaderFrames)
                return count;
        }

        const std::size_t end =
            std::max({bytes_.find_last_not_of('\0') + 1,
                      bytes_.size() - std::min(bytes_.size(), c3dBlockBytes - 1), start});
        return std::max((end - start + frameBytes - 1) / frameBytes,
                        maxC3dHeaderFrames - wordAt(6) + 1);
    }

    /// Reads a string, or an array of strings, from the POINT group.
    std::vector<std::string> readStringParameter(const std::string& name) const {
        const std::optional<std::size_t> found = findParameter("point", name);
        if (!found || byteAt(*found) != 0xff)
            return {};

        const std::size_t at = *found;
        const std::size_t dimensions = byteAt(at + 1);
        const std::size_t length = dimensions > 0 ? byteAt(at + 2) : 1;
        std::vector<std::string> texts(dimensions > 1 ? byteAt(at + 3) : 1);
        for (std::size_t i = 0; i < texts.size(); ++i) {
            const std::string_view text = bytesAt(at + 2 + dimensions + i * length, length);
            texts[i] = normalizeText(trimmed(text.substr(0, text.find('\0'))));
        }
        return texts;
    }

    /// A negative scale means that points are floats. A negative fourth component marks an occluded
    /// marker. Returns a warning, or an empty string.
    std::string readPoints(rigs::MarkerSet& set) const {
        const double scale = floatAt(12);
        const std::size_t width = scale < 0 ? 4 : 2;
        const std::size_t start = (wordAt(16) - 1) * c3dBlockBytes;
        const std::size_t frameBytes = (4 * set.names.size() + wordAt(4)) * width;
        const std::size_t present = (bytes_.size() - std::min(start, bytes_.size())) / frameBytes;
        const std::size_t declared = wordAt(8) == maxC3dHeaderFrames
                                         ? longFrameCount(start, frameBytes)
                                         : wordAt(8) - wordAt(6) + 1;
        const std::string mismatch =
            fmt::format("it says that it has {} frames, but has {}", declared, present);
        if (present == 0 || present + 1 < declared)
            fail(mismatch + "; it may have been cut short");
        const std::size_t frames = std::min(declared, present);
        if (frames * set.names.size() > maxMotionSamples)
            fail(
                fmt::format("its marker count times its frame count exceeds {}", maxMotionSamples));

        for (std::size_t i = 0; i < frames * set.names.size(); ++i) {
            glm::dvec4 point;
            for (int k = 0; k < 4; ++k) {
                const std::size_t at = start + i / set.names.size() * frameBytes +
                                       (i % set.names.size() * 4 + k) * width;
                point[k] = scale < 0 ? floatAt(at) : static_cast<std::int16_t>(wordAt(at)) * scale;
            }
            const bool isVisible = point.w >= 0 && glm::length(glm::dvec3(point)) < 1e12;
            set.points.push_back(isVisible ? std::optional(glm::vec3(point)) : std::nullopt);
        }
        return frames < declared ? mismatch + "; the frames that are present are used" : "";
    }

    std::string_view bytes_;
    std::string section_ = "header";
    Processor processor_ = Processor::Intel;
    std::map<std::string, int> groups_;
    std::map<std::pair<int, std::string>, std::size_t> parameters_; ///< Byte offsets of types.
};

} // namespace

Result<model::Asset> decodeC3d(std::string_view bytes) {
    return catchReadErrors([&] { return C3dReader(bytes).read(); });
}

} // namespace ember::io
