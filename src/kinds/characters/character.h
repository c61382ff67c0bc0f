#pragma once

#include "ai/navigator.h"
#include "ai/senses.h"

namespace ember {

/// The settings for one playback of a clip.
struct Play {
    enum class Root { Recorded, Travels, InPlace };

    std::string clip;
    double start = 0;
    double length = 0;
    bool loop = false;
    double speed = 1;
    double offset = 0;
    double trimIn = 0;
    double trimOut = 0;
    double fade = 0;
    double weight = 1;
    std::string mask{};
    Root root = Root::Recorded;
};

/// The settings of a character or a crowd. `character_properties.cpp` documents each member.
struct Character {
    enum class Positions { Auto, Add, Replace };

    /// Maps one of the character's joints to the joint of a motion file that drives it.
    struct Pairing {
        std::string joint;
        std::string source;
    };

    /// A file whose clips are retargeted to the character.
    struct Take {
        std::string file;
        std::string name{};
        std::vector<Pairing> jointMap{};
    };

    /// The clips that are blended by ground speed.
    struct Gaits {
        std::string idle;
        std::string walk;
        std::string run;
        double walkSpeed = 0;
        double runSpeed = 0;
    };

    /// An event added to a clip.
    struct Beat {
        std::string clip;
        double time = 0;
        std::string event{};
        std::string joint{};
    };

    /// Fires an emitter whenever the character sends an event.
    struct Reaction {
        std::string event;
        ObjectId emitter{};
        std::int64_t count = 20;
    };

    /// A rotation and translation added to a joint's animation.
    struct Turn {
        std::string joint;
        glm::dvec3 rotation{0};
        glm::dvec3 offset{0};
    };

    struct MorphWeight {
        std::string morph;
        double weight = 1;
    };

    struct Reach {
        enum class Method { TwoBone, Chain };

        std::string joint;
        double weight = 1;
        ObjectId target{};
        glm::dvec3 point{0};
        bool matchesRotation = false;
        Method method = Method::TwoBone;
        ObjectId pole{};
        std::int64_t bones = 4;
        double restPull = 0.2;
        std::string exceptIn{};
    };

    struct Limit {
        std::string joint;
        glm::dvec3 low{-45};
        glm::dvec3 high{45};
    };

    struct Gaze {
        std::string joint;
        ObjectId target{};
        double weight = 1;
        double limit = 70;
    };

    /// A keyed instruction that takes priority over the state machine.
    struct Direction {
        enum class Type { Force, Task, Bias };

        Type type = Type::Force;
        bool on = false;
        std::string state{};
        ObjectId target{};
        double pace = 1.25;
        std::string variable{};
        double amount = 0;
    };

    std::string rig = "figure";
    Positions bvhPositions = Positions::Auto;
    double modelScale = 1;
    glm::dvec3 modelRotation{0};
    Color color{1};
    bool castsShadow = true;

    std::vector<Take> motions;
    std::vector<Play> clips;
    Gaits gaits;
    std::vector<Beat> clipEvents;
    std::vector<Reaction> reactions;

    std::vector<Turn> pose;
    std::vector<MorphWeight> morphs;
    std::vector<Reach> reaches;
    std::vector<Limit> limits;
    Gaze gaze;
    bool plantsFeet = false;

    ObjectId machine;
    std::vector<Direction> directions;
    Senses senses;
    double loudness = 0;

    double radius = 0.3;
    double acceleration = 6;
    double turnRate = 360;
    RouteChoice route;

    std::int64_t count = 1;
    glm::dvec3 extent{6, 0, 6};
    std::int64_t seed = 0;

    bool isCrowd() const { return count > 1; }
    bool isDirected() const { return !machine.empty() || !directions.empty(); }
};

Properties characterProperties();

inline const Character& characterIn(const Object& object) {
    return object.stored<Character>();
}

} // namespace ember
