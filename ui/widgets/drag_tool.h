#pragma once

#include "ui/widgets/keyboard_grab.h"

#include <QRectF>

#include <memory>
#include <utility>

class QPainter;

namespace ember::ui {

/// Handles one mouse drag, from press to release.
class DragTool {
public:
    virtual ~DragTool() = default;

    virtual void move(QPointF point, Qt::KeyboardModifiers modifiers) = 0;
    virtual void finish() {}
    virtual void cancel() {}
    virtual void keyPressed(int /*key*/) {}
    virtual void paint(QPainter& /*painter*/) const {}
};

class Session;

/// Previews an edit on each mouse move, and commits it as one undo step on release.
class EditDragTool : public DragTool {
public:
    using PreviewCallback = std::function<void(QPointF point, Qt::KeyboardModifiers modifiers)>;

    EditDragTool(Session& session, QString label, PreviewCallback preview)
        : session_(session), label_(std::move(label)), preview_(std::move(preview)) {}

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override {
        preview_(point, modifiers);
    }
    void finish() override;
    void cancel() override;

private:
    Session& session_;
    QString label_;
    PreviewCallback preview_;
};

/// Passes each mouse move to a callback.
class CallbackDragTool : public DragTool {
public:
    using MoveCallback = std::function<void(QPointF point, QPointF delta)>;

    CallbackDragTool(QPointF from, MoveCallback moved) : last_(from), moved_(std::move(moved)) {}
    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        moved_(point, point - std::exchange(last_, point));
    }

private:
    QPointF last_;
    MoveCallback moved_;
};

/// Draws a selection box, and passes it to a callback on release.
class BoxSelectTool : public DragTool {
public:
    BoxSelectTool(QPointF from, std::function<void(const QRectF&)> onSelected)
        : box_(from, from), onSelected_(std::move(onSelected)) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        box_.setBottomRight(point);
    }
    void finish() override { onSelected_(box_.normalized()); }
    void paint(QPainter& painter) const override;

private:
    QRectF box_;
    std::function<void(const QRectF&)> onSelected_;
};

/// Runs a panel's active tool, grabs the keyboard meanwhile, and tells a click from a drag.
class DragToolController {
public:
    /// `changed` is called whenever the panel should repaint.
    explicit DragToolController(std::function<void()> changed) : changed_(std::move(changed)) {}

    bool isActive() const { return tool_ != nullptr; }

    /// The tool gets no moves until the mouse passes the drag threshold. If the button is released
    /// before that, `clicked` is called instead.
    void start(std::unique_ptr<DragTool> tool, QPointF from, std::function<void()> clicked = {});

    /// For a tool started by a shortcut, which follows the mouse until Enter or a click.
    void startImmediately(std::unique_ptr<DragTool> tool, QPointF from);

    /// Ends the active tool before a click outside `panel` can change the document under it. The
    /// left button finishes the tool, and any other cancels it.
    void endOnClickOutside(const QObject& panel);

    void move(QPointF point, Qt::KeyboardModifiers modifiers);
    void finish();
    void cancel() { keyboardGrab_.cancel(); }
    void paint(QPainter& painter) const;

private:
    std::function<void()> changed_;
    KeyboardGrab keyboardGrab_;
    std::unique_ptr<DragTool> tool_;
    std::function<void()> clicked_;
    QPointF from_;
    bool moved_ = false;
};

} // namespace ember::ui
