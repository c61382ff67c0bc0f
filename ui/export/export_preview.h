#pragma once

#include "export/job.h"

#include <QTimer>
#include <QWidget>

#include <thread>

namespace ember::ui {

/// Plays a small version of an export, rendered on a worker thread, over a choice of backdrops.
class ExportPreview : public QWidget {
    Q_OBJECT

public:
    enum class Backdrop { Checkerboard, Black, White };
    static constexpr int sizePixels = 320;

    ExportPreview();

    /// Starts previewing `job`, or clears the preview if there is no job.
    void play(std::optional<exports::ExportJob> job);

    /// Stops rendering, but keeps playing the frames rendered so far.
    void stopRendering() { renderThread_.request_stop(); }
    void setBackdrop(Backdrop backdrop);
    bool isComplete() const { return isComplete_; }

Q_SIGNALS:
    void loopSeamsFound(const QStringList& seams);
    void finished(const QStringList& warnings);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void startRendering();
    void renderFrames(const exports::ExportJob& job, int generation, const std::stop_token& stop);
    QImage compositeOverBackdrop(const image::Raster& frame) const;

    std::optional<exports::ExportJob> job_;
    int generation_ = 0; ///< Tells the current job's frames from those of earlier jobs.
    std::vector<image::Raster> frames_;
    std::int64_t frameCount_ = 0;
    std::size_t currentFrame_ = 0;
    bool isComplete_ = false;
    image::PixelEncoding encoding_;
    Backdrop backdrop_ = Backdrop::Checkerboard;
    QTimer playbackTimer_;
    QTimer restartTimer_;
    std::jthread renderThread_;
};

} // namespace ember::ui
