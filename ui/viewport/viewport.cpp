#include "ui/viewport/viewport.h"

#include "render/headless_context.h"
#include "ui/theme/theme.h"
#include "ui/viewport/overlay.h"
#include "ui/viewport/picking.h"
#include "ui/viewport/transform_tool.h"
#include "ui/widgets/small_widgets.h"

#include <QLocale>
#include <QMouseEvent>
#include <QPainter>

namespace ember {
namespace {

constexpr int lateAfterMilliseconds = 200;
constexpr qsizetype mostWarnings = 4;
const Color backdropColor{0.125, 0.13, 0.142, 1};

/// Orbits; or pans with Shift or the right button, or zooms with Ctrl.
class NavigateTool : public DragTool {
public:
    NavigateTool(std::function<OrbitCamera&()> camera, const QMouseEvent& press, double pixelsHigh)
        : camera_(std::move(camera)), last_(press.position()), pixelsHigh_(pixelsHigh),
          pans_(press.modifiers() & Qt::ShiftModifier || press.button() == Qt::RightButton),
          zooms_(press.modifiers() & Qt::ControlModifier) {}

    void move(QPointF point, Qt::KeyboardModifiers /*modifiers*/) override {
        const QPointF shift = point - std::exchange(last_, point);
        if (pans_)
            camera_().pan({shift.x(), shift.y()}, pixelsHigh_);
        else if (zooms_)
            camera_().zoom(std::exp2(-shift.y() / 150));
        else
            camera_().orbit({shift.x(), shift.y()});
    }

private:
    std::function<OrbitCamera&()> camera_;
    QPointF last_;
    double pixelsHigh_;
    bool pans_;
    bool zooms_;
};

} // namespace

Viewport::Viewport(Session& session, LiveFrame& live, Commands& commands)
    : session_(session), live_(live), motionPaths_(session),
      tools_([this] { overlay_->update(); }) {
    setMinimumSize(320, 200);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);

    if (hasOpenGl()) {
        picture_ = new Canvas(std::bind_front(&Viewport::draw, this), this);
    } else {
        picture_ = new QWidget(this);
        drawError_ = tr("The scene cannot be drawn here, though it can be edited and saved. ") +
                     QString::fromStdString(noOpenGlAdvice());
    }
    overlay_ = new QWidget(this);
    overlay_->installEventFilter(this);
    for (QWidget* layer : {picture_, overlay_})
        layer->setAttribute(Qt::WA_TransparentForMouseEvents);

    lateTimer_.setSingleShot(true);
    lateTimer_.setInterval(lateAfterMilliseconds);
    connect(&lateTimer_, &QTimer::timeout, this, [this] {
        isLate_ = live_.isBehind();
        overlay_->update();
    });
    connect(&session, &Session::changed, this, &Viewport::follow);
    connect(&live, &LiveFrame::arrived, this, &Viewport::showFrame);
    addCommands(commands);
}

void Viewport::follow(Session::Changes changes) {
    if (changes & Session::Opened) {
        orbit_ = {};
        looksThroughCamera_ = !session_.settings().camera.empty();
        framesNextFrame_ = !looksThroughCamera_;
    }
    if (changes & Session::Edited) {
        warnings_.clear();
        for (const Fault& warning : session_.warnings()) {
            const std::string& name = warning.objectIn(session_.document()).displayName();
            warnings_.append(
                QString::fromStdString(name.empty() ? warning.cause : name + ": " + warning.cause));
        }
    }
    if (live_.isBehind() && !lateTimer_.isActive())
        lateTimer_.start();

    // An edit or a new time is drawn when its frame arrives.
    if (changes & Session::Toggled || (changes & Session::Selected && showsOnionSkins_))
        redraw();
    else if (changes & Session::Selected)
        overlay_->update();
}

void Viewport::showFrame() {
    isLate_ = false;
    if (live_.isBehind())
        lateTimer_.start();
    else
        lateTimer_.stop();
    if (live_.showsDocument() && std::exchange(framesNextFrame_, false) &&
        !live_.frame().objects.empty())
        frameEverything();
    redraw();
}

void Viewport::redraw() {
    picture_->update();
    overlay_->update();
}

std::optional<View> Viewport::throughCamera() const {
    const FrameObject* camera =
        looksThroughCamera_ ? live_.frame().find(session_.settings().camera) : nullptr;
    return camera ? camera->view() : std::nullopt;
}

QRectF Viewport::cameraPicture() const {
    const QSize room = size() - QSize(6 * theme::gap, 6 * theme::gap);
    const QSize shape(static_cast<int>(session_.settings().width),
                      static_cast<int>(session_.settings().height));
    const QSize fitted = shape.scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1});
    return {QPointF(width() - fitted.width(), height() - fitted.height()) / 2, fitted};
}

Projector Viewport::projector() const {
    std::optional<View> view = throughCamera();
    if (!view)
        return {orbit_.view(), size()};

    // The lens widens so that the camera's own picture fills just its frame.
    const double widening = height() / cameraPicture().height();
    view->lens.fov =
        2 * glm::degrees(std::atan(std::tan(glm::radians(view->lens.fov / 2)) * widening));
    view->lens.height *= widening;
    return {*view, size()};
}

glm::dvec3 Viewport::groundAt(QPointF point) const {
    constexpr double furthestDrop = 200;
    const Ray ray = projector().rayAt(point);
    const std::optional<double> distance = hitPlane(ray, glm::dvec3(0), {0, 1, 0});
    if (!QRectF(rect()).contains(point))
        return glm::dvec3(0);

    // Above the horizon, it is as deep in the view as the origin is.
    const bool isOnGround = distance && *distance < furthestDrop;
    const glm::dvec3 place =
        ray.at(isOnGround ? *distance : std::abs(glm::dot(ray.origin, ray.direction)));
    return glm::round(place * 100.0) / 100.0 + 0.0;
}

std::optional<Gizmo> Viewport::gizmo() const {
    if (session_.selection().empty() || !showsOverlays_)
        return std::nullopt;
    const Document& document = session_.document();
    const Object& active = document.at(session_.selection().back());
    return Gizmo(mode_, projector(), worldPivot(document, active, session_.time()),
                 rigidPose(document, active, session_.time()).orientation);
}

OrbitCamera& Viewport::ownView() {
    if (const std::optional<View> camera = throughCamera())
        orbit_.adopt(*camera);
    if (std::exchange(looksThroughCamera_, false))
        Q_EMIT leftCamera();
    redraw();
    return orbit_;
}

std::vector<const FrameObject*> Viewport::drawnObjects() const {
    const bool isThroughCamera = throughCamera().has_value();
    std::vector<const FrameObject*> objects;
    for (const FrameObject& object : live_.frame().objects) {
        const bool isTheEye = isThroughCamera && object.id == session_.settings().camera;
        if (object.visible && !isTheEye && session_.passesSolo(object.id))
            objects.push_back(&object);
    }
    return objects;
}

std::vector<Grip> Viewport::grips() {
    if (!showsOverlays_)
        return {};
    std::vector<Grip> all = controlGrips(session_);
    for (Grip& key : showsMotionPaths_ ? motionPaths_.grips() : std::vector<Grip>())
        all.push_back(std::move(key));
    return all;
}

void Viewport::selectAt(QPointF point, bool toggle) {
    const ObjectIds hits = objectsAt(point, drawnObjects(), projector());
    if (hits.empty()) {
        session_.select(toggle ? session_.selection() : ObjectIds());
    } else if (toggle) {
        session_.toggleSelected(hits.front());
    } else {
        // Clicking again reaches what lies behind.
        const auto isSelection = [&](const ObjectId& id) {
            return session_.selection() == ObjectIds{id};
        };
        const auto current = std::find_if(hits.begin(), hits.end() - 1, isSelection);
        session_.select({current == hits.end() - 1 ? hits.front() : *(current + 1)});
    }
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    picture_->setGeometry(rect());
    overlay_->setGeometry(rect());
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (tools_.isActive()) {
        tools_.cancel();
        return;
    }

    const QPointF point = event->position();
    const std::vector<Grip> shownGrips = grips();
    const std::optional<Gizmo> shown = gizmo();
    const Gizmo::Handle* handle = shown ? shown->handleAt(point) : nullptr;
    std::optional<std::size_t> grip = gripAt(shownGrips, projector(), point);

    // The gizmo means the present frame, so it wins over a key of any other that lies under it.
    if (grip && handle && shownGrips[*grip].time.value_or(session_.time()) != session_.time())
        grip.reset();
    if (event->button() != Qt::LeftButton || (event->modifiers() & Qt::AltModifier && !grip)) {
        tools_.start(std::make_unique<NavigateTool>(std::bind_front(&Viewport::ownView, this),
                                                    *event, height()),
                     point);
        return;
    }

    const bool adds = event->modifiers() & Qt::ShiftModifier;
    const bool editsControls = event->modifiers() & Qt::ControlModifier;
    const auto click = [=, this] {
        if (!(editsControls && toggleControlAt(session_, projector(), point)) && !grip)
            selectAt(point, adds);
    };
    if (grip) {
        tools_.start(std::make_unique<GripTool>(session_, projector(), shownGrips[*grip], point),
                     point, click);
        return;
    }
    if (handle) {
        tools_.start(std::make_unique<TransformTool>(session_, projector(), *shown, *handle, point),
                     point, click);
        return;
    }

    const auto selectWithin = [=, this](const QRectF& box) {
        ObjectIds ids = adds ? session_.selection() : ObjectIds();
        const Projector onScreen = projector();
        for (const FrameObject* object : drawnObjects()) {
            const std::optional<QPointF> origin = onScreen.project(object->pose.position());
            if (origin && box.contains(*origin) && !(adds && session_.isSelected(object->id)))
                ids.push_back(object->id);
        }
        session_.select(ids);
    };
    tools_.start(std::make_unique<BoxTool>(point, selectWithin), point, click);
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const QPointF previous = std::exchange(mouse_, event->position());
    if (tools_.isActive())
        tools_.move(mouse_, event->modifiers());
    else if (const auto shown = gizmo();
             shown && shown->handleAt(previous) != shown->handleAt(mouse_))
        overlay_->update();
}

void Viewport::mouseReleaseEvent(QMouseEvent* /*event*/) {
    tools_.finish();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    if (!tools_.isActive())
        ownView().zoom(std::exp2(event->angleDelta().y() / 600.0));
}

bool Viewport::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Paint)
        paintOverlay();
    return false;
}

void Viewport::draw(Renderer& renderer, glm::ivec2 size, unsigned framebuffer) {
    const Shot shot{projector().view(),
                    size,
                    toPremultipliedLinear(backdropColor),
                    showsOverlays_ && !throughCamera(),
                    [this](const FrameObject& object) { return session_.passesSolo(object.id); },
                    showsOnionSkins_ ? onionSkins(session_, live_.frame().time)
                                     : std::vector<Surface>()};
    const Result<> drawn = renderer.draw(live_.frame(), shot, framebuffer);
    drawError_ = drawn ? QString() : QString::fromStdString(drawn.error().describe());
}

void Viewport::paintOverlay() {
    QPainter painter(overlay_);
    painter.setRenderHint(QPainter::Antialiasing);
    const Projector onScreen = projector();
    const bool isThroughCamera = throughCamera().has_value();
    if (isThroughCamera)
        overlay::paintCameraFrame(painter, rect(), cameraPicture());

    if (showsOverlays_) {
        for (const FrameObject* object : drawnObjects()) {
            if (!isThroughCamera || session_.isSelected(object->id))
                overlay::paintObject(painter, onScreen, *object, session_);
        }
        if (showsMotionPaths_)
            motionPaths_.paint(painter, onScreen);
        if (const std::optional<Gizmo> shown = gizmo())
            shown->paint(painter, shown->handleAt(mouse_));
        paintGrips(painter, grips(), onScreen);
        if (!isThroughCamera)
            overlay::paintCompass(painter, onScreen.view(), QPointF(width() - 42, 42));
    }
    tools_.paint(painter);
    overlay::paintNotes(painter, {18, 14}, width() - 110, notes());
}

std::vector<std::pair<QString, QColor>> Viewport::notes() const {
    std::map<std::string, qlonglong> counts;
    for (const FrameObject& object : live_.frame().objects) {
        if (object.population)
            counts[object.population->name] += static_cast<qlonglong>(object.population->count());
    }

    const QString projection =
        orbit_.view().lens.orthographic ? tr("Orthographic") : tr("Perspective");
    QStringList status{throughCamera() ? tr("Camera") : projection};
    for (const auto& [name, count] : counts)
        status.append(QLocale(QLocale::English).toString(count) + ' ' +
                      QString::fromStdString(name));
    if (!session_.soloed().empty())
        status.append(tr("Solo"));

    std::vector<std::pair<QString, QColor>> lines;
    if (showsOverlays_)
        lines.emplace_back(status.join("  ·  "), theme::dimText);
    if (isLate_)
        lines.emplace_back(tr("Simulating…"), theme::accent);

    QStringList warnings = warnings_;
    for (const std::string& warning : warningsIn(live_.frame()))
        warnings.append(QString::fromStdString(warning));
    if (!drawError_.isEmpty())
        warnings.prepend(drawError_);
    for (const QString& warning : warnings.mid(0, mostWarnings))
        lines.emplace_back(warning, theme::warning);
    return lines;
}

} // namespace ember
