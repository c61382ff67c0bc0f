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

    void advance(const sim::Step& step) override;
    void receive(const sim::Step& step, std::span<const sim::Event> events,
                 int generation) override;
    std::int64_t fastForward(const model::Document& document, const model::Object& object,
                             std::int64_t from, std::int64_t target) override;
    void addMasses(const model::Document& document, const model::Object& object, Interval step,
                   std::vector<dynamics::PointMass>& masses) const override;
    void addMovers(const sim::EvalContext& context,
                   std::vector<agents::AgentState>& movers) const override;
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override;

    bool presentAhead(const sim::Step& step, const sim::EvalContext& context,
                      sim::FrameObject& frameObject) const override;

private:
    /// Adds the births of the step.
    void emitParticles(const sim::Step& step, LazyParticleSolver& solver);

    /// Adds all that is made from the frame object's instances.
    void presentDerived(const sim::EvalContext& context, sim::FrameObject& frameObject) const;

    /// Creates the particles that `schedule` queues, up to the remaining capacity.
    void spawnParticles(const sim::Step& step, LazyParticleSolver& solver,
                        const std::function<void(BirthQueue&)>& schedule);
    std::int64_t remainingCapacity(const Emitter& emitter) const;
    void addParticles(const sim::Step& step, LazyParticleSolver& solver, std::vector<Birth> births);
    void keepTrailsOfTheDying(const sim::Step& step, const TrailHistory& history);
    void applyReport(const ParticleSolver::Report& report);
    std::vector<std::string> warnings(const Emitter& emitter) const;

    struct Problems {
        bool reachedLimit = false;
        bool exceededDepth = false;
        bool lostAny = false;
        bool droppedEvents = false;
    };

    ParticlePool pool_;
    std::vector<OrphanedTrail> orphanedTrails_;
    EmissionSchedule schedule_;
    Ticks nextDeath_ = distantFuture;
    std::int64_t step_ = 0;
    std::int64_t bornInStep_ = 0;

    std::int64_t aliveElsewhere_ = 0; ///< Counts towards the limits; see `presentAhead`.
    Problems problems_;
};

} // namespace ember::particles
