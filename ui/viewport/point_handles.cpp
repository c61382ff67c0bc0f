#include "ui/viewport/point_handles.h"

#include "kinds/all_authoring.h"
#include "sim/behaviour.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QPainter>

namespace ember::ui {
namespace {

constexpr double pointHandleRadiusPixels = 8;

/// The new values for a dragged control point. A tangent also rotates its opposite tangent, unless
/// `breaksTangents` is set.
std::vector<PropertyAssignment>
controlMoveAssignments(const model::Object& object, const std::vector<authoring::Handle>& controls,
                       std::size_t index, const glm::dvec3& offset, bool breaksTangents) {
    const authoring::Handle& control = controls[index];
    const glm::dvec3 value = roundChangedComponents(control.value, control.value + offset);
    std::vector<PropertyAssignment> assignments{
        {object.id, *model::PropertyPath::find(object.kind(), control.path), value}};
    for (const authoring::Handle& other : controls) {
        if (other.path != control.opposite)
            continue;
        const glm::dvec3 aligned =
            -geometry::normalizeOr(value, glm::dvec3(0)) * glm::length(other.value);
        assignments.push_back(
            {object.id, *model::PropertyPath::find(object.kind(), other.path),
             breaksTangents ? other.value : roundChangedComponents(other.value, aligned)});
    }
    return assignments;
}

} // namespace

glm::dvec3 roundChangedComponents(const glm::dvec3& start, const glm::dvec3& current) {
    const glm::dvec3 rounded = glm::clamp(glm::round(current * 1e4) / 1e4, -model::maxPropertyValue,
                                          model::maxPropertyValue);
    return glm::mix(start, rounded, glm::greaterThan(glm::abs(current - start), glm::dvec3(1e-9)));
}

std::vector<PointHandle> controlPointHandles(Session& session) {
    if (session.selection().empty())
        return {};
    const model::Document& document = session.document();
    const model::ObjectPtr object =
        document.objects()[document.indexOf(session.selection().back())];
    const auto* editor = kinds::toolOf<authoring::HandleEditor>(*object);
    if (!editor)
        return {};
    const auto controls =
        std::make_shared<std::vector<authoring::Handle>>(editor->handles(*object, session.time()));
    const glm::dmat4 world =
        sim::rigidPose(*session.posedDocument(), session.resolved()->at(object->id), session.time())
            .matrix;
    const std::optional<glm::dmat4> worldToObject = geometry::tryInverse(world);

    std::vector<PointHandle> handles;
    for (std::size_t i = 0; worldToObject && i < controls->size(); ++i) {
        const authoring::Handle& control = (*controls)[i];
        const auto preview = [=, &session](const glm::dvec3& offset,
                                           Qt::KeyboardModifiers modifiers) {
            session.previewValues(controlMoveAssignments(*object, *controls, i,
                                                         glm::dmat3(*worldToObject) * offset,
                                                         modifiers & Qt::AltModifier));
        };
        const std::optional<glm::dvec3> joined = control.anchor ? control.anchor : control.previous;
        handles.push_back(
            {control.anchor ? PointHandle::Type::Tangent : PointHandle::Type::Point,
             geometry::transformPoint(world,
                                      control.anchor.value_or(control.origin) + control.value),
             joined ? std::optional(geometry::transformPoint(world, *joined)) : std::nullopt,
             preview});
    }
    return handles;
}

bool toggleControlPointAt(Session& session, const Projector& projector, QPointF point) {
    const std::vector<PointHandle> handles = controlPointHandles(session);
    if (handles.empty())
        return false;

    const model::ObjectId id = session.selection().back();
    const glm::dmat4 worldToObject = glm::inverse(
        sim::rigidPose(*session.posedDocument(), session.resolved()->at(id), session.time())
            .matrix);
    const geometry::Ray ray = projector.rayAt(point);
    const glm::dvec3 direction = glm::dmat3(worldToObject) * ray.direction;
    const double tolerance = pointHandleRadiusPixels *
                             projector.metresPerPixel(handles.back().position) *
                             glm::length(direction);

    const std::optional<std::size_t> hit = pointHandleAt(handles, projector, point);
    session.edit(hit ? QObject::tr("Remove point") : QObject::tr("Add point"),
                 [&](model::Document& document) {
                     document.modify(id, [&](model::Object& object) {
                         if (hit)
                             kinds::toolOf<authoring::HandleEditor>(object)->removeHandle(object,
                                                                                          *hit);
                         else
                             kinds::toolOf<authoring::HandleEditor>(object)->addHandle(
                                 object,
                                 {geometry::transformPoint(worldToObject, ray.origin),
                                  glm::normalize(direction)},
                                 tolerance, session.time());
                     });
                 });
    return true;
}

std::optional<std::size_t> pointHandleAt(const std::vector<PointHandle>& handles,
                                         const Projector& projector, QPointF point) {
    std::optional<std::size_t> nearest;
    double nearestDistance = pointHandleRadiusPixels;
    for (std::size_t i = 0; i < handles.size(); ++i) {
        const std::optional<QPointF> at = projector.project(handles[i].position);
        if (at && distanceBetween(*at, point) < nearestDistance) {
            nearest = i;
            nearestDistance = distanceBetween(*at, point);
        }
    }
    return nearest;
}

void paintPointHandles(QPainter& painter, const std::vector<PointHandle>& handles,
                       const Projector& projector) {
    for (const PointHandle& handle : handles) {
        painter.setPen(
            theme::withOpacity(theme::text, handle.type == PointHandle::Type::Tangent ? 0.6 : 0.3));
        if (handle.anchor)
            painter.drawLines(projector.project({*handle.anchor, handle.position}));

        const std::optional<QPointF> at = projector.project(handle.position);
        if (!at)
            continue;
        painter.setPen(theme::window);
        painter.setBrush(handle.type == PointHandle::Type::Key ? theme::keyed
                         : handle.isSelected                   ? theme::accent
                                                               : theme::text);
        if (handle.type == PointHandle::Type::Key)
            drawDiamond(painter, *at, 6);
        else if (handle.type != PointHandle::Type::Point)
            painter.drawEllipse(*at, 3.5, 3.5);
        else
            painter.drawRect(QRectF(*at - QPointF(4.5, 4.5), QSizeF(9, 9)));
    }
}

void PointHandleTool::move(QPointF point, Qt::KeyboardModifiers modifiers) {
    to_ = point;
    const std::optional<glm::dvec3> from = worldPointAt(from_);
    const std::optional<glm::dvec3> to = worldPointAt(to_);
    if (from && to)
        handle_.preview(*to - *from, modifiers);
}

void PointHandleTool::keyPressed(int key) {
    if (key < Qt::Key_X || key > Qt::Key_Z)
        return;
    axis_ = axis_ == key - Qt::Key_X ? std::nullopt : std::optional(key - Qt::Key_X);
    move(to_, {});
}

void PointHandleTool::finish() {
    if (handle_.type == PointHandle::Type::Joint && !handle_.isSelected)
        session_.selectJoints(session_.focus().object, {handle_.name});
    session_.commit(handle_.type == PointHandle::Type::Key     ? QObject::tr("Move key")
                    : handle_.type == PointHandle::Type::Joint ? QObject::tr("Pose")
                                                               : QObject::tr("Move point"));
}

std::optional<glm::dvec3> PointHandleTool::worldPointAt(QPointF point) const {
    if (axis_)
        return projector_.unprojectToLine(point, {handle_.position, glm::dmat3(1)[*axis_]});
    return projector_.unprojectToPlane(point, handle_.position, projector_.view().forward());
}

} // namespace ember::ui
