#pragma once

#include "ui/viewport/dynamic_resolution.h"

#include <QTimer>
#include <QWidget>

#include <atomic>

namespace ember::ui {

/// Shows through a scene's transparent background.
constexpr image::Color viewportBackgroundColor{0.125, 0.13, 0.142, 1};

/// The widget that shows the viewport's rendered image. While the image keeps changing, quality
/// drops as far as the frame rate requires. Once idle, it is rendered again at full quality.
class Canvas : public QWidget {
    Q_OBJECT

public:
    /// Everything needed to render one image. Rendering may happen on another thread, so a request
    /// must not refer to mutable state.
    struct RenderRequest {
        sim::FramePtr frame;
        render::RenderView renderView;
        double fps = 24; ///< The target frame rate.
    };

    /// Builds a request for an image of `size` device pixels.
    using RequestBuilder = std::function<RenderRequest(glm::ivec2 size)>;

    /// Creates the type of canvas that suits the machine's OpenGL. Returns null without OpenGL.
    static Canvas* create(RequestBuilder buildRequest, QWidget* parent);

    void redraw();

    /// Whether the latest image is on screen at full quality.
    bool isUpToDate() const { return !isBusy_ && !isStale_ && !refineTimer_.isActive(); }

    /// The quality of the next interactive render.
    render::PreviewQuality previewQuality() const { return dynamicResolution_.previewQuality(); }

    /// The displayed image's quality reduction and render error. Each is empty if there is none.
    const QString& qualityLabel() const { return qualityLabel_; }
    const QString& errorMessage() const { return errorMessage_; }

Q_SIGNALS:
    void rendered();

protected:
    Canvas(RequestBuilder buildRequest, QWidget* parent);

    /// Each `startRender` must be followed, asynchronously, by one `finishRender`. `seconds` is the
    /// render time, excluding any wait for the display.
    virtual void startRender(RenderRequest request) = 0;
    void finishRender(const Result<>& result, double seconds);

    /// True once a full-quality render in progress is out of date. It is then left incomplete.
    bool isCancelled() const { return isRefining_ && isStale_; }

    glm::ivec2 pixelSize() const;
    void resizeEvent(QResizeEvent* event) override;

private:
    void requestRender(bool isRefinement);

    RequestBuilder buildRequest_;
    DynamicResolution dynamicResolution_;
    QTimer redrawTimer_;
    QTimer refineTimer_;
    double budgetSeconds_ = 1; ///< The time budget of the render in progress.
    bool isBusy_ = false;
    std::atomic<bool> isStale_ = false;
    std::atomic<bool> isRefining_ = false;
    QString pendingQualityLabel_; ///< Describes the render in progress.
    QString qualityLabel_;
    QString errorMessage_;
};

} // namespace ember::ui
