#include "ui/inspector/binding.h"

#include "authoring/names.h"
#include "authoring/reparent.h"
#include "authoring/rotation_mode.h"
#include "kinds/all_authoring.h"

namespace ember {

const ObjectIds& inspectedObjects(const Session& session) {
    static const ObjectIds scene{sceneId};
    return session.selection().empty() ? scene : session.selection();
}

bool Binding::covers(const Object& object) const {
    const bool isCommon = slot_.root().part != Part::Settings;
    const Property* own = findProperty(object.kind().properties, slot_.root().key);
    return own && (isCommon || own == &slot_.root()) && object.has(slot_);
}

std::vector<Session::Place> Binding::places() const {
    const std::string path = slot_.path();
    std::vector<Session::Place> found;
    for (const ObjectId& id : inspectedObjects(*session_)) {
        const Object& object = session_->document().at(id);
        if (covers(object))
            found.push_back({id, *Slot::find(object.kind(), path)});
    }
    return found;
}

Value Binding::value() const {
    const ObjectIds& ids = inspectedObjects(*session_);
    const auto last = std::find_if(ids.rbegin(), ids.rend(), [&](const ObjectId& id) {
        return covers(session_->document().at(id));
    });
    if (last != ids.rend())
        return session_->document().at(*last).valueAt(slot_, session_->time());
    return slot_.component() ? property().initial.component(*slot_.component())
                             : property().initial;
}

bool Binding::isMixed() const {
    const ObjectIds& ids = session_->selection();
    if (ids.size() < 2)
        return false;
    const Value active = value();
    return std::any_of(ids.begin(), ids.end(), [&](const ObjectId& id) {
        const Object& object = session_->document().at(id);
        return covers(object) && object.valueAt(slot_, session_->time()) != active;
    });
}

KeyState Binding::keyState() const {
    return session_->keyState(session_->document().at(inspectedObjects(*session_).back()), slot_);
}

void Binding::preview(const Value& value) const {
    if (property().declares) {
        session_->preview([&](Document& document) {
            for (const auto& [id, slot] : places())
                renameEverywhere(allAuthoring(), document, id, slot, value.as<std::string>());
        });
        return;
    }
    if (slot_.path() == "rotation_mode") {
        const RotationMode mode =
            value == Value("euler") ? RotationMode::Euler : RotationMode::Quaternion;
        session_->preview([&](Document& document) {
            for (const ObjectId& id : session_->selection())
                document.modify(id, [&](Object& object) { setRotationMode(object, mode); });
        });
        return;
    }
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
