#include "kinds/flocks/flock_state.h"

#include "core/parallel.h"
#include "kinds/flocks/agent_looks.h"

namespace ember {
namespace {

constexpr std::size_t agentGrain = 256;
constexpr int triesInStartingBox = 32;

/// Finds an unobstructed position in the spawn box. If there is none, it tries the container, or
/// ever larger boxes when the flock has no container.
std::optional<glm::dvec3> startingPlace(const Situation& situation, const glm::dmat4& placing,
                                        std::uint64_t key) {
    const Flock& flock = situation.flock;
    const Confines& confines = situation.confines;
    for (int attempt = 0; attempt < 3 * triesInStartingBox; ++attempt) {
        glm::dvec3 share;
        for (int axis = 0; axis < 3; ++axis)
            share[axis] = unitInterval(combine(key, 3 * attempt + axis)) - 0.5;

        // Ground agents drop from the top of the box onto the surface below.
        glm::dvec3 place = transformPoint(
            placing, glm::dvec3(share.x, flock.walks() ? 0.5 : share.y, share.z) * flock.extent);
        place.y += flock.walks() ? 1.01 * flock.radius : 0;
        if (const int beyond = attempt - triesInStartingBox; beyond >= 0 && confines.container()) {
            const Bounds room = confines.container()->bounds();
            place = room.centre() + share * (room.high - room.low);
        } else if (beyond >= 0) {
            place += share * std::ldexp(flock.radius, beyond / 4);
        }
        if (glm::length(place) < largestNumber && confines.isFree(place))
            return flock.walks() ? confines.settle(place, largestNumber) : place;
    }
    return std::nullopt;
}

/// Reverts an agent whose step overflowed. Only a target or a collider that is itself far out of
/// range can cause that.
void undoIfOutOfRange(const Body& before, Body& after, Agent agent) {
    if (glm::dot(after.position, after.position) + glm::dot(after.velocity, after.velocity) < 1e18F)
        return;
    after = before;
    agent.bearing = {.birth = agent.bearing.birth};
    if (agent.swimmer)
        *agent.swimmer = Swimmer(agent.bearing.facing);
}

Confines confinesOf(const Step& step, const Flock& flock) {
    return {step, {flock.radius, flock.walks(), flock.collides, flock.container}};
}

/// Agents start with random hunger and libido, so that they do not all feed at once.
Mind startingMind(const KeyedRandom& traits, std::uint64_t id) {
    Mind mind;
    mind.instinct.hunger = static_cast<float>(traits.uniform(id, Trait::Hunger) / 2);
    mind.instinct.libido = static_cast<float>(traits.uniform(id, Trait::Libido) / 2);
    return mind;
}

/// A warning about agents that cannot reach the goal of an active Navigate behaviour, if any.
std::optional<std::string> troubleAmong(const std::vector<Mind>& minds, const Flock& flock) {
    const Journey* example = nullptr;
    const auto stranded = std::count_if(minds.begin(), minds.end(), [&](const Mind& mind) {
        for (std::size_t i = 0; i < mind.journeys.size(); ++i) {
            if (flock.behaviours[i].weight > 0 && mind.journeys[i].isHopeless()) {
                example = &mind.journeys[i];
                return true;
            }
        }
        return false;
    });
    return example ? std::optional(troubleWith(*example, stranded == std::ssize(minds)))
                   : std::nullopt;
}

} // namespace

std::size_t FlockState::bytes() const {
    constexpr std::size_t typicalPath = 256;
    const std::size_t journeys = agents_.minds.empty() ? 0 : agents_.minds.front().journeys.size();
    return sizeof *this + agents_.bearings.size() * (sizeof(Body) + sizeof(Bearing)) +
           agents_.minds.size() * (sizeof(Mind) + journeys * typicalPath) +
           agents_.swimmers.size() * sizeof(Swimmer);
}

void FlockState::advance(const Step& step) {
    const auto flock = step.object.settingsAt<Flock>(step.whole.middle());
    if (step.whole.end < -toTicks(flock.preRoll) && !step.document.loop())
        return;

    const Confines confines = confinesOf(step, flock);
    const Situation situation{step, flock, *crowd_, confines};
    const Pilot pilot(situation);
    std::vector<Body> moved(crowd_->size());
    forEachChunk(moved.size(), agentGrain, [&](Chunk chunk) {
        for (std::size_t first = chunk.begin; first < chunk.end; first += Pilot::squadSize) {
            const auto squad = std::span(pilot.order())
                                   .subspan(first, std::min(Pilot::squadSize, chunk.end - first));
            const auto later = std::span(pilot.order()).subspan(first + squad.size());
            pilot.advance(squad, later, agents_, moved);
            for (const std::uint32_t i : squad)
                undoIfOutOfRange((*crowd_)[i], moved[i], agents_[i]);
        }
    });

    if (step.until == step.whole.end)
        recruit(situation, moved);
    crowd_ = std::make_shared<const std::vector<Body>>(std::move(moved));
}

void FlockState::recruit(const Situation& situation, std::vector<Body>& bodies) {
    const Step& step = situation.step;
    const Flock& flock = situation.flock;
    const auto wanted = static_cast<std::size_t>(step.object.settingsAt<Flock>(step.until).count);
    bodies.resize(std::min(bodies.size(), wanted));
    agents_.bearings.resize(bodies.size());
    agents_.minds.resize(std::min(agents_.minds.size(), bodies.size()));
    while (agents_.swimmers.size() > bodies.size())
        agents_.swimmers.pop_back();

    const KeyedRandom traits = traitsOf(step.document, step.object);
    const glm::dmat4 placing = worldPose(step.document, step.object, step.until).matrix;
    while (bodies.size() < wanted) {
        const std::uint64_t id = nextId_;
        const auto place = startingPlace(situation, placing, traits.bits(id, Trait::Place));
        if (!place) {
            lackedRoom_ = true;
            return;
        }
        const bool isHero = bodies.size() < flock.heroCount();
        const glm::dvec3 heading = pointOnCap(
            {0, 1, 0}, 180, flock.walks() || isHero ? 0.5 : traits.uniform(id, Trait::Height),
            traits.uniform(id, Trait::Turn));
        bodies.push_back({id, *place, heading * (isHero ? 0 : flock.maxSpeed / 2),
                          static_cast<float>(flock.radius)});
        agents_.bearings.push_back({.facing = heading, .birth = step.until});
        if (flock.perceives() || flock.navigates())
            agents_.minds.push_back(startingMind(traits, id));
        if (isHero)
            agents_.swimmers.emplace_back(heading);
        ++nextId_;
    }
}

void FlockState::present(const Moment& moment, FrameObject& shown) const {
    shown.population = looksOfAgents(*crowd_, agents_.bearings, agents_.swimmers, moment);
    if (const auto trouble =
            troubleAmong(agents_.minds, moment.object.settingsAt<Flock>(moment.time)))
        shown.warnings.push_back(*trouble);
    if (lackedRoom_)
        shown.warnings.emplace_back("found no place outside the colliders and inside its container "
                                    "for some agents to start");
}

void FlockState::explain(const Step& step, std::optional<std::uint64_t> member,
                         Insight& insight) const {
    const auto body = std::find_if(crowd_->begin(), crowd_->end(),
                                   [&](const Body& each) { return each.id == member; });
    if (body == crowd_->end()) {
        insight.notes.emplace_back("Click an agent to see what steers it.");
        return;
    }
    const auto flock = step.object.settingsAt<Flock>(step.whole.middle());
    const Confines confines = confinesOf(step, flock);
    const Situation situation{step, flock, *crowd_, confines};
    const std::size_t index = body - crowd_->begin();
    Pilot(situation).explain(index, Agents(agents_)[index], insight);
}

} // namespace ember
