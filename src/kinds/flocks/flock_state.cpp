#include "kinds/flocks/flock_state.h"

#include "core/parallel.h"
#include "kinds/flocks/agent_looks.h"

namespace ember {
namespace {

constexpr std::size_t agentGrain = 256;
constexpr int triesInStartingBox = 32;

/// A free place in the starting box; or failing that, in the container or in ever wider boxes.
std::optional<glm::dvec3> startingPlace(const Situation& situation, const glm::dmat4& placing,
                                        std::uint64_t key) {
    const Flock& flock = situation.flock;
    const Confines& confines = situation.confines;
    for (int attempt = 0; attempt < 3 * triesInStartingBox; ++attempt) {
        glm::dvec3 share;
        for (int axis = 0; axis < 3; ++axis)
            share[axis] = unitInterval(combine(key, 3 * attempt + axis)) - 0.5;

        // Walkers come down from the top of the box, onto whatever is under them.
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

} // namespace

void FlockState::advance(const Step& step) {
    const auto flock = step.object.settingsAt<Flock>(step.whole.middle());
    if (step.whole.end < -toTicks(flock.preRoll) && !step.document.loop())
        return;

    const Confines confines(step, flock);
    const Situation situation{step, flock, *crowd_, confines};
    const Pilot pilot(situation);
    std::vector<Body> moved(crowd_->size());
    forEachChunk(moved.size(), agentGrain, [&](Chunk chunk) {
        for (const std::uint32_t i :
             std::span(pilot.order()).subspan(chunk.begin, chunk.end - chunk.begin)) {
            moved[i] = pilot.advance(i, bearings_[i]);

            // Only a target or a wall that is itself out of all range can do this.
            if (!(glm::length(moved[i].position) + glm::length(moved[i].velocity) < 1e9F)) {
                moved[i] = (*crowd_)[i];
                bearings_[i] = {.birth = bearings_[i].birth};
            }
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
    bearings_.resize(bodies.size());

    const KeyedRandom traits = traitsOf(step.document, step.object);
    const glm::dmat4 placing = worldPose(step.document, step.object, step.until).matrix;
    while (bodies.size() < wanted) {
        const std::uint64_t id = nextId_;
        const auto place = startingPlace(situation, placing, traits.bits(id, Trait::Place));
        if (!place) {
            lackedRoom_ = true;
            return;
        }
        const glm::dvec3 heading =
            pointOnCap({0, 1, 0}, 180, flock.walks() ? 0.5 : traits.uniform(id, Trait::Height),
                       traits.uniform(id, Trait::Turn));
        bodies.push_back(
            {id, *place, heading * (flock.maxSpeed / 2), static_cast<float>(flock.radius)});
        bearings_.push_back({.facing = heading, .birth = step.until});
        ++nextId_;
    }
}

void FlockState::present(const Moment& moment, FrameObject& shown) const {
    shown.population = looksOfAgents(*crowd_, bearings_, moment);
    if (lackedRoom_)
        shown.warnings.emplace_back("found no place outside the colliders and inside its container "
                                    "for some agents to start");
}

} // namespace ember
