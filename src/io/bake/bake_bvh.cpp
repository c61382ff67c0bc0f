#include "io/bake/bake.h"

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace ember {
namespace {

/// BVH has no scale and no rest rotation, so joints are sampled in world space: their positions,
/// and their rotations relative to the rest pose.
class BvhBake : public Bake {
public:
    BvhBake(std::ostream& out, double frameTime) : out_(out), frameTime_(frameTime) {}

    void add(std::int64_t /*number*/, const Frame& frame) override {
        const Puppet* puppet = nullptr;
        for (const FrameObject& object : frame.objects) {
            if (!puppet && !object.puppets.empty()) {
                puppet = object.puppets.data();
                id_ = object.id;
            }
            bodies_ += frames_.empty() ? object.puppets.size() : 0;
        }
        if (!puppet)
            return;
        if (frames_.empty())
            start(*puppet);

        std::vector<JointPose> world;
        for (const glm::dmat4& matrix : puppet->matrices())
            world.push_back(JointPose::nearest(matrix));
        frames_.push_back(localsOf(world));
    }

    std::vector<std::string> finish() override {
        if (frames_.empty())
            return {};
        slides_.resize(rest_.size());
        for (std::size_t i = 0; i < rest_.size(); ++i) {
            slides_[i] = !joints()[i].parent ||
                         std::any_of(frames_.begin(), frames_.end(), [&](const auto& frame) {
                             return glm::distance(frame[i].translation, offsets_[i].translation) >
                                    1e-5 * size_;
                         });
        }
        out_ << "HIERARCHY\n";
        writeHierarchy();
        out_ << fmt::format("MOTION\nFrames: {}\nFrame Time: {:.9f}\n", frames_.size(), frameTime_);
        writeFrames();
        if (bodies_ > 1)
            return {fmt::format(
                "BVH holds one body, so only the first of {} is written; choose another with only",
                inQuotes(id_))};
        return {};
    }

private:
    const std::vector<Joint>& joints() const { return rig_->skeleton.joints; }

    void start(Puppet puppet) {
        rig_ = puppet.rig;
        puppet.posture = rig_->rest();
        size_ = rig_->skeleton.size() * glm::length(puppet.world[0]);
        for (const glm::dmat4& matrix : puppet.matrices())
            rest_.push_back(JointPose::nearest(matrix));
        offsets_ = localsOf(rest_);
    }

    std::vector<JointPose> localsOf(const std::vector<JointPose>& world) const {
        const auto turnOf = [&](std::size_t i) {
            return world[i].rotation * glm::conjugate(rest_[i].rotation);
        };
        std::vector<JointPose> locals(world.size());
        for (std::size_t i = 0; i < world.size(); ++i) {
            const std::optional<std::size_t> parent = joints()[i].parent;
            const glm::dquat undo = parent ? glm::conjugate(turnOf(*parent)) : noRotation;
            locals[i] = {undo * (world[i].translation -
                                 (parent ? world[*parent].translation : glm::dvec3(0))),
                         undo * turnOf(i)};
        }
        return locals;
    }

    static std::string numbers(const glm::dvec3& vector) {
        return fmt::format("{:.6f} {:.6f} {:.6f}", vector.x, vector.y, vector.z);
    }

    /// Readers expect one root, so multiple roots are parented to an extra root with no channels.
    void writeHierarchy() {
        std::multimap<std::optional<std::size_t>, std::size_t> children;
        for (std::size_t i = 0; i < joints().size(); ++i)
            children.emplace(joints()[i].parent, i);
        hasSharedRoot_ = children.count(std::nullopt) > 1;
        if (hasSharedRoot_)
            out_ << "ROOT scene\n{\nOFFSET 0 0 0\nCHANNELS 0\n";

        std::vector<std::optional<std::size_t>> open{std::nullopt};
        while (!open.empty()) {
            const auto next = children.lower_bound(open.back());
            if (next == children.end() || next->first != open.back()) {
                open.pop_back();
                if (!open.empty() || hasSharedRoot_)
                    out_ << indentAt(open.size()) << "}\n";
                continue;
            }
            const std::size_t joint = children.extract(next).mapped();
            openJoint(joint, indentAt(open.size()), !children.contains(joint));
            open.emplace_back(joint);
        }
    }

    static std::string indentAt(std::size_t depth) {
        return fmt::format("{:\t<{}}", "", std::clamp<std::size_t>(depth, 1, 32) - 1);
    }

    void openJoint(std::size_t index, const std::string& indent, bool isLeaf) {
        const Joint& joint = joints()[index];
        std::string name = joint.name;
        std::replace_if(
            name.begin(), name.end(),
            [](unsigned char letter) { return letter <= ' ' || letter == '{' || letter == '}'; },
            '_');
        out_ << fmt::format(
            "{0}{1} {2}\n{0}{{\n{0}\tOFFSET {3}\n{0}\tCHANNELS {4}Zrotation Yrotation Xrotation\n",
            indent, joint.parent || hasSharedRoot_ ? "JOINT" : "ROOT", name,
            numbers(joint.parent ? offsets_[index].translation : glm::dvec3(0)),
            slides_[index] ? "6 Xposition Yposition Zposition " : "3 ");
        if (isLeaf) {
            const glm::dvec3 tip = joint.tip
                                       ? rest_[index].rotation * (*joint.tip * rest_[index].scale)
                                       : glm::dvec3(0, size_ / 50, 0);
            out_ << fmt::format("{0}\tEnd Site\n{0}\t{{\n{0}\t\tOFFSET {1}\n{0}\t}}\n", indent,
                                numbers(tip));
        }
        order_.push_back(index);
    }

    void writeFrames() {
        std::vector<glm::dvec3> degrees(rest_.size(), glm::dvec3(0));
        for (const std::vector<JointPose>& frame : frames_) {
            for (const std::size_t i : order_) {
                degrees[i] = toEulerDegrees(frame[i].rotation, degrees[i]);
                out_ << (slides_[i] ? numbers(frame[i].translation) + ' ' : "")
                     << numbers({degrees[i].z, degrees[i].y, degrees[i].x})
                     << (i == order_.back() ? '\n' : ' ');
            }
        }
    }

    std::ostream& out_;
    double frameTime_;
    ObjectId id_;
    std::size_t bodies_ = 0;
    RigPtr rig_;
    double size_ = 1;
    std::vector<JointPose> rest_; ///< In world space.
    std::vector<JointPose> offsets_;
    std::vector<std::vector<JointPose>> frames_;
    std::vector<bool> slides_;
    std::vector<std::size_t> order_;
    bool hasSharedRoot_ = false;
};

} // namespace

std::unique_ptr<Bake> makeBvhBake(std::ostream& out, const Document& document) {
    return std::make_unique<BvhBake>(out, 1 / document.settings().frames().perSecond());
}

} // namespace ember
