#pragma once

#include "kinds/effects/compiled_effect_instance.h"

namespace ember::effects {

/// Ties a playback's simulation space to the world. The source is simulated at its own size, about
/// its own origin, and the result is transformed. So an instance's scale is a true scale, and every
/// instance that stands still computes the same numbers.
struct PlaybackAnchor {
    /// The instance's orientation when the playback began, which the space keeps.
    glm::dquat orientation = geometry::identityRotation;

    /// Where the instance was when its scale last changed: in the world, and in the space.
    glm::dvec3 worldPosition{0};
    glm::dvec3 spacePosition{0};
    double scale = 1;

    /// For a playback that an event has placed: its pose, which does not follow the instance's.
    std::optional<sim::Pose> fixedPose;

    void begin(const sim::Pose& pose);

    /// While the scale is constant, particles in world space stay where they are as the instance
    /// moves. A change of scale scales them about the instance, from here.
    void followScale(const sim::Pose& pose);

    /// How the source's objects have moved in the space, when the instance has `pose`.
    sim::PoseDelta rootFor(const sim::Pose& pose, const glm::dvec3& sourceOrigin) const;
};

/// The scene around one playback, as its source sees it during one of the source's steps.
class PlaybackHost : public sim::SceneHost {
public:
    /// `step` is in the source's time. The arguments must outlive the host.
    PlaybackHost(const model::Document& document, const sim::CompiledObject& instance,
                 const PlaybackClock& clock, const PlaybackAnchor& anchor, Interval step);

    bool movesRoot() const override { return movesRoot_; }
    bool moves(const model::Object& /*object*/) const override { return movesRoot_; }
    sim::PoseDelta rootAt(Ticks time) const override;
    bool isEmittingAt(Ticks time) const override;
    std::shared_ptr<const sim::Influences> influencesOver(Interval interval) const override;
    sim::InfluenceCache& influenceCache() const override { return influenceCache_; }
    bool listensToParticles() const override;
    void report(sim::ParticleEvent event) const override;

    /// From the simulation space to the world, at a time of the source.
    sim::Pose spaceAt(Ticks time) const;

private:
    sim::Pose instancePoseAt(Ticks time) const;

    std::shared_ptr<const sim::Influences> worldInfluencesOver(Interval interval) const;
    sim::Influences influencesInSpaceOver(Interval interval) const;

    const model::Document& document_;
    const sim::CompiledObject& instance_;
    const Effect& effect_;
    PlaybackClock clock_;
    const PlaybackAnchor& anchor_;
    Interval step_;
    Ticks lastSceneTime_; ///< Later poses are not read, so that a later edit invalidates nothing.
    bool movesRoot_;

    /// Those of the step, which every island of the source asks for, on one thread.
    mutable std::optional<sim::Influences> stepInfluences_;
    mutable sim::InfluenceCache influenceCache_;
};

} // namespace ember::effects
