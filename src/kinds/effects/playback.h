#pragma once

#include "kinds/effects/playback_space.h"
#include "sim/compiled_scene.h"
#include "sim/frame.h"
#include "sim/island_state.h"

namespace ember::effects {

/// One playing of an instance's source. It takes the source's own steps, in the source's own time.
/// Copies share their islands until one of them advances.
class Playback {
public:
    /// The playback that no event fires.
    explicit Playback(Ticks origin) : origin_(origin) {}

    /// `cause` varies the seed. The playback stays at `position` or, with none, follows the
    /// instance. Unless `up` is 0, it is turned so that the world's Y axis points that way.
    Playback(Ticks origin, std::uint64_t cause, const std::optional<glm::dvec3>& position,
             const glm::vec3& up = glm::vec3(0))
        : origin_(origin), cause_(cause), position_(position), up_(up) {}

    std::size_t bytes() const;

    /// Gives it compressed copies of its islands; see `sim::State::compress`.
    void compress();

    /// Takes every whole step of the source that ends by the context's time.
    void advanceTo(const sim::StateContext& context);

    bool hasBegun() const { return islands_ != nullptr; }
    std::span<const sim::IslandState> islands() const {
        return islands_ ? *islands_ : std::span<const sim::IslandState>();
    }
    bool hasEndedBy(const sim::StateContext& context) const;

    /// Replaces all but the identities of the shown objects, in world space.
    void present(const sim::StateContext& context, std::span<sim::FrameObject> objects) const;

private:
    void begin(const sim::StateContext& context, const sim::CompiledScene& scene);
    void copyIslands(sim::IslandState (sim::IslandState::*copyOf)() const);
    sim::CompiledScenePtr sceneOf(const CompiledEffectInstance& instance) const;
    model::Document documentFor(const sim::StateContext& context, const sim::CompiledScene& scene,
                                const PlaybackHost& host) const;

    Ticks origin_;
    std::optional<std::uint64_t> cause_;
    std::optional<glm::dvec3> position_;
    glm::vec3 up_{0};
    PlaybackAnchor anchor_;
    std::int64_t step_ = 0;                                  ///< The source's last whole step.
    std::shared_ptr<std::vector<sim::IslandState>> islands_; ///< Null until it has begun.
};

} // namespace ember::effects
