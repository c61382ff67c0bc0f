#include "sim/island_state.h"

#include <algorithm>
#include <utility>

namespace ember::sim {

IslandState::IslandState(const CompiledIsland& plan, const model::Document& document)
    : step_(plan.firstStep - 1), time_(document.stepRate().timeOf(step_)) {
    for (const CompiledObject* member : plan.objects)
        members_.push_back(member->behaviour.createState());
    measure();
}

IslandState IslandState::clone() const {
    IslandState copy;
    copy.step_ = step_;
    copy.firstExactStep_ = firstExactStep_;
    copy.time_ = time_;
    for (const auto& member : members_)
        copy.members_.push_back(member->clone());
    copy.measure();
    return copy;
}

IslandState IslandState::compressedClone() const {
    IslandState copy = clone();
    for (const auto& member : copy.members_)
        member->compress();
    copy.measure();
    return copy;
}

void IslandState::measure() {
    bytes_ = sizeof *this;
    bytesOverStepCost_ = 0;
    for (const auto& member : members_) {
        const std::size_t bytes = member->bytes();
        bytes_ += bytes;
        bytesOverStepCost_ += bytes / member->stepCost();
    }
}

void IslandState::advance(const CompiledIsland& plan, const model::Document& document,
                          Ticks until) {
    ++step_;
    const Rate steps = document.stepRate();
    const Interval interval{time_, steps.timeOf(step_)};
    until = std::min(until, interval.end);
    if (plan.isSingle && !members_.front()->crowd())
        advanceSingle(interval, until, plan, document);
    else
        advanceTogether(interval, until, plan, document);
    measure();
}

void IslandState::advanceSingle(Interval interval, Ticks until, const CompiledIsland& plan,
                                const model::Document& document) {
    const CompiledObject& member = *plan.objects.front();
    MemberInfluences influences(*plan.providers.front(), document, interval, {});
    influences.addFromHost(document, interval, member.received);
    time_ = until;

    const std::map<model::ObjectId, CrowdSnapshot> noCrowds;
    std::vector<Event> raisedEvents;
    const Step step{document, member.object,    member,   step_,       interval,
                    time_,    influences.get(), noCrowds, raisedEvents};
    members_.front()->advance(step);
    if (!raisedEvents.empty())
        deliverEvents(raisedEvents, plan, [&](std::size_t /*member*/) { return step; });
}

void IslandState::advanceTogether(Interval stepInterval, Ticks until, const CompiledIsland& plan,
                                  const model::Document& document) {
    const std::map<model::ObjectId, CrowdSnapshot> crowds = crowdsOf(plan);
    model::DocumentPtr posed = makePosedDocument(plan, document);
    std::vector<MemberInfluences> influences =
        gatherInfluences(stepInterval, plan, posed ? *posed : document);
    time_ = until;

    std::vector<Event> raisedEvents;
    const auto stepOf = [&](std::size_t member) {
        return Step{posed ? *posed : document,
                    plan.objects[member]->object,
                    *plan.objects[member],
                    step_,
                    stepInterval,
                    time_,
                    influences[member].get(),
                    crowds,
                    raisedEvents};
    };

    std::map<std::size_t, std::shared_ptr<const State>> sourcesBefore;
    for (const auto& [reader, source] : plan.surfaceLinks)
        sourcesBefore[source] = members_[source]->clone();

    // Simulated objects see the poses from the start of the step. The other members then see how
    // the simulated objects moved during it.
    if (posed)
        advanceSimulatedObjects(plan, std::cref(stepOf));
    if (posed && plan.simulatedObjects.size() < members_.size()) {
        posed = buildPosedDocumentBetween(*posed, *makePosedDocument(plan, document));
        std::vector<MemberInfluences> moved = gatherInfluences(stepInterval, plan, *posed);
        // What was sent in this step is heard in the next.
        for (std::size_t i = 0; i < moved.size(); ++i)
            moved[i].edit().stimuli = influences[i].get().stimuli;
        influences = std::move(moved);
    }
    for (const auto& [reader, source] : plan.surfaceLinks)
        influences[reader].edit().surfaceSources[plan.members[source]] = {
            sourcesBefore[source], members_[source].get(), plan.objects[source]};

    // Members whose surfaces are read are stepped before their readers.
    for (const bool isSource : {true, false}) {
        for (std::size_t i = 0; i < members_.size(); ++i) {
            if (sourcesBefore.contains(i) == isSource &&
                !std::ranges::binary_search(plan.simulatedObjects, i))
                members_[i]->advance(stepOf(i));
        }
    }
    deliverEvents(raisedEvents, plan, std::cref(stepOf));
}

std::optional<IslandState> IslandState::partialStepTo(Ticks time, const CompiledIsland& plan,
                                                      const model::Document& document) const {
    if (hasReached(time))
        return std::nullopt;
    IslandState between = clone();
    between.advance(plan, document, time);
    return between;
}

bool IslandState::presentAhead(Ticks time, const CompiledIsland& plan,
                               const model::Document& document,
                               const model::Document& posedDocument,
                               FrameObject& frameObject) const {
    // A state that fits in the processor's cache is quick to copy.
    constexpr std::size_t minBytes = std::size_t{384} << 10U;
    if (hasReached(time) || !plan.isSingle || bytes() < minBytes)
        return false;

    const Interval interval{document.stepRate().timeOf(step_),
                            document.stepRate().timeOf(step_ + 1)};
    const CompiledObject& member = *plan.objects.front();
    std::vector<Event> raisedEvents;
    return members_.front()->presentAhead(
        {document, member.object, member, step_ + 1, interval, std::min(time, interval.end),
         gatherInfluences(interval, plan, document).front().get(), crowdsOf(plan), raisedEvents},
        {posedDocument, member, time}, frameObject);
}

bool IslandState::advanceTo(std::int64_t target, const CompiledIsland& plan,
                            const model::Document& document,
                            const std::function<bool()>& interrupted,
                            const std::function<void()>& onStep) {
    fastForwardTowards(target, plan, document);
    while (step_ < target) {
        if (interrupted())
            return false;
        retryFastForward(target, plan, document);
        advance(plan, document);
        onStep();
    }
    return true;
}

void IslandState::fastForwardTowards(std::int64_t target, const CompiledIsland& plan,
                                     const model::Document& document) {
    // Playback never asks for this many steps at once.
    constexpr std::int64_t minFastForwardSteps = 32;
    if (target - step_ <= minFastForwardSteps || !plan.isSingle ||
        document.mode() > model::Document::Mode::Resolved)
        return;
    const std::int64_t reachedStep =
        members_.front()->fastForward(document, *plan.objects.front(), step_, target);
    if (std::exchange(step_, reachedStep) != reachedStep) {
        time_ = document.stepRate().timeOf(step_);
        firstExactStep_ = target;
        measure();
    }
}

void IslandState::advanceSimulatedObjects(const CompiledIsland& plan,
                                          const std::function<Step(std::size_t)>& stepOf) {
    std::map<std::string_view, std::pair<std::vector<State*>, std::vector<Step>>> byKind;
    for (const std::size_t i : plan.simulatedObjects) {
        const Step step = stepOf(i);
        auto& [states, steps] = byKind[step.object.kind().key];
        states.push_back(members_[i].get());
        steps.push_back(step);
    }
    for (const auto& [kind, all] : byKind)
        capabilityOf<PoseSimulator>(all.second.front().object)->advanceAll(all.first, all.second);
}

void IslandState::deliverEvents(std::vector<Event>& raisedEvents, const CompiledIsland& plan,
                                const std::function<Step(std::size_t)>& stepOf) {
    for (int generation = 0; !raisedEvents.empty(); ++generation) {
        std::vector<Event> events = std::exchange(raisedEvents, {});
        std::sort(events.begin(), events.end(), [](const Event& a, const Event& b) {
            if (a.target != b.target)
                return a.target->id < b.target->id;
            return std::tie(a.time, a.causeHash) < std::tie(b.time, b.causeHash);
        });
        auto first = events.begin();
        for (std::size_t i = 0; i < members_.size(); ++i) {
            const auto end = std::partition_point(first, events.end(), [&](const Event& event) {
                return event.target->id == plan.members[i];
            });
            if (first != end)
                members_[i]->receive(stepOf(i), {first, end}, generation);
            first = end;
        }
    }
}

void IslandState::addPoseOverrides(const CompiledIsland& plan, const model::Document& document,
                                   const model::DocumentPtr& ikGoalDocument,
                                   SimulatedPoses& poses) const {
    for (const std::size_t i : plan.simulatedObjects) {
        const PoseOverride poseOverride = members_[i]->poseOverride(
            document, document.at(plan.members[i]), time_, ikGoalDocument);
        poses.byObject.emplace(plan.members[i],
                               SimulatedPose{{time_, time_}, poseOverride, poseOverride});
    }
}

void IslandState::addOverlay(const CompiledIsland& plan, const model::Document& document,
                             const DebugFocus& focus, DebugOverlay& overlay) const {
    const std::size_t member = plan.indexOf(focus.object).value();
    const Interval stepInterval{document.stepRate().timeOf(step_),
                                document.stepRate().timeOf(step_ + 1)};
    const model::DocumentPtr posed = makePosedDocument(plan, document);
    const model::Document& current = posed ? *posed : document;
    std::vector<Event> discardedEvents;
    members_[member]->addOverlay({current, plan.objects[member]->object, *plan.objects[member],
                                  step_ + 1, stepInterval, stepInterval.end,
                                  gatherInfluences(stepInterval, plan, current)[member].get(),
                                  crowdsOf(plan), discardedEvents},
                                 focus.instanceId, overlay);
}

model::DocumentPtr IslandState::makePosedDocument(const CompiledIsland& plan,
                                                  const model::Document& document) const {
    if (plan.simulatedObjects.empty())
        return nullptr;
    return buildPosedDocument(document,
                              [&](const model::DocumentPtr& ikGoalDocument, SimulatedPoses& poses) {
                                  addPoseOverrides(plan, document, ikGoalDocument, poses);
                              });
}

std::map<model::ObjectId, CrowdSnapshot> IslandState::crowdsOf(const CompiledIsland& plan) const {
    std::map<model::ObjectId, CrowdSnapshot> crowds;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (CrowdSnapshot crowd = members_[i]->crowd())
            crowds.emplace(plan.members[i], std::move(crowd));
    }
    return crowds;
}

std::vector<MemberInfluences> IslandState::gatherInfluences(Interval interval,
                                                            const CompiledIsland& plan,
                                                            const model::Document& document) const {
    std::map<model::ObjectId, Influences> mutualForces;
    const auto addMutualForce = [&](const model::Object& provider, Influences& influences) {
        const auto [force, isNew] = mutualForces.try_emplace(provider.id);
        if (isNew) {
            std::vector<dynamics::PointMass> masses;
            for (std::size_t i = 0; i < members_.size(); ++i) {
                if (std::ranges::binary_search(plan.providers[i]->ids(), provider.id))
                    members_[i]->addMasses(document, document.at(plan.members[i]), interval,
                                           masses);
            }
            capabilityOf<MutualForceProvider>(provider)->addMutualForce(
                {document, provider, interval.middle()}, masses, force->second);
        }
        influences.add(force->second);
    };

    std::vector<MemberInfluences> all;
    all.reserve(members_.size());
    for (const ProviderGroupPtr& group : plan.providers) {
        const std::size_t firstUser =
            std::ranges::find(plan.providers, group.get(),
                              [](const ProviderGroupPtr& each) { return each.get(); }) -
            plan.providers.begin();
        if (firstUser < all.size())
            all.push_back(all[firstUser].share());
        else
            all.emplace_back(*group, document, interval, std::cref(addMutualForce));
    }
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i].addFromHost(document, interval, plan.objects[i]->received);

    for (const auto& [listener, other] : plan.moverLinks)
        members_[other]->addMovers({document, document.at(plan.members[other]), interval.begin},
                                   all[listener].edit().movers);

    for (const auto& [carrier, carried] : plan.flowLinks) {
        const model::Object& object = document.at(plan.members[carrier]);
        capabilityOf<FlowProvider>(object)->addFlow(*members_[carrier],
                                                    {document, object, interval.middle()},
                                                    plan.members[carried], all[carried].edit());
    }

    std::vector<Stimulus> stimuli;
    for (const auto& member : members_)
        member->addStimuli(stimuli);
    for (std::size_t i = 0; i < members_.size() && !stimuli.empty(); ++i) {
        const model::Object& member = document.at(plan.members[i]);
        if (simulatesPose(member) || behaviourOf(member).receives(member, InfluenceType::Sound))
            std::ranges::copy(stimuli, std::back_inserter(all[i].edit().stimuli));
    }
    return all;
}

} // namespace ember::sim
