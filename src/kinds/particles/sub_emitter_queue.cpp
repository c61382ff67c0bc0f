#include "kinds/particles/sub_emitter_queue.h"

#include "kinds/particles/appearance_evaluator.h"
#include "kinds/particles/emitter_space.h"

namespace ember::particles {
namespace {

bool firesOn(const SubEmitter& subEmitter, SubEmitterTrigger trigger) {
    return subEmitter.trigger == trigger && !subEmitter.emitter.empty();
}

} // namespace

void SubEmitterQueue::record(SubEmitterTrigger trigger, const Particle& particle, Ticks time,
                             const std::optional<glm::dvec3>& worldPosition,
                             const glm::vec3& normal) {
    for (std::size_t i = 0; i < subEmitters_->size(); ++i) {
        if (firesOn((*subEmitters_)[i], trigger) && hasCapacity())
            pending_.push_back(
                {particle, time, i,
                 trigger == SubEmitterTrigger::Collision ? particle.contacts.bounces : 0U,
                 worldPosition, normal});
    }
}

void SubEmitterQueue::recordFlight(const Particle& particle, Interval interval,
                                   const std::function<dynamics::KinematicState(Ticks)>& motionAt) {
    for (std::size_t i = 0; i < subEmitters_->size(); ++i) {
        if (!firesOn((*subEmitters_)[i], SubEmitterTrigger::InFlight))
            continue;

        // Child n is emitted when the parent has been flying for n + ½ intervals.
        const auto rate = static_cast<double>((*subEmitters_)[i].count);
        const auto emittedBy = [&](Ticks time) {
            return std::llround(toSeconds(time - particle.birth) * rate);
        };
        for (std::int64_t n = emittedBy(interval.begin);
             n < emittedBy(interval.end) && hasCapacity(); ++n) {
            const Ticks due = particle.birth + toTicks((static_cast<double>(n) + 0.5) / rate);
            PendingEvent& entry = pending_.emplace_back(
                PendingEvent{particle, std::clamp(due, interval.begin + 1, interval.end), i,
                             static_cast<std::uint64_t>(n)});
            entry.particle.motion = motionAt(entry.time);
        }
    }
}

void SubEmitterQueue::dispatch(const sim::Step& step) const {
    if (pending_.empty())
        return;

    const auto& emitter = step.object.stored<Emitter>();
    const bool spaceMoves =
        emitter.space == SimulationSpace::Local && sim::poseCanMove(step.document, step.object);
    const std::uint64_t owner = Hasher().text(step.object.id).value(emitter.seed).result();
    std::optional<AppearanceEvaluator> appearance;
    if (passesColorToSubEmitters(step.document, emitter))
        appearance.emplace(step.document, step.object);

    std::optional<EmitterSpace> space;
    for (const PendingEvent& entry : pending_) {
        if (!space || spaceMoves)
            space.emplace(sim::EvalContext{step.document, step.object, entry.time});

        const SubEmitter& subEmitter = emitter.subEmitters[entry.subEmitterIndex];
        const Particle& particle = entry.particle;
        sim::Event event{
            &step.document.at(subEmitter.emitter), entry.time,
            hashCombine(hashCombine(hashCombine(owner, entry.subEmitterIndex), particle.id),
                        entry.ordinal),
            subEmitter.trigger == SubEmitterTrigger::InFlight ? 1 : subEmitter.count,
            space->toWorld(particle, entry.time)};
        if (entry.worldPosition)
            event.motion.position +=
                *entry.worldPosition - space->pointToWorld(particle.motion.position);
        event.normal = space->directionToWorld(entry.normal);
        event.sourceHash = hashCombine(owner, particle.id);
        if (appearance) {
            appearance->setParticle(particle, entry.time, event.motion.velocity);
            event.color = appearance->tint();
        }
        step.raisedEvents.push_back(event);
    }
}

bool SubEmitterQueue::hasCapacity() {
    overflowed_ |= pending_.size() >= capacity_;
    return !overflowed_;
}

bool hasSubEmitterOn(const Emitter& emitter, SubEmitterTrigger trigger) {
    return std::any_of(
        emitter.subEmitters.begin(), emitter.subEmitters.end(),
        [trigger](const SubEmitter& subEmitter) { return firesOn(subEmitter, trigger); });
}

bool passesColorToSubEmitters(const model::Document& document, const Emitter& emitter) {
    return std::any_of(
        emitter.subEmitters.begin(), emitter.subEmitters.end(), [&](const SubEmitter& subEmitter) {
            const model::Object* target = document.findReferenced(subEmitter.emitter);
            return target && &target->kind() == &emitterKind() &&
                   target->stored<Emitter>().inheritColor;
        });
}

} // namespace ember::particles
