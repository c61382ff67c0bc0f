#include "io/bake/bake_writer.h"

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace ember::io {
namespace {

/// BVH has no scale and no rest rotation, so joints are sampled in world space: their positions,
/// and their rotations relative to the rest pose.
class BvhBakeWriter : public BakeWriter {
public:
    BvhBakeWriter(std::ostream& out, double frameTime) : out_(out), frameTime_(frameTime) {}

    void addFrame(std::int64_t /*number*/, const sim::Frame& frame) override {
        const sim::SkeletonInstance* skeleton = nullptr;
        for (const sim::FrameObject& object : frame.objects) {
            if (!skeleton && !object.skeletons.empty()) {
                skeleton = object.skeletons.data();
                id_ = object.id;
            }
            skeletonCount_ += frames_.empty() ? object.skeletons.size() : 0;
        }
        if (!skeleton)
            return;
        if (frames_.empty())
            captureRestPose(*skeleton);

        std::vector<rigs::JointPose> world;
        for (const glm::dmat4& matrix : skeleton->jointMatrices())
            world.push_back(rigs::JointPose::fromMatrix(matrix));
        frames_.push_back(toLocalPoses(world));
    }

    std::vector<std::string> finish() override {
        if (frames_.empty())
            return {};
        hasTranslation_.resize(rest_.size());
        for (std::size_t i = 0; i < rest_.size(); ++i) {
            hasTranslation_[i] =
                !joints()[i].parent ||
                std::any_of(frames_.begin(), frames_.end(), [&](const auto& frame) {
                    return glm::distance(frame[i].translation, offsets_[i].translation) >
                           1e-5 * skeletonSize_;
                });
        }
        out_ << "HIERARCHY\n";
        writeHierarchy();
        out_ << fmt::format("MOTION\nFrames: {}\nFrame Time: {:.9f}\n", frames_.size(), frameTime_);
        writeFrames();
        if (skeletonCount_ > 1)
            return {fmt::format(
                "BVH holds one body, so only the first of {} is written; choose another with only",
                inQuotes(id_))};
        return {};
    }

private:
    const std::vector<rigs::Joint>& joints() const { return rig_->skeleton.joints; }

    void captureRestPose(sim::SkeletonInstance skeleton) {
        rig_ = skeleton.rig;
        skeleton.pose = rig_->restPose();
        skeletonSize_ = rig_->skeleton.extent() * glm::length(skeleton.world[0]);
        for (const glm::dmat4& matrix : skeleton.jointMatrices())
            rest_.push_back(rigs::JointPose::fromMatrix(matrix));
        offsets_ = toLocalPoses(rest_);
    }

    std::vector<rigs::JointPose> toLocalPoses(const std::vector<rigs::JointPose>& world) const {
        const auto rotationFromRest = [&](std::size_t i) {
            return world[i].rotation * glm::conjugate(rest_[i].rotation);
        };
        std::vector<rigs::JointPose> locals(world.size());
        for (std::size_t i = 0; i < world.size(); ++i) {
            const std::optional<std::size_t> parent = joints()[i].parent;
            const glm::dquat parentInverse =
                parent ? glm::conjugate(rotationFromRest(*parent)) : geometry::identityRotation;
            locals[i] = {parentInverse * (world[i].translation -
                                          (parent ? world[*parent].translation : glm::dvec3(0))),
                         parentInverse * rotationFromRest(i)};
        }
        return locals;
    }

    static std::string formatVector(const glm::dvec3& vector) {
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
        const rigs::Joint& joint = joints()[index];
        std::string name = joint.name;
        std::replace_if(
            name.begin(), name.end(),
            [](unsigned char letter) { return letter <= ' ' || letter == '{' || letter == '}'; },
            '_');
        out_ << fmt::format(
            "{0}{1} {2}\n{0}{{\n{0}\tOFFSET {3}\n{0}\tCHANNELS {4}Zrotation Yrotation Xrotation\n",
            indent, joint.parent || hasSharedRoot_ ? "JOINT" : "ROOT", name,
            formatVector(joint.parent ? offsets_[index].translation : glm::dvec3(0)),
            hasTranslation_[index] ? "6 Xposition Yposition Zposition " : "3 ");
        if (isLeaf) {
            const glm::dvec3 tip = joint.tip
                                       ? rest_[index].rotation * (*joint.tip * rest_[index].scale)
                                       : glm::dvec3(0, skeletonSize_ / 50, 0);
            out_ << fmt::format("{0}\tEnd Site\n{0}\t{{\n{0}\t\tOFFSET {1}\n{0}\t}}\n", indent,
                                formatVector(tip));
        }
        channelOrder_.push_back(index);
    }

    void writeFrames() {
        std::vector<glm::dvec3> degrees(rest_.size(), glm::dvec3(0));
        for (const std::vector<rigs::JointPose>& frame : frames_) {
            for (const std::size_t i : channelOrder_) {
                degrees[i] = geometry::toEulerDegrees(frame[i].rotation, degrees[i]);
                out_ << (hasTranslation_[i] ? formatVector(frame[i].translation) + ' ' : "")
                     << formatVector({degrees[i].z, degrees[i].y, degrees[i].x})
                     << (i == channelOrder_.back() ? '\n' : ' ');
            }
        }
    }

    std::ostream& out_;
    double frameTime_;
    model::ObjectId id_;
    std::size_t skeletonCount_ = 0;
    rigs::RigPtr rig_;
    double skeletonSize_ = 1;
    std::vector<rigs::JointPose> rest_; ///< In world space.
    std::vector<rigs::JointPose> offsets_;
    std::vector<std::vector<rigs::JointPose>> frames_;
    std::vector<bool> hasTranslation_;
    std::vector<std::size_t> channelOrder_;
    bool hasSharedRoot_ = false;
};

} // namespace

std::unique_ptr<BakeWriter> makeBvhBakeWriter(std::ostream& out, const model::Document& document) {
    return std::make_unique<BvhBakeWriter>(out, 1 / document.settings().frameRate().perSecond());
}

} // namespace ember::io
