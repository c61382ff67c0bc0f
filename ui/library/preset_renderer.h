#pragma once

#include <QImage>
#include <QObject>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace ember::ui {

/// Renders presets' thumbnails and animated previews on a worker thread. Thumbnails are cached on
/// disk until the preset or the program changes.
class PresetRenderer : public QObject {
    Q_OBJECT

public:
    static constexpr QSize thumbnailSize{208, 156};
    static constexpr QSize previewSize{320, 240};
    static constexpr int previewFramesPerSecond = 20;

    PresetRenderer() = default;
    ~PresetRenderer() override;

    void requestThumbnail(const QString& path);

    /// Takes priority over thumbnails, and cancels the previous preview. An empty path only
    /// cancels.
    void requestPreview(const QString& path);

Q_SIGNALS:
    /// The image is null if the preset cannot be drawn.
    void thumbnailReady(const QString& path, const QImage& image);
    void previewFrameReady(const QString& path, int index, const QImage& image);

private:
    class OffscreenRenderer;

    void run();
    void renderPreview(OffscreenRenderer& offscreen, const QString& path, int generation);
    void renderThumbnail(OffscreenRenderer& offscreen, const QString& path);
    bool isPreviewPending();
    void startIfIdle();

    std::mutex mutex_;
    std::condition_variable wake_;
    std::deque<QString> thumbnailQueue_;
    QString pendingPreview_;
    std::atomic<int> previewGeneration_ = 0;
    std::atomic<bool> stopping_ = false;
    std::thread thread_;
};

} // namespace ember::ui
