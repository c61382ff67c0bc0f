#pragma once

#include "sim/scene_host.h"

namespace ember::sim {

/// What a host, such as a game, tells a playing instance.
struct InstanceInputs {
    /// `SceneHost` describes both. The root does not move the stage.
    PoseDelta root{};
    bool emitting = true;

    /// Each is at its `endTransform`. It has moved there from the place of the collider that had
    /// the same index and `hostId` in the last inputs. May be null.
    std::shared_ptr<const std::vector<Collider>> colliders{};

    /// If set, it is called on any thread.
    std::function<void(ParticleEvent)> onParticleEvent{};
};

/// An instance's recent inputs, which its document carries. A step can span several advances, so it
/// needs the inputs of each.
class InputHistory : public SceneHost {
public:
    /// Adds the advance from `from` to `to`, with new inputs or else the last, and drops those that
    /// no step after `lastStep` can read.
    void record(const InstanceInputs* inputs, Ticks from, Ticks to, Ticks lastStep);

    /// Whether every kept sample has the latest inputs. Until they change, no record is needed.
    bool isSteady() const { return isSteady_; }

    /// During each advance the root and the colliders move evenly to their new transforms.
    PoseDelta rootAt(Ticks time) const override;
    bool movesRoot() const override { return placesRoot_; }
    bool moves(const model::Object& object) const override {
        return placesRoot_ && !object.hasTag(model::stageTag);
    }
    bool isEmittingAt(Ticks time) const override;
    std::shared_ptr<const Influences> influencesOver(Interval interval) const override;
    InfluenceCache& influenceCache() const override { return influenceCache_; }
    bool listensToParticles() const override { return latest_.onParticleEvent != nullptr; }
    void report(ParticleEvent event) const override { latest_.onParticleEvent(std::move(event)); }

private:
    struct Sample {
        Ticks time; ///< The end of the advance.
        PoseDelta root;
        bool emitting;
        std::shared_ptr<const std::vector<Collider>> colliders;
    };

    bool hasLatestInputs(const Sample& sample) const;

    /// The advance that includes `time`, or else the nearest.
    std::size_t indexAt(Ticks time) const;

    /// Where one of the latest colliders is at `time`.
    glm::dmat4 colliderTransformAt(std::size_t collider, Ticks time) const;

    bool isSteady_ = false;
    bool placesRoot_ = false; ///< Whether the root has ever left the origin.
    InstanceInputs latest_;
    std::vector<Sample> samples_;
    mutable InfluenceCache influenceCache_;
};

} // namespace ember::sim
