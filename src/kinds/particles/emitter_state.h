#pragma once

#include "kinds/particles/mover.h"
#include "kinds/particles/schedule.h"

namespace ember {

/// An emitter's live particles and the progress of its emission.
class EmitterState : public State {
public:
    std::unique_ptr<State> clone() const override { return std::make_unique<EmitterState>(*this); }
    std::size_t bytes() const override { return sizeof *this + pool_.bytes() + schedule_.bytes(); }

    void advance(const Step& step) override;
    void receive(const Step& step, std::span<const Event> events, int generation) override;
    std::int64_t leap(const Document& document, const Object& object, std::int64_t from,
                      std::int64_t target) override;
    void addMasses(const Document& document, const Object& object, Interval step,
                   std::vector<PointMass>& masses) const override;
    void addMovers(const Moment& moment, std::vector<Body>& movers) const override;
    void present(const Moment& moment, FrameObject& shown) const override;

private:
    /// Creates the particles that `schedule` queues, up to the remaining capacity.
    void bear(const Step& step, const Mover& mover, const std::function<void(Births&)>& schedule);
    std::int64_t roomFor(const Emitter& emitter) const;
    void admit(const Step& step, const Mover& mover, const std::vector<Birth>& births);
    void take(const Mover::Report& report);
    std::vector<std::string> warnings(const Emitter& emitter) const;

    Pool pool_;
    Schedule schedule_;
    Ticks nextDeath_ = never;
    std::int64_t step_ = 0;
    std::int64_t bornInStep_ = 0;

    bool reachedBudget_ = false;
    bool cutChain_ = false;
    bool lostAny_ = false;
    bool droppedEvents_ = false;
};

} // namespace ember
