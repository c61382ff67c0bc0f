#include "kinds/characters/brain.h"

#include "core/portable_math.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {

std::optional<Brain::Verdicts> Brain::judgeAll(const std::vector<Condition>& conditions, int state,
                                               std::uint64_t salt) {
    Verdicts verdicts;
    for (const Condition& condition : conditions) {
        Verdict verdict = judge(condition, state, combine(salt, verdicts.size()));
        if (verdict.holds == condition.negate ||
            (verdict.holds && spent_.contains({condition.type, condition.event})))
            return std::nullopt;
        verdicts.push_back(std::move(verdict));
    }
    return verdicts;
}

Brain::Verdict Brain::judge(const Condition& condition, int state, std::uint64_t salt) {
    const Step& step = troupe_.step;
    const auto shareAt = [&](Ticks time, Whim whim) {
        return troupe_.whims.uniform(combine(combine(actor_.body.id, salt), time), whim);
    };
    switch (condition.type) {
        using enum Condition::Type;
    case Timer: {
        const Ticks entered = state == Statechart::top ? 0 : thoughts_.entered[state];
        return {secondsIn(state) >= condition.seconds.at(shareAt(entered, Whim::Timer)) - 1e-9,
                secondsIn(state)};
    }
    case Hears:
        return listen(condition);
    case Event: {
        const auto event = events_.find(condition.event);
        return event == events_.end() ? Verdict() : Verdict{true, {}, event->second};
    }
    case Variable: {
        const std::optional<std::size_t> index = wiring_.variable(condition.variable);
        const std::vector<double> values = variables();
        return index ? Verdict{Fact{*index, condition.comparison, condition.value}.holdsIn(values),
                               values[*index]}
                     : Verdict();
    }
    case Arrived:
        return {!actor_.errands.empty() && actor_.errands.back().hasArrived};
    case ClipEnded: {
        const auto& acted = actor_.playhead.acted;
        const auto latest =
            std::find_if(acted.rbegin(), acted.rend(), [&](const Playhead::Layer& layer) {
                return layer.state != Statechart::top &&
                       wiring_.chart().isWithin(layer.state, state);
            });
        return {latest != acted.rend() && troupe_.mixer.hasEnded(*latest)};
    }
    case Done:
        return {state != Statechart::top && isDone(state)};
    case Chance:
        return {!hasChanged_ && secondsIn(state) > 0 &&
                shareAt(step.until, Whim::Chance) <
                    1 - portable::exp(-condition.rate * toSeconds(step.whole.length()))};
    case Script:
        return {run(condition.code, state)};
    default:
        return judgeSenses(condition);
    }
}

Brain::Verdict Brain::judgeSenses(const Condition& condition) {
    const Targets* targets = troupe_.lookout.find(condition.target, condition.tag);
    if (!targets)
        return {};
    if (condition.type == Condition::Type::Sees) {
        if (!seen_)
            seen_ = troupe_.perception.perceive(troupe_.eyeOf(actor_), actor_.body.id);
        const std::optional<Target> seen = nearestOf(*seen_, targets->subjects());
        return seen ? about(*seen, true) : Verdict();
    }

    const std::optional<Target> nearest = targets->nearestTo(actor_.body.position);
    if (!nearest)
        return {};
    if (condition.type == Condition::Type::Near)
        return about(*nearest, troupe_.gapBetween(actor_, nearest->position) <= condition.distance);
    const std::optional<Target> underfoot = targets->nearestTo(
        glm::dvec3(actor_.body.position) - glm::dvec3(0, 0.49 * troupe_.height, 0));
    return {nearest->surrounds || (underfoot && underfoot->surrounds)};
}

/// Finds the nearest sound that is in range of the actor, ignoring the actor's own.
Brain::Verdict Brain::listen(const Condition& condition) const {
    const Step& step = troupe_.step;
    const bool heedsAll = condition.target.empty() && condition.tag.empty();
    Verdict nearest;
    for (const Call& call : step.surroundings.calls) {
        const double gap = troupe_.gapBetween(actor_, call.position);
        const bool isOwn = call.source == step.object.id && call.member == actor_.body.id;
        if (!call.event.empty() || isOwn || gap > call.reach ||
            gap >= nearest.measured.value_or(largestNumber))
            continue;
        const Object& source = step.document.at(call.source);
        const bool isNoise = provides(source, Influence::Noise);
        if (heedsAll ? isNoise : source.id == condition.target || source.hasTag(condition.tag))
            nearest = {true, gap, Notice{call.source, call.position}};
    }
    return nearest;
}

Brain::Verdict Brain::about(const Target& target, bool holds) const {
    return {holds, troupe_.gapBetween(actor_, target.position),
            Notice{target.owner->id, target.position}};
}

void Brain::giveReasons(const std::vector<Condition>& conditions, const Verdicts& verdicts) {
    const Document& document = troupe_.step.document;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        const Verdict& verdict = verdicts[i];
        std::string reason = describe(conditions[i], document);
        if (verdict.noticed && verdict.measured)
            reason +=
                fmt::format(": {} was {:.2f} m away",
                            document.at(verdict.noticed->owner).displayName(), *verdict.measured);
        else if (verdict.noticed)
            reason += ": sent by " + document.at(verdict.noticed->owner).displayName();
        else if (verdict.measured)
            reason += conditions[i].type == Condition::Type::Timer
                          ? fmt::format(": {:.2f} s had passed", *verdict.measured)
                          : fmt::format(": it was {:.3g}", *verdict.measured);
        reasons_.push_back(std::move(reason));
        if (verdict.noticed && verdict.holds)
            thoughts_.noticed = verdict.noticed;
    }
}

double Brain::secondsIn(int state) const {
    return toSeconds(troupe_.step.until -
                     (state == Statechart::top ? 0 : thoughts_.entered[state]));
}

double Brain::draw() {
    return troupe_.whims.uniform(combine(combine(actor_.body.id, troupe_.step.index), draws_++),
                                 Whim::Choice);
}

} // namespace ember
