#include "kinds/particles/spawner.h"

#include "kinds/particles/emitter_space.h"
#include "kinds/particles/looks.h"

namespace ember {
namespace {

bool firesOn(const Spawn& spawn, Trigger on) {
    return spawn.on == on && !spawn.emitter.empty();
}

} // namespace

void Spawner::note(Trigger on, const Particle& particle, Ticks time,
                   const std::optional<glm::dvec3>& place) {
    for (std::size_t i = 0; i < spawns_->size(); ++i) {
        if (firesOn((*spawns_)[i], on) && hasRoom())
            noted_.push_back({particle, time, i,
                              on == Trigger::Collision ? particle.contacts.bounces : 0U, place});
    }
}

void Spawner::noteFlight(const Particle& particle, Interval stretch,
                         const std::function<Motion(Ticks)>& motionAt) {
    for (std::size_t i = 0; i < spawns_->size(); ++i) {
        if (!firesOn((*spawns_)[i], Trigger::InFlight))
            continue;

        // Child n is emitted when the parent has been flying for n + ½ intervals.
        const auto rate = static_cast<double>((*spawns_)[i].count);
        const auto shedBy = [&](Ticks time) {
            return std::llround(toSeconds(time - particle.birth) * rate);
        };
        for (std::int64_t n = shedBy(stretch.begin); n < shedBy(stretch.end) && hasRoom(); ++n) {
            const Ticks due = particle.birth + toTicks((static_cast<double>(n) + 0.5) / rate);
            Noted& moment =
                noted_.emplace_back(Noted{particle, std::clamp(due, stretch.begin + 1, stretch.end),
                                          i, static_cast<std::uint64_t>(n)});
            moment.particle.motion = motionAt(moment.time);
        }
    }
}

void Spawner::raise(const Step& step) const {
    if (noted_.empty())
        return;

    const auto& emitter = step.object.stored<Emitter>();
    const bool travels = emitter.space == Space::Local && moves(step.document, step.object);
    const std::uint64_t owner = Hasher().text(step.object.id).value(emitter.seed).result();
    std::optional<Looks> looks;
    if (passesOnColor(step.document, emitter))
        looks.emplace(step.document, step.object);

    std::optional<EmitterSpace> space;
    for (const Noted& moment : noted_) {
        if (!space || travels)
            space.emplace(Moment{step.document, step.object, moment.time});

        const Spawn& spawn = emitter.spawns[moment.spawn];
        const Particle& particle = moment.particle;
        Event event{&step.document.at(spawn.emitter), moment.time,
                    combine(combine(combine(owner, moment.spawn), particle.id), moment.ordinal),
                    spawn.on == Trigger::InFlight ? 1 : spawn.count,
                    space->inWorld(particle, moment.time)};
        if (moment.place)
            event.motion.position += *moment.place - space->placed(particle.motion.position);
        event.source = combine(owner, particle.id);
        if (looks) {
            looks->turnTo(particle, moment.time, event.motion.velocity);
            event.color = looks->tint();
        }
        step.raised.push_back(event);
    }
}

bool Spawner::hasRoom() {
    overflowed_ |= noted_.size() >= room_;
    return !overflowed_;
}

bool spawnsOn(const Emitter& emitter, Trigger on) {
    return std::any_of(emitter.spawns.begin(), emitter.spawns.end(),
                       [on](const Spawn& spawn) { return firesOn(spawn, on); });
}

bool passesOnColor(const Document& document, const Emitter& emitter) {
    return std::any_of(emitter.spawns.begin(), emitter.spawns.end(), [&](const Spawn& spawn) {
        const Object* target = document.follow(spawn.emitter);
        return target && target->stored<Emitter>().inheritColor;
    });
}

} // namespace ember
