#include "ui/viewport/grips.h"

#include "kinds/all_authoring.h"
#include "sim/behaviour.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QPainter>

namespace ember {
namespace {

constexpr double gripPixels = 8;

/// The new values for a dragged control point. A tangent also rotates its opposite tangent, unless
/// `breaksTangents` is set.
std::vector<Assignment> movedControl(const Object& object, const std::vector<Control>& controls,
                                     std::size_t index, const glm::dvec3& shift, bool breaks) {
    const Control& control = controls[index];
    const glm::dvec3 value = tidyChange(control.value, control.value + shift);
    std::vector<Assignment> assignments{
        {object.id, *Slot::find(object.kind(), control.path), value}};
    for (const Control& other : controls) {
        if (other.path != control.opposite)
            continue;
        const glm::dvec3 inLine = -directionOf(value, glm::dvec3(0)) * glm::length(other.value);
        assignments.push_back({object.id, *Slot::find(object.kind(), other.path),
                               breaks ? other.value : tidyChange(other.value, inLine)});
    }
    return assignments;
}

} // namespace

glm::dvec3 tidyChange(const glm::dvec3& start, const glm::dvec3& now) {
    const glm::dvec3 tidy = glm::clamp(glm::round(now * 1e4) / 1e4, -largestNumber, largestNumber);
    return glm::mix(start, tidy, glm::greaterThan(glm::abs(now - start), glm::dvec3(1e-9)));
}

std::vector<Grip> controlGrips(Session& session) {
    if (session.selection().empty())
        return {};
    const Document& document = session.document();
    const ObjectPtr object = document.objects()[document.indexOf(session.selection().back())];
    const auto* editor = toolOf<HandleEditor>(*object);
    if (!editor)
        return {};
    const auto controls =
        std::make_shared<std::vector<Control>>(editor->controls(*object, session.time()));
    const glm::dmat4 world = rigidPose(*session.staged(), *object, session.time()).matrix;
    const std::optional<glm::dmat4> intoObject = inverseOf(world);

    std::vector<Grip> grips;
    for (std::size_t i = 0; intoObject && i < controls->size(); ++i) {
        const Control& control = (*controls)[i];
        const auto preview = [=, &session](const glm::dvec3& shift,
                                           Qt::KeyboardModifiers modifiers) {
            session.previewValues(movedControl(*object, *controls, i,
                                               glm::dmat3(*intoObject) * shift,
                                               modifiers & Qt::AltModifier));
        };
        const std::optional<glm::dvec3> joined = control.anchor ? control.anchor : control.previous;
        grips.push_back(
            {control.anchor ? Grip::Form::Tangent : Grip::Form::Point,
             transformPoint(world, control.anchor.value_or(control.origin) + control.value),
             joined ? std::optional(transformPoint(world, *joined)) : std::nullopt, preview});
    }
    return grips;
}

std::vector<Grip> jointGrips(Session& session, const Projector& projector, bool swings) {
    constexpr double leastPixels = 110;
    const FrameObject* shown =
        session.selection().empty() ? nullptr : session.frame().find(session.selection().back());
    if (!shown || shown->puppets.size() != 1)
        return {};
    const auto puppet = std::make_shared<const Puppet>(shown->puppets.front());
    const Skeleton& skeleton = puppet->rig->skeleton;
    if (skeleton.size() * glm::length(puppet->world[0]) <
        leastPixels * projector.metresPerPixel(shown->pose.position()))
        return {};

    const DocumentPtr staged = session.staged();
    const std::vector<glm::dmat4> matrices = puppet->matrices();
    std::vector<Grip> grips;
    for (std::size_t i = 0; i < matrices.size(); ++i) {
        const glm::dvec3 place = matrices[i][3];
        const auto preview = [=, &session, id = shown->id](const glm::dvec3& shift,
                                                           std::optional<glm::dquat> turn) {
            session.previewValues([&](Document& document) {
                std::vector<Assignment> assignments;
                document.modify(id, [&](Object& object) {
                    for (const auto& [path, value] : toolOf<SkeletonEditor>(object)->dragJoint(
                             {*staged, staged->at(id), session.time()},
                             {*puppet, i, place + shift, swings, turn}, object))
                        assignments.push_back({id, *Slot::find(object.kind(), path),
                                               tidyChange(glm::dvec3(0), value.as<glm::dvec3>())});
                });
                return assignments;
            });
        };
        const std::optional<std::size_t> parent = skeleton.joints[i].parent;
        grips.push_back(
            {Grip::Form::Joint, place,
             parent ? std::optional<glm::dvec3>(matrices[*parent][3]) : std::nullopt,
             [=](const glm::dvec3& shift, Qt::KeyboardModifiers) { preview(shift, {}); },
             std::nullopt, skeleton.joints[i].name,
             [=](const glm::dquat& turn) { preview(glm::dvec3(0), turn); }});
    }
    return grips;
}

std::unique_ptr<DragTool> jointTool(Session& session, const Grip& joint, HandleDrag drag) {
    const auto preview = [joint, drag = std::move(drag)](QPointF point,
                                                         Qt::KeyboardModifiers modifiers) mutable {
        const bool snap = modifiers & Qt::ControlModifier;
        if (drag.mode() == GizmoMode::Rotate)
            joint.previewTurn(fromRotationVector(drag.turnTo(point, snap)));
        else if (const std::optional<glm::dvec3> shift = drag.shiftTo(point, snap))
            joint.preview(*shift, modifiers);
    };
    return std::make_unique<EditTool>(session, QObject::tr("Pose"), preview);
}

bool toggleControlAt(Session& session, const Projector& projector, QPointF point) {
    const std::vector<Grip> grips = controlGrips(session);
    if (grips.empty())
        return false;

    const ObjectId id = session.selection().back();
    const glm::dmat4 intoObject = glm::inverse(
        rigidPose(*session.staged(), session.document().at(id), session.time()).matrix);
    const Ray ray = projector.rayAt(point);
    const glm::dvec3 direction = glm::dmat3(intoObject) * ray.direction;
    const double slack =
        gripPixels * projector.metresPerPixel(grips.back().position) * glm::length(direction);

    const std::optional<std::size_t> hit = gripAt(grips, projector, point);
    session.edit(
        hit ? QObject::tr("Remove point") : QObject::tr("Add point"), [&](Document& document) {
            document.modify(id, [&](Object& object) {
                if (hit)
                    toolOf<HandleEditor>(object)->removeControl(object, *hit);
                else
                    toolOf<HandleEditor>(object)->addControl(
                        object, {transformPoint(intoObject, ray.origin), glm::normalize(direction)},
                        slack, session.time());
            });
        });
    return true;
}

std::optional<std::size_t> gripAt(const std::vector<Grip>& grips, const Projector& projector,
                                  QPointF point) {
    std::optional<std::size_t> nearest;
    double nearestDistance = gripPixels;
    for (std::size_t i = 0; i < grips.size(); ++i) {
        const std::optional<QPointF> at = projector.project(grips[i].position);
        if (at && distanceBetween(*at, point) < nearestDistance) {
            nearest = i;
            nearestDistance = distanceBetween(*at, point);
        }
    }
    return nearest;
}

void paintGrips(QPainter& painter, const std::vector<Grip>& grips, const Projector& projector) {
    for (const Grip& grip : grips) {
        painter.setPen(theme::faded(theme::text, grip.form == Grip::Form::Tangent ? 0.6 : 0.3));
        if (grip.anchor)
            painter.drawLines(projector.project({*grip.anchor, grip.position}));

        const std::optional<QPointF> at = projector.project(grip.position);
        if (!at)
            continue;
        painter.setPen(theme::window);
        painter.setBrush(grip.form == Grip::Form::Key ? theme::keyed : theme::text);
        if (grip.form == Grip::Form::Key)
            drawDiamond(painter, *at, 6);
        else if (grip.form != Grip::Form::Point)
            painter.drawEllipse(*at, 3.5, 3.5);
        else
            painter.drawRect(QRectF(*at - QPointF(4.5, 4.5), QSizeF(9, 9)));
    }
}

void GripTool::move(QPointF point, Qt::KeyboardModifiers modifiers) {
    to_ = point;
    const std::optional<glm::dvec3> from = placeAt(from_);
    const std::optional<glm::dvec3> to = placeAt(to_);
    if (from && to)
        grip_.preview(*to - *from, modifiers);
}

void GripTool::keyPressed(int key) {
    if (key < Qt::Key_X || key > Qt::Key_Z)
        return;
    axis_ = axis_ == key - Qt::Key_X ? std::nullopt : std::optional(key - Qt::Key_X);
    move(to_, {});
}

void GripTool::finish() {
    session_.commit(grip_.form == Grip::Form::Key     ? QObject::tr("Move key")
                    : grip_.form == Grip::Form::Joint ? QObject::tr("Pose")
                                                      : QObject::tr("Move point"));
}

std::optional<glm::dvec3> GripTool::placeAt(QPointF point) const {
    if (axis_)
        return projector_.alongLine(point, {grip_.position, glm::dmat3(1)[*axis_]});
    return projector_.onPlane(point, grip_.position, projector_.view().forward());
}

} // namespace ember
