#include "ui/viewport/viewport.h"

#include "ui/theme/theme.h"
#include "ui/viewport/joint_handles.h"
#include "ui/viewport/layer_picking.h"
#include "ui/viewport/picking.h"
#include "ui/widgets/common_widgets.h"

#include <QMouseEvent>

namespace ember::ui {
namespace {

constexpr int simulationProgressDelayMilliseconds = 200;

} // namespace

Viewport::Viewport(Session& session, AsyncFrameEvaluator& evaluator, CommandRegistry& commands)
    : session_(session), evaluator_(evaluator), onionSkins_(session), motionPaths_(session),
      pixelArtPalette_(session), tools_([this] { overlay_->update(); }) {
    setMinimumSize(320, 200);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);

    canvas_ = Canvas::create(std::bind_front(&Viewport::buildRenderRequest, this), this);
    overlay_ = new QWidget(this);
    overlay_->installEventFilter(this);
    for (QWidget* layer : findChildren<QWidget*>())
        layer->setAttribute(Qt::WA_TransparentForMouseEvents);
    if (canvas_)
        connect(canvas_, &Canvas::rendered, overlay_, qOverload<>(&QWidget::update));

    progressTimer_.setInterval(simulationProgressDelayMilliseconds);
    connect(&progressTimer_, &QTimer::timeout, this, [this] {
        showsProgress_ = evaluator_.isStale();
        if (!showsProgress_)
            progressTimer_.stop();
        overlay_->update();
    });
    connect(&session, &Session::changed, this, &Viewport::onSessionChanged);
    connect(&pixelArtPalette_, &PixelArtPalette::changed, this, &Viewport::redraw);
    connect(&evaluator, &AsyncFrameEvaluator::frameReady, this, &Viewport::onFrameReady);
    connect(&session, &Session::colorPickRequested, this, [this](const auto& onPicked) {
        onColorPicked_ = onPicked;
        looksThroughCamera_ = true;
        eyedropper_.cancel();
        setCursor(Qt::CrossCursor);
        eyedropper_.begin([this] {
            unsetCursor();
            redraw();
        });
        Q_EMIT session_.statusMessage(tr("Click the footage in the viewport, or press Esc."));
        redraw();
    });
    textEditor_ = new InPlaceTextEditor(session, *this, [this] { overlay_->update(); });
    addTransformCommands(commands);
    addCommands(commands);
}

void Viewport::onSessionChanged(Session::Changes changes) {
    if (changes & Session::Opened) {
        orbitCamera_ = {};
        looksThroughCamera_ = !activeCamera().empty();
        needsFrameAll_ = !looksThroughCamera_;
    }
    if (changes & Session::SelectionChanged)
        eyedropper_.cancel();
    if (changes & Session::SelectionChanged && isActiveObject2d() &&
        !std::exchange(looksThroughCamera_, true)) {
        Q_EMIT cameraViewChanged();
        redraw();
    }
    if (changes & Session::Edited) {
        warnings_.clear();
        std::set<std::pair<const model::Object*, std::string>> shown;
        for (const model::SceneIssue& warning : session_.warnings()) {
            const model::Object& object = warning.objectIn(session_.document());
            if (!shown.emplace(&object, warning.message).second)
                continue;
            warnings_.append(QString::fromStdString(
                (warning.object ? object.displayName() : "Scene") + " › " +
                model::propertyLabelOf(object, warning.path) + ": " + warning.message));
        }
    }
    if (evaluator_.isStale() && !progressTimer_.isActive())
        progressTimer_.start();

    // An edit or a new time is drawn when its frame arrives.
    if (changes & Session::OptionsChanged ||
        (changes & Session::SelectionChanged && showsOnionSkins_))
        redraw();
    else if (changes & Session::SelectionChanged)
        overlay_->update();
}

void Viewport::onFrameReady() {
    showsProgress_ = false;
    if (evaluator_.isStale())
        progressTimer_.start();
    else
        progressTimer_.stop();
    if (evaluator_.matchesDocument() && std::exchange(needsFrameAll_, false) &&
        !evaluator_.frame().objects.empty())
        frameAll();
    redraw();
}

void Viewport::redraw() {
    canvas_ ? canvas_->redraw() : overlay_->update();
}

bool Viewport::isActiveObject2d() const {
    return !session_.selection().empty() &&
           session_.document().at(session_.selection().back()).kind().is2d;
}

Projector Viewport::imageProjector() const {
    return {{{0, 0, 10},
             geometry::identityRotation,
             {.orthographic = true, .height = height() / cameraFrameRect().height()}},
            size()};
}

Projector Viewport::activeProjector() const {
    return isActiveObject2d() ? imageProjector() : projector();
}

/// Samples the active layer if it covers `point`, and otherwise the frontmost layer there.
void Viewport::pickColorAt(QPointF point) {
    eyedropper_.cancel();
    const glm::dvec2 position = imageProjector().rayAt(point).origin;
    const std::vector<const sim::FrameObject*> layers = layersAt(evaluator_.frame(), position);
    const auto active = std::ranges::find(layers, session_.focus().object, &sim::FrameObject::id);
    if (!layers.empty())
        onColorPicked_(
            sampleLayerColor(active == layers.end() ? *layers.front() : **active, position));
}

glm::dvec3 Viewport::dropPositionAt(QPointF point) const {
    constexpr double maxDropDistance = 200;
    const geometry::Ray ray = projector().rayAt(point);
    const std::optional<double> distance = geometry::intersectPlane(ray, glm::dvec3(0), {0, 1, 0});
    if (!QRectF(rect()).contains(point))
        return glm::dvec3(0);

    // Above the horizon, use the depth of the world origin instead.
    const bool isOnGround = distance && *distance < maxDropDistance;
    const glm::dvec3 position =
        ray.at(isOnGround ? *distance : std::abs(glm::dot(ray.origin, ray.direction)));
    return glm::round(position * 100.0) / 100.0 + 0.0;
}

model::ObjectId Viewport::dropTargetAt(QPointF point) const {
    if (!QRectF(rect()).contains(point))
        return {};
    const std::vector<sim::DebugFocus> hits =
        pickObjectsAt(point, visibleObjects(), session_.annotations(), projector(),
                      [](const sim::FrameObject&) { return false; });
    const sim::FrameObject* hit =
        hits.empty() ? nullptr : evaluator_.frame().find(hits.front().object);
    const model::Object* object = hit ? session_.document().findReferenced(hit->id) : nullptr;
    if (!object || hit->surfaces.empty() || object->hasTag(model::stageTag))
        return {};
    const sim::SurfaceMaterialPtr& material = hit->surfaces.front().material;
    return material && material->matteMode != sim::MatteMode::None ? model::ObjectId() : hit->id;
}

std::vector<const sim::FrameObject*> Viewport::visibleObjects() const {
    const bool isThroughCamera = sceneCameraView().has_value();
    std::vector<const sim::FrameObject*> objects;
    for (const sim::FrameObject& object : evaluator_.frame().objects) {
        const bool isViewingCamera = isThroughCamera && object.id == activeCamera();
        if (object.visible && !isViewingCamera && !object.is2d &&
            session_.passesSoloFilter(object.documentId()))
            objects.push_back(&object);
    }
    return objects;
}

std::vector<PointHandle> Viewport::pointHandles() {
    if (!showsOverlays_ || (isActiveObject2d() && !showsCameraFrame()))
        return {};
    std::vector<PointHandle> all = controlPointHandles(session_);
    for (PointHandle& key :
         showsMotionPaths_ ? motionPaths_.keyHandles() : std::vector<PointHandle>())
        all.push_back(std::move(key));
    for (PointHandle& joint :
         gizmoMode_ == GizmoMode::Scale
             ? std::vector<PointHandle>()
             : jointHandles(session_, projector(), gizmoMode_ == GizmoMode::Rotate))
        all.push_back(std::move(joint));
    return all;
}

bool Viewport::showsGuidesOf(const sim::FrameObject& object) const {
    return showsOverlays_ && !object.nestedOrigin &&
           (!sceneCameraView() || session_.isSelected(object.id));
}

void Viewport::selectAt(QPointF point, bool toggle) {
    std::vector<sim::DebugFocus> hits =
        pickObjectsAt(point, visibleObjects(), session_.annotations(), projector(),
                      std::bind_front(&Viewport::showsGuidesOf, this));
    for (const sim::FrameObject* layer :
         layersAt(evaluator_.frame(), imageProjector().rayAt(point).origin)) {
        if (showsCameraFrame() && session_.passesSoloFilter(layer->id))
            hits.push_back({layer->id});
    }
    if (hits.empty()) {
        session_.select(toggle ? session_.selection() : model::ObjectIds());
    } else if (toggle) {
        session_.toggleSelected(hits.front().object);
    } else {
        // Clicking again cycles to the next object behind.
        const auto isSelection = [&](const sim::DebugFocus& hit) {
            return session_.selection().size() == 1 && session_.focus() == hit;
        };
        const auto current = std::find_if(hits.begin(), hits.end() - 1, isSelection);
        session_.setFocus(current == hits.end() - 1 ? hits.front() : *(current + 1));
    }
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    if (canvas_)
        canvas_->setGeometry(rect());
    overlay_->setGeometry(rect());
}

void Viewport::clickAt(QPointF point, const PointHandle* handle, bool adds) {
    const model::ObjectId active = session_.focus().object;
    // The first click away from a selected joint only returns the gizmo to the object.
    if (handle && !handle->name.empty())
        adds ? session_.toggleJoint(active, handle->name)
             : session_.selectJoints(active, {handle->name});
    else if (!session_.selectedJoints().empty())
        session_.select({active});
    else if (!handle)
        selectAt(point, adds);
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    if (tools_.isActive())
        return isGrabbing_ && event->button() == Qt::LeftButton ? tools_.finish() : tools_.cancel();
    isGrabbing_ = false;
    if (textEditor_->isActive() && event->button() == Qt::LeftButton)
        return textEditor_->handleClick(projector(), event->position(),
                                        event->modifiers().testFlag(Qt::ShiftModifier));
    textEditor_->finish();

    const QPointF point = event->position();
    if (eyedropper_.isActive())
        return pickColorAt(point);
    const std::vector<PointHandle> handles = pointHandles();
    const std::optional<Gizmo> shown = gizmo();
    const Gizmo::Handle* handle = shown ? shown->handleAt(point) : nullptr;
    std::optional<std::size_t> pointHandle = pointHandleAt(handles, activeProjector(), point);

    // The gizmo edits the current frame, so it takes priority over a key at any other time.
    if (pointHandle && handle &&
        handles[*pointHandle].time.value_or(session_.time()) != session_.time())
        pointHandle.reset();
    if (event->button() != Qt::LeftButton ||
        (event->modifiers() & Qt::AltModifier && !pointHandle)) {
        tools_.start(makeNavigateTool(*event), point);
        return;
    }

    const bool adds = event->modifiers() & Qt::ShiftModifier;
    const bool editsControls = event->modifiers() & Qt::ControlModifier;
    const auto click = [=, this] {
        if (editsControls && toggleControlPointAt(session_, activeProjector(), point))
            return;
        clickAt(point, pointHandle ? &handles[*pointHandle] : nullptr, adds);
    };
    if (pointHandle) {
        tools_.start(std::make_unique<PointHandleTool>(session_, activeProjector(),
                                                       handles[*pointHandle], point),
                     point, click);
        return;
    }
    if (handle) {
        tools_.start(makeGizmoTool(*shown, *handle, point), point, click);
        return;
    }

    const auto selectWithin = [=, this](const QRectF& box) {
        model::ObjectIds ids = adds ? session_.selection() : model::ObjectIds();
        const Projector onScreen = projector();
        for (const sim::FrameObject* object : visibleObjects()) {
            const std::optional<QPointF> origin = onScreen.project(object->pose.position());
            if (origin && box.contains(*origin) && !object->nestedOrigin &&
                !(adds && session_.isSelected(object->id)))
                ids.push_back(object->id);
        }
        session_.select(ids);
    };
    tools_.start(std::make_unique<BoxSelectTool>(point, selectWithin), point, click);
}

void Viewport::mouseDoubleClickEvent(QMouseEvent* event) {
    const std::vector<sim::DebugFocus> hits =
        pickObjectsAt(event->position(), visibleObjects(), session_.annotations(), projector(),
                      std::bind_front(&Viewport::showsGuidesOf, this));
    const bool isPlain = event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier;
    if (isPlain && !hits.empty() && !tools_.isActive() && !textEditor_->isActive() &&
        textEditor_->begin(hits.front().object))
        return;
    if (!isPlain || hits.empty() || !session_.isSelected(hits.front().object) ||
        !session_.enterSource(hits.front().object))
        mousePressEvent(event);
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
    if (!isGrabbing_)
        tools_.finish();
}

void Viewport::wheelEvent(QWheelEvent* event) {
    if (isCameraLocked())
        textEditor_->finish();
    if (tools_.isActive())
        return;
    const double factor = std::exp2(event->angleDelta().y() / 600.0);
    if (!isCameraLocked())
        return editOrbitCamera().zoom(factor);
    orbitFromCamera().zoom(factor);
    previewCameraAtView();
    session_.commit(tr("Move the camera"));
}

bool Viewport::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Paint)
        paintOverlay();
    return false;
}

} // namespace ember::ui
