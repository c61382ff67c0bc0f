#pragma once

#include "runtime/effect.h"
#include "runtime/simulation_space.h"
#include "sim/instance.h"

namespace ember::runtime {

/// How an effect is played.
struct PlayerOptions {
    std::optional<std::int64_t> seed{}; ///< Replaces the scene's own.
    bool drawsStage = false;
    bool stageCollides = true;
    bool reportsCollisions = false;
    bool reportsDeaths = false;
};

/// Plays one instance of an effect under a game's control. The C API and the editor's test drive
/// are both built on it. Changes act from the next `update` on, and a change that fails does
/// nothing.
class Player {
public:
    /// An update simulates at most this long, and drops the rest.
    static constexpr double maxUpdateSeconds = 0.25;
    static constexpr std::size_t maxColliders = 1024;

    Player(std::shared_ptr<const Effect> effect, const PlayerOptions& options);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;

    const Effect& effect() const { return *effect_; }
    Ticks time() const { return time_; }

    /// The instance moves there evenly during the next update, or is there from the start if it has
    /// not begun to play.
    Result<> setTransform(const glm::dmat4& transform);

    /// The same at once, with nothing emitted along the way.
    Result<> teleport(const glm::dmat4& transform);

    Result<> setNumber(const std::string& name, double number);
    Result<> setColor(const std::string& name, const image::Color& color);
    Result<> fire(const std::string& trigger);
    void setEmitting(bool emitting);
    bool isEmitting() const { return !stopTime_; }

    /// Each is at its `endTransform`, in the world.
    Result<> setColliders(std::vector<sim::Collider> colliders);

    Result<> update(double seconds);

    /// Starts to load what an update reads of the player itself into the cache.
    void prefetch() const {
        constexpr std::size_t hotBytes = 272; // About as far as the end of `instance_`.
        prefetchFirstBytes<hotBytes>(this);
    }

    /// Null until it begins to play.
    const sim::Instance* instance() const { return instance_ ? &*instance_ : nullptr; }

    /// Simulates up to any time with the present inputs, and reports no events. To go back it
    /// restarts, and forgets the triggers that were fired.
    Result<> seek(double seconds);

    /// Goes back to time 0, where the instance now is. It keeps its parameters.
    void restart();

    /// The same, but the stage stays where it is.
    void replay();

    /// Whether nothing more will be drawn unless the game acts. An effect that has triggers or
    /// agents finishes only once it has been stopped.
    bool isFinished();

    /// What happened during the last update, in order and in world space.
    const std::vector<sim::ParticleEvent>& particleEvents() const { return events_; }
    const std::vector<const model::Marker*>& markersPassed() const { return markers_; }

    /// The instance in world space. It is valid until the next call that changes the player.
    const sim::Frame& frame();

private:
    Result<> setParameter(const model::Parameter& parameter);
    const CompiledEffect& compiled();
    void advanceTo(Ticks time, bool reportsEvents);
    void sendInputs(bool listens);
    void placeColliders();
    void listMarkersPassed();
    void recordEvent(sim::ParticleEvent event);

    // What every update reads comes first.
    std::shared_ptr<const Effect> effect_;
    PlayerOptions options_;
    std::shared_ptr<const CompiledEffect> compiled_; ///< Null once the overrides have changed.
    Ticks time_ = 0;
    Ticks markersUntil_ = -1;       ///< Markers up to this time have been reported or skipped.
    bool hasPlayed_ = false;        ///< Until then, the stage goes wherever the instance is put.
    bool areInputsCurrent_ = false; ///< Whether the instance has the latest.
    bool isListening_ = false;      ///< Whether those ask for events.
    bool isFrameCurrent_ = false;
    std::vector<sim::ParticleEvent> events_;
    std::vector<const model::Marker*> markers_;
    std::optional<sim::Instance> instance_; ///< Empty until it begins to play.

    EffectOverrides overrides_;
    std::optional<Ticks> stopTime_;
    SimulationSpace space_;
    std::vector<sim::Collider> worldColliders_;
    /// In the simulation space; null if out of date.
    std::shared_ptr<const std::vector<sim::Collider>> colliders_;
    std::mutex eventsMutex_;
    sim::Frame frame_;
};

} // namespace ember::runtime
