#pragma once

#include "model/document.h"

#include <deque>

namespace ember {

/// The present document, and the roots that undo and redo return to.
class History {
public:
    static constexpr std::size_t mostSteps = 5000;

    explicit History(DocumentPtr document) : current_(std::move(document)), settled_(current_) {}

    const DocumentPtr& current() const { return current_; }

    /// The document as it was before the gesture in progress.
    const DocumentPtr& settled() const { return settled_; }

    /// A gesture is any number of previews, ended by `commit` or `cancel`.
    void preview(DocumentPtr document) { current_ = std::move(document); }
    void cancel() { current_ = settled_; }
    bool isInGesture() const { return current_ != settled_; }

    /// Makes one undo step of the gesture, or none if it changed nothing.
    void commit(std::string label);

    /// What undo or redo would do; nothing if there is no such step.
    std::optional<std::string> undoLabel() const { return labelOf(done_); }
    std::optional<std::string> redoLabel() const { return labelOf(undone_); }
    void undo() { travel(done_, undone_); }
    void redo() { travel(undone_, done_); }

    std::size_t stepCount() const { return done_.size(); }

private:
    struct Step {
        std::string label;
        DocumentPtr document; ///< The root on the far side of the step.
    };

    static std::optional<std::string> labelOf(const std::deque<Step>& steps);
    void travel(std::deque<Step>& from, std::deque<Step>& to);

    DocumentPtr current_;
    DocumentPtr settled_;
    std::deque<Step> done_;
    std::deque<Step> undone_;
};

} // namespace ember
