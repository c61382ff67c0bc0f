#include "ui/viewport/viewport.h"

#include "ui/theme/theme.h"
#include "ui/viewport/layer_picking.h"
#include "ui/viewport/navigate_tool.h"
#include "ui/viewport/picking.h"
#include "ui/viewport/transform_tool.h"
#include "ui/widgets/small_widgets.h"

#include <QMouseEvent>

namespace ember {
namespace {

constexpr int lateAfterMilliseconds = 200;

} // namespace

Viewport::Viewport(Session& session, LiveFrame& live, Commands& commands)
    : session_(session), live_(live), motionPaths_(session),
      tools_([this] { overlay_->update(); }) {
    setMinimumSize(320, 200);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);

    canvas_ = Canvas::make(std::bind_front(&Viewport::compose, this), this);
    overlay_ = new QWidget(this);
    overlay_->installEventFilter(this);
    for (QWidget* layer : findChildren<QWidget*>())
        layer->setAttribute(Qt::WA_TransparentForMouseEvents);
    if (canvas_)
        connect(canvas_, &Canvas::drawn, overlay_, qOverload<>(&QWidget::update));

    lateTimer_.setInterval(lateAfterMilliseconds);
    connect(&lateTimer_, &QTimer::timeout, this, [this] {
        isLate_ = live_.isBehind();
        if (!isLate_)
            lateTimer_.stop();
        overlay_->update();
    });
    connect(&session, &Session::changed, this, &Viewport::follow);
    connect(&live, &LiveFrame::arrived, this, &Viewport::showFrame);
    connect(&session, &Session::colorWanted, this, [this](const auto& take) {
        takeColor_ = take;
        looksThroughCamera_ = true;
        setCursor(Qt::CrossCursor);
        pickingColor_.cancel();
        pickingColor_.begin([this] {
            unsetCursor();
            redraw();
        });
        Q_EMIT session_.notice(tr("Click the footage in the viewport, or press Esc."));
        redraw();
    });
    addCommands(commands);
}

void Viewport::follow(Session::Changes changes) {
    if (changes & Session::Opened) {
        orbit_ = {};
        looksThroughCamera_ = !session_.settings().camera.empty();
        framesNextFrame_ = !looksThroughCamera_;
    }
    if (changes & Session::Selected) {
        pickingColor_.cancel();
        joint_.clear();
    }
    if (changes & Session::Selected && isActiveFlat() &&
        !std::exchange(looksThroughCamera_, true)) {
        Q_EMIT changedCamera();
        redraw();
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
    canvas_ ? canvas_->redraw() : overlay_->update();
}

std::optional<View> Viewport::throughCamera() const {
    const FrameObject* camera =
        looksThroughCamera_ ? live_.frame().find(session_.settings().camera) : nullptr;
    return camera ? camera->view() : std::nullopt;
}

bool Viewport::isFramed() const {
    return throughCamera() || (session_.settings().camera.empty() && live_.frame().hasLayers());
}

bool Viewport::isActiveFlat() const {
    return !session_.selection().empty() &&
           session_.document().at(session_.selection().back()).kind().isFlat;
}

Projector Viewport::pictureProjector() const {
    return {{{0, 0, 10},
             noRotation,
             {.orthographic = true, .height = height() / cameraPicture().height()}},
            size()};
}

Projector Viewport::activeProjector() const {
    return isActiveFlat() ? pictureProjector() : projector();
}

/// Samples the active layer if it covers `point`, and otherwise the frontmost layer there.
void Viewport::pickColorAt(QPointF point) {
    pickingColor_.cancel();
    const glm::dvec2 place = pictureProjector().rayAt(point).origin;
    const std::vector<const FrameObject*> layers = layersAt(live_.frame(), place);
    const auto active = std::ranges::find(layers, session_.focus().object, &FrameObject::id);
    if (!layers.empty())
        takeColor_(colorAt(active == layers.end() ? *layers.front() : **active, place));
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

    // Widen the lens so that the camera's own field of view exactly fills the camera frame.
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

    // Above the horizon, use the depth of the world origin instead.
    const bool isOnGround = distance && *distance < furthestDrop;
    const glm::dvec3 place =
        ray.at(isOnGround ? *distance : std::abs(glm::dot(ray.origin, ray.direction)));
    return glm::round(place * 100.0) / 100.0 + 0.0;
}

std::optional<Gizmo> Viewport::gizmo() const {
    const FrameObject* shown = live_.frame().find(session_.focus().object);
    if (session_.selection().empty() || !showsOverlays_ ||
        (isActiveFlat() &&
         (!isFramed() || !shown || session_.annotations().guideOf(shown->id).empty())))
        return std::nullopt;
    if (const std::optional<Grip> joint = chosenJoint())
        return Gizmo(mode_, projector(), joint->position, noRotation);
    const DocumentPtr staged = session_.staged();
    const Document& document = *staged;
    const Object& active = document.at(session_.selection().back());
    return Gizmo(mode_, activeProjector(), worldPivot(document, active, session_.time()),
                 rigidPose(document, active, session_.time()).orientation);
}

OrbitCamera& Viewport::ownView() {
    if (const std::optional<View> camera = throughCamera())
        orbit_.adopt(*camera);
    if (std::exchange(looksThroughCamera_, false))
        Q_EMIT changedCamera();
    redraw();
    return orbit_;
}

std::vector<const FrameObject*> Viewport::drawnObjects() const {
    const bool isThroughCamera = throughCamera().has_value();
    std::vector<const FrameObject*> objects;
    for (const FrameObject& object : live_.frame().objects) {
        const bool isTheEye = isThroughCamera && object.id == session_.settings().camera;
        if (object.visible && !isTheEye && !object.isFlat && session_.passesSolo(object.id))
            objects.push_back(&object);
    }
    return objects;
}

std::vector<Grip> Viewport::grips() {
    if (!showsOverlays_ || (isActiveFlat() && !isFramed()))
        return {};
    std::vector<Grip> all = controlGrips(session_);
    for (Grip& key : showsMotionPaths_ ? motionPaths_.grips() : std::vector<Grip>())
        all.push_back(std::move(key));
    for (Grip& joint : mode_ == GizmoMode::Scale
                           ? std::vector<Grip>()
                           : jointGrips(session_, projector(), mode_ == GizmoMode::Rotate))
        all.push_back(std::move(joint));
    return all;
}

std::optional<Grip> Viewport::chosenJoint() const {
    if (joint_.empty() || mode_ == GizmoMode::Scale)
        return std::nullopt;
    const std::vector<Grip> joints = jointGrips(session_, projector(), false);
    const auto chosen = std::ranges::find(joints, joint_, &Grip::name);
    return chosen == joints.end() ? std::nullopt : std::optional(*chosen);
}

bool Viewport::showsMarksOf(const FrameObject& object) const {
    return showsOverlays_ && (!throughCamera() || session_.isSelected(object.id));
}

void Viewport::selectAt(QPointF point, bool toggle) {
    std::vector<Focus> hits = objectsAt(point, drawnObjects(), session_.annotations(), projector(),
                                        std::bind_front(&Viewport::showsMarksOf, this));
    for (const FrameObject* layer :
         layersAt(live_.frame(), pictureProjector().rayAt(point).origin)) {
        if (isFramed() && session_.passesSolo(layer->id))
            hits.push_back({layer->id});
    }
    if (hits.empty()) {
        session_.select(toggle ? session_.selection() : ObjectIds());
    } else if (toggle) {
        session_.toggleSelected(hits.front().object);
    } else {
        // Clicking again cycles to the next object behind.
        const auto isSelection = [&](const Focus& hit) {
            return session_.selection().size() == 1 && session_.focus() == hit;
        };
        const auto current = std::find_if(hits.begin(), hits.end() - 1, isSelection);
        session_.focusOn(current == hits.end() - 1 ? hits.front() : *(current + 1));
    }
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    if (canvas_)
        canvas_->setGeometry(rect());
    overlay_->setGeometry(rect());
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (tools_.isActive()) {
        tools_.cancel();
        return;
    }

    const QPointF point = event->position();
    if (pickingColor_.isActive())
        return pickColorAt(point);
    const std::vector<Grip> shownGrips = grips();
    const std::optional<Gizmo> shown = gizmo();
    const Gizmo::Handle* handle = shown ? shown->handleAt(point) : nullptr;
    std::optional<std::size_t> grip = gripAt(shownGrips, activeProjector(), point);

    // The gizmo edits the current frame, so it takes priority over a key at any other time.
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
        if (editsControls && toggleControlAt(session_, activeProjector(), point))
            return;
        // The first click away from a selected joint only returns the gizmo to the object.
        const bool hadJoint = !std::exchange(joint_, grip ? shownGrips[*grip].name : "").empty();
        if (!grip && !hadJoint)
            selectAt(point, adds);
    };
    if (grip) {
        tools_.start(
            std::make_unique<GripTool>(session_, activeProjector(), shownGrips[*grip], point),
            point, click);
        return;
    }
    if (handle) {
        const HandleDrag drag(activeProjector(), *shown, *handle, point);
        const std::optional<Grip> joint = chosenJoint();
        tools_.start(joint ? jointTool(session_, *joint, drag)
                           : std::make_unique<TransformTool>(session_, drag),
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

} // namespace ember
