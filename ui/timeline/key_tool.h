#pragma once

#include "ui/timeline/key_layout.h"

namespace ember {

/// Moves, duplicates or scales the selected keys with the mouse. X and Y constrain to time or
/// value, Ctrl toggles snapping, and a typed number gives the exact frames or factor.
class KeyTool : public DragTool {
public:
    enum class Action { Move, Duplicate, Scale };

    KeyTool(Session& session, const TimeAxis& axis, const KeyLayout& layout, Action action,
            QPointF from, bool snaps);

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void keyPressed(int key) override;
    void finish() override;
    void cancel() override;

private:
    void preview();
    KeyChange shifting(bool snaps) const;
    KeyChange scalingTimes(bool snaps) const;

    /// Scales about the value that each curve has at the playhead.
    KeyChange scalingValues() const;

    Session& session_;
    const TimeAxis& axis_;

    Action action_;
    KeySelection keys_;
    std::map<TrackRef, KeyLayout::ValueGrab> grabs_;
    Ticks pivot_;
    bool snaps_;

    QPointF from_;
    QPointF to_;
    Qt::KeyboardModifiers modifiers_;
    std::optional<Qt::Orientation> lock_;
    std::string typed_;
};

} // namespace ember
