#pragma once

#include "kinds/particles/launcher.h"
#include "kinds/particles/tracer.h"

namespace ember {

/// An emitter's particles, and how far its steady emission has got.
///
/// A particle's id says where it came from, so that adding a burst renumbers nothing else:
/// steady births count from 0, burst `b` counts from (b + 1)·2⁴⁰, and a spawned particle has a
/// hash of its cause, from 2⁵² up. All fit a JSON number exactly.
class EmitterState : public State {
public:
    std::unique_ptr<State> clone() const override { return std::make_unique<EmitterState>(*this); }
    std::size_t bytes() const override {
        return sizeof *this + pool_.size() * Pool::bytesPerParticle;
    }

    void advance(const Step& step) override;
    void receive(const Step& step, const Event& event) override;
    void present(const Moment& moment, FrameObject& shown) const override;

private:
    void retire(const Step& step, const Tracer& tracer);
    void fly(const Step& step, const Tracer& tracer);
    void emitSteadily(const Step& step, const Tracer& tracer, Launcher& launcher);
    void emitBursts(const Step& step, const Tracer& tracer, Launcher& launcher);

    /// Uses up one of the births that the budget allows in this step, if any is left.
    bool takeRoom();
    void admit(Particle particle, const Step& step, const Tracer& tracer);

    Pool pool_;
    Ticks nextDeath_ = never;
    double emitted_ = 0; ///< The rate, integrated over time.
    std::int64_t room_ = 0;
    bool reachedBudget_ = false;
    bool cutChain_ = false;
};

} // namespace ember
