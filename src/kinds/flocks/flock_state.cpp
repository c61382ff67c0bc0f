#include "kinds/flocks/flock_state.h"

#include "core/parallel.h"
#include "core/platform.h"
#include "kinds/flocks/agent_instances.h"

namespace ember::flocks {
namespace {

constexpr std::size_t agentGrain = 256;
constexpr int spawnBoxAttempts = 32;

/// Finds an unobstructed position in the spawn box. If there is none, it tries the container, or
/// ever larger boxes when the flock has no container.
std::optional<glm::dvec3> findSpawnPosition(const FlockStep& flockStep, const glm::dmat4& transform,
                                            std::uint64_t key) {
    const Flock& flock = flockStep.flock;
    const ai::AgentCollider& collider = flockStep.collider;
    for (int attempt = 0; attempt < 3 * spawnBoxAttempts; ++attempt) {
        glm::dvec3 offset;
        for (int axis = 0; axis < 3; ++axis)
            offset[axis] = hashToUnitInterval(hashCombine(key, 3 * attempt + axis)) - 0.5;

        // Ground agents drop from the top of the box onto the surface below.
        glm::dvec3 position = geometry::transformPoint(
            transform,
            glm::dvec3(offset.x, flock.walks() ? 0.5 : offset.y, offset.z) * flock.spawnExtent);
        position.y += flock.walks() ? 1.01 * flock.radius : 0;
        if (const int extraAttempts = attempt - spawnBoxAttempts;
            extraAttempts >= 0 && collider.container()) {
            const geometry::Bounds containerBounds = collider.container()->bounds();
            position =
                containerBounds.centre() + offset * (containerBounds.max - containerBounds.min);
        } else if (extraAttempts >= 0) {
            position += offset * std::ldexp(flock.radius, extraAttempts / 4);
        }
        if (glm::length(position) < model::maxPropertyValue && collider.isFree(position))
            return flock.walks() ? collider.snapToGround(position, model::maxPropertyValue)
                                 : position;
    }
    return std::nullopt;
}

/// Reverts an agent whose step overflowed. Only a target or a collider that is itself far out of
/// range can cause that.
void revertIfOutOfRange(const agents::AgentState& before, agents::AgentState& after,
                        AgentRef agent) {
    if (glm::dot(after.position, after.position) + glm::dot(after.velocity, after.velocity) < 1e18F)
        return;
    after = before;
    agent.animation = {.spawnTime = agent.animation.spawnTime};
    if (agent.fishBody)
        *agent.fishBody = agents::FishBody(agent.animation.facing);
}

ai::AgentCollider makeAgentCollider(const sim::Step& step, const Flock& flock) {
    return {step, {flock.radius, flock.walks(), flock.collides, flock.container}};
}

/// Agents start with random hunger and libido, so that they do not all feed at once.
AgentMemory initialAgentMemory(const KeyedRandom& random, std::uint64_t id) {
    AgentMemory memory;
    memory.instinct.hunger = static_cast<float>(random.uniform(id, RandomChannel::Hunger) / 2);
    memory.instinct.libido = static_cast<float>(random.uniform(id, RandomChannel::Libido) / 2);
    return memory;
}

/// A warning about agents that cannot reach the goal of an active Navigate behaviour, if any.
std::optional<std::string> unreachableGoalWarning(const std::vector<AgentMemory>& memories,
                                                  const Flock& flock) {
    const ai::PathProgress* example = nullptr;
    const auto stranded =
        std::count_if(memories.begin(), memories.end(), [&](const AgentMemory& memory) {
            for (std::size_t i = 0; i < memory.paths.size(); ++i) {
                if (flock.behaviours[i].weight > 0 && memory.paths[i].isUnreachable()) {
                    example = &memory.paths[i];
                    return true;
                }
            }
            return false;
        });
    return example ? std::optional(
                         ai::describeUnreachableGoal(*example, stranded == std::ssize(memories)))
                   : std::nullopt;
}

std::unique_ptr<FlockMachine> makeFlockMachine(const sim::Step& step, const Flock& flock) {
    const model::Object* machine = step.document.findReferenced(flock.machine);
    return machine && !isGameRuntime ? std::make_unique<FlockMachine>(step, flock, *machine)
                                     : nullptr;
}

} // namespace

std::size_t FlockState::bytes() const {
    constexpr std::size_t typicalPathBytes = 256;
    constexpr std::size_t typicalMachineBytes = 900;
    const std::size_t pathCount =
        agents_.memories.empty() ? 0 : agents_.memories.front().paths.size();
    return sizeof *this +
           agents_.animations.size() * (sizeof(agents::AgentState) + sizeof(AgentAnimation)) +
           agents_.memories.size() * (sizeof(AgentMemory) + pathCount * typicalPathBytes) +
           agents_.fishBodies.size() * sizeof(agents::FishBody) +
           agents_.activities.size() * (sizeof(AgentActivity) + typicalMachineBytes);
}

void FlockState::advance(const sim::Step& step) {
    const auto flock = step.object.settingsAt<Flock>(step.interval.middle());
    if (step.interval.end < -toTicks(flock.prewarm) && !step.document.loop())
        return;

    const ai::AgentCollider collider = makeAgentCollider(step, flock);
    const std::unique_ptr<FlockMachine> machine = makeFlockMachine(step, flock);
    const FlockStep flockStep{step, flock, *crowd_, collider, machine.get()};
    Perching perching(flockStep);
    perching.updateSites(agents_.activities);
    const SteeringIntegrator integrator(flockStep);
    std::vector<agents::AgentState> moved(crowd_->size());
    forEachChunk(moved.size(), agentGrain, [&](Chunk chunk) {
        integrator.advance(chunk.begin, chunk.end - chunk.begin, agents_, moved);
        for (const std::uint32_t i :
             std::span(integrator.order()).subspan(chunk.begin, chunk.end - chunk.begin))
            revertIfOutOfRange((*crowd_)[i], moved[i], agents_[i]);
    });

    for (std::size_t i = 0; i < agents_.activities.size(); ++i)
        perching.constrain((*crowd_)[i], moved[i], agents_[i]);
    if (step.until == step.interval.end) {
        updateAgentCount(flockStep, moved);
        if (machine && !isGameRuntime)
            runMachine(flockStep, perching, moved);
    }
    crowd_ = std::make_shared<const std::vector<agents::AgentState>>(std::move(moved));
}

void FlockState::runMachine(const FlockStep& flockStep, Perching& perching,
                            std::vector<agents::AgentState>& bodies) {
    agents_.activities.resize(bodies.size());
    std::vector<std::vector<sim::Event>> raised(bodies.size());
    forEachChunk(bodies.size(), agentGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            flockStep.machine->update(i < crowd_->size() ? (*crowd_)[i] : bodies[i],
                                      agents_.animations[i].facing, agents_.activities[i],
                                      raised[i]);
    });
    for (const std::vector<sim::Event>& events : raised)
        std::ranges::copy(events, std::back_inserter(flockStep.step.raisedEvents));
    for (std::size_t i = crowd_->size(); i < bodies.size(); ++i)
        perching.placeAtStart(bodies[i], agents_[i]);
}

void FlockState::addStimuli(std::vector<sim::Stimulus>& stimuli) const {
    for (const AgentActivity& activity : agents_.activities)
        std::ranges::copy(activity.stimuli, std::back_inserter(stimuli));
}

std::vector<sim::StateHistory> FlockState::stateHistories() const {
    std::vector<sim::StateHistory> histories(agents_.activities.empty() ? 0 : nextId_);
    for (std::size_t i = 0; i < agents_.activities.size(); ++i)
        histories[(*crowd_)[i].id] = agents_.activities[i].machine.history;
    return histories;
}

std::optional<sim::ScriptFailure> FlockState::scriptFailure() const {
    for (const AgentActivity& activity : agents_.activities) {
        if (activity.machine.scriptFailure)
            return activity.machine.scriptFailure;
    }
    return std::nullopt;
}

void FlockState::updateAgentCount(const FlockStep& flockStep,
                                  std::vector<agents::AgentState>& bodies) {
    const sim::Step& step = flockStep.step;
    const Flock& flock = flockStep.flock;
    const auto wanted = static_cast<std::size_t>(step.object.settingsAt<Flock>(step.until).count);
    bodies.resize(std::min(bodies.size(), wanted));
    agents_.animations.resize(bodies.size());
    agents_.memories.resize(std::min(agents_.memories.size(), bodies.size()));
    while (agents_.fishBodies.size() > bodies.size())
        agents_.fishBodies.pop_back();

    const KeyedRandom random = agentRandomOf(step.document, step.object);
    const glm::dmat4 transform = sim::worldPose(step.document, step.object, step.until).matrix;
    while (bodies.size() < wanted) {
        const std::uint64_t id = nextId_;
        const auto position =
            findSpawnPosition(flockStep, transform, random.bits(id, RandomChannel::Position));
        if (!position) {
            spawnFailed_ = true;
            return;
        }
        const bool isHero = bodies.size() < flock.heroCount();
        const glm::dvec3 heading = geometry::pointOnCap(
            {0, 1, 0}, 180,
            flock.walks() || isHero ? 0.5 : random.uniform(id, RandomChannel::Elevation),
            random.uniform(id, RandomChannel::Azimuth));
        bodies.push_back({id, *position, heading * (isHero ? 0 : flock.maxSpeed / 2),
                          static_cast<float>(flock.radius)});
        agents_.animations.push_back({.facing = heading, .spawnTime = step.until});
        if (flock.perceives() || flock.navigates())
            agents_.memories.push_back(initialAgentMemory(random, id));
        if (isHero)
            agents_.fishBodies.emplace_back(heading);
        ++nextId_;
    }
}

void FlockState::present(const sim::StateContext& context, sim::FrameObject& frameObject) const {
    frameObject.instances = buildAgentInstances(*crowd_, agents_, context);
    const auto halted = std::ranges::find_if(agents_.activities, [](const AgentActivity& activity) {
        return !activity.machine.haltReason.empty();
    });
    if (halted != agents_.activities.end())
        frameObject.warnings.push_back("has a state machine that was stopped: " +
                                       halted->machine.haltReason);
    if (const auto warning = unreachableGoalWarning(agents_.memories,
                                                    context.object.settingsAt<Flock>(context.time)))
        frameObject.warnings.push_back(*warning);
    if (spawnFailed_)
        frameObject.warnings.emplace_back(
            "found no place outside the colliders and inside its container "
            "for some agents to start");
}

void FlockState::addOverlay(const sim::Step& step, std::optional<std::uint64_t> agentId,
                            sim::DebugOverlay& overlay) const {
    if (isGameRuntime)
        return;
    const auto body =
        std::find_if(crowd_->begin(), crowd_->end(),
                     [&](const agents::AgentState& each) { return each.id == agentId; });
    if (body == crowd_->end()) {
        overlay.notes.emplace_back("Click an agent to see what steers it.");
        return;
    }
    const auto flock = step.object.settingsAt<Flock>(step.interval.middle());
    const ai::AgentCollider collider = makeAgentCollider(step, flock);
    const std::unique_ptr<FlockMachine> machine = makeFlockMachine(step, flock);
    const FlockStep flockStep{step, flock, *crowd_, collider, machine.get()};
    const std::size_t index = body - crowd_->begin();
    SteeringIntegrator(flockStep).addOverlay(index, AgentArrays(agents_)[index], overlay);
}

} // namespace ember::flocks
