#include "ui/library/preset_renderer.h"

#include "core/hash.h"
#include "io/assets/asset_loader.h"
#include "io/files/scene_file.h"
#include "kinds/all_kinds.h"
#include "render/headless_context.h"
#include "render/pixel_art_view.h"
#include "render/renderer.h"
#include "sim/camera_framing.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace ember::ui {
namespace {

constexpr double maxPresetPreviewSeconds = 5;
const image::Color thumbnailBackground{0.06, 0.06, 0.07, 1};

/// Lets the viewport render its first image before any uncached thumbnail is rendered.
constexpr std::chrono::milliseconds firstRenderDelay{700};

QString thumbnailCachePath(const QString& preset) {
    return QString("%1/emberline/thumbnails/%2.png")
        .arg(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation))
        .arg(Hasher().text(preset.toStdString()).result(), 0, 16);
}

/// A stamp that changes whenever the preset or the program is modified.
QString thumbnailCacheStamp(const QString& preset) {
    const auto timeOf = [](const QString& path) {
        return QString::number(QFileInfo(path).lastModified().toMSecsSinceEpoch());
    };
    return timeOf(preset) + ' ' + timeOf(QCoreApplication::applicationFilePath());
}

} // namespace

/// An OpenGL context and a renderer, created and used on the worker thread.
class PresetRenderer::OffscreenRenderer {
public:
    /// Renders a preset at each time that `timesOf` returns, and passes each image to `deliver`.
    /// Stops early if `interrupted` returns true.
    void renderFrames(const QString& path, QSize size,
                      std::vector<double> (*timesOf)(const model::SceneSettings&),
                      const std::function<bool()>& interrupted,
                      const std::function<void(const QImage&)>& deliver) {
        Result<model::Document> loaded = io::loadScene(path.toStdString(), kinds::allKinds());
        if (!context_ || !loaded)
            return;

        sim::SeekableSimulation simulation(
            io::AssetLoader(kinds::allKinds()).resolveAssets(model::publish(std::move(*loaded))));
        const model::Document& document = simulation.document();
        render::RenderView renderView{
            {}, {size.width(), size.height()}, image::toPremultipliedLinear(thumbnailBackground)};
        renderView.pixelArt = render::pixelArtPreviewOf(document);
        const std::optional<sim::View> fitted =
            document.settings().cameras().empty()
                ? sim::fitViewToScene(simulation, renderView.aspect(), interrupted)
                : std::nullopt;
        for (const double seconds : timesOf(document.settings())) {
            const std::optional<sim::Frame> frame =
                simulation.frameAt(toTicks(seconds), interrupted);
            if (!frame || interrupted())
                return;
            renderView.camera =
                fitted ? *fitted : sim::cameraView(document, *frame).value_or(sim::View{});
            if (const Result<image::Image> image = renderer_.capture(*frame, renderView))
                deliver(QImage(&image->pixels.front().x, image->width, image->height,
                               QImage::Format_RGBA8888)
                            .copy());
        }
    }

private:
    Result<std::unique_ptr<render::HeadlessContext>> context_ = render::HeadlessContext::create();
    render::Renderer renderer_;
};

PresetRenderer::~PresetRenderer() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable())
        thread_.join();
}

void PresetRenderer::requestThumbnail(const QString& path) {
    const QImage cached(thumbnailCachePath(path));
    if (cached.text("Stamp") == thumbnailCacheStamp(path)) {
        Q_EMIT thumbnailReady(path, cached);
        return;
    }
    const std::lock_guard lock(mutex_);
    thumbnailQueue_.push_front(path);
    startIfIdle();
}

void PresetRenderer::requestPreview(const QString& path) {
    const std::lock_guard lock(mutex_);
    pendingPreview_ = path;
    ++previewGeneration_;
    if (!path.isEmpty())
        startIfIdle();
}

bool PresetRenderer::isPreviewPending() {
    const std::lock_guard lock(mutex_);
    return !pendingPreview_.isEmpty();
}

void PresetRenderer::startIfIdle() {
    if (!thread_.joinable())
        thread_ = std::thread([this] { run(); });
    wake_.notify_one();
}

void PresetRenderer::renderPreview(OffscreenRenderer& offscreen, const QString& path,
                                   int generation) {
    const auto previewTimes = [](const model::SceneSettings& scene) {
        const double seconds = std::min(scene.duration, maxPresetPreviewSeconds);
        std::vector<double> times(std::lround(std::ceil(seconds * previewFramesPerSecond)));
        for (std::size_t i = 0; i < times.size(); ++i)
            times[i] = static_cast<double>(i) / previewFramesPerSecond;
        return times;
    };
    int index = 0;
    offscreen.renderFrames(
        path, previewSize, previewTimes,
        [&] { return stopping_ || generation != previewGeneration_; },
        [&](const QImage& image) { Q_EMIT previewFrameReady(path, index++, image); });
}

/// A fluid's thumbnail takes seconds, so it gives way to a preview and is made later.
void PresetRenderer::renderThumbnail(OffscreenRenderer& offscreen, const QString& path) {
    const auto thumbnailTimes = [](const model::SceneSettings& scene) {
        return std::vector{scene.markers.empty() ? scene.duration / 2 : scene.markers[0].time};
    };
    bool wasInterrupted = false;
    QImage thumbnail;
    offscreen.renderFrames(
        path, 2 * thumbnailSize, thumbnailTimes,
        [&] { return wasInterrupted = wasInterrupted || stopping_ || isPreviewPending(); },
        [&](const QImage& image) {
            thumbnail =
                image.scaled(thumbnailSize, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        });
    if (wasInterrupted) {
        const std::lock_guard lock(mutex_);
        thumbnailQueue_.push_back(path);
        return;
    }

    Q_EMIT thumbnailReady(path, thumbnail);
    if (!thumbnail.isNull()) {
        // The file is only a cache, so a failure to write it is ignored.
        thumbnail.setText("Stamp", thumbnailCacheStamp(path));
        QDir().mkpath(QFileInfo(thumbnailCachePath(path)).path());
        thumbnail.save(thumbnailCachePath(path));
    }
}

void PresetRenderer::run() {
    std::optional<OffscreenRenderer> offscreen;
    std::unique_lock lock(mutex_);
    wake_.wait_for(lock, firstRenderDelay,
                   [this] { return stopping_ || !pendingPreview_.isEmpty(); });
    while (true) {
        wake_.wait(lock, [this] {
            return stopping_ || !pendingPreview_.isEmpty() || !thumbnailQueue_.empty();
        });
        if (stopping_)
            return;

        const bool isPreview = !pendingPreview_.isEmpty();
        const QString path =
            isPreview ? std::exchange(pendingPreview_, {}) : thumbnailQueue_.front();
        if (!isPreview)
            thumbnailQueue_.pop_front();
        const int generation = previewGeneration_;
        lock.unlock();

        if (!offscreen)
            offscreen.emplace();
        if (isPreview)
            renderPreview(*offscreen, path, generation);
        else
            renderThumbnail(*offscreen, path);
        lock.lock();
    }
}

} // namespace ember::ui
