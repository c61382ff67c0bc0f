#include "io/assets/motion_files.h"

#include "core/text.h"
#include "io/files/text_lines.h"
#include "io/json/json_node.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

struct BvhChannel {
    std::size_t joint;
    int axis;
    bool rotates;
};

class BvhReader {
public:
    explicit BvhReader(std::string_view bytes) : text_(plainText(bytes)), lines_(linesOf(text_)) {}

    Asset read(const std::string& positions) {
        expect("hierarchy");
        readHierarchy();
        expect("frames");
        const std::size_t countLine = line_;
        const double declared = number();
        expect("frame");
        expect("time");
        const double frameTime = number();
        if (declared > 1 && !(frameTime >= 1e-5 && frameTime <= 1000))
            fail("the frame time must be from 0.00001 to 1000 seconds");
        if (!rest_.empty() && !trimmed(rest_).empty())
            fail("expected the frames to start on the next line");

        readFrames();
        const std::string slip =
            channels_.empty() ? "" : checkFrameCount(countLine, declared, frames_.size());
        Rig rig{skeleton_, {stickFigureOf(skeleton_)}};
        if (!frames_.empty())
            rig.clips = {
                clipOf(std::max(frameTime, 1e-5),
                       positions == "replace" || (positions != "add" && seemsToReplace()))};
        return {.rig = std::make_shared<const Rig>(std::move(rig)), .problem = slip};
    }

private:
    [[noreturn]] void fail(const std::string& cause) const { failAtLine(line_, cause); }

    /// Reads the next token. Braces are tokens of their own, and colons count as spaces.
    std::string_view word() {
        constexpr std::string_view gaps = " \t:";
        while (rest_.find_first_not_of(gaps) == std::string_view::npos) {
            if (nextLine_ == lines_.size())
                fail("the file ends too soon; it may have been cut short");
            line_ = nextLine_++;
            rest_ = lines_[line_];
        }
        rest_.remove_prefix(rest_.find_first_not_of(gaps));
        const std::string_view found =
            rest_.substr(0, std::max<std::size_t>(rest_.find_first_of(" \t:{}"), 1));
        rest_.remove_prefix(found.size());
        return found;
    }

    void expect(std::string_view wanted) {
        if (const std::string_view found = word(); lowercase(found) != wanted)
            fail(fmt::format("expected {}, but found {}", inQuotes(labelFor(wanted)),
                             inQuotes(found)));
    }

    double numberFrom(std::string_view text) const { return numberAtLine(line_, text); }

    double number() { return numberFrom(word()); }

    glm::dvec3 offset() {
        glm::dvec3 read;
        for (int axis = 0; axis < 3; ++axis)
            read[axis] = number();
        return read;
    }

    /// A name runs to the end of its line or to a brace, and may hold spaces and colons.
    std::string nameAndBrace() {
        const std::string_view name = rest_.substr(0, rest_.find('{'));
        rest_.remove_prefix(name.size());
        expect("{");
        return std::string(trimmed(name));
    }

    void readHierarchy() {
        std::vector<std::size_t> open;
        for (std::string_view found = word(); !open.empty() || lowercase(found) != "motion";
             found = word()) {
            const std::string key = lowercase(found);
            if (key == (open.empty() ? "root" : "joint")) {
                open.push_back(addJoint(open.empty() ? std::nullopt : std::optional(open.back())));
            } else if (open.empty()) {
                fail("expected ROOT or MOTION, but found " + inQuotes(found));
            } else if (key == "channels") {
                readChannels(open.back());
            } else if (key == "end") {
                nameAndBrace();
                expect("offset");
                skeleton_.joints[open.back()].tip = offset();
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
        if (skeleton_.joints.size() == mostJoints)
            fail(fmt::format("it has more than {} joints", mostJoints));
        const std::string name = nameAndBrace();
        expect("offset");
        return skeleton_.add({name.empty() ? "joint" : name, parent, {offset()}});
    }

    void readChannels(std::size_t joint) {
        const double count = number();
        const bool isAgain =
            std::any_of(channels_.begin(), channels_.end(),
                        [&](const BvhChannel& each) { return each.joint == joint; });
        if (count < 0 || count > 6 || count != std::floor(count) || isAgain)
            fail("a joint has one list of 0 to 6 channels");
        for (int i = 0; i < count; ++i) {
            const std::string name = lowercase(word());
            const std::size_t axis = std::string_view("xyz").find(name[0]);
            if (axis > 2 || (name.substr(1) != "position" && name.substr(1) != "rotation"))
                fail("expected a channel such as Xposition or Zrotation, but found " +
                     inQuotes(name));
            channels_.push_back({joint, static_cast<int>(axis), name[1] == 'r'});
        }
    }

    void readFrames() {
        for (line_ = nextLine_; line_ < lines_.size(); ++line_) {
            const std::vector<std::string_view> words = wordsOf(lines_[line_]);
            if (words.empty())
                continue;
            if (words.size() != channels_.size())
                fail(fmt::format("this frame has {} numbers, but there are {} channels",
                                 words.size(), channels_.size()));
            if ((frames_.size() + 1) * skeleton_.joints.size() > mostMotionSamples)
                fail(fmt::format("its joint count times its frame count exceeds {}",
                                 mostMotionSamples));
            std::vector<double>& frame = frames_.emplace_back(words.size());
            std::transform(words.begin(), words.end(), frame.begin(),
                           [this](std::string_view each) { return numberFrom(each); });
        }
    }

    /// Whether the first frame's positions are nearer to the joint offsets than to zero. A root
    /// joint may start anywhere, so roots decide only if the other joints do not.
    bool seemsToReplace() const {
        std::array<double, 2> votes{};
        for (std::size_t i = 0; i < channels_.size(); ++i) {
            const Joint& joint = skeleton_.joints[channels_[i].joint];
            const double first = frames_[0][i];
            if (!channels_[i].rotates)
                votes[joint.parent ? 0 : 1] +=
                    std::abs(first) - std::abs(first - joint.rest.translation[channels_[i].axis]);
        }
        return votes[votes[0] != 0 ? 0 : 1] > 0;
    }

    Clip clipOf(double frameTime, bool replaces) const {
        auto times = std::make_shared<std::vector<double>>();
        for (std::size_t i = 0; i < frames_.size(); ++i)
            times->push_back(static_cast<double>(i) * frameTime);

        Clip clip{"motion", times->back()};
        for (std::size_t first = 0, end = 0; first < channels_.size(); first = end) {
            const std::size_t joint = channels_[first].joint;
            while (end < channels_.size() && channels_[end].joint == joint)
                ++end;
            ClipChannel places{ClipChannel::Drives::Translation, joint, times};
            clip.channels.push_back({ClipChannel::Drives::Rotation, joint, times});
            for (const std::vector<double>& frame : frames_) {
                const JointPose pose = poseIn(frame, first, end, replaces);
                places.values.emplace_back(pose.translation, 0);
                clip.channels.back().values.emplace_back(toComponents(pose.rotation));
            }
            const auto own = std::span(channels_).subspan(first, end - first);
            if (std::any_of(own.begin(), own.end(),
                            [](const BvhChannel& each) { return !each.rotates; }))
                clip.channels.push_back(std::move(places));
        }
        return clip;
    }

    /// Rotations multiply from left to right.
    JointPose poseIn(const std::vector<double>& frame, std::size_t first, std::size_t end,
                     bool replaces) const {
        JointPose pose = skeleton_.joints[channels_[first].joint].rest;
        for (std::size_t i = first; i < end; ++i) {
            const int axis = channels_[i].axis;
            if (channels_[i].rotates)
                pose.rotation *= fromRotationVector(glm::dmat3(1)[axis] * glm::radians(frame[i]));
            else
                pose.translation[axis] = frame[i] + (replaces ? 0 : pose.translation[axis]);
        }
        return pose;
    }

    std::string text_;
    std::vector<std::string_view> lines_;
    std::size_t line_ = 0;
    std::size_t nextLine_ = 0;
    std::string_view rest_; ///< The unread part of the current line.

    Skeleton skeleton_;
    std::vector<BvhChannel> channels_;
    std::vector<std::vector<double>> frames_;
};

} // namespace

Result<Asset> decodeBvh(std::string_view bytes, const std::string& positions) {
    return attempt([&] { return BvhReader(bytes).read(positions); });
}

} // namespace ember
