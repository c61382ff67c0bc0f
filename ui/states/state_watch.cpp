#include "ui/states/state_watch.h"

#include <QColor>

namespace ember {

StateWatch::StateWatch(Session& session, LiveFrame& live, QObject* parent)
    : QObject(parent), session_(session), live_(live) {
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Opened)
            std::tie(machine_, watched_) = std::pair(ObjectId(), Focus());
        if (changes & (Session::Edited | Session::Selected))
            follow();
        Q_EMIT changed();
    });
    connect(&live, &LiveFrame::arrived, this, &StateWatch::changed);
}

void StateWatch::follow() {
    const Document& document = session_.document();
    const auto machineOf = [&](const ObjectId& id) {
        const Object* object = document.follow(id);
        const Object* driver = object ? machineObjectOf(document, *object) : nullptr;
        return driver ? driver->id : ObjectId();
    };

    const Focus focus = session_.focus();
    const Object* active = document.follow(focus.object);
    if (active && (machineIn(*active) || canBeDriven(*active))) {
        machine_ = machineOf(focus.object);
        watched_ = machineIn(*active) ? watched_ : focus;
        if (machine_.empty())
            return;
    }

    machine_ = machineOf(machine_);
    for (const ObjectPtr& object : document.objects()) {
        if (machine_.empty() && machineIn(*object))
            machine_ = object->id;
    }
    if (machineOf(watched_.object) == machine_)
        return;
    const auto driven = std::find_if(
        document.objects().begin(), document.objects().end(), [&](const ObjectPtr& object) {
            return canBeDriven(*object) && machineOf(object->id) == machine_;
        });
    watched_ = driven == document.objects().end() ? Focus() : Focus{(*driven)->id};
}

Journal StateWatch::journalOf(const ObjectId& id) const {
    const auto found = journals().find(id);
    if (found == journals().end())
        return nullptr;
    const std::vector<Journal>& all = found->second.byAgent;
    const std::uint64_t member = id == watched_.object ? watched_.member.value_or(0) : 0;
    return all[member < all.size() ? member : 0];
}

Journal StateWatch::current() const {
    Journal episode = journalOf(watched_.object);
    while (episode && episode->begin > session_.time())
        episode = episode->previous;
    return episode;
}

void StateWatch::ask(const ObjectId& id, Ticks time) {
    session_.focusOn(id == watched_.object ? Focus(watched_) : Focus{id});
    session_.setTime(time);
    Q_EMIT asked();
}

std::set<Ticks> StateWatch::entriesInto(const std::string& state) const {
    const auto holds = [&](const Episode* episode) {
        return episode && std::find(episode->states.begin(), episode->states.end(), state) !=
                              episode->states.end();
    };
    std::set<Ticks> times;
    for (const Episode* episode : episodesOf(journalOf(watched_.object))) {
        if (holds(episode) && (episode->states.back() == state || !holds(episode->previous.get())))
            times.insert(episode->begin);
    }
    return times;
}

/// The hues keep clear of the accent and the warning colour.
QColor colorOfState(std::ptrdiff_t index) {
    // The first few are the furthest apart, and none is the accent's orange.
    constexpr std::array hues{105, 215, 305, 355, 175, 260, 62, 140};
    return QColor::fromHsl(hues.at(static_cast<std::size_t>(index) % hues.size()), 90, 92);
}

} // namespace ember
