#pragma once

#include "export/job.h"

#include <QTimer>
#include <QWidget>

#include <thread>

namespace ember {

/// Plays a small version of an export, rendered on a worker thread, over a choice of backdrops.
class ExportPreview : public QWidget {
    Q_OBJECT

public:
    enum class Backdrop { Chequers, Black, White };
    static constexpr int side = 320;

    ExportPreview();

    /// Starts previewing `job`, or clears the preview if there is no job.
    void play(std::optional<ExportJob> job);

    /// Stops rendering, but keeps playing the frames rendered so far.
    void stopDrawing() { drawing_.request_stop(); }
    void setBackdrop(Backdrop backdrop);
    bool isComplete() const { return isComplete_; }

Q_SIGNALS:
    void foundSeams(const QStringList& seams);
    void finished(const QStringList& warnings);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void startDrawing();
    void draw(const ExportJob& job, int take, const std::stop_token& stop);
    QImage overBackdrop(const Raster& frame) const;

    std::optional<ExportJob> job_;
    int take_ = 0; ///< Tells the current job's frames from those of earlier jobs.
    std::vector<Raster> frames_;
    std::int64_t frameCount_ = 0;
    std::size_t shown_ = 0;
    bool isComplete_ = false;
    Encoding encoding_;
    Backdrop backdrop_ = Backdrop::Chequers;
    QTimer player_;
    QTimer delay_;
    std::jthread drawing_;
};

} // namespace ember
