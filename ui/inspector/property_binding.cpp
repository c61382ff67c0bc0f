#include "ui/inspector/property_binding.h"

#include "authoring/names.h"
#include "authoring/reparent.h"
#include "authoring/rotation_mode.h"
#include "kinds/all_authoring.h"

namespace ember::ui {

const model::ObjectIds& inspectedObjects(const Session& session) {
    static const model::ObjectIds scene{model::sceneId};
    return session.selection().empty() ? scene : session.selection();
}

bool PropertyBinding::covers(const model::Object& object) const {
    const bool isCommon = propertyPath_.root().part != model::ObjectPart::Settings;
    const model::Property* own =
        model::findProperty(object.kind().properties, propertyPath_.root().key);
    return own && (isCommon || own == &propertyPath_.root()) && object.has(propertyPath_);
}

std::vector<Session::PropertyRef> PropertyBinding::propertyRefs() const {
    const std::string path = propertyPath_.path();
    std::vector<Session::PropertyRef> found;
    for (const model::ObjectId& id : inspectedObjects(*session_)) {
        const model::Object& object = session_->document().at(id);
        if (covers(object))
            found.push_back({id, *model::PropertyPath::find(object.kind(), path)});
    }
    return found;
}

model::Value PropertyBinding::value() const {
    const model::ObjectIds& ids = inspectedObjects(*session_);
    const auto last = std::find_if(ids.rbegin(), ids.rend(), [&](const model::ObjectId& id) {
        return covers(session_->document().at(id));
    });
    if (last != ids.rend())
        return session_->document().at(*last).valueAt(propertyPath_, session_->time());
    return propertyPath_.component() ? property().defaultValue.component(*propertyPath_.component())
                                     : property().defaultValue;
}

bool PropertyBinding::isMixed() const {
    const model::ObjectIds& ids = session_->selection();
    if (ids.size() < 2)
        return false;
    const model::Value active = value();
    return std::any_of(ids.begin(), ids.end(), [&](const model::ObjectId& id) {
        const model::Object& object = session_->document().at(id);
        return covers(object) && object.valueAt(propertyPath_, session_->time()) != active;
    });
}

KeyState PropertyBinding::keyState() const {
    return session_->keyState(session_->document().at(inspectedObjects(*session_).back()),
                              propertyPath_);
}

void PropertyBinding::preview(const model::Value& value) const {
    if (property().declaresName) {
        session_->preview([&](model::Document& document) {
            for (const auto& [id, propertyPath] : propertyRefs())
                authoring::renameEverywhere(kinds::allAuthoring(), document, id, propertyPath,
                                            value.as<std::string>());
        });
        return;
    }
    if (propertyPath_.path() == "rotation_mode") {
        const model::RotationMode mode = value == model::Value("euler")
                                             ? model::RotationMode::Euler
                                             : model::RotationMode::Quaternion;
        session_->preview([&](model::Document& document) {
            for (const model::ObjectId& id : session_->selection())
                document.modify(
                    id, [&](model::Object& object) { authoring::setRotationMode(object, mode); });
        });
        return;
    }
    if (propertyPath_.path() != "parent") {
        previewEach([&](const model::Value&) { return value; });
        return;
    }
    session_->preview([&](model::Document& document) {
        authoring::reparent(document, session_->selection(), value.as<std::string>(),
                            session_->time(), session_->posedDocument()->simulatedPoses());
    });
}

void PropertyBinding::previewEach(
    const std::function<model::Value(const model::Value&)>& change) const {
    std::vector<PropertyAssignment> assignments;
    for (const auto& [id, propertyPath] : propertyRefs())
        assignments.push_back(
            {id, propertyPath,
             change(session_->document().at(id).valueAt(propertyPath, session_->time()))});
    session_->previewValues(assignments);
}

void PropertyBinding::commit() const {
    session_->commit(
        QObject::tr("Change %1").arg(QString::fromStdString(propertyPath_.label()).toLower()));
}

void PropertyBinding::set(const model::Value& value) const {
    preview(value);
    commit();
}

void PropertyBinding::edit(const QString& label,
                           const std::function<void(model::Object&)>& change) const {
    const std::vector<Session::PropertyRef> all = propertyRefs();
    session_->edit(label, [&](model::Document& document) {
        for (const Session::PropertyRef& place : all)
            document.modify(place.object, change);
    });
}

void PropertyBinding::clearKeys() const {
    edit(QObject::tr("Clear keys"), [this](model::Object& object) {
        model::removeTracks(object, propertyPath_, session_->time());
    });
}

void PropertyBinding::reset() const {
    if (property().type != model::ValueType::List) {
        set(property().defaultValue);
        return;
    }
    edit(QObject::tr("Empty list"), [this](model::Object& object) {
        model::removeTracks(object, propertyPath_, 0);
        object.setValue(propertyPath_, property().defaultValue);
    });
}

} // namespace ember::ui
