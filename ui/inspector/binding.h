#pragma once

#include "ui/session/session.h"

namespace ember {

/// The objects that the inspector edits: the selection, or the scene's settings if that is empty.
const ObjectIds& inspectedObjects(const Session& session);

/// Ties a field to one slot of every inspected object that has it.
class Binding {
public:
    Binding(Session& session, Slot slot) : session_(&session), slot_(std::move(slot)) {}

    Session& session() const { return *session_; }
    const Slot& slot() const { return slot_; }
    const Property& property() const { return slot_.property(); }
    Binding child(std::size_t index) const { return {*session_, slot_.child(index)}; }

    /// For a component, the property that it is part of.
    Binding whole() const { return {*session_, slot_.whole()}; }

    /// The active object's value at the playhead, and whether the others differ from it.
    Value value() const;
    bool isMixed() const;
    KeyState keyState() const;

    void preview(const Value& value) const;

    /// Gives each object a value made from its own.
    void previewEach(const std::function<Value(const Value&)>& change) const;
    void commit() const;
    void set(const Value& value) const;

    /// One undo step that changes each object directly.
    void edit(const QString& label, const std::function<void(Object&)>& change) const;

    void insertKey() const { session_->insertKeys(places()); }
    void removeKey() const { session_->removeKeys(places()); }
    void clearKeys() const;
    void reset() const;

    /// The active object comes last.
    std::vector<Session::Place> places() const;

private:
    bool covers(const Object& object) const;

    Session* session_;
    Slot slot_;
};

} // namespace ember
