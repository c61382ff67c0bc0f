#pragma once

#include "ui/session/session.h"

#include <QColor>

namespace ember::ui {

/// The objects that the inspector edits: the selection, or the scene's settings if that is empty.
const model::ObjectIds& inspectedObjects(const Session& session);

/// Ties a field to one property of every inspected object that has it.
class PropertyBinding {
public:
    PropertyBinding(Session& session, model::PropertyPath propertyPath)
        : session_(&session), propertyPath_(std::move(propertyPath)) {}

    /// Binds a parameter by its name. An instance gets the parameter when it is first changed, and
    /// until then shows `parameter`'s value.
    PropertyBinding(Session& session, const model::Object& object,
                    const model::Parameter& parameter)
        : session_(&session), propertyPath_(model::valuePathOf(object, parameter)),
          parameter_(parameter) {}

    Session& session() const { return *session_; }
    const std::optional<model::Parameter>& parameter() const { return parameter_; }
    const model::PropertyPath& propertyPath() const { return propertyPath_; }
    const model::Property& property() const { return propertyPath_.property(); }
    PropertyBinding child(std::size_t index) const {
        return {*session_, propertyPath_.child(index)};
    }

    /// For a component, the property that it is part of.
    PropertyBinding whole() const { return {*session_, propertyPath_.withoutComponent()}; }

    /// The active object's value at the playhead, and whether the others differ from it.
    model::Value value() const;
    bool isMixed() const;
    KeyState keyState() const;

    /// The active object's value after its driver. Nothing if it has no driver.
    std::optional<model::Value> drivenValue() const;

    /// The colour of a driven or animated field; not valid for any other.
    QColor tint() const;

    void preview(const model::Value& value) const;

    /// Gives each object a value made from its own.
    void previewEach(const std::function<model::Value(const model::Value&)>& change) const;
    void commit() const;
    void set(const model::Value& value) const;

    /// One undo step that changes each object directly.
    void edit(const QString& label, const std::function<void(model::Object&)>& change) const;

    void insertKey() const;
    void removeKey() const { session_->removeKeys(propertyRefs()); }
    void clearKeys() const;
    void reset() const;

    /// The active object comes last. Objects that inherit the parameter are left out.
    std::vector<Session::PropertyRef> propertyRefs() const;

private:
    bool covers(const model::Object& object) const;

    /// Nothing for an object that is not covered, or that inherits the parameter.
    std::optional<model::PropertyPath> pathIn(const model::Object& object) const;
    model::Value valueIn(const model::Object& object) const;

    Session* session_;
    model::PropertyPath propertyPath_;
    std::optional<model::Parameter> parameter_;
};

} // namespace ember::ui
