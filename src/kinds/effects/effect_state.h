#pragma once

#include "kinds/effects/playback.h"
#include "sim/state.h"

namespace ember::effects {

/// The playbacks of an effect instance.
class EffectState : public sim::State {
public:
    /// An instance plays at most this many at once.
    static constexpr std::size_t maxPlaybacks = 1000;

    std::unique_ptr<sim::State> clone() const override {
        return std::make_unique<EffectState>(*this);
    }
    std::size_t bytes() const override;
    void compress() override;
    void prefetchRecords(const sim::CompiledObject& compiled) const override;
    void advance(const sim::Step& step) override;
    void receive(const sim::Step& step, std::span<const sim::Event> events,
                 int generation) override;
    void present(const sim::StateContext& context, sim::FrameObject& frameObject) const override;

    /// See `sim::SourcePlayer::presentPlayed`.
    void presentPlayed(const sim::StateContext& context, const sim::FrameObject& own,
                       std::span<sim::FrameObject> played) const;

private:
    void startDuePlaybacks(const sim::Step& step);
    void start(Playback playback, const sim::Step& step);

    std::vector<Playback> playbacks_;
    bool hasStartedOnlyPlayback_ = false;
    bool droppedPlaybacks_ = false;
};

} // namespace ember::effects
