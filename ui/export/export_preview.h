#pragma once

#include "export/job.h"

#include <QTimer>
#include <QWidget>

#include <thread>

namespace ember {

/// Plays a small version of an export, drawn on another thread, over a choice of backdrops.
class ExportPreview : public QWidget {
    Q_OBJECT

public:
    enum class Backdrop { Chequers, Black, White };
    static constexpr int side = 320;

    ExportPreview();

    /// Nothing clears it.
    void play(std::optional<ExportJob> job);

    /// Keeps playing what it has, but draws no more.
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
    int take_ = 0; ///< Tells the present job's frames from those of one before.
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
