#include "algo/rigs/figure.h"

#include "core/portable_math.h"

#include <functional>

namespace ember::rigs {
namespace {

constexpr double figureSampleRate = 60;
constexpr glm::dvec3 ankleToToe(0, -0.06, -0.13);

/// A pose of the figure as animation controls: rotations in degrees, and IK positions for the feet.
class FigureKeyPose {
public:
    /// Each left control is directly followed by its right counterpart. A heel's X is the angle by
    /// which the foot is raised about its toe.
    enum Control {
        RootOffset,
        Hips,
        Spine,
        Chest,
        Head,
        Arm,
        RightArm,
        Elbow,
        RightElbow,
        Foot,
        RightFoot,
        Heel,
        RightHeel
    };

    FigureKeyPose() {
        controls_.fill(glm::dvec3(0));
        controls_[RootOffset].y = -0.008;
        for (const int side : {0, 1}) {
            controls_[Arm + side] = {0, 0, side == 0 ? -2 : 2};
            controls_[Elbow + side].x = 10;
            controls_[Foot + side] = {side == 0 ? -0.1 : 0.1, 0.085, 0.01};
        }
    }

    glm::dvec3& operator[](int control) { return controls_[control]; }

    FigureKeyPose with(std::initializer_list<std::pair<Control, glm::dvec3>> changes) const {
        FigureKeyPose changed = *this;
        for (const auto& [control, value] : changes)
            changed[control] = value;
        return changed;
    }

    FigureKeyPose blendedWith(const FigureKeyPose& other, double fraction) const {
        FigureKeyPose mixed;
        for (std::size_t i = 0; i < controls_.size(); ++i)
            mixed.controls_[i] = glm::mix(controls_[i], other.controls_[i], fraction);
        return mixed;
    }

    SkeletonPose toSkeletonPose() const {
        const Skeleton& skeleton = figureSkeleton();
        SkeletonPose pose = skeleton.restPose();
        const auto setJointRotation = [&](const std::string& joint, const glm::dvec3& degrees) {
            pose.joints[*skeleton.find(joint)].rotation = geometry::fromEulerDegrees(degrees);
        };
        pose.joints[0].translation += controls_[RootOffset];
        setJointRotation("hips", controls_[Hips]);
        setJointRotation("spine", controls_[Spine]);
        setJointRotation("chest", controls_[Chest]);
        setJointRotation("neck", 0.4 * controls_[Head]);
        setJointRotation("head", 0.6 * controls_[Head]);
        for (const int side : {0, 1}) {
            setJointRotation(side == 0 ? "left_upper_arm" : "right_upper_arm",
                             controls_[Arm + side]);
            setJointRotation(side == 0 ? "left_forearm" : "right_forearm", controls_[Elbow + side]);
        }

        MutablePose editor(skeleton, pose);
        for (const int side : {0, 1}) {
            const std::size_t foot = *skeleton.find(side == 0 ? "left_foot" : "right_foot");
            const double raised = controls_[Heel + side].x;
            const glm::dquat tilt = geometry::fromEulerDegrees({-raised, 0, 0});
            const glm::dvec3 ankle = controls_[Foot + side] +
                                     (raised > 0 ? ankleToToe - tilt * ankleToToe : glm::dvec3(0));
            const glm::dvec3 knee = editor.rotationOf(0) * glm::dvec3(0, 0.3, -1);
            solveTwoBone(editor, foot, ankle, editor.positionOf(foot - 2) + knee);
            editor.setRotation(foot, tilt);
            editor.setRotation(foot + 1,
                               geometry::fromEulerDegrees({std::max(0.0, -raised), 0, 0}));
        }
        return editor.pose();
    }

private:
    std::array<glm::dvec3, RightHeel + 1> controls_{};
};

using FigureMotion = std::function<FigureKeyPose(double seconds)>;

Clip bakeFigureClip(const char* name, double duration, const FigureMotion& motion,
                    std::vector<ClipEvent> events = {}) {
    std::vector<SkeletonPose> poses;
    for (int frame = 0; frame <= std::lround(duration * figureSampleRate); ++frame)
        poses.push_back(motion(frame / figureSampleRate).toSkeletonPose());
    Clip clip = Clip::fromPoses(name, poses, figureSampleRate);
    clip.events = std::move(events);
    return clip;
}

/// Eases from each key pose to the next.
FigureMotion easeThroughKeyPoses(std::vector<std::pair<double, FigureKeyPose>> keys) {
    return [keys = std::move(keys)](double seconds) {
        std::size_t next = 1;
        while (next + 1 < keys.size() && keys[next].first < seconds)
            ++next;
        return keys[next - 1].second.blendedWith(
            keys[next].second, glm::smoothstep(keys[next - 1].first, keys[next].first, seconds));
    };
}

double cosineOfTurns(double turns) {
    return portable::sinCosTurns(turns).cos;
}

/// The parameters of a procedural walk or run cycle.
struct GaitCycle {
    double period; ///< Seconds for two steps.
    double stride; ///< Metres travelled per period.
    double stance; ///< The fraction of the period for which a foot is planted.
    double crouch; ///< The average drop of the hips.
    double bounce; ///< The rise of the hips in mid stance; negative for a run.
    double lift;   ///< The height to which a swinging foot is raised.
    double lean;   ///< In degrees, as are `armSwing` and `elbow`.
    double armSwing;
    double elbow;

    /// The left heel comes down at time 0.
    FigureKeyPose operator()(double seconds) const {
        constexpr double reachAhead = 0.29;
        constexpr double toeOff = 42;
        const double turns = seconds / period;
        const double swing = cosineOfTurns(turns);
        const double weight = cosineOfTurns(turns - stance / 2);

        FigureKeyPose pose;
        pose[FigureKeyPose::RootOffset] = {
            -0.014 * weight, bounce * cosineOfTurns(2 * turns - stance) - crouch, -stride * turns};
        pose[FigureKeyPose::Hips] = {-lean / 2, -6 * swing, -2 * weight};
        pose[FigureKeyPose::Spine] = {-lean / 2, 5 * swing, 2 * weight};
        pose[FigureKeyPose::Chest] = {0, 7 * swing, 0};
        pose[FigureKeyPose::Head] = {0.7 * lean, -6 * swing, 0};
        for (const int side : {0, 1}) {
            const double sideTurns = turns + side / 2.0;
            const double phase = glm::fract(sideTurns);
            const double flight = std::max(0.0, (phase - stance) / (1 - stance));
            const double steps =
                std::floor(sideTurns) - side / 2.0 + glm::smoothstep(0.0, 1.0, flight);
            pose[FigureKeyPose::Foot + side] +=
                glm::dvec3(side == 0 ? 0.02 : -0.02,
                           lift * portable::sinCosTurns(flight * (1.4 - 0.4 * flight) / 2).sin,
                           -reachAhead - stride * steps);
            pose[FigureKeyPose::Heel + side].x =
                toeOff * (glm::smoothstep(0.55 * stance, stance + 0.05, phase) -
                          glm::smoothstep(0.1, 0.8, flight));
            pose[FigureKeyPose::Arm + side].x = -armSwing * cosineOfTurns(sideTurns) - elbow / 8;
            pose[FigureKeyPose::Elbow + side].x =
                elbow - 0.4 * armSwing * cosineOfTurns(sideTurns - 0.08);
        }
        return pose;
    }

    Clip clip(const char* name) const {
        return bakeFigureClip(
            name, period, *this,
            {{0, "footstep", "left_foot"}, {period / 2, "footstep", "right_foot"}});
    }
};

FigureKeyPose idlePoseAt(double seconds) {
    const double breath = cosineOfTurns(seconds / 2);
    const double drift = cosineOfTurns(seconds / 4 - 0.25);
    FigureKeyPose pose;
    pose[FigureKeyPose::RootOffset] = {0.014 * drift, -0.011 + 0.002 * breath, 0};
    pose[FigureKeyPose::Hips].z = 1.5 * drift;
    pose[FigureKeyPose::Spine].z = -2 * drift;
    pose[FigureKeyPose::Chest].x = 1.2 * breath;
    pose[FigureKeyPose::Head] = {-breath, 4 * drift, 0};
    pose[FigureKeyPose::Elbow].x = pose[FigureKeyPose::RightElbow].x = 12 + 2 * breath;
    return pose;
}

FigureMotion lookRoundMotion() {
    using enum FigureKeyPose::Control;
    const auto turned = [](double direction) {
        return FigureKeyPose().with({{RootOffset, {-0.015 * direction, -0.014, 0}},
                                     {Hips, {0, 8 * direction, 0}},
                                     {Spine, {-3, 10 * direction, 0}},
                                     {Chest, {0, 12 * direction, 0}},
                                     {Head, {3, 48 * direction, 0}}});
    };
    return easeThroughKeyPoses({{0, {}},
                                {0.6, turned(1)},
                                {1.2, turned(1.08)},
                                {2, turned(-1)},
                                {2.6, turned(-1.08)},
                                {3.2, {}}});
}

FigureMotion attackMotion() {
    using enum FigureKeyPose::Control;
    const FigureKeyPose ready = FigureKeyPose().with({{RootOffset, {0, -0.06, 0}},
                                                      {Foot, {-0.13, 0.085, -0.2}},
                                                      {RightFoot, {0.14, 0.085, 0.2}},
                                                      {Hips, {0, -15, 0}},
                                                      {Head, {0, 15, 0}},
                                                      {Arm, {30, 0, -8}},
                                                      {Elbow, {85, 0, 0}},
                                                      {RightArm, {20, 0, 10}},
                                                      {RightElbow, {90, 0, 0}}});
    const FigureKeyPose drawn = ready.with({{RootOffset, {0.02, -0.06, 0.08}},
                                            {Spine, {6, -14, 0}},
                                            {Chest, {6, -16, 0}},
                                            {Head, {-8, 42, 0}},
                                            {RightArm, {140, 0, 12}},
                                            {RightElbow, {95, 0, 0}},
                                            {Arm, {60, 0, -10}},
                                            {Elbow, {45, 0, 0}}});
    const FigureKeyPose struck = ready.with({{RootOffset, {-0.02, -0.12, -0.13}},
                                             {Hips, {-8, 8, 0}},
                                             {Spine, {-12, 12, 0}},
                                             {Chest, {-6, 12, 0}},
                                             {Head, {16, -28, 0}},
                                             {RightArm, {88, 0, 14}},
                                             {RightElbow, {8, 0, 0}},
                                             {Arm, {-15, 0, -14}},
                                             {RightHeel, {25, 0, 0}}});
    return easeThroughKeyPoses({{0, ready},
                                {0.33, drawn},
                                {0.48, struck},
                                {0.6, struck.with({{RightArm, {62, 0, 6}}})},
                                {1, ready}});
}

FigureMotion fallMotion() {
    using enum FigureKeyPose::Control;
    const FigureKeyPose hit = FigureKeyPose().with({{RootOffset, {0, -0.05, 0.08}},
                                                    {Spine, {8, 0, 0}},
                                                    {Chest, {10, 0, 0}},
                                                    {Head, {16, 0, 0}},
                                                    {Arm, {35, 0, -22}},
                                                    {RightArm, {45, 0, 20}},
                                                    {Elbow, {45, 0, 0}},
                                                    {RightElbow, {35, 0, 0}}});
    const FigureKeyPose sagging = hit.with({{RootOffset, {0, -0.5, 0.36}},
                                            {Hips, {22, 0, 4}},
                                            {Spine, {-14, 0, 0}},
                                            {Chest, {-12, 0, 0}},
                                            {Head, {-18, 0, 0}},
                                            {Arm, {55, 0, -30}},
                                            {RightArm, {70, 0, 25}}});
    const FigureKeyPose down = FigureKeyPose().with({{RootOffset, {0, -0.86, 0.66}},
                                                     {Hips, {86, 0, 0}},
                                                     {Head, {-14, 0, 0}},
                                                     {Arm, {14, 0, -45}},
                                                     {RightArm, {20, 0, 55}},
                                                     {Heel, {-45, 0, 0}},
                                                     {RightHeel, {-20, 0, 0}},
                                                     {Foot, {-0.17, 0.07, -0.1}},
                                                     {RightFoot, {0.13, 0.085, 0.03}}});
    const FigureKeyPose still = down.with(
        {{Hips, {89, 0, 0}}, {Head, {0, 30, 0}}, {Arm, {-9, 0, -50}}, {RightArm, {-9, 0, 62}}});
    const FigureMotion eased =
        easeThroughKeyPoses({{0, {}}, {0.2, hit}, {0.55, sagging}, {0.85, down}, {1.2, still}});

    // Averaging three sample times keeps the fall from pausing at each key pose.
    return [=](double seconds) {
        const double spread =
            0.1 * glm::smoothstep(0.1, 0.4, seconds) * glm::smoothstep(0.0, 0.3, 1.2 - seconds);
        return eased(seconds - spread)
            .blendedWith(eased(seconds + spread), 0.5)
            .blendedWith(eased(seconds), 1.0 / 3);
    };
}

} // namespace

std::vector<Clip> figureClips() {
    return {bakeFigureClip("idle", 4, idlePoseAt),
            GaitCycle{1, 1.25, 0.56, 0.04, 0.02, 0.06, 4, 18, 18}.clip("walk"),
            GaitCycle{0.7, 2.4, 0.3, 0.055, -0.03, 0.3, 14, 38, 85}.clip("run"),
            bakeFigureClip("look_round", 3.2, lookRoundMotion()),
            bakeFigureClip("attack", 1, attackMotion(), {{0.46, "strike", "right_hand"}}),
            bakeFigureClip("fall", 1.2, fallMotion(), {{0.85, "thud", "hips"}})};
}

} // namespace ember::rigs
