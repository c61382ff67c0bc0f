#pragma once

#include "kinds/characters/animation_set.h"

namespace ember::characters {

/// One actor's playback position and weight in each of its clips.
struct AnimationState {
    struct Layer {
        ClipPlayback playback;
        int state = -1;      ///< The state that started the layer, or -1.
        double clipTime = 0; ///< In seconds, accumulated over all loops.
        double weight = 0;   ///< Including the fade in and out.
        bool hasStarted = false;
    };

    std::vector<Layer> stateLayers;    ///< Started by states, the latest last.
    std::vector<Layer> timelineLayers; ///< One for each of the character's own clips.
    double seconds = 0;
    double timeOffset = 0;  ///< In seconds. It desynchronises the members of a crowd.
    double stridePhase = 0; ///< The phase of the locomotion cycle, from 0 to 1.
    double speed = 0;       ///< Smoothed ground speed, in object space.

    /// Fades a clip in over the current layers, which keep playing beneath it.
    void crossFadeTo(ClipPlayback playback, int state);

    /// Fades out the layers that a state started.
    void fadeOutState(int state);
};

/// Advances and blends a character's clips: the idle and default clips at the bottom, then walking
/// and running, then the clips that states play, then the rest of the timeline's.
class AnimationMixer {
public:
    struct StepResult {
        glm::dvec3 rootMotion{0}; ///< In object space.
        std::vector<rigs::ClipEvent> events;
    };

    /// The part of a clip that is played, after trimming.
    struct ClipRange {
        const AnimationSet::Entry* entry = nullptr;
        std::string_view name{};
        double trimStart = 0;
        double duration = 0;
        bool loops = true;
        glm::dvec3 rootMotion{0}; ///< Over the whole range: horizontal, in object space.

        /// 0 at the start of the range and 1 at its end. A looping range counts on past 1.
        double normalizedTimeAt(double clipTime) const;
    };

    AnimationMixer(const CharacterModel& model, const Character& character);

    /// The walk clip's speed, and its direction to the nearest axis, in object space. With no such
    /// clip, it is −Z.
    double walkSpeed() const { return walkSpeed_; }
    const glm::dvec3& forward() const { return forward_; }
    bool hasWalkClip() const { return walk_.entry != nullptr; }

    /// `speed` is the actor's ground speed, excluding root motion.
    StepResult advance(AnimationState& animation, Interval interval, double speed) const;

    rigs::SkeletonPose samplePose(const AnimationState& animation) const;

    /// A missing clip counts as ended. A looping clip ends after its first loop.
    bool hasEnded(const AnimationState::Layer& layer) const;

    ClipRange rangeOf(const ClipPlayback& playback) const;

    /// Visits the clip's own events and those that the character adds to it, if they lie within the
    /// range. Each is passed with its position in the range, from 0 to 1.
    template <class Visit>
    void visitEvents(const ClipRange& range, Visit visit) const {
        const auto consider = [&](const rigs::ClipEvent& event) {
            if (const double fraction = (event.time - range.trimStart) / range.duration;
                fraction >= 0 && fraction <= 1)
                visit(event, fraction);
        };
        for (const rigs::ClipEvent& event : range.entry->clip->events)
            consider(event);
        for (const Character::ClipEventMarker& marker : character_.clipEvents) {
            if (marker.clip == range.name)
                consider({marker.time, marker.event, marker.joint});
        }
    }

private:
    struct LocomotionBlend {
        double walk = 0;
        double run = 0;
        double stridesPerSecond = 0;
    };

    ClipRange locomotionRangeOf(const std::string& name, const std::string& guess) const;
    glm::dvec3 groundVelocityOf(const ClipRange& range) const;
    bool playsDefaultClips() const { return !character_.isAutonomous() || !idle_.entry; }
    LocomotionBlend locomotionBlendAt(double speed) const;
    void blendClip(const ClipRange& range, double normalizedTime, double weight,
                   const std::string& mask, bool inPlace, rigs::SkeletonPose& pose) const;
    void addEvents(const ClipRange& range, double fromNormalized, double toNormalized,
                   std::vector<rigs::ClipEvent>& events) const;

    /// Returns the fraction of the layers beneath that still shows through.
    double advanceLayer(AnimationState::Layer& layer, const AnimationState& animation,
                        double visibleWeight, StepResult& result) const;

    const CharacterModel& model_;
    const Character& character_;
    ClipRange idle_;
    ClipRange walk_;
    ClipRange run_;
    double walkSpeed_;
    double runSpeed_;
    glm::dvec3 forward_{0, 0, -1};
};

} // namespace ember::characters
