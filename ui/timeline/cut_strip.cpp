#include "ui/timeline/cut_strip.h"

#include "kinds/all_kinds.h"
#include "model/object_edits.h"
#include "ui/theme/theme.h"
#include "ui/timeline/waveform_marker_strip.h"
#include "ui/widgets/common_widgets.h"

#include <QMenu>
#include <QPainter>

namespace ember::ui {
namespace {

constexpr int cutLaneHeight = 18;

bool isCameraObject(const model::Object& object) {
    return object.kind().hasRole(model::ObjectRole::Camera);
}

/// A copy of a camera as it is at `time`, with no keys; or a new one if there is none.
model::ObjectId addCameraLike(const model::ObjectId& original, Ticks time,
                              model::Document& document) {
    if (const model::Object* camera = document.findReferenced(original))
        return model::insertCopies(
                   document, {std::make_shared<const model::Object>(camera->snapshotAt(time))})
            .front();
    const model::Kind& kind = *kinds::allKinds().findByRole(model::ObjectRole::Camera);
    return model::addObject(document, kind, kind.templates.front());
}

} // namespace

int CutStrip::height() const {
    return session_.settings().cuts.empty() ? 0 : cutLaneHeight;
}

void CutStrip::paint(QPainter& painter) const {
    if (area.isEmpty())
        return;
    painter.save();
    painter.fillRect(area, theme::window);
    painter.setPen(theme::dimText);
    drawElidedText(
        painter, {2.0 * theme::gap, area.top(), axis_.area.left() - 4 * theme::gap, area.height()},
        QObject::tr("Cuts"));
    painter.setClipRect(area.adjusted(axis_.area.left(), 0, 0, 0));

    const model::SceneSettings& settings = session_.settings();
    std::set<Ticks> bounds{0, toTicks(settings.duration)};
    for (const model::Cut& cut : settings.cuts)
        bounds.insert(settings.timeOf(cut));
    const std::set<model::ObjectId> cameras = settings.cameras();
    for (auto begin = bounds.begin(), end = std::next(begin); end != bounds.end(); begin = end++) {
        const model::Object* camera = session_.document().findReferenced(settings.cameraAt(*begin));
        if (!camera)
            continue;
        const auto rank =
            static_cast<int>(std::distance(cameras.begin(), cameras.find(camera->id)));
        const QRectF shot(QPointF(std::round(axis_.xOf(*begin)), area.top() + 1),
                          QPointF(std::round(axis_.xOf(*end)) - 1, area.bottom() - 1));
        painter.fillRect(shot, theme::mixColors(theme::panel,
                                                QColor::fromHsv((210 + 67 * rank) % 360, 130, 220),
                                                0.45));
        painter.setPen(theme::text);
        drawElidedText(painter, (shot & painter.clipBoundingRect()).adjusted(theme::gap, 0, 0, 0),
                       QString::fromStdString(camera->displayName()));
    }
    painter.restore();
}

std::optional<std::size_t> CutStrip::cutAt(QPointF point) const {
    if (!area.contains(point) || point.x() < axis_.area.left())
        return std::nullopt;
    const std::vector<model::Cut>& cuts = session_.settings().cuts;
    const double latest = toSeconds(axis_.timeAt(point.x() + theme::gap));
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < cuts.size(); ++i) {
        if (cuts[i].time <= latest && (!found || cuts[i].time >= cuts[*found].time))
            found = i;
    }
    return found;
}

std::unique_ptr<DragTool> CutStrip::makeDragTool(std::size_t index, QPointF from) const {
    const double grabOffset = from.x() - axis_.xOf(toTicks(session_.settings().cuts[index].time));
    return std::make_unique<EditDragTool>(
        session_, QObject::tr("Move cut"), [=, this](QPointF point, Qt::KeyboardModifiers) {
            const double time = toSeconds(
                session_.settings().frameRate().snap(axis_.timeAt(point.x() - grabOffset)));
            session_.preview(makeSceneSettingsEdit([&](model::SceneSettings& settings) {
                settings.cuts[index].time = std::clamp(time, 0.0, maxSceneSeconds);
            }));
        });
}

void CutStrip::showMenu(std::size_t index, QWidget& parent, QPoint position) const {
    auto* menu = new QMenu(&parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const model::ObjectPtr& object : session_.document().objects()) {
        if (!isCameraObject(*object))
            continue;
        QAction* action =
            menu->addAction(escapeMenuText(object->displayName()), [index, id = object->id, this] {
                editSceneSettings(
                    session_, QObject::tr("Change a cut's camera"),
                    [&](model::SceneSettings& settings) { settings.cuts.at(index).camera = id; });
            });
        action->setCheckable(true);
        action->setChecked(object->id == session_.settings().cuts[index].camera);
    }
    menu->addSeparator();
    menu->addAction(QObject::tr("Remove cut"), [index, this] {
        editSceneSettings(session_, QObject::tr("Remove cut"), [&](model::SceneSettings& settings) {
            settings.cuts.erase(settings.cuts.begin() + static_cast<std::ptrdiff_t>(index));
        });
    });
    menu->popup(position);
}

void addCut(Session& session) {
    const Ticks time = session.time();
    model::ObjectId camera = session.settings().cameraAt(time);
    const model::Object* selected =
        session.selection().empty() ? nullptr : &session.document().at(session.selection().back());
    const bool usesSelected = selected && isCameraObject(*selected) && selected->id != camera;
    if (usesSelected)
        camera = selected->id;

    session.edit(QObject::tr("Add cut"), [&](model::Document& document) {
        if (!usesSelected)
            camera = addCameraLike(camera, time, document);
        document.modify(model::sceneId, [&](model::Object& scene) {
            auto& settings = scene.stored<model::SceneSettings>();
            std::erase_if(settings.cuts,
                          [&](const model::Cut& cut) { return settings.timeOf(cut) == time; });
            settings.cuts.push_back({toSeconds(time), camera});
            std::ranges::stable_sort(settings.cuts, {}, &model::Cut::time);
        });
    });
    session.select({camera});
}

} // namespace ember::ui
