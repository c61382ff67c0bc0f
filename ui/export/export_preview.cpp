#include "ui/export/export_preview.h"

#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace ember::ui {
namespace {

constexpr std::int64_t maxExportPreviewFrames = 300;
constexpr int previewRestartMilliseconds = 200;

QStringList toQStringList(const auto& lines) {
    QStringList list;
    for (const std::string& line : lines)
        list.append(QString::fromStdString(line));
    return list;
}

/// In the middle the light is in front. Further out it moves to the side, and in a corner behind.
glm::vec3 lightDirectionAt(QPointF point) {
    const glm::vec2 offset = glm::vec2(point.x(), ExportPreview::sizePixels - point.y()) /
                                 (ExportPreview::sizePixels / 2.0F) -
                             1.0F;
    const float angle = glm::radians(std::min(125 * glm::length(offset), 180.0F));
    return {offset * (std::sin(angle) / (glm::length(offset) + 1e-6F)), std::cos(angle)};
}

/// The largest rectangle of that shape in the middle of `area`. Sharp pixels all get the same size.
QRect fittedInto(const QRect& area, QSize size, bool isSharp) {
    const int wholeScale = std::min(area.width() / size.width(), area.height() / size.height());
    QRect fitted({}, isSharp && wholeScale > 0 ? size * wholeScale
                                               : size.scaled(area.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(area.center());
    return fitted;
}

} // namespace

std::vector<exports::SheetPass> ExportPreview::Content::neededPasses() const {
    using enum exports::SheetPass;
    return isRelit ? std::vector{Emissive, SixWayA, SixWayB} : std::vector{pass};
}

ExportPreview::ExportPreview() {
    setObjectName("exportPreview");
    setFixedSize(sizePixels, sizePixels);
    restartTimer_.setSingleShot(true);
    restartTimer_.setInterval(previewRestartMilliseconds);
    connect(&restartTimer_, &QTimer::timeout, this, &ExportPreview::startRendering);
    playbackTimer_.setTimerType(Qt::PreciseTimer);
    connect(&playbackTimer_, &QTimer::timeout, this, [this] {
        if (showsWholeSheet())
            return;
        if (currentFrame_ + 1 < frames_.size())
            ++currentFrame_;
        else if (isComplete_ || renderThread_.get_stop_token().stop_requested())
            currentFrame_ = 0;
        update();
    });
}

void ExportPreview::play(std::optional<exports::ExportJob> job, Content content) {
    stopRendering();
    job_ = std::move(job);
    requested_ = content;
    ++generation_;
    isComplete_ = false;
    restartTimer_.start();
}

void ExportPreview::setBackdrop(PreviewBackdrop backdrop) {
    backdrop_ = backdrop;
    update();
}

void ExportPreview::setShowsWholeSheet(bool showsWholeSheet) {
    showsWholeSheet_ = showsWholeSheet;
    update();
}

void ExportPreview::startRendering() {
    frames_.clear();
    plan_ = {};
    currentFrame_ = 0;
    shown_ = requested_;
    setCursor(shown_.isRelit ? Qt::OpenHandCursor : Qt::ArrowCursor);
    update();
    if (!job_)
        return;

    // The alpha of a data pass is data, so it is shown opaque.
    encoding_ = job_->settings.encoding();
    if (shown_ != Content())
        encoding_ = {.alpha = shown_.isRelit ? image::AlphaEncoding::Premultiplied
                                             : image::AlphaEncoding::None};
    isSharp_ = job_->isPixelArt();

    // The new thread joins the previous thread first, so that two never render at once.
    renderThread_ =
        std::jthread([this, job = *job_, content = shown_, generation = generation_,
                      before = std::move(renderThread_)](const std::stop_token& stop) mutable {
            before = {};
            renderFrames(job, content, generation, stop);
        });
}

void ExportPreview::renderFrames(const exports::ExportJob& job, Content content, int generation,
                                 const std::stop_token& stop) {
    const auto post = [&](auto act) {
        QMetaObject::invokeMethod(this, [=, this] {
            if (generation == generation_)
                act();
        });
    };
    const exports::PreviewObserver observer{
        [&](const exports::PreviewPlan& plan) {
            post([=, this] {
                plan_ = plan;
                playbackTimer_.start(static_cast<int>(std::lround(1000 / plan.framesPerSecond)));
                Q_EMIT loopSeamsFound(toQStringList(plan.seams));
            });
        },
        [&](exports::PassImages images) {
            post([this, frame = std::move(images)] {
                frames_.push_back(frame);
                update();
            });
        },
        [&] { return stop.stop_requested(); }};

    const Result<exports::JobReport> report = exports::previewJob(
        job, content.neededPasses(), sizePixels, maxExportPreviewFrames, observer);
    if (report && report->cancelled)
        return;
    post([=, this] {
        isComplete_ = true;
        Q_EMIT finished(report ? toQStringList(report->warnings)
                               : QStringList(QString::fromStdString(report.error().message)));
    });
}

void ExportPreview::mouseMoveEvent(QMouseEvent* event) {
    if (!shown_.isRelit)
        return;
    light_ = {std::clamp<double>(event->position().x(), 0, width()),
              std::clamp<double>(event->position().y(), 0, height())};
    update();
}

void ExportPreview::drawFrame(QPainter& painter, std::size_t index, const QRect& target) const {
    // A small cell of a whole sheet is thinned out first, so that dragging the light stays quick.
    exports::PassImages images;
    for (const exports::SheetPass pass : shown_.neededPasses()) {
        const image::Raster& whole = frames_[index].at(pass);
        images[pass] =
            whole.subsampled(std::max(whole.size.x / std::max(2 * target.width(), 1), 1));
    }
    painter.drawImage(
        target, compositeOverBackdrop(shown_.isRelit ? relitFrame(images, lightDirectionAt(light_))
                                                     : images.at(shown_.pass),
                                      encoding_, backdrop_));
}

void ExportPreview::drawSheet(QPainter& painter) const {
    const glm::ivec2 frame = frames_.front().begin()->second.size;
    const glm::ivec2 grid(plan_.columns, (plan_.frames + plan_.columns - 1) / plan_.columns);
    const QRect sheet = fittedInto(rect(), {frame.x * grid.x, frame.y * grid.y}, isSharp_);
    const auto cornerOf = [&](int column, int row) {
        return sheet.topLeft() +
               QPoint(sheet.width() * column / grid.x, sheet.height() * row / grid.y);
    };
    for (int i = 0; i < std::ssize(frames_); ++i)
        drawFrame(painter, i,
                  {cornerOf(i % grid.x, i / grid.x),
                   cornerOf(i % grid.x + 1, i / grid.x + 1) - QPoint(1, 1)});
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

    painter.setRenderHint(QPainter::SmoothPixmapTransform, !isSharp_);
    const glm::ivec2 frame = frames_.front().begin()->second.size;
    if (showsWholeSheet())
        drawSheet(painter);
    else
        drawFrame(painter, currentFrame_, fittedInto(rect(), {frame.x, frame.y}, isSharp_));

    const auto bar = [&](std::size_t frames, const QColor& color) {
        painter.fillRect(0, height() - 2, static_cast<int>(frames * width() / plan_.frames), 2,
                         color);
    };
    bar(frames_.size(), theme::hover);
    bar(showsWholeSheet() ? 0 : currentFrame_ + 1, theme::accent);
    if (shown_.isRelit) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme::accent, 2));
        painter.drawEllipse(light_, 6, 6);
    }
}

} // namespace ember::ui
