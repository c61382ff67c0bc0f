#include "ui/viewport/canvas.h"

#include "render/draw_list.h"
#include "render/headless_context.h"
#include "ui/viewport/direct_canvas.h"
#include "ui/viewport/threaded_canvas.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QRegularExpression>

namespace ember {
namespace {

constexpr int idleMilliseconds = 250;

/// The renderer name of the window system's OpenGL, or nothing unless it offers desktop OpenGL 3.3.
std::optional<QString> windowRenderer() {
    QOffscreenSurface surface;
    surface.create();
    QOpenGLContext context;
    if (!context.create() || context.isOpenGLES() || context.format().version() < qMakePair(3, 3) ||
        !context.makeCurrent(&surface))
        return std::nullopt;
    return reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER));
}

QString roughnessOf(const Canvas::Order& order) {
    QStringList parts;
    if (order.shot.draft.scale < 1)
        parts.append(Canvas::tr("%1% resolution").arg(qRound(100 * order.shot.draft.scale)));
    if (const std::uint64_t stride = strideOf(*order.frame, order.shot); stride > 1)
        parts.append(Canvas::tr("1 in %1 drawn").arg(stride));
    return parts.empty() ? QString() : Canvas::tr("Draft: ") + parts.join(", ");
}

} // namespace

Canvas* Canvas::make(Compose compose, QWidget* parent) {
    const std::optional<QString> name = windowRenderer();
    const bool isFast =
        name && !name->contains(QRegularExpression("llvmpipe|softpipe|swrast|Software"));
    if (!isFast && HeadlessContext::create())
        return new ThreadedCanvas(std::move(compose), parent);
    return name ? new DirectCanvas(std::move(compose), parent) : nullptr;
}

Canvas::Canvas(Compose compose, QWidget* parent) : QWidget(parent), compose_(std::move(compose)) {
    soon_.setSingleShot(true);
    idle_.setSingleShot(true);
    idle_.setInterval(idleMilliseconds);
    connect(&soon_, &QTimer::timeout, this, [this] { begin(false); });
    connect(&idle_, &QTimer::timeout, this, [this] { begin(true); });
}

void Canvas::redraw() {
    isStale_ = true;
    idle_.stop();
    if (!isBusy_)
        soon_.start();
}

void Canvas::begin(bool refines) {
    isBusy_ = true;
    isStale_ = false;
    isRefining_ = refines;
    Order order = compose_(pixelSize());
    order.shot.draft = refines ? Draft() : pace_.draft();
    order.shot.isAbandoned = [this] { return isAbandoned(); };
    coming_ = roughnessOf(order);
    budget_ = Pace::budgetAt(order.fps);
    start(std::move(order));
}

void Canvas::finish(const Result<>& outcome, double seconds) {
    isBusy_ = false;
    const double load = seconds / budget_;
    if (!isAbandoned()) {
        isRefining_ ? pace_.recordFull(load) : pace_.record(load);
        roughness_ = coming_;
        failure_ = outcome ? QString() : QString::fromStdString(outcome.error().describe());
    }
    if (isStale_)
        begin(false);
    else if (!roughness_.isEmpty())
        idle_.start();
    Q_EMIT drawn();
}

glm::ivec2 Canvas::pixelSize() const {
    const QSize pixels = (size() * devicePixelRatioF()).expandedTo({1, 1});
    return {pixels.width(), pixels.height()};
}

void Canvas::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

} // namespace ember
