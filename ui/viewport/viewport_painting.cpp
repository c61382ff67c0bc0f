#include "ui/viewport/viewport.h"

#include "render/headless_context.h"
#include "ui/theme/theme.h"
#include "ui/viewport/insight_overlay.h"
#include "ui/viewport/overlay.h"

#include <QLocale>
#include <QPainter>

namespace ember {
namespace {

constexpr qsizetype mostWarnings = 4;
const Color backdropColor{0.125, 0.13, 0.142, 1};

} // namespace

/// While the eyedropper is active, the active layer is shown alone and unprocessed, because that is
/// what the eyedropper samples.
FramePtr Viewport::frameToDraw() const {
    const FrameObject* active = live_.frame().find(session_.focus().object);
    if (!pickingColor_.isActive() || !active || !active->layer || active->layer->isScene())
        return live_.sharedFrame();
    FrameObject plate = *active;
    plate.layer = std::make_shared<const Layer>(
        Layer{.cutout = {active->layer->cutout.picture}, .extent = active->layer->extent});
    return std::make_shared<const Frame>(
        Frame{live_.frame().time, glm::vec4(0), {}, {std::move(plate)}});
}

Canvas::Order Viewport::compose(glm::ivec2 size) const {
    std::set<ObjectId> hidden;
    for (const FrameObject& object : live_.frame().objects) {
        if (!session_.passesSolo(object.id))
            hidden.insert(object.id);
    }
    Shot shot{
        .view = projector().view(),
        .size = size,
        .backdrop = toPremultipliedLinear(backdropColor),
        .grid = showsOverlays_ && !isFramed(),
        .includes = [hidden](const FrameObject& object) { return !hidden.contains(object.id); },
        .extras =
            showsOnionSkins_ ? onionSkins(session_, live_.frame().time) : std::vector<Surface>(),
        .pictureShare = isFramed() ? cameraPicture().height() / height() : 0,
    };
    if (showsOnionSkins_)
        shot.extraLayers = session_.annotations().onionSkins;
    return {frameToDraw(), std::move(shot), session_.settings().fps};
}

void Viewport::paintOverlay() {
    QPainter painter(overlay_);
    painter.setRenderHint(QPainter::Antialiasing);
    const Projector onScreen = projector();
    const bool isThroughCamera = throughCamera().has_value();
    if (isFramed())
        overlay::paintCameraFrame(painter, rect(), cameraPicture());

    if (showsOverlays_) {
        for (const FrameObject* object : drawnObjects()) {
            if (showsMarksOf(*object))
                overlay::paintObject(painter, onScreen, *object, session_);
        }
        for (const FrameObject& object : live_.frame().objects) {
            if (object.isFlat && isFramed() && session_.isSelected(object.id))
                overlay::paintObject(painter, pictureProjector(), object, session_);
        }
        Insight insight = live_.insight();
        insight.marks.insert(insight.marks.end(), session_.ghosts().begin(),
                             session_.ghosts().end());
        overlay::paintInsight(painter, onScreen, insight, rect());
        if (showsMotionPaths_ && (isFramed() || !isActiveFlat()))
            motionPaths_.paint(painter, activeProjector());
        if (const std::optional<Gizmo> shown = gizmo())
            shown->paint(painter, shown->handleAt(mouse_));
        paintGrips(painter, grips(), activeProjector());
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
        status.append(
            QLocale(QLocale::English).toString(count) + ' ' +
            QString::fromStdString(name).chopped(count == 1 && name.ends_with('s') ? 1 : 0));
    if (chosenJoint())
        status.append(tr("Posing %1").arg(QString::fromStdString(joint_)));
    if (!session_.soloed().empty())
        status.append(tr("Solo"));
    if (canvas_ && !canvas_->roughness().isEmpty())
        status.append(canvas_->roughness());

    std::vector<std::pair<QString, QColor>> lines;
    if (showsOverlays_)
        lines.emplace_back(status.join("  ·  "), theme::dimText);
    else if (canvas_ && !canvas_->roughness().isEmpty())
        lines.emplace_back(canvas_->roughness(), theme::dimText);
    if (isLate_)
        lines.emplace_back(tr("Simulating…  %1%").arg(std::floor(100 * live_.progress())),
                           theme::accent);

    QStringList warnings = warnings_;
    for (const FrameObject& shown : live_.frame().objects) {
        for (const std::string& warning : shown.warnings) {
            if (const Object* object = session_.document().follow(shown.id))
                warnings.append(QString::fromStdString(object->displayName() + ' ' + warning));
        }
    }
    if (!canvas_)
        warnings.prepend(tr("The scene cannot be drawn here, though it can be edited and saved. ") +
                         QString::fromStdString(noOpenGlAdvice()));
    else if (!canvas_->failure().isEmpty())
        warnings.prepend(canvas_->failure());
    for (const QString& warning : warnings.mid(0, mostWarnings))
        lines.emplace_back(warning, theme::warning);
    return lines;
}

} // namespace ember
