#pragma once

#include "kinds/particles/emission_schedule.h"
#include "kinds/particles/particle_solver.h"
#include "kinds/particles/trail_history.h"

namespace ember::particles {

/// An emitter's live particles and the progress of its emission.
class EmitterState : public sim::State {
public:
    std::unique_ptr<sim::State> clone() const override {
        return std::make_unique<EmitterState>(*this);
    }
    std::size_t bytes() const override;

    void prefetchArrays() const override { pool_.prefetchForStep(); }
    void advance(const sim::Step& step) override;
    void receive(const sim::Step& step, std::span<const sim::Event> events,
                 int generation) override;
    std::int64_t fastForward(const model::Document& document, const sim::CompiledObject& compiled,
                             std::int64_t from, std::int64_t target) override;
    void addMasses(const model::Document& document, const model::Object& object, Interval step,
                   std::vector<dynamics::PointMass>& masses) const override;
    void addMovers(const sim::EvalContext& context,
                   std::vector<agents::AgentState>& movers) const override;
    void present(const sim::StateContext& context, sim::FrameObject& frameObject) const override;

    bool presentAhead(const sim::Step& step, const sim::StateContext& context,
                      sim::FrameObject& frameObject) const override;

private:
    ParticleRandom randomOf(const model::Document& document, const model::Object& object) const {
        return random_ ? *random_ : ParticleRandom(document, object);
    }

    void updateOptionalArrays(const EmitterStep& step);

    /// Adds the births of the step.
    void emitParticles(const EmitterStep& step, StepSolver& solver);

    /// Adds all that is made from the frame object's instances.
    void presentDerived(const sim::StateContext& context, sim::FrameObject& frameObject) const;

    /// Creates the particles that `schedule` adds to a `BirthQueue`, up to the remaining capacity.
    template <class Schedule>
    void spawnParticles(const EmitterStep& step, StepSolver& solver, Schedule schedule);
    std::int64_t remainingCapacity(const CompiledEmitter& emitter) const;
    void addParticles(const EmitterStep& step, StepSolver& solver, std::vector<Birth>& births);
    void keepTrailsOfTheDying(const EmitterStep& step);
    void applyReport(const MoveReport& report);
    void addWarnings(const CompiledEmitter& emitter, Ticks time,
                     std::vector<std::string>& all) const;

    struct Problems {
        bool reachedLimit = false;
        bool exceededDepth = false;
        bool droppedEvents = false;
        Ticks lostUntil = distantPast; ///< See `MoveReport`.
    };

    /// Kept from the first step, since a change of any seed invalidates the state.
    std::optional<ParticleRandom> random_;
    ParticlePool pool_;
    std::vector<OrphanedTrail> orphanedTrails_;
    EmissionSchedule schedule_;
    Ticks nextDeath_ = distantFuture; ///< No particle dies before it.
    std::int64_t step_ = 0;
    std::int64_t bornInStep_ = 0;

    std::int64_t aliveElsewhere_ = 0; ///< Counts towards the limits; see `presentAhead`.
    Problems problems_;
};

} // namespace ember::particles
