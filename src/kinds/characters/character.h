#pragma once

#include "ai/navigator.h"
#include "ai/senses.h"
#include "algo/rigs/keyed_pose.h"
#include "sim/surface_settings.h"

namespace ember::characters {

/// The settings for one playback of a clip.
struct ClipPlayback {
    enum class RootMotion { Recorded, MovesObject, InPlace };

    std::string clip;
    double start = 0;
    double length = 0;
    bool loop = false;
    double speed = 1;
    double offset = 0;
    double trimIn = 0;
    double trimOut = 0;
    double blendTime = 0;
    double weight = 1;
    std::string mask{};
    RootMotion rootMotion = RootMotion::Recorded;
    bool isDefault = false;
};

/// The settings of a character or a crowd. `character_properties.cpp` documents each member.
struct Character {
    enum class BvhPositionMode { Auto, Add, Replace };

    /// Maps one of the character's joints to the joint of a motion file that drives it.
    struct JointMapping {
        std::string joint;
        std::string source;
    };

    /// A file whose clips are retargeted to the character.
    struct MotionFile {
        std::string file;
        std::string name{};
        std::vector<JointMapping> jointMap{};
    };

    /// The clips that are blended by ground speed.
    struct LocomotionClips {
        std::string idle;
        std::string walk;
        std::string run;
        double walkSpeed = 0;
        double runSpeed = 0;
    };

    /// An event added to a clip.
    struct ClipEventMarker {
        std::string clip;
        double time = 0;
        std::string event{};
        std::string joint{};
    };

    /// Fires an emitter whenever the character sends an event.
    struct EmitterTrigger {
        std::string event;
        model::ObjectId emitter{};
        std::int64_t count = 20;
    };

    /// A rotation and translation added to a joint's animation.
    struct JointOffset {
        std::string joint;
        glm::dvec3 rotation{0};
        glm::dvec3 offset{0};
    };

    struct MorphWeight {
        std::string morph;
        double weight = 1;
    };

    struct IkTarget {
        enum class Solver { TwoBone, Chain };

        std::string joint;
        double weight = 1;
        model::ObjectId target{};
        glm::dvec3 point{0};
        bool matchesRotation = false;
        Solver solver = Solver::TwoBone;
        model::ObjectId pole{};
        std::int64_t chainLength = 4;
        double restWeight = 0.2;
        std::string disabledInState{};
    };

    struct JointLimit {
        std::string joint;
        glm::dvec3 minAngles{-45};
        glm::dvec3 maxAngles{45};
    };

    struct LookAt {
        std::string joint;
        model::ObjectId target{};
        double weight = 1;
        double maxAngle = 70;
    };

    /// A keyed instruction that takes priority over the state machine.
    struct BehaviourOverride {
        enum class Type { ForceState, WalkTo, BiasVariable };

        Type type = Type::ForceState;
        bool enabled = false;
        std::string state{};
        model::ObjectId target{};
        double speed = 1.25;
        std::string variable{};
        double amount = 0;
    };

    std::string rig = "figure";
    BvhPositionMode bvhPositions = BvhPositionMode::Auto;
    double modelScale = 1;
    glm::dvec3 modelRotation{0};
    image::Color color{1};
    sim::MaterialSettings material{};
    sim::DissolveSettings dissolve{};
    bool castsShadow = true;

    std::vector<MotionFile> motions;
    std::vector<ClipPlayback> clips;
    LocomotionClips locomotion;
    std::vector<ClipEventMarker> clipEvents;
    std::vector<EmitterTrigger> emitterTriggers;

    std::vector<JointOffset> pose;
    std::vector<MorphWeight> morphs;
    std::vector<rigs::KeyedPose> savedPoses;
    std::vector<IkTarget> ikTargets;
    std::vector<JointLimit> jointLimits;
    LookAt lookAt;
    bool usesFootIk = false;

    model::ObjectId machine;
    std::vector<BehaviourOverride> overrides;
    ai::Senses senses;
    double soundRadius = 0;

    double radius = 0.3;
    double acceleration = 6;
    double turnRate = 360;
    ai::PathPreferences route;

    std::int64_t count = 1;
    glm::dvec3 spawnExtent{6, 0, 6};
    std::int64_t seed = 0;

    bool isCrowd() const { return count > 1; }
    bool isAutonomous() const { return !machine.empty() || !overrides.empty(); }
};

model::Properties characterProperties();

inline const Character& characterSettingsOf(const model::Object& object) {
    return object.stored<Character>();
}

} // namespace ember::characters
