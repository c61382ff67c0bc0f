#pragma once

#include "ui/timeline/key_layout.h"

namespace ember::ui {

/// Moves or scales the selected keys, bars and bursts with the mouse, or duplicates the keys. X and
/// Y constrain to time or value, Ctrl toggles snapping, and a typed number gives the exact frames
/// or factor.
class KeyTransformTool : public DragTool {
public:
    enum class Action { Move, Duplicate, Scale };

    KeyTransformTool(Session& session, const TimeAxis& axis, const KeyLayout& layout, Action action,
                     QPointF from, bool snaps);

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void keyPressed(int key) override;
    void finish() override;
    void cancel() override;

private:
    void preview();
    void previewWithBars(bool snaps);
    double draggedSeconds() const;
    double timeFactor() const;
    model::KeyChange makeTranslation(bool snaps) const;
    model::KeyChange makeTimeScaling(bool snaps) const;

    /// Scales about the value that each curve has at the playhead.
    model::KeyChange makeValueScaling() const;

    Session& session_;
    const TimeAxis& axis_;

    Action action_;
    model::KeySelection keys_;
    authoring::TimelineBars bars_; ///< As they were when the gesture began.
    authoring::BarSelection barItems_;
    std::map<model::TrackRef, KeyLayout::ValueDrag> valueDrags_;
    Ticks pivot_;
    bool snaps_;

    QPointF from_;
    QPointF to_;
    Qt::KeyboardModifiers modifiers_;
    std::optional<Qt::Orientation> axisLock_;
    std::string typed_;
};

} // namespace ember::ui
