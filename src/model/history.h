#pragma once

#include "model/document.h"
#include "model/key_edits.h"

#include <deque>

namespace ember {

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
class History {
public:
    static constexpr std::size_t mostSteps = 5000;

    explicit History(DocumentPtr document) : current_{std::move(document)}, settled_(current_) {}

    const DocumentPtr& current() const { return current_.document; }
    const UnkeyedChanges& unkeyed() const { return current_.unkeyed; }

    /// The document and unkeyed changes as they were before the gesture in progress.
    const DocumentPtr& settled() const { return settled_.document; }
    const UnkeyedChanges& settledUnkeyed() const { return settled_.unkeyed; }

    /// Drops the unkeyed changes, for when the playhead moves. This adds no undo step and keeps the
    /// redo stack, but the next undo restores the changes.
    void dropUnkeyed();
    const UnkeyedChanges& dropped() const { return settled_.dropped; }

    /// A gesture is any number of previews, ended by `commit` or `cancel`.
    void preview(DocumentPtr document, UnkeyedChanges unkeyed = {}) {
        current_ = {std::move(document), std::move(unkeyed)};
    }
    void cancel() { current_ = settled_; }
    bool isInGesture() const { return current_.document != settled_.document; }

    /// Makes one undo step of the gesture, or none if it changed nothing.
    void commit(std::string label);

    /// The label of the step that undo or redo would apply; nothing if there is no such step.
    std::optional<std::string> undoLabel() const {
        return dropped().empty() ? labelOf(done_) : "Drop the unkeyed change";
    }
    std::optional<std::string> redoLabel() const { return labelOf(undone_); }
    void undo();
    void redo() { travel(undone_, done_); }

    std::size_t stepCount() const { return done_.size(); }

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

    static std::optional<std::string> labelOf(const std::deque<Step>& steps);
    void travel(std::deque<Step>& from, std::deque<Step>& to);

    Snapshot current_;
    Snapshot settled_;
    std::deque<Step> done_;
    std::deque<Step> undone_;
};

} // namespace ember
