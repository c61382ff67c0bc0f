#pragma once

#include <QImage>
#include <QObject>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace ember {

/// Renders presets' thumbnails and moving previews on a thread of its own. Thumbnails are kept on
/// disk until the preset or the program changes.
class PresetPainter : public QObject {
    Q_OBJECT

public:
    static constexpr QSize thumbnailSize{208, 156};
    static constexpr QSize previewSize{320, 240};
    static constexpr int previewFramesPerSecond = 20;

    PresetPainter() = default;
    ~PresetPainter() override;

    void requestThumbnail(const QString& path);

    /// Comes before any thumbnails, and ends the preview before it. An empty path only ends it.
    void requestPreview(const QString& path);

Q_SIGNALS:
    /// The image is null if the preset cannot be drawn.
    void thumbnailReady(const QString& path, const QImage& image);
    void previewFrameReady(const QString& path, int index, const QImage& image);

private:
    class Studio;

    void run();
    void startIfIdle();

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<QString> thumbnails_;
    QString preview_;
    std::atomic<int> previewNumber_ = 0;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

} // namespace ember
