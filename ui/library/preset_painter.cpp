#include "ui/library/preset_painter.h"

#include "core/hash.h"
#include "io/assets/asset_loader.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "render/headless_context.h"
#include "render/renderer.h"
#include "sim/scene_view.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace ember {
namespace {

constexpr double longestPreviewSeconds = 5;
const Color thumbnailBackdrop{0.06, 0.06, 0.07, 1};

/// Lets the viewport render its first image before any uncached thumbnail is rendered.
constexpr std::chrono::milliseconds firstRenderDelay{700};

QString cachePathOf(const QString& preset) {
    return QString("%1/emberline/thumbnails/%2.png")
        .arg(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation))
        .arg(Hasher().text(preset.toStdString()).result(), 0, 16);
}

/// A stamp that changes whenever the preset or the program is modified.
QString stampOf(const QString& preset) {
    const auto timeOf = [](const QString& path) {
        return QString::number(QFileInfo(path).lastModified().toMSecsSinceEpoch());
    };
    return timeOf(preset) + ' ' + timeOf(QCoreApplication::applicationFilePath());
}

} // namespace

/// An OpenGL context and a renderer, created and used on the worker thread.
class PresetPainter::Studio {
public:
    /// Renders a preset at each time that `timesOf` returns, and passes each image to `deliver`.
    /// Stops early if `interrupted` returns true.
    void film(const QString& path, QSize size, std::vector<double> (*timesOf)(const SceneSettings&),
              const std::function<bool()>& interrupted,
              const std::function<void(const QImage&)>& deliver) {
        Result<Document> loaded = loadScene(path.toStdString(), allKinds());
        if (!context_ || !loaded)
            return;

        Simulation simulation(AssetLoader().complete(publish(std::move(*loaded))));
        const Document& document = simulation.document();
        Shot shot{{}, {size.width(), size.height()}, toPremultipliedLinear(thumbnailBackdrop)};
        const std::optional<View> fitted = document.settings().camera.empty()
                                               ? fittedView(simulation, shot.aspect(), interrupted)
                                               : std::nullopt;
        for (const double seconds : timesOf(document.settings())) {
            const std::optional<Frame> frame = simulation.frameAt(toTicks(seconds), interrupted);
            if (!frame || interrupted())
                return;
            shot.view = fitted ? *fitted : cameraView(document, *frame).value_or(View{});
            if (const Result<Image> image = renderer_.capture(*frame, shot))
                deliver(QImage(&image->pixels.front().x, image->width, image->height,
                               QImage::Format_RGBA8888)
                            .copy());
        }
    }

private:
    Result<std::unique_ptr<HeadlessContext>> context_ = HeadlessContext::create();
    Renderer renderer_;
};

PresetPainter::~PresetPainter() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable())
        thread_.join();
}

void PresetPainter::requestThumbnail(const QString& path) {
    const QImage kept(cachePathOf(path));
    if (kept.text("Stamp") == stampOf(path)) {
        Q_EMIT thumbnailReady(path, kept);
        return;
    }
    const std::lock_guard lock(mutex_);
    thumbnails_.push_front(path);
    startIfIdle();
}

void PresetPainter::requestPreview(const QString& path) {
    const std::lock_guard lock(mutex_);
    preview_ = path;
    ++previewNumber_;
    if (!path.isEmpty())
        startIfIdle();
}

void PresetPainter::startIfIdle() {
    if (!thread_.joinable())
        thread_ = std::thread([this] { run(); });
    wake_.notify_one();
}

void PresetPainter::run() {
    const auto poster = [](const SceneSettings& scene) {
        return std::vector{scene.markers.empty() ? scene.duration / 2 : scene.markers[0].time};
    };
    const auto playing = [](const SceneSettings& scene) {
        const double seconds = std::min(scene.duration, longestPreviewSeconds);
        std::vector<double> times(std::lround(std::ceil(seconds * previewFramesPerSecond)));
        for (std::size_t i = 0; i < times.size(); ++i)
            times[i] = static_cast<double>(i) / previewFramesPerSecond;
        return times;
    };

    std::optional<Studio> studio;
    std::unique_lock lock(mutex_);
    wake_.wait_for(lock, firstRenderDelay, [this] { return stopping_ || !preview_.isEmpty(); });
    while (true) {
        wake_.wait(lock,
                   [this] { return stopping_ || !preview_.isEmpty() || !thumbnails_.empty(); });
        if (stopping_)
            return;

        const bool isPreview = !preview_.isEmpty();
        const QString path = isPreview ? std::exchange(preview_, {}) : thumbnails_.front();
        if (!isPreview)
            thumbnails_.pop_front();
        const auto interrupted = [&, number = previewNumber_.load()] {
            return stopping_ || (isPreview && number != previewNumber_);
        };
        lock.unlock();

        if (!studio)
            studio.emplace();
        int index = 0;
        QImage thumbnail;
        studio->film(path, isPreview ? previewSize : 2 * thumbnailSize,
                     isPreview ? +playing : +poster, interrupted, [&](const QImage& image) {
                         if (isPreview)
                             Q_EMIT previewFrameReady(path, index++, image);
                         else
                             thumbnail = image.scaled(thumbnailSize, Qt::IgnoreAspectRatio,
                                                      Qt::SmoothTransformation);
                     });
        if (!isPreview)
            Q_EMIT thumbnailReady(path, thumbnail);
        if (!thumbnail.isNull()) {
            // The file is only a cache, so a failure to write it is ignored.
            thumbnail.setText("Stamp", stampOf(path));
            QDir().mkpath(QFileInfo(cachePathOf(path)).path());
            thumbnail.save(cachePathOf(path));
        }
        lock.lock();
    }
}

} // namespace ember
