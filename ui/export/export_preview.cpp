#include "ui/export/export_preview.h"

#include "export/preview.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace ember::ui {
namespace {

constexpr std::int64_t maxExportPreviewFrames = 300;
constexpr int previewRestartMilliseconds = 200;
constexpr int checkerSizePixels = 8;

/// Lookup tables that decode 8-bit values into a blend space, and encode 12-bit values back.
struct BlendSpaceLut {
    static constexpr int levels = 4095;
    std::array<float, 256> decoded{};
    std::array<std::uint8_t, levels + 1> encoded{};

    explicit BlendSpaceLut(image::BlendSpace space) {
        const bool isLinear = space == image::BlendSpace::Linear;
        for (std::size_t i = 0; i < decoded.size(); ++i) {
            const double number = static_cast<double>(i) / 255;
            decoded[i] = static_cast<float>(isLinear ? image::srgbToLinear(number) : number);
        }
        for (std::size_t i = 0; i < encoded.size(); ++i) {
            const double number = static_cast<double>(i) / levels;
            encoded[i] = static_cast<std::uint8_t>(
                std::lround(255 * (isLinear ? image::linearToSrgb(number) : number)));
        }
    }
};

QStringList toQStringList(const auto& lines) {
    QStringList list;
    for (const std::string& line : lines)
        list.append(QString::fromStdString(line));
    return list;
}

} // namespace

ExportPreview::ExportPreview() {
    setObjectName("exportPreview");
    setFixedSize(sizePixels, sizePixels);
    restartTimer_.setSingleShot(true);
    restartTimer_.setInterval(previewRestartMilliseconds);
    connect(&restartTimer_, &QTimer::timeout, this, &ExportPreview::startRendering);
    playbackTimer_.setTimerType(Qt::PreciseTimer);
    connect(&playbackTimer_, &QTimer::timeout, this, [this] {
        if (currentFrame_ + 1 < frames_.size())
            ++currentFrame_;
        else if (isComplete_ || renderThread_.get_stop_token().stop_requested())
            currentFrame_ = 0;
        update();
    });
}

void ExportPreview::play(std::optional<exports::ExportJob> job) {
    stopRendering();
    job_ = std::move(job);
    ++generation_;
    isComplete_ = false;
    restartTimer_.start();
}

void ExportPreview::setBackdrop(Backdrop backdrop) {
    backdrop_ = backdrop;
    update();
}

void ExportPreview::startRendering() {
    frames_.clear();
    frameCount_ = 0;
    currentFrame_ = 0;
    update();
    if (!job_)
        return;
    encoding_ = job_->settings.encoding();
    encoding_.bits = 8;
    playbackTimer_.start(static_cast<int>(std::lround(1000 / job_->document->settings().fps)));

    // The new thread joins the previous thread first, so that two never render at once.
    renderThread_ =
        std::jthread([this, job = *job_, generation = generation_,
                      before = std::move(renderThread_)](const std::stop_token& stop) mutable {
            before = {};
            renderFrames(job, generation, stop);
        });
}

void ExportPreview::renderFrames(const exports::ExportJob& job, int generation,
                                 const std::stop_token& stop) {
    const auto post = [&](auto act) {
        QMetaObject::invokeMethod(this, [=, this] {
            if (generation == generation_)
                act();
        });
    };
    image::PixelEncoding encoding = job.settings.encoding();
    encoding.bits = 8;
    const exports::PreviewObserver observer{
        [&](std::int64_t frames, const std::vector<std::string>& seams) {
            post([=, this] {
                frameCount_ = frames;
                Q_EMIT loopSeamsFound(toQStringList(seams));
            });
        },
        [&](const image::LinearImage& rendered) {
            post([this, frame = image::encode(rendered, encoding)] { frames_.push_back(frame); });
        },
        [&] { return stop.stop_requested(); }};

    const Result<exports::JobReport> report =
        exports::previewJob(job, sizePixels, maxExportPreviewFrames, observer);
    if (report && report->cancelled)
        return;
    post([=, this] {
        isComplete_ = true;
        Q_EMIT finished(report ? toQStringList(report->warnings)
                               : QStringList(QString::fromStdString(report.error().message)));
    });
}

QImage ExportPreview::compositeOverBackdrop(const image::Raster& frame) const {
    static const std::array luts{BlendSpaceLut(image::BlendSpace::Linear),
                                 BlendSpaceLut(image::BlendSpace::Srgb)};
    const BlendSpaceLut& lut = luts.at(static_cast<std::size_t>(encoding_.space));
    QImage image(frame.size.x, frame.size.y, QImage::Format_RGB888);
    for (int y = 0; y < frame.size.y; ++y) {
        std::uint8_t* line = image.scanLine(y);
        for (int x = 0; x < frame.size.x; ++x) {
            const std::array greys{
                (x / checkerSizePixels + y / checkerSizePixels) % 2 == 0 ? 52 : 70, 0, 255};
            const glm::u16vec4 pixel = frame.pixel(frame.indexOf({x, y}));
            const float alpha = static_cast<float>(pixel.a) / 255;
            const float behind =
                lut.decoded[greys.at(static_cast<std::size_t>(backdrop_))] * (1 - alpha);
            const float weight = encoding_.alpha == image::AlphaEncoding::Straight ? alpha : 1;
            for (int channel = 0; channel < 3; ++channel) {
                const float sum = std::min(lut.decoded[pixel[channel]] * weight + behind, 1.0F);
                line[3 * x + channel] = lut.encoded[std::lround(sum * BlendSpaceLut::levels)];
            }
        }
    }
    return image;
}

void ExportPreview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme::sunken);
    painter.setPen(theme::dimText);
    if (frames_.empty()) {
        painter.drawText(rect(), Qt::AlignCenter,
                         job_ && !isComplete_ ? tr("Preparing the preview…") : tr("No preview"));
        return;
    }

    const QImage image = compositeOverBackdrop(frames_[currentFrame_]);
    QRect target({}, image.size().scaled(size(), Qt::KeepAspectRatio));
    target.moveCenter(rect().center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(target, image);

    const auto bar = [&](std::size_t frames, const QColor& color) {
        painter.fillRect(0, height() - 2, static_cast<int>(frames * width() / frameCount_), 2,
                         color);
    };
    bar(frames_.size(), theme::hover);
    bar(currentFrame_ + 1, theme::accent);
}

} // namespace ember::ui
