#include "ui/viewport/viewport.h"

#include "render/headless_context.h"
#include "ui/theme/theme.h"
#include "ui/viewport/debug_overlay_painting.h"
#include "ui/viewport/overlay.h"

#include <QLocale>
#include <QPainter>

namespace ember::ui {
namespace {

constexpr qsizetype maxViewportWarnings = 4;

} // namespace

/// While the eyedropper is active, the active layer is shown alone and unprocessed, because that is
/// what the eyedropper samples.
sim::FramePtr Viewport::frameToDraw() const {
    const sim::FrameObject* active = evaluator_.frame().find(session_.focus().object);
    if (!eyedropper_.isActive() || !active || !active->layer || active->layer->isScene())
        return evaluator_.sharedFrame();
    sim::FrameObject plate = *active;
    plate.layer = std::make_shared<const sim::Layer>(
        sim::Layer{.source = {active->layer->source.image}, .extent = active->layer->extent});
    return std::make_shared<const sim::Frame>(
        sim::Frame{evaluator_.frame().time, glm::vec4(0), {}, {std::move(plate)}});
}

Canvas::RenderRequest Viewport::buildRenderRequest(glm::ivec2 size) const {
    std::set<model::ObjectId> hidden;
    for (const sim::FrameObject& object : evaluator_.frame().objects) {
        if (!session_.passesSoloFilter(object.documentId()))
            hidden.insert(object.id);
    }
    render::RenderView renderView{
        .camera = projector().view(),
        .size = size,
        .backdrop = image::toPremultipliedLinear(viewportBackgroundColor),
        .showsGrid = showsOverlays_ && !showsCameraFrame() && !showsOverdraw_,
        .showsOverdraw = showsOverdraw_,
        .pixelArt = showsOverdraw_ ? std::nullopt : pixelArtPalette_.preview(),
        .filter = [hidden](const sim::FrameObject& object) { return !hidden.contains(object.id); },
        .extraSurfaces = showsOnionSkins_ ? onionSkins_.surfacesAt(evaluator_.frame().time)
                                          : std::vector<sim::Surface>(),
        .frameHeightFraction = showsCameraFrame() ? cameraFrameRect().height() / height() : 0,
        .frameWidthFraction = cameraFrameRect().width() / width(),
    };
    if (showsOnionSkins_)
        renderView.extraLayers = session_.annotations().onionSkins;
    return {frameToDraw(), std::move(renderView), session_.settings().fps};
}

void Viewport::paintOverlay() {
    QPainter painter(overlay_);
    painter.setRenderHint(QPainter::Antialiasing);
    const Projector onScreen = projector();
    const bool isThroughCamera = sceneCameraView().has_value();
    if (showsCameraFrame())
        overlay::paintCameraFrame(painter, rect(), cameraFrameRect());

    if (showsCameraFrame() && showsSafeFrames_)
        overlay::paintSafeFrames(painter, cameraFrameRect());
    if (showsCameraFrame() && showsThirds_)
        overlay::paintThirds(painter, cameraFrameRect());
    if (showsOverlays_) {
        const QList<QRectF> effectAreas = overlay::effectAreasOf(visibleObjects(), onScreen);
        for (const sim::FrameObject* object : visibleObjects()) {
            if (showsGuidesOf(*object))
                overlay::paintObjectGuides(painter, onScreen, *object, session_, effectAreas);
        }
        for (const sim::FrameObject& object : evaluator_.frame().objects) {
            if (object.is2d && showsCameraFrame() && session_.isSelected(object.id))
                overlay::paintObjectGuides(painter, imageProjector(), object, session_);
        }
        sim::DebugOverlay debugOverlay = evaluator_.debugOverlay();
        debugOverlay.marks.insert(debugOverlay.marks.end(), session_.ghosts().begin(),
                                  session_.ghosts().end());
        overlay::paintDebugOverlay(painter, onScreen, debugOverlay, rect());
        if (showsMotionPaths_ && (showsCameraFrame() || !isActiveObject2d()))
            motionPaths_.paint(painter, activeProjector());
        if (const std::optional<Gizmo> shown = gizmo())
            shown->paint(painter, shown->handleAt(mouse_));
        paintPointHandles(painter, pointHandles(), activeProjector());
        if (!isThroughCamera)
            overlay::paintAxisIndicator(painter, onScreen.view(), QPointF(width() - 42, 42));
    }
    textEditor_->paintCaret(painter, onScreen);
    tools_.paint(painter);
    overlay::paintStatusLines(painter, {18, 14}, width() - 110, statusLines());
}

std::vector<std::pair<QString, QColor>> Viewport::statusLines() const {
    std::map<std::string, qlonglong> counts;
    for (const sim::FrameObject& object : evaluator_.frame().objects) {
        if (object.instances && object.visible && session_.passesSoloFilter(object.documentId()))
            counts[object.instances->name] += static_cast<qlonglong>(object.instances->count());
    }

    const QString projection =
        orbitCamera_.view().lens.orthographic ? tr("Orthographic") : tr("Perspective");
    const model::Object* camera =
        sceneCameraView() ? session_.document().findReferenced(activeCamera()) : nullptr;
    QStringList status{camera ? QString::fromStdString(camera->displayName()) : projection};
    if (isCameraLocked())
        status.append(tr("Locked to view"));
    for (const auto& [name, count] : counts)
        status.append(
            QLocale(QLocale::English).toString(count) + ' ' +
            QString::fromStdString(name).chopped(count == 1 && name.ends_with('s') ? 1 : 0));
    if (const std::optional<PointHandle> joint = selectedJoint())
        status.append(tr("Posing %1").arg(QString::fromStdString(joint->name)));
    if (!session_.soloed().empty())
        status.append(tr("Solo"));
    if (canvas_ && !canvas_->qualityLabel().isEmpty())
        status.append(canvas_->qualityLabel());

    std::vector<std::pair<QString, QColor>> lines;
    if (showsOverlays_)
        lines.emplace_back(status.join("  ·  "), theme::dimText);
    else if (canvas_ && !canvas_->qualityLabel().isEmpty())
        lines.emplace_back(canvas_->qualityLabel(), theme::dimText);
    if (showsProgress_)
        lines.emplace_back(tr("Simulating…  %1%").arg(std::floor(100 * evaluator_.progress())),
                           theme::accent);

    QStringList warnings = warnings_;
    for (const sim::FrameObject& frameObject : evaluator_.frame().objects) {
        for (const std::string& warning : frameObject.warnings) {
            if (const model::Object* object =
                    session_.document().findReferenced(frameObject.documentId()))
                warnings.append(QString::fromStdString(object->displayName() + ' ' + warning));
        }
    }
    if (evaluator_.ranOutOfMemory())
        warnings.prepend(tr("There is not enough memory to simulate this frame. Undo the last "
                            "edit, or lower a particle limit or a resolution."));
    if (!canvas_)
        warnings.prepend(tr("The scene cannot be drawn here, though it can be edited and saved. ") +
                         QString::fromStdString(GlContext::installHint()));
    else if (!canvas_->errorMessage().isEmpty())
        warnings.prepend(canvas_->errorMessage());
    for (const QString& warning : warnings.mid(0, maxViewportWarnings))
        lines.emplace_back(warning, theme::warning);
    return lines;
}

} // namespace ember::ui
