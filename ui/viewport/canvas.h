#pragma once

#include "ui/viewport/pace.h"

#include <QTimer>
#include <QWidget>

#include <atomic>

namespace ember {

/// The part of the viewport that the renderer draws. While the picture keeps changing it is as
/// rough as the frame rate needs; left alone, it is drawn again in full.
class Canvas : public QWidget {
    Q_OBJECT

public:
    /// It may be drawn on another thread, so it refers to nothing that can change.
    struct Order {
        FramePtr frame;
        Shot shot;
        double fps = 24; ///< That it should keep up.
    };

    /// Is given the size in device pixels.
    using Compose = std::function<Order(glm::ivec2 size)>;

    /// Of the sort that suits the machine's OpenGL; null if it has none.
    static Canvas* make(Compose compose, QWidget* parent);

    void redraw();

    /// Whether it shows the latest picture in full.
    bool isSettled() const { return !isBusy_ && !isStale_ && !idle_.isActive(); }

    /// How the next moving picture will be drawn.
    Draft draft() const { return pace_.draft(); }

    /// About the picture on show: how rough it is, and why it failed. Each may be empty.
    const QString& roughness() const { return roughness_; }
    const QString& failure() const { return failure_; }

Q_SIGNALS:
    void drawn();

protected:
    Canvas(Compose compose, QWidget* parent);

    /// Each `start` must be answered by one `finish`, later. `seconds` is how long the drawing
    /// took, without any wait for the screen.
    virtual void start(Order order) = 0;
    void finish(const Result<>& outcome, double seconds);

    /// True once a refinement that is under way is no longer wanted. It is then left incomplete.
    bool isAbandoned() const { return isRefining_ && isStale_; }

    glm::ivec2 pixelSize() const;
    void resizeEvent(QResizeEvent* event) override;

private:
    void begin(bool refines);

    Compose compose_;
    Pace pace_;
    QTimer soon_;
    QTimer idle_;
    double budget_ = 1; ///< In seconds, for the picture that is under way.
    bool isBusy_ = false;
    std::atomic<bool> isStale_ = false;
    std::atomic<bool> isRefining_ = false;
    QString coming_; ///< The roughness of the picture that is under way.
    QString roughness_;
    QString failure_;
};

} // namespace ember
