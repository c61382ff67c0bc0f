#include "ui/viewport/canvas.h"

#include "render/data/draw_list.h"
#include "render/headless_context.h"
#include "ui/viewport/direct_canvas.h"
#include "ui/viewport/threaded_canvas.h"
#include "ui/viewport/window_system_gl.h"

namespace ember::ui {
namespace {

constexpr int refineDelayMilliseconds = 250;

QString describeQuality(const Canvas::RenderRequest& request) {
    QStringList parts;
    if (request.renderView.quality.resolutionScale < 1)
        parts.append(Canvas::tr("%1% resolution")
                         .arg(qRound(100 * request.renderView.quality.resolutionScale)));
    if (const std::uint64_t stride = render::decimationStride(*request.frame, request.renderView);
        stride > 1)
        parts.append(Canvas::tr("1 in %1 drawn").arg(stride));
    return parts.empty() ? QString() : Canvas::tr("Draft: ") + parts.join(", ");
}

} // namespace

Canvas* Canvas::create(RequestBuilder buildRequest, QWidget* parent) {
    const WindowSystemGl gl = windowSystemGl();
    if (gl != WindowSystemGl::Hardware && render::HeadlessContext::create())
        return new ThreadedCanvas(std::move(buildRequest), parent);
    return gl != WindowSystemGl::None ? new DirectCanvas(std::move(buildRequest), parent) : nullptr;
}

Canvas::Canvas(RequestBuilder buildRequest, QWidget* parent)
    : QWidget(parent), buildRequest_(std::move(buildRequest)) {
    redrawTimer_.setSingleShot(true);
    refineTimer_.setSingleShot(true);
    refineTimer_.setInterval(refineDelayMilliseconds);
    connect(&redrawTimer_, &QTimer::timeout, this, [this] { requestRender(false); });
    connect(&refineTimer_, &QTimer::timeout, this, [this] { requestRender(true); });
}

void Canvas::redraw() {
    isStale_ = true;
    refineTimer_.stop();
    if (!isBusy_)
        redrawTimer_.start();
}

void Canvas::requestRender(bool isRefinement) {
    isBusy_ = true;
    isStale_ = false;
    isRefining_ = isRefinement;
    RenderRequest request = buildRequest_(pixelSize());
    request.renderView.quality =
        isRefinement ? render::PreviewQuality() : dynamicResolution_.previewQuality();
    if (request.renderView.pixelArt)
        request.renderView.quality.resolutionScale = 1;
    request.renderView.isCancelled = [this] { return isCancelled(); };
    pendingQualityLabel_ = describeQuality(request);
    budgetSeconds_ = DynamicResolution::frameBudgetSeconds(request.fps);
    startRender(std::move(request));
}

void Canvas::finishRender(const Result<>& result, double seconds) {
    isBusy_ = false;
    const double load = seconds / budgetSeconds_;
    if (!isCancelled()) {
        isRefining_ ? dynamicResolution_.recordFullQualityFrame(load)
                    : dynamicResolution_.recordFrame(load);
        qualityLabel_ = pendingQualityLabel_;
        errorMessage_ = result ? QString() : QString::fromStdString(result.error().describe());
    }
    if (isStale_)
        requestRender(false);
    else if (!qualityLabel_.isEmpty())
        refineTimer_.start();
    Q_EMIT rendered();
}

glm::ivec2 Canvas::pixelSize() const {
    const QSize pixels = (size() * devicePixelRatioF()).expandedTo({1, 1});
    return {pixels.width(), pixels.height()};
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

} // namespace ember::ui
