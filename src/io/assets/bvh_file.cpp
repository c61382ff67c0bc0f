#include "io/assets/motion_files.h"

#include "core/text.h"
#include "io/files/text_lines.h"
#include "io/json/json_node.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::io {
namespace {

struct BvhChannel {
    std::size_t joint;
    int axis;
    bool isRotation;
};

class BvhReader {
public:
    explicit BvhReader(std::string_view bytes)
        : text_(normalizeText(bytes)), lines_(splitLines(text_)) {}

    model::Asset read(const std::string& positions) {
        expect("hierarchy");
        readHierarchy();
        expect("frames");
        const std::size_t countLine = line_;
        const double declared = readNumber();
        expect("frame");
        expect("time");
        const double frameTime = readNumber();
        if (declared > 1 && !(frameTime >= 1e-5 && frameTime <= 1000))
            fail("the frame time must be from 0.00001 to 1000 seconds");
        if (!lineRemainder_.empty() && !trimmed(lineRemainder_).empty())
            fail("expected the frames to start on the next line");

        readFrames();
        const std::string warning =
            channels_.empty() ? "" : checkFrameCount(countLine, declared, frames_.size());
        rigs::Rig rig{skeleton_, {rigs::buildBoneMesh(skeleton_)}};
        if (!frames_.empty())
            rig.clips = {buildClip(std::max(frameTime, 1e-5),
                                   positions == "replace" ||
                                       (positions != "add" && positionsLookAbsolute()))};
        return {.rig = std::make_shared<const rigs::Rig>(std::move(rig)), .warning = warning};
    }

private:
    [[noreturn]] void fail(const std::string& cause) const { failAtLine(line_, cause); }

    /// Reads the next token. Braces are tokens of their own, and colons count as spaces.
    std::string_view readToken() {
        constexpr std::string_view separators = " \t:";
        while (lineRemainder_.find_first_not_of(separators) == std::string_view::npos) {
            if (nextLine_ == lines_.size())
                fail("the file ends too soon; it may have been cut short");
            line_ = nextLine_++;
            lineRemainder_ = lines_[line_];
        }
        lineRemainder_.remove_prefix(lineRemainder_.find_first_not_of(separators));
        const std::string_view found = lineRemainder_.substr(
            0, std::max<std::size_t>(lineRemainder_.find_first_of(" \t:{}"), 1));
        lineRemainder_.remove_prefix(found.size());
        return found;
    }

    void expect(std::string_view wanted) {
        if (const std::string_view found = readToken(); lowercase(found) != wanted)
            fail(fmt::format("expected {}, but found {}", inQuotes(labelFor(wanted)),
                             inQuotes(found)));
    }

    double parseNumberToken(std::string_view text) const { return parseNumberAtLine(line_, text); }

    double readNumber() { return parseNumberToken(readToken()); }

    glm::dvec3 readOffset() {
        glm::dvec3 read;
        for (int axis = 0; axis < 3; ++axis)
            read[axis] = readNumber();
        return read;
    }

    /// A name runs to the end of its line or to a brace, and may hold spaces and colons.
    std::string readNameAndBrace() {
        const std::string_view name = lineRemainder_.substr(0, lineRemainder_.find('{'));
        lineRemainder_.remove_prefix(name.size());
        expect("{");
        return std::string(trimmed(name));
    }

    void readHierarchy() {
        std::vector<std::size_t> open;
        for (std::string_view found = readToken(); !open.empty() || lowercase(found) != "motion";
             found = readToken()) {
            const std::string key = lowercase(found);
            if (key == (open.empty() ? "root" : "joint")) {
                open.push_back(addJoint(open.empty() ? std::nullopt : std::optional(open.back())));
            } else if (open.empty()) {
                fail("expected ROOT or MOTION, but found " + inQuotes(found));
            } else if (key == "channels") {
                readChannels(open.back());
            } else if (key == "end") {
                readNameAndBrace();
                expect("offset");
                skeleton_.joints[open.back()].tip = readOffset();
                expect("}");
            } else if (key == "}") {
                open.pop_back();
            } else {
                fail("expected CHANNELS, JOINT, End Site or a closing brace, but found " +
                     inQuotes(found));
            }
        }
        if (skeleton_.joints.empty())
            fail("it has no joints");
    }

    std::size_t addJoint(std::optional<std::size_t> parent) {
        if (skeleton_.joints.size() == rigs::maxJoints)
            fail(fmt::format("it has more than {} joints", rigs::maxJoints));
        const std::string name = readNameAndBrace();
        expect("offset");
        return skeleton_.add({name.empty() ? "joint" : name, parent, {readOffset()}});
    }

    void readChannels(std::size_t joint) {
        const double count = readNumber();
        const bool isDuplicate =
            std::any_of(channels_.begin(), channels_.end(),
                        [&](const BvhChannel& each) { return each.joint == joint; });
        if (count < 0 || count > 6 || count != std::floor(count) || isDuplicate)
            fail("a joint has one list of 0 to 6 channels");
        for (int i = 0; i < count; ++i) {
            const std::string name = lowercase(readToken());
            const std::size_t axis = std::string_view("xyz").find(name[0]);
            if (axis > 2 || (name.substr(1) != "position" && name.substr(1) != "rotation"))
                fail("expected a channel such as Xposition or Zrotation, but found " +
                     inQuotes(name));
            channels_.push_back({joint, static_cast<int>(axis), name[1] == 'r'});
        }
    }

    void readFrames() {
        for (line_ = nextLine_; line_ < lines_.size(); ++line_) {
            const std::vector<std::string_view> words = splitWords(lines_[line_]);
            if (words.empty())
                continue;
            if (words.size() != channels_.size())
                fail(fmt::format("this frame has {} numbers, but there are {} channels",
                                 words.size(), channels_.size()));
            if ((frames_.size() + 1) * skeleton_.joints.size() > maxMotionSamples)
                fail(fmt::format("its joint count times its frame count exceeds {}",
                                 maxMotionSamples));
            std::vector<double>& frame = frames_.emplace_back(words.size());
            std::transform(words.begin(), words.end(), frame.begin(),
                           [this](std::string_view each) { return parseNumberToken(each); });
        }
    }

    /// Whether the first frame's positions are nearer to the joint offsets than to zero. A root
    /// joint may start anywhere, so roots decide only if the other joints do not.
    bool positionsLookAbsolute() const {
        std::array<double, 2> votes{};
        for (std::size_t i = 0; i < channels_.size(); ++i) {
            const rigs::Joint& joint = skeleton_.joints[channels_[i].joint];
            const double first = frames_[0][i];
            if (!channels_[i].isRotation)
                votes[joint.parent ? 0 : 1] +=
                    std::abs(first) - std::abs(first - joint.rest.translation[channels_[i].axis]);
        }
        return votes[votes[0] != 0 ? 0 : 1] > 0;
    }

    rigs::Clip buildClip(double frameTime, bool positionsAreAbsolute) const {
        auto times = std::make_shared<std::vector<double>>();
        for (std::size_t i = 0; i < frames_.size(); ++i)
            times->push_back(static_cast<double>(i) * frameTime);

        rigs::Clip clip{"motion", times->back()};
        for (std::size_t first = 0, end = 0; first < channels_.size(); first = end) {
            const std::size_t joint = channels_[first].joint;
            while (end < channels_.size() && channels_[end].joint == joint)
                ++end;
            rigs::ClipChannel translations{rigs::ClipChannel::TargetPath::Translation, joint,
                                           times};
            clip.channels.push_back({rigs::ClipChannel::TargetPath::Rotation, joint, times});
            for (const std::vector<double>& frame : frames_) {
                const rigs::JointPose pose =
                    decodeJointPose(frame, first, end, positionsAreAbsolute);
                translations.values.emplace_back(pose.translation, 0);
                clip.channels.back().values.emplace_back(geometry::toComponents(pose.rotation));
            }
            const auto jointChannels = std::span(channels_).subspan(first, end - first);
            if (std::any_of(jointChannels.begin(), jointChannels.end(),
                            [](const BvhChannel& each) { return !each.isRotation; }))
                clip.channels.push_back(std::move(translations));
        }
        return clip;
    }

    /// Rotations multiply from left to right.
    rigs::JointPose decodeJointPose(const std::vector<double>& frame, std::size_t first,
                                    std::size_t end, bool positionsAreAbsolute) const {
        rigs::JointPose pose = skeleton_.joints[channels_[first].joint].rest;
        for (std::size_t i = first; i < end; ++i) {
            const int axis = channels_[i].axis;
            if (channels_[i].isRotation)
                pose.rotation *=
                    geometry::fromRotationVector(glm::dmat3(1)[axis] * glm::radians(frame[i]));
            else
                pose.translation[axis] =
                    frame[i] + (positionsAreAbsolute ? 0 : pose.translation[axis]);
        }
        return pose;
    }

    std::string text_;
    std::vector<std::string_view> lines_;
    std::size_t line_ = 0;
    std::size_t nextLine_ = 0;
    std::string_view lineRemainder_; ///< The unread part of the current line.

    rigs::Skeleton skeleton_;
    std::vector<BvhChannel> channels_;
    std::vector<std::vector<double>> frames_;
};

} // namespace

Result<model::Asset> decodeBvh(std::string_view bytes, const std::string& positions) {
    return catchReadErrors([&] { return BvhReader(bytes).read(positions); });
}

} // namespace ember::io
