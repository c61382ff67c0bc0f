#pragma once

#include "ui/viewport/pace.h"

#include <QTimer>
#include <QWidget>

#include <atomic>

namespace ember {

/// The widget that shows the viewport's rendered image. While the image keeps changing, quality
/// drops as far as the frame rate requires. Once idle, it is rendered again at full quality.
class Canvas : public QWidget {
    Q_OBJECT

public:
    /// Everything needed to render one image. Rendering may happen on another thread, so a request
    /// must not refer to mutable state.
    struct Order {
        FramePtr frame;
        Shot shot;
        double fps = 24; ///< The target frame rate.
    };

    /// Builds a request for an image of `size` device pixels.
    using Compose = std::function<Order(glm::ivec2 size)>;

    /// Creates the type of canvas that suits the machine's OpenGL. Returns null without OpenGL.
    static Canvas* make(Compose compose, QWidget* parent);

    void redraw();

    /// Whether the latest image is on screen at full quality.
    bool isSettled() const { return !isBusy_ && !isStale_ && !idle_.isActive(); }

    /// The quality of the next interactive render.
    Draft draft() const { return pace_.draft(); }

    /// The displayed image's quality reduction and render error. Each is empty if there is none.
    const QString& roughness() const { return roughness_; }
    const QString& failure() const { return failure_; }

Q_SIGNALS:
    void drawn();

protected:
    Canvas(Compose compose, QWidget* parent);

    /// Each `startRender` must be followed, asynchronously, by one `finishRender`. `seconds` is the
    /// render time, excluding any wait for the display.
    virtual void start(Order order) = 0;
    void finish(const Result<>& outcome, double seconds);

    /// True once a full-quality render in progress is out of date. It is then left incomplete.
    bool isAbandoned() const { return isRefining_ && isStale_; }

    glm::ivec2 pixelSize() const;
    void resizeEvent(QResizeEvent* event) override;

private:
    void begin(bool refines);

    Compose compose_;
    Pace pace_;
    QTimer soon_;
    QTimer idle_;
    double budget_ = 1; ///< The time budget of the render in progress.
    bool isBusy_ = false;
    std::atomic<bool> isStale_ = false;
    std::atomic<bool> isRefining_ = false;
    QString coming_; ///< Describes the render in progress.
    QString roughness_;
    QString failure_;
};

} // namespace ember
