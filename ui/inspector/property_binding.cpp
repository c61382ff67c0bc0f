#include "ui/inspector/property_binding.h"

#include "authoring/names.h"
#include "authoring/reparent.h"
#include "authoring/rotation_mode.h"
#include "kinds/all_authoring.h"
#include "model/named_objects.h"
#include "model/object_edits.h"
#include "ui/theme/theme.h"

namespace ember::ui {

const model::ObjectIds& inspectedObjects(const Session& session) {
    static const model::ObjectIds scene{model::sceneId};
    return session.selection().empty() ? scene : session.selection();
}

bool PropertyBinding::covers(const model::Object& object) const {
    const bool isCommon = propertyPath_.root().part != model::ObjectPart::Settings;
    const model::Property* own =
        model::findProperty(object.kind().properties, propertyPath_.root().key);
    if (!own || (!isCommon && own != &propertyPath_.root()))
        return false;
    if (!parameter_)
        return object.has(propertyPath_);
    const model::Parameter* parameter = model::findParameter(object, parameter_->name);
    return parameter ? parameter->type == parameter_->type
                     : model::sourcePropertyOf(object.kind()) != nullptr;
}

std::optional<model::PropertyPath> PropertyBinding::pathIn(const model::Object& object) const {
    if (!covers(object) || (parameter_ && !model::findParameter(object, parameter_->name)))
        return std::nullopt;
    return parameter_ ? model::valuePathOf(object, *parameter_)
                      : *model::PropertyPath::find(object.kind(), propertyPath_.path());
}

model::Value PropertyBinding::valueIn(const model::Object& object) const {
    if (!parameter_)
        return object.valueAt(propertyPath_, session_->time());
    const std::optional<model::PropertyPath> path = pathIn(object);
    return path ? object.valueAt(*path, session_->time()) : parameter_->value();
}

std::vector<Session::PropertyRef> PropertyBinding::propertyRefs() const {
    std::vector<Session::PropertyRef> found;
    for (const model::ObjectId& id : inspectedObjects(*session_)) {
        if (const std::optional<model::PropertyPath> path = pathIn(session_->document().at(id)))
            found.push_back({id, *path});
    }
    return found;
}

model::Value PropertyBinding::value() const {
    const model::ObjectIds& ids = inspectedObjects(*session_);
    const auto last = std::find_if(ids.rbegin(), ids.rend(), [&](const model::ObjectId& id) {
        return covers(session_->document().at(id));
    });
    if (last != ids.rend())
        return valueIn(session_->document().at(*last));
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
        return covers(object) && valueIn(object) != active;
    });
}

KeyState PropertyBinding::keyState() const {
    const model::Object& active = session_->document().at(inspectedObjects(*session_).back());
    const std::optional<model::PropertyPath> path = parameter_ ? pathIn(active) : propertyPath_;
    return path ? session_->keyState(active, *path) : KeyState::Static;
}

std::optional<model::Value> PropertyBinding::drivenValue() const {
    const model::Object& active = session_->resolved()->at(inspectedObjects(*session_).back());
    const std::optional<model::PropertyPath> path =
        active.drivers.empty() ? std::nullopt : pathIn(active);
    if (!path || !path->property().fields.empty() || !model::findDriverOn(active, *path))
        return std::nullopt;
    return active.evaluatedValueAt(*path, session_->time());
}

QColor PropertyBinding::tint() const {
    constexpr std::array colors{QColor(), theme::animated, theme::keyed, theme::changed};
    const KeyState state = keyState();
    return state != KeyState::Modified && drivenValue()
               ? theme::driven
               : colors.at(static_cast<std::size_t>(state));
}

void PropertyBinding::insertKey() const {
    if (!parameter_ || propertyRefs().size() == inspectedObjects(*session_).size())
        return session_->insertKeys(propertyRefs());
    edit(QObject::tr("Insert keys"), [this](model::Object& object) {
        model::insertKeys(object, pathIn(object).value(), session_->time());
    });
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
    session_->previewValues([&](model::Document& document) {
        std::vector<PropertyAssignment> assignments;
        for (const model::ObjectId& id : inspectedObjects(*session_)) {
            const model::Object& shown = session_->document().at(id);
            if (parameter_ && covers(shown))
                document.modify(
                    id, [&](model::Object& object) { model::addParameter(object, *parameter_); });
            if (const std::optional<model::PropertyPath> path = pathIn(document.at(id)))
                assignments.push_back({id, *path, change(valueIn(shown))});
        }
        return assignments;
    });
}

void PropertyBinding::commit() const {
    session_->commit(
        QObject::tr("Change %1")
            .arg(QString::fromStdString(parameter_ ? parameter_->name : propertyPath_.label())
                     .toLower()));
}

void PropertyBinding::set(const model::Value& value) const {
    preview(value);
    commit();
}

void PropertyBinding::edit(const QString& label,
                           const std::function<void(model::Object&)>& change) const {
    session_->edit(label, [&](model::Document& document) {
        for (const model::ObjectId& id : inspectedObjects(*session_)) {
            if (!covers(document.at(id)))
                continue;
            document.modify(id, [&](model::Object& object) {
                if (parameter_)
                    model::addParameter(object, *parameter_);
                if (pathIn(object))
                    change(object);
            });
        }
    });
}

void PropertyBinding::clearKeys() const {
    edit(QObject::tr("Clear keys"), [this](model::Object& object) {
        model::removeTracks(object, pathIn(object).value(), session_->time());
    });
}

void PropertyBinding::reset() const {
    if (parameter_ && model::sourcePropertyOf(
                          session_->document().at(inspectedObjects(*session_).back()).kind())) {
        edit(QObject::tr("Follow the source"),
             [this](model::Object& object) { model::removeParameter(object, parameter_->name); });
        return;
    }
    if (property().type != model::ValueType::List) {
        set(property().defaultValue);
        return;
    }
    edit(QObject::tr("Empty list"), [this](model::Object& object) {
        model::removeTracks(object, propertyPath_, 0);
        model::removeDrivers(object, propertyPath_);
        object.setValue(propertyPath_, property().defaultValue);
    });
}

} // namespace ember::ui
