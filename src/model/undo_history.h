#pragma once

#include "model/document.h"
#include "model/key_edits.h"

#include <deque>

namespace ember::model {

/// Edited values of animated properties that have not been keyed yet. They apply only at `time`.
struct UnkeyedChanges {
    Ticks time = 0;
    std::map<TrackRef, Value> values{};

    bool empty() const { return values.empty(); }
    bool operator==(const UnkeyedChanges& other) const {
        return values == other.values && (empty() || time == other.time);
    }
};

/// The current document and its unkeyed changes, with the undo and redo stacks.
class UndoHistory {
public:
    static constexpr std::size_t maxSteps = 5000;

    explicit UndoHistory(DocumentPtr document)
        : current_{std::move(document)}, committed_(current_) {}

    const DocumentPtr& current() const { return current_.document; }
    const UnkeyedChanges& unkeyed() const { return current_.unkeyed; }

    /// The document and unkeyed changes as they were before the gesture in progress.
    const DocumentPtr& committed() const { return committed_.document; }
    const UnkeyedChanges& committedUnkeyed() const { return committed_.unkeyed; }

    /// Drops the unkeyed changes, for when the playhead moves. This adds no undo step and keeps the
    /// redo stack, but the next undo restores the changes.
    void dropUnkeyed();
    const UnkeyedChanges& droppedUnkeyed() const { return committed_.dropped; }

    /// A gesture is any number of previews, ended by `commit` or `cancel`.
    void preview(DocumentPtr document, UnkeyedChanges unkeyed = {}) {
        current_ = {std::move(document), std::move(unkeyed)};
    }
    void cancel() { current_ = committed_; }
    bool isInGesture() const { return current_.document != committed_.document; }

    /// Makes one undo step of the gesture, or none if it changed nothing.
    void commit(std::string label);

    /// The label of the step that undo or redo would apply; nothing if there is no such step.
    std::optional<std::string> undoLabel() const {
        return droppedUnkeyed().empty() ? topLabelOf(undoStack_) : "Drop the unkeyed change";
    }
    std::optional<std::string> redoLabel() const { return topLabelOf(redoStack_); }
    void undo();
    void redo() { moveBetweenStacks(redoStack_, undoStack_); }

    std::size_t stepCount() const { return undoStack_.size(); }

private:
    struct Snapshot {
        DocumentPtr document;
        UnkeyedChanges unkeyed{};
        UnkeyedChanges dropped{};
    };

    struct Step {
        std::string label;
        Snapshot snapshot; ///< The state that undoing or redoing this step restores.
    };

    static std::optional<std::string> topLabelOf(const std::deque<Step>& steps);
    void moveBetweenStacks(std::deque<Step>& from, std::deque<Step>& to);

    Snapshot current_;
    Snapshot committed_;
    std::deque<Step> undoStack_;
    std::deque<Step> redoStack_;
};

} // namespace ember::model
