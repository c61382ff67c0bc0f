#pragma once

#include "ui/session/session.h"
#include "ui/widgets/drag_tool.h"

namespace ember::ui {

/// A draggable point in the scene: a path's point or tangent, a motion path's key, or a joint.
struct PointHandle {
    enum class Type { Point, Tangent, Key, Joint };

    Type type;
    glm::dvec3 position;
    std::optional<glm::dvec3> anchor; ///< The point that a line connects this handle to.

    /// Previews the edit that moves the handle by `offset`, in world space.
    std::function<void(const glm::dvec3& offset, Qt::KeyboardModifiers)> preview;

    std::optional<Ticks> time{}; ///< Set only for a key.

    /// Set only for a joint: its name, and a preview of a world-space rotation about the joint.
    std::string name{};
    std::function<void(const glm::dquat& rotation)> previewRotation{};
    glm::dquat orientation = geometry::identityRotation;
    bool isSelected = false;
};

/// The active object's control points, in the order that its behaviour lists them.
std::vector<PointHandle> controlPointHandles(Session& session);

/// Handles Ctrl+click on the active object: removes the control point under `point`, or adds one.
/// Returns false if the object has no control points.
bool toggleControlPointAt(Session& session, const Projector& projector, QPointF point);

/// The index of the nearest handle within picking distance. The first of coincident handles wins.
std::optional<std::size_t> pointHandleAt(const std::vector<PointHandle>& handles,
                                         const Projector& projector, QPointF point);
void paintPointHandles(QPainter& painter, const std::vector<PointHandle>& handles,
                       const Projector& projector);

/// Drags a point handle in the view plane. The X, Y and Z keys constrain it to that world axis.
class PointHandleTool : public DragTool {
public:
    PointHandleTool(Session& session, const Projector& projector, PointHandle handle, QPointF from)
        : session_(session), projector_(projector), handle_(std::move(handle)), from_(from),
          to_(from) {}

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void keyPressed(int key) override;
    void finish() override;
    void cancel() override { session_.cancel(); }

private:
    std::optional<glm::dvec3> worldPointAt(QPointF point) const;

    Session& session_;
    Projector projector_;
    PointHandle handle_;
    QPointF from_;
    QPointF to_;
    std::optional<int> axis_;
};

/// Rounds `current` to four decimal places, which suits mouse input. Components that have not
/// changed keep the exact value of `start`.
glm::dvec3 roundChangedComponents(const glm::dvec3& start, const glm::dvec3& current);

} // namespace ember::ui
