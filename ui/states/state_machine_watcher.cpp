#include "ui/states/state_machine_watcher.h"

#include <QColor>

namespace ember::ui {

StateMachineWatcher::StateMachineWatcher(Session& session, AsyncFrameEvaluator& evaluator,
                                         QObject* parent)
    : QObject(parent), session_(session), evaluator_(evaluator) {
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Opened)
            std::tie(machine_, watched_) = std::pair(model::ObjectId(), sim::DebugFocus());
        if (changes & (Session::Edited | Session::SelectionChanged))
            followSelection();
        Q_EMIT changed();
    });
    connect(&evaluator, &AsyncFrameEvaluator::frameReady, this, &StateMachineWatcher::changed);
}

void StateMachineWatcher::followSelection() {
    const model::Document& document = session_.document();
    const auto machineOf = [&](const model::ObjectId& id) {
        const model::Object* object = document.findReferenced(id);
        const model::Object* driver =
            object ? ai::stateMachineObjectOf(document, *object) : nullptr;
        return driver ? driver->id : model::ObjectId();
    };

    const sim::DebugFocus focus = session_.focus();
    const model::Object* active = document.findReferenced(focus.object);
    if (active && (ai::stateMachineOf(*active) || ai::acceptsStateMachine(*active))) {
        machine_ = machineOf(focus.object);
        watched_ = ai::stateMachineOf(*active) ? watched_ : focus;
        if (machine_.empty())
            return;
    }

    machine_ = machineOf(machine_);
    for (const model::ObjectPtr& object : document.objects()) {
        if (machine_.empty() && ai::stateMachineOf(*object))
            machine_ = object->id;
    }
    if (machineOf(watched_.object) == machine_)
        return;
    const auto driven = std::find_if(
        document.objects().begin(), document.objects().end(), [&](const model::ObjectPtr& object) {
            return ai::acceptsStateMachine(*object) && machineOf(object->id) == machine_;
        });
    watched_ =
        driven == document.objects().end() ? sim::DebugFocus() : sim::DebugFocus{(*driven)->id};
}

sim::StateHistory StateMachineWatcher::historyOf(const model::ObjectId& id) const {
    const auto found = histories().find(id);
    if (found == histories().end())
        return nullptr;
    const std::vector<sim::StateHistory>& all = found->second.byAgent;
    const std::uint64_t agent = id == watched_.object ? watched_.instanceId.value_or(0) : 0;
    return all[agent < all.size() ? agent : 0];
}

sim::StateHistory StateMachineWatcher::currentVisit() const {
    sim::StateHistory visit = historyOf(watched_.object);
    while (visit && visit->begin > session_.time())
        visit = visit->previous;
    return visit;
}

void StateMachineWatcher::requestReasons(const model::ObjectId& id, Ticks time) {
    session_.setFocus(id == watched_.object ? sim::DebugFocus(watched_) : sim::DebugFocus{id});
    session_.setTime(time);
    Q_EMIT reasonsRequested();
}

std::set<Ticks> StateMachineWatcher::entryTimes(const std::string& state) const {
    const auto includesState = [&](const sim::StateVisit* visit) {
        return visit &&
               std::find(visit->states.begin(), visit->states.end(), state) != visit->states.end();
    };
    std::set<Ticks> times;
    for (const sim::StateVisit* visit : sim::visitsOf(historyOf(watched_.object))) {
        if (includesState(visit) &&
            (visit->states.back() == state || !includesState(visit->previous.get())))
            times.insert(visit->begin);
    }
    return times;
}

QColor colorOfState(std::ptrdiff_t index) {
    // The first few are the furthest apart, and none is near the accent or warning colour.
    constexpr std::array hues{105, 215, 305, 355, 175, 260, 62, 140};
    return QColor::fromHsl(hues.at(static_cast<std::size_t>(index) % hues.size()), 90, 92);
}

} // namespace ember::ui
