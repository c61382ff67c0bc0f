#include "ui/inspector/binding.h"

#include "sim/reparent.h"

namespace ember {

ObjectIds inspectedObjects(const Session& session) {
    return session.selection().empty() ? ObjectIds{sceneId} : session.selection();
}

std::vector<Session::Place> Binding::places() const {
    const bool isCommon = slot_.root().part != Part::Settings;
    std::vector<Session::Place> found;
    for (const ObjectId& id : inspectedObjects(*session_)) {
        const Object& object = session_->document().at(id);
        const Property* own = findProperty(object.kind().properties, slot_.root().key);
        if (own && (isCommon || own == &slot_.root()) && object.has(slot_))
            found.push_back({id, *Slot::find(object.kind(), slot_.path())});
    }
    return found;
}

Value Binding::value() const {
    const std::vector<Session::Place> all = places();
    if (all.empty())
        return slot_.component() ? property().initial.component(*slot_.component())
                                 : property().initial;
    return session_->document().at(all.back().object).valueAt(slot_, session_->time());
}

bool Binding::isMixed() const {
    if (session_->selection().size() < 2)
        return false;
    const Value active = value();
    const std::vector<Session::Place> all = places();
    return std::any_of(all.begin(), all.end(), [&](const Session::Place& place) {
        return session_->document().at(place.object).valueAt(slot_, session_->time()) != active;
    });
}

KeyState Binding::keyState() const {
    return session_->keyState(session_->document().at(inspectedObjects(*session_).back()), slot_);
}

void Binding::preview(const Value& value) const {
    if (slot_.path() != "parent") {
        previewEach([&](const Value&) { return value; });
        return;
    }
    session_->preview([&](Document& document) {
        reparent(document, session_->selection(), value.as<std::string>(), session_->time());
    });
}

void Binding::previewEach(const std::function<Value(const Value&)>& change) const {
    std::vector<Assignment> assignments;
    for (const auto& [id, slot] : places())
        assignments.push_back(
            {id, slot, change(session_->document().at(id).valueAt(slot, session_->time()))});
    session_->previewValues(assignments);
}

void Binding::commit() const {
    session_->commit(QObject::tr("Change %1").arg(QString::fromStdString(slot_.label()).toLower()));
}

void Binding::set(const Value& value) const {
    preview(value);
    commit();
}

void Binding::edit(const QString& label, const std::function<void(Object&)>& change) const {
    const std::vector<Session::Place> all = places();
    session_->edit(label, [&](Document& document) {
        for (const Session::Place& place : all)
            document.modify(place.object, change);
    });
}

void Binding::clearKeys() const {
    edit(QObject::tr("Clear keys"),
         [this](Object& object) { removeTracks(object, slot_, session_->time()); });
}

void Binding::reset() const {
    if (property().type != ValueType::List) {
        set(property().initial);
        return;
    }
    edit(QObject::tr("Empty list"), [this](Object& object) {
        removeTracks(object, slot_, 0);
        object.setValue(slot_, property().initial);
    });
}

} // namespace ember
