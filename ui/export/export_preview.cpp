#include "ui/export/export_preview.h"

#include "export/preview.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace ember {
namespace {

constexpr std::int64_t mostPreviewFrames = 300;
constexpr int restartMilliseconds = 200;
constexpr int chequerSide = 8;

/// Lookup tables that decode 8-bit values into a blend space, and encode 12-bit values back.
struct BlendCurve {
    static constexpr int levels = 4095;
    std::array<float, 256> decoded{};
    std::array<std::uint8_t, levels + 1> encoded{};

    explicit BlendCurve(BlendSpace space) {
        const bool isLinear = space == BlendSpace::Linear;
        for (std::size_t i = 0; i < decoded.size(); ++i) {
            const double number = static_cast<double>(i) / 255;
            decoded[i] = static_cast<float>(isLinear ? srgbToLinear(number) : number);
        }
        for (std::size_t i = 0; i < encoded.size(); ++i) {
            const double number = static_cast<double>(i) / levels;
            encoded[i] = static_cast<std::uint8_t>(
                std::lround(255 * (isLinear ? linearToSrgb(number) : number)));
        }
    }
};

QStringList listOf(const auto& lines) {
    QStringList list;
    for (const std::string& line : lines)
        list.append(QString::fromStdString(line));
    return list;
}

} // namespace

ExportPreview::ExportPreview() {
    setObjectName("exportPreview");
    setFixedSize(side, side);
    delay_.setSingleShot(true);
    delay_.setInterval(restartMilliseconds);
    connect(&delay_, &QTimer::timeout, this, &ExportPreview::startDrawing);
    player_.setTimerType(Qt::PreciseTimer);
    connect(&player_, &QTimer::timeout, this, [this] {
        if (shown_ + 1 < frames_.size())
            ++shown_;
        else if (isComplete_ || drawing_.get_stop_token().stop_requested())
            shown_ = 0;
        update();
    });
}

void ExportPreview::play(std::optional<ExportJob> job) {
    stopDrawing();
    job_ = std::move(job);
    ++take_;
    isComplete_ = false;
    delay_.start();
}

void ExportPreview::setBackdrop(Backdrop backdrop) {
    backdrop_ = backdrop;
    update();
}

void ExportPreview::startDrawing() {
    frames_.clear();
    frameCount_ = 0;
    shown_ = 0;
    update();
    if (!job_)
        return;
    encoding_ = job_->settings.encoding();
    encoding_.bits = 8;
    player_.start(static_cast<int>(std::lround(1000 / job_->document->settings().fps)));

    // The new thread joins the previous thread first, so that two never render at once.
    drawing_ = std::jthread([this, job = *job_, take = take_,
                             before = std::move(drawing_)](const std::stop_token& stop) mutable {
        before = {};
        draw(job, take, stop);
    });
}

void ExportPreview::draw(const ExportJob& job, int take, const std::stop_token& stop) {
    const auto post = [&](auto act) {
        QMetaObject::invokeMethod(this, [=, this] {
            if (take == take_)
                act();
        });
    };
    Encoding encoding = job.settings.encoding();
    encoding.bits = 8;
    const PreviewObserver observer{
        [&](std::int64_t frames, const std::vector<std::string>& seams) {
            post([=, this] {
                frameCount_ = frames;
                Q_EMIT foundSeams(listOf(seams));
            });
        },
        [&](const LightImage& picture) {
            post([this, frame = encode(picture, encoding)] { frames_.push_back(frame); });
        },
        [&] { return stop.stop_requested(); }};

    const Result<JobReport> report = previewJob(job, side, mostPreviewFrames, observer);
    if (report && report->cancelled)
        return;
    post([=, this] {
        isComplete_ = true;
        Q_EMIT finished(report ? listOf(report->warnings)
                               : QStringList(QString::fromStdString(report.error().cause)));
    });
}

QImage ExportPreview::overBackdrop(const Raster& frame) const {
    static const std::array curves{BlendCurve(BlendSpace::Linear), BlendCurve(BlendSpace::Srgb)};
    const BlendCurve& curve = curves.at(static_cast<std::size_t>(encoding_.space));
    QImage image(frame.size.x, frame.size.y, QImage::Format_RGB888);
    for (int y = 0; y < frame.size.y; ++y) {
        std::uint8_t* line = image.scanLine(y);
        for (int x = 0; x < frame.size.x; ++x) {
            const std::array greys{(x / chequerSide + y / chequerSide) % 2 == 0 ? 52 : 70, 0, 255};
            const glm::u16vec4 pixel = frame.pixels[frame.indexOf({x, y})];
            const float alpha = static_cast<float>(pixel.a) / 255;
            const float behind =
                curve.decoded[greys.at(static_cast<std::size_t>(backdrop_))] * (1 - alpha);
            const float weight = encoding_.alpha == AlphaForm::Straight ? alpha : 1;
            for (int channel = 0; channel < 3; ++channel) {
                const float sum = std::min(curve.decoded[pixel[channel]] * weight + behind, 1.0F);
                line[3 * x + channel] = curve.encoded[std::lround(sum * BlendCurve::levels)];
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

    const QImage image = overBackdrop(frames_[shown_]);
    QRect place({}, image.size().scaled(size(), Qt::KeepAspectRatio));
    place.moveCenter(rect().center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(place, image);

    const auto bar = [&](std::size_t frames, const QColor& color) {
        painter.fillRect(0, height() - 2, static_cast<int>(frames * width() / frameCount_), 2,
                         color);
    };
    bar(frames_.size(), theme::hover);
    bar(shown_ + 1, theme::accent);
}

} // namespace ember
