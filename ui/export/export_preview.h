#pragma once

#include "export/preview.h"
#include "ui/export/preview_image.h"

#include <QTimer>
#include <QWidget>

#include <thread>

namespace ember::ui {

/// Plays a small version of an export, rendered on a worker thread, over a choice of backdrops.
class ExportPreview : public QWidget {
    Q_OBJECT

public:
    static constexpr int sizePixels = 320;

    /// What is shown of each frame.
    struct Content {
        exports::SheetPass pass = exports::SheetPass::Color;
        bool isRelit = false; ///< The six-way maps, under a light that the mouse drags.

        std::vector<exports::SheetPass> neededPasses() const;
        bool operator==(const Content&) const = default;
    };

    ExportPreview();

    /// Starts previewing `job`, or clears the preview if there is no job.
    void play(std::optional<exports::ExportJob> job, Content content);

    /// Stops rendering, but keeps playing the frames rendered so far.
    void stopRendering() { renderThread_.request_stop(); }
    void setBackdrop(PreviewBackdrop backdrop);
    void setShowsWholeSheet(bool showsWholeSheet);
    bool isComplete() const { return isComplete_; }

Q_SIGNALS:
    void loopSeamsFound(const QStringList& seams);
    void finished(const QStringList& warnings);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    void startRendering();
    void renderFrames(const exports::ExportJob& job, Content content, int generation,
                      const std::stop_token& stop);
    bool showsWholeSheet() const { return showsWholeSheet_ && plan_.columns > 0; }
    void drawFrame(QPainter& painter, std::size_t index, const QRect& target) const;
    void drawSheet(QPainter& painter) const;

    std::optional<exports::ExportJob> job_;
    Content requested_;
    int generation_ = 0; ///< Tells the current job's frames from those of earlier jobs.
    bool isComplete_ = false;

    /// These describe `frames_`, which outlast their job until the next one starts.
    Content shown_;
    image::PixelEncoding encoding_;
    bool isSharp_ = false;
    exports::PreviewPlan plan_;
    std::vector<exports::PassImages> frames_;

    std::size_t currentFrame_ = 0;
    PreviewBackdrop backdrop_ = PreviewBackdrop::Checkerboard;
    bool showsWholeSheet_ = false;
    QPointF light_{0.3 * sizePixels, 0.25 * sizePixels};
    QTimer playbackTimer_;
    QTimer restartTimer_;
    std::jthread renderThread_;
};

} // namespace ember::ui
