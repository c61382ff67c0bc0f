#pragma once

#include "ui/widgets/gesture.h"

#include <QRectF>

#include <memory>
#include <utility>

class QPainter;

namespace ember {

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
class EditTool : public DragTool {
public:
    using Preview = std::function<void(QPointF point, Qt::KeyboardModifiers modifiers)>;

    EditTool(Session& session, QString label, Preview preview)
        : session_(session), label_(std::move(label)), preview_(std::move(preview)) {}

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override {
        preview_(point, modifiers);
    }
    void finish() override;
    void cancel() override;

private:
    Session& session_;
    QString label_;
    Preview preview_;
};

/// Passes each mouse move to a callback.
class FollowTool : public DragTool {
public:
    using Moved = std::function<void(QPointF point, QPointF shift)>;

    FollowTool(QPointF from, Moved moved) : last_(from), moved_(std::move(moved)) {}
    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        moved_(point, point - std::exchange(last_, point));
    }

private:
    QPointF last_;
    Moved moved_;
};

/// Draws a selection box, and passes it to a callback on release.
class BoxTool : public DragTool {
public:
    BoxTool(QPointF from, std::function<void(const QRectF&)> chosen)
        : box_(from, from), chosen_(std::move(chosen)) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        box_.setBottomRight(point);
    }
    void finish() override { chosen_(box_.normalized()); }
    void paint(QPainter& painter) const override;

private:
    QRectF box_;
    std::function<void(const QRectF&)> chosen_;
};

/// Runs a panel's active tool, grabs the keyboard meanwhile, and tells a click from a drag.
class ToolRunner {
public:
    /// `changed` is called whenever the panel should repaint.
    explicit ToolRunner(std::function<void()> changed) : changed_(std::move(changed)) {}

    bool isActive() const { return tool_ != nullptr; }

    /// The tool gets no moves until the mouse passes the drag threshold. If the button is released
    /// before that, `clicked` is called instead.
    void start(std::unique_ptr<DragTool> tool, QPointF from, std::function<void()> clicked = {});

    /// For a tool started by a shortcut, which follows the mouse until Enter or a click.
    void startAtOnce(std::unique_ptr<DragTool> tool, QPointF from);

    void move(QPointF point, Qt::KeyboardModifiers modifiers);
    void finish();
    void cancel() { gesture_.cancel(); }
    void paint(QPainter& painter) const;

private:
    std::function<void()> changed_;
    Gesture gesture_;
    std::unique_ptr<DragTool> tool_;
    std::function<void()> clicked_;
    QPointF from_;
    bool moved_ = false;
};

} // namespace ember
