#include "algo/rigs/figure.h"

#include "core/portable_math.h"

#include <functional>

namespace ember {
namespace {

constexpr double figureSampleRate = 60;
constexpr glm::dvec3 ankleToToe(0, -0.06, -0.13);

/// A pose of the figure as animation controls: rotations in degrees, and IK positions for the feet.
class Attitude {
public:
    /// Each left control is directly followed by its right counterpart. A heel's X is the angle by
    /// which the foot is raised about its toe.
    enum Part {
        Shift,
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

    Attitude() {
        parts_.fill(glm::dvec3(0));
        parts_[Shift].y = -0.008;
        for (const int side : {0, 1}) {
            parts_[Arm + side] = {0, 0, side == 0 ? -2 : 2};
            parts_[Elbow + side].x = 10;
            parts_[Foot + side] = {side == 0 ? -0.1 : 0.1, 0.085, 0.01};
        }
    }

    glm::dvec3& operator[](int part) { return parts_[part]; }

    Attitude with(std::initializer_list<std::pair<Part, glm::dvec3>> changes) const {
        Attitude changed = *this;
        for (const auto& [part, value] : changes)
            changed[part] = value;
        return changed;
    }

    Attitude towards(const Attitude& other, double share) const {
        Attitude mixed;
        for (std::size_t i = 0; i < parts_.size(); ++i)
            mixed.parts_[i] = glm::mix(parts_[i], other.parts_[i], share);
        return mixed;
    }

    Posture posture() const {
        const Skeleton& skeleton = figureSkeleton();
        Posture posture = skeleton.rest();
        const auto turn = [&](const std::string& joint, const glm::dvec3& degrees) {
            posture.joints[*skeleton.find(joint)].rotation = fromEulerDegrees(degrees);
        };
        posture.joints[0].translation += parts_[Shift];
        turn("hips", parts_[Hips]);
        turn("spine", parts_[Spine]);
        turn("chest", parts_[Chest]);
        turn("neck", 0.4 * parts_[Head]);
        turn("head", 0.6 * parts_[Head]);
        for (const int side : {0, 1}) {
            turn(side == 0 ? "left_upper_arm" : "right_upper_arm", parts_[Arm + side]);
            turn(side == 0 ? "left_forearm" : "right_forearm", parts_[Elbow + side]);
        }

        Poser poser(skeleton, posture);
        for (const int side : {0, 1}) {
            const std::size_t foot = *skeleton.find(side == 0 ? "left_foot" : "right_foot");
            const double raised = parts_[Heel + side].x;
            const glm::dquat tilt = fromEulerDegrees({-raised, 0, 0});
            const glm::dvec3 ankle =
                parts_[Foot + side] + (raised > 0 ? ankleToToe - tilt * ankleToToe : glm::dvec3(0));
            const glm::dvec3 knee = poser.rotationOf(0) * glm::dvec3(0, 0.3, -1);
            solveTwoBone(poser, foot, ankle, poser.positionOf(foot - 2) + knee);
            poser.orient(foot, tilt);
            poser.orient(foot + 1, fromEulerDegrees({std::max(0.0, -raised), 0, 0}));
        }
        return poser.posture();
    }

private:
    std::array<glm::dvec3, RightHeel + 1> parts_{};
};

using Act = std::function<Attitude(double seconds)>;

Clip clipOf(const char* name, double duration, const Act& act, std::vector<ClipEvent> events = {}) {
    std::vector<Posture> postures;
    for (int frame = 0; frame <= std::lround(duration * figureSampleRate); ++frame)
        postures.push_back(act(frame / figureSampleRate).posture());
    Clip clip = Clip::sampled(name, postures, figureSampleRate);
    clip.events = std::move(events);
    return clip;
}

/// Eases from each key pose to the next.
Act through(std::vector<std::pair<double, Attitude>> keys) {
    return [keys = std::move(keys)](double seconds) {
        std::size_t next = 1;
        while (next + 1 < keys.size() && keys[next].first < seconds)
            ++next;
        return keys[next - 1].second.towards(
            keys[next].second, glm::smoothstep(keys[next - 1].first, keys[next].first, seconds));
    };
}

double swayAt(double turns) {
    return portable::sinCosTurns(turns).cos;
}

/// The parameters of a procedural walk or run cycle.
struct Gait {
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
    Attitude operator()(double seconds) const {
        constexpr double reachAhead = 0.29;
        constexpr double toeOff = 42;
        const double turns = seconds / period;
        const double swing = swayAt(turns);
        const double weight = swayAt(turns - stance / 2);

        Attitude pose;
        pose[Attitude::Shift] = {-0.014 * weight, bounce * swayAt(2 * turns - stance) - crouch,
                                 -stride * turns};
        pose[Attitude::Hips] = {-lean / 2, -6 * swing, -2 * weight};
        pose[Attitude::Spine] = {-lean / 2, 5 * swing, 2 * weight};
        pose[Attitude::Chest] = {0, 7 * swing, 0};
        pose[Attitude::Head] = {0.7 * lean, -6 * swing, 0};
        for (const int side : {0, 1}) {
            const double own = turns + side / 2.0;
            const double phase = glm::fract(own);
            const double flight = std::max(0.0, (phase - stance) / (1 - stance));
            const double steps = std::floor(own) - side / 2.0 + glm::smoothstep(0.0, 1.0, flight);
            pose[Attitude::Foot + side] +=
                glm::dvec3(side == 0 ? 0.02 : -0.02,
                           lift * portable::sinCosTurns(flight * (1.4 - 0.4 * flight) / 2).sin,
                           -reachAhead - stride * steps);
            pose[Attitude::Heel + side].x =
                toeOff * (glm::smoothstep(0.55 * stance, stance + 0.05, phase) -
                          glm::smoothstep(0.1, 0.8, flight));
            pose[Attitude::Arm + side].x = -armSwing * swayAt(own) - elbow / 8;
            pose[Attitude::Elbow + side].x = elbow - 0.4 * armSwing * swayAt(own - 0.08);
        }
        return pose;
    }

    Clip clip(const char* name) const {
        return clipOf(name, period, *this,
                      {{0, "footstep", "left_foot"}, {period / 2, "footstep", "right_foot"}});
    }
};

Attitude idling(double seconds) {
    const double breath = swayAt(seconds / 2);
    const double drift = swayAt(seconds / 4 - 0.25);
    Attitude pose;
    pose[Attitude::Shift] = {0.014 * drift, -0.011 + 0.002 * breath, 0};
    pose[Attitude::Hips].z = 1.5 * drift;
    pose[Attitude::Spine].z = -2 * drift;
    pose[Attitude::Chest].x = 1.2 * breath;
    pose[Attitude::Head] = {-breath, 4 * drift, 0};
    pose[Attitude::Elbow].x = pose[Attitude::RightElbow].x = 12 + 2 * breath;
    return pose;
}

Act lookingRound() {
    using enum Attitude::Part;
    const auto turned = [](double way) {
        return Attitude().with({{Shift, {-0.015 * way, -0.014, 0}},
                                {Hips, {0, 8 * way, 0}},
                                {Spine, {-3, 10 * way, 0}},
                                {Chest, {0, 12 * way, 0}},
                                {Head, {3, 48 * way, 0}}});
    };
    return through({{0, {}},
                    {0.6, turned(1)},
                    {1.2, turned(1.08)},
                    {2, turned(-1)},
                    {2.6, turned(-1.08)},
                    {3.2, {}}});
}

Act attacking() {
    using enum Attitude::Part;
    const Attitude ready = Attitude().with({{Shift, {0, -0.06, 0}},
                                            {Foot, {-0.13, 0.085, -0.2}},
                                            {RightFoot, {0.14, 0.085, 0.2}},
                                            {Hips, {0, -15, 0}},
                                            {Head, {0, 15, 0}},
                                            {Arm, {30, 0, -8}},
                                            {Elbow, {85, 0, 0}},
                                            {RightArm, {20, 0, 10}},
                                            {RightElbow, {90, 0, 0}}});
    const Attitude drawn = ready.with({{Shift, {0.02, -0.06, 0.08}},
                                       {Spine, {6, -14, 0}},
                                       {Chest, {6, -16, 0}},
                                       {Head, {-8, 42, 0}},
                                       {RightArm, {140, 0, 12}},
                                       {RightElbow, {95, 0, 0}},
                                       {Arm, {60, 0, -10}},
                                       {Elbow, {45, 0, 0}}});
    const Attitude struck = ready.with({{Shift, {-0.02, -0.12, -0.13}},
                                        {Hips, {-8, 8, 0}},
                                        {Spine, {-12, 12, 0}},
                                        {Chest, {-6, 12, 0}},
                                        {Head, {16, -28, 0}},
                                        {RightArm, {88, 0, 14}},
                                        {RightElbow, {8, 0, 0}},
                                        {Arm, {-15, 0, -14}},
                                        {RightHeel, {25, 0, 0}}});
    return through({{0, ready},
                    {0.33, drawn},
                    {0.48, struck},
                    {0.6, struck.with({{RightArm, {62, 0, 6}}})},
                    {1, ready}});
}

Act falling() {
    using enum Attitude::Part;
    const Attitude hit = Attitude().with({{Shift, {0, -0.05, 0.08}},
                                          {Spine, {8, 0, 0}},
                                          {Chest, {10, 0, 0}},
                                          {Head, {16, 0, 0}},
                                          {Arm, {35, 0, -22}},
                                          {RightArm, {45, 0, 20}},
                                          {Elbow, {45, 0, 0}},
                                          {RightElbow, {35, 0, 0}}});
    const Attitude sagging = hit.with({{Shift, {0, -0.5, 0.36}},
                                       {Hips, {22, 0, 4}},
                                       {Spine, {-14, 0, 0}},
                                       {Chest, {-12, 0, 0}},
                                       {Head, {-18, 0, 0}},
                                       {Arm, {55, 0, -30}},
                                       {RightArm, {70, 0, 25}}});
    const Attitude down = Attitude().with({{Shift, {0, -0.86, 0.66}},
                                           {Hips, {86, 0, 0}},
                                           {Head, {-14, 0, 0}},
                                           {Arm, {14, 0, -45}},
                                           {RightArm, {20, 0, 55}},
                                           {Heel, {-45, 0, 0}},
                                           {RightHeel, {-20, 0, 0}},
                                           {Foot, {-0.17, 0.07, -0.1}},
                                           {RightFoot, {0.13, 0.085, 0.03}}});
    const Attitude still = down.with(
        {{Hips, {89, 0, 0}}, {Head, {0, 30, 0}}, {Arm, {-9, 0, -50}}, {RightArm, {-9, 0, 62}}});
    const Act eased = through({{0, {}}, {0.2, hit}, {0.55, sagging}, {0.85, down}, {1.2, still}});

    // Averaging three sample times keeps the fall from pausing at each key pose.
    return [=](double seconds) {
        const double spread =
            0.1 * glm::smoothstep(0.1, 0.4, seconds) * glm::smoothstep(0.0, 0.3, 1.2 - seconds);
        return eased(seconds - spread)
            .towards(eased(seconds + spread), 0.5)
            .towards(eased(seconds), 1.0 / 3);
    };
}

} // namespace

std::vector<Clip> figureClips() {
    return {clipOf("idle", 4, idling),
            Gait{1, 1.25, 0.56, 0.04, 0.02, 0.06, 4, 18, 18}.clip("walk"),
            Gait{0.7, 2.4, 0.3, 0.055, -0.03, 0.3, 14, 38, 85}.clip("run"),
            clipOf("look_round", 3.2, lookingRound()),
            clipOf("attack", 1, attacking(), {{0.46, "strike", "right_hand"}}),
            clipOf("fall", 1.2, falling(), {{0.85, "thud", "hips"}})};
}

} // namespace ember
