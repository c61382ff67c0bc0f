#include "algo/rigs/marker_fit.h"

#include "algo/geometry/geometry.h"
#include "algo/rigs/figure.h"
#include "algo/rigs/humanoid_map.h"
#include "algo/rigs/ik.h"

#include <algorithm>

namespace ember::rigs {
namespace {

constexpr int fittingPasses = 3;
constexpr std::size_t minFitMarkers = 6;

/// Where the common marker sets place a marker, given for the figure's right side.
struct MarkerLandmark {
    std::vector<std::string_view> stems; ///< Prefixes of the marker's name.
    std::string_view bone;               ///< Starts with "_" if there is a left and a right bone.
    glm::dvec3 offset;
};

const std::vector<MarkerLandmark>& markerLandmarks() {
    static const std::vector<MarkerLandmark> all{
        {{"asi", "fwt"}, "hips", {0.12, 0.03, -0.09}},
        {{"psi", "bwt"}, "hips", {0.05, 0.05, 0.1}},
        {{"sacr", "vsacr"}, "hips", {0, 0.04, 0.1}},
        {{"hjc", "hip", "troch"}, "_thigh", {0, 0, 0}},
        {{"th"}, "_thigh", {0.04, -0.25, -0.02}},
        {{"kjc", "kne"}, "_shin", {0, 0, 0}},
        {{"lfc"}, "_thigh", {0.055, -0.42, -0.015}},
        {{"mfc"}, "_thigh", {-0.045, -0.42, -0.015}},
        {{"shank", "tib", "tb", "shin", "shn"}, "_shin", {0.03, -0.18, 0}},
        {{"lmal"}, "_shin", {0.045, -0.425, 0.025}},
        {{"mmal"}, "_shin", {-0.035, -0.425, 0.025}},
        {{"ajc", "ank"}, "_foot", {0, 0, 0}},
        {{"hee", "cal"}, "_foot", {0, -0.03, 0.07}},
        {{"midfoot"}, "_foot", {0.02, -0.03, -0.06}},
        {{"toe", "mt"}, "_foot", {0, -0.04, -0.14}},
        {{"clav", "sternum"}, "chest", {0, 0.18, -0.07}},
        {{"strn"}, "chest", {0, 0.03, -0.11}},
        {{"sho", "acrom"}, "chest", {0.19, 0.23, 0}},
        {{"bicep", "upa", "upperarm"}, "_upper_arm", {0.03, -0.14, -0.02}},
        {{"elb"}, "_upper_arm", {0.06, -0.28, 0.015}},
        {{"frm", "forearm"}, "_forearm", {0.03, -0.12, 0}},
        {{"wr"}, "_forearm", {0.015, -0.25, -0.025}},
        {{"fin", "hand"}, "_hand", {0.02, -0.08, 0}},
        {{"temple", "fhd"}, "head", {0.07, 0.11, -0.05}},
        {{"bhd"}, "head", {0.06, 0.11, 0.07}},
        {{"tophead", "head"}, "head", {0, 0.22, 0}}};
    return all;
}

/// The marker's bone, and its offset in that bone's space. The bone is empty if unknown.
std::pair<std::string, glm::dvec3> landmarkOf(std::string_view marker) {
    if (marker.ends_with("C7"))
        return {"chest", {0, 0.24, 0.07}};
    if (marker.ends_with("T10"))
        return {"chest", {0, 0.02, 0.11}};

    // In a name like RASI, the first letter is the side.
    ParsedJointName name(marker);
    if (name.side == BodySide::Middle &&
        (name.stem.starts_with('l') || name.stem.starts_with('r'))) {
        name.side = name.stem[0] == 'l' ? BodySide::Left : BodySide::Right;
        name.stem.erase(0, 1);
    }
    for (const MarkerLandmark& landmark : markerLandmarks()) {
        const bool isPaired = landmark.bone.starts_with('_');
        if (std::none_of(landmark.stems.begin(), landmark.stems.end(),
                         [&](std::string_view stem) { return name.stem.starts_with(stem); }) ||
            (isPaired && name.side == BodySide::Middle))
            continue;
        const bool isLeft = name.side == BodySide::Left;
        const std::string side = isLeft ? "left" : "right";
        return {(isPaired ? side : "") + std::string(landmark.bone),
                landmark.offset * glm::dvec3(isLeft ? -1 : 1, 1, 1)};
    }
    return {};
}

class MarkerFitter {
public:
    explicit MarkerFitter(const std::vector<MarkerTrajectory>& trajectories)
        : rest_(skeleton_, skeleton_.restPose()) {
        for (const MarkerTrajectory& trajectory : trajectories) {
            const auto [defaultBone, offset] = landmarkOf(trajectory.name);
            if (const std::optional<std::size_t> joint = skeleton_.find(trajectory.joint))
                markers_.push_back({&trajectory.positions, *joint,
                                    defaultBone == trajectory.joint ? offset : glm::dvec3(0)});
        }
    }

    Result<MarkerFit> fit() {
        const std::size_t frames = markers_.empty() ? 0 : markers_[0].positions->size();
        std::size_t bestFrame = 0;
        for (std::size_t frame = 0; frame < frames; ++frame)
            bestFrame = goalsAt(frame).size() > goalsAt(bestFrame).size() ? frame : bestFrame;
        if (frames == 0 || goalsAt(bestFrame).size() < minFitMarkers)
            return Error{
                {}, {}, "fewer than six markers are assigned to a bone; list them under Bones"};

        estimateScale(bestFrame);
        fit_.poses.assign(frames, initialPoseAt(bestFrame));
        for (int pass = 0; pass < fittingPasses; ++pass) {
            // Each frame starts from its neighbour's pose, working outwards from the frame with the
            // most visible markers.
            solveFrame(bestFrame, bestFrame, 60);
            for (std::size_t frame = bestFrame + 1; frame < frames; ++frame)
                solveFrame(frame, frame - 1, 10);
            for (std::size_t frame = bestFrame; frame-- > 0;)
                solveFrame(frame, frame + 1, 10);
            refitOffsets();
        }
        return fit_;
    }

private:
    struct BoundMarker {
        const std::vector<std::optional<glm::dvec3>>* positions;
        std::size_t joint;
        glm::dvec3 offset;
    };

    std::vector<IkProblem::Goal> goalsAt(std::size_t frame) const {
        std::vector<IkProblem::Goal> goals;
        for (const BoundMarker& marker : markers_) {
            if (const std::optional<glm::dvec3>& observed = (*marker.positions)[frame])
                goals.push_back(
                    {marker.joint, *observed / fit_.scale, std::nullopt, marker.offset});
        }
        return goals;
    }

    glm::dvec3 restPositionOf(const IkProblem::Goal& goal) const {
        return geometry::transformPoint(rest_.matrixOf(goal.joint), goal.offset);
    }

    /// Bending a joint only brings markers closer, so the scale is taken from the upper part of the
    /// distance ratios of widely separated pairs.
    void estimateScale(std::size_t frame) {
        const std::vector<IkProblem::Goal> goals = goalsAt(frame);
        std::vector<double> ratios;
        for (const IkProblem::Goal& a : goals) {
            for (const IkProblem::Goal& b : goals) {
                if (restPositionOf(a).y - restPositionOf(b).y > 0.6)
                    ratios.push_back(glm::distance(a.position, b.position) /
                                     glm::distance(restPositionOf(a), restPositionOf(b)));
            }
        }
        std::sort(ratios.begin(), ratios.end());
        fit_.scale = ratios.empty() ? 1 : std::max(ratios[ratios.size() * 2 / 3], 1e-3);
    }

    /// An upright pose, centred on the markers and rotated so that its right side matches theirs.
    SkeletonPose initialPoseAt(std::size_t frame) const {
        const std::vector<IkProblem::Goal> goals = goalsAt(frame);
        glm::dvec3 centre(0);
        glm::dvec3 right(0);
        for (const IkProblem::Goal& goal : goals)
            centre += (goal.position - glm::dvec3(0, restPositionOf(goal).y, 0)) /
                      static_cast<double>(goals.size());
        for (const IkProblem::Goal& goal : goals)
            right += (goal.position - centre) *
                     (restPositionOf(goal).x * restPositionOf(goal).y * (goal.joint <= 2 ? 9 : 1));

        SkeletonPose initialPose = skeleton_.restPose();
        initialPose.joints[0].translation += centre;
        initialPose.joints[0].rotation =
            geometry::fromEulerDegrees({0, glm::degrees(std::atan2(-right.z, right.x)), 0});
        return initialPose;
    }

    void solveFrame(std::size_t frame, std::size_t from, int iterations) {
        IkProblem problem{{{0, std::nullopt, true}}, goalsAt(frame), 0.3, iterations};
        for (std::size_t joint = 1; joint < skeleton_.joints.size(); ++joint)
            problem.joints.push_back({joint, figureJointLimits(skeleton_.joints[joint].name)});
        MutablePose editor(skeleton_, fit_.poses[from]);
        solveIk(editor, problem);
        fit_.poses[frame] = editor.pose();
    }

    void refitOffsets() {
        std::vector<std::vector<glm::dvec3>> localPositions(markers_.size());
        for (std::size_t frame = 0; frame < fit_.poses.size(); ++frame) {
            const std::vector<glm::dmat4> matrices = skeleton_.modelMatrices(fit_.poses[frame]);
            for (std::size_t i = 0; i < markers_.size(); ++i) {
                if (const std::optional<glm::dvec3>& observed = (*markers_[i].positions)[frame])
                    localPositions[i].push_back(geometry::transformPoint(
                        glm::inverse(matrices[markers_[i].joint]), *observed / fit_.scale));
            }
        }

        double squares = 0;
        double count = 0;
        for (std::size_t i = 0; i < markers_.size(); ++i) {
            glm::dvec3 mean(0);
            for (const glm::dvec3& localPosition : localPositions[i]) {
                mean += localPosition / static_cast<double>(localPositions[i].size());
                squares += glm::dot(localPosition - markers_[i].offset,
                                    localPosition - markers_[i].offset);
                ++count;
            }
            markers_[i].offset = mean;
        }
        fit_.rmsError = fit_.scale * std::sqrt(squares / count);
    }

    const Skeleton& skeleton_ = figureSkeleton();
    MutablePose rest_;
    std::vector<BoundMarker> markers_;
    MarkerFit fit_;
};

} // namespace

std::string boneForMarker(std::string_view marker) {
    return landmarkOf(marker).first;
}

Result<MarkerFit> fitToMarkers(const std::vector<MarkerTrajectory>& trajectories) {
    return MarkerFitter(trajectories).fit();
}

} // namespace ember::rigs
