#pragma once

#include "ui/session/session.h"
#include "ui/viewport/handle_drag.h"
#include "ui/widgets/drag_tool.h"

namespace ember {

/// A draggable point in the scene: a path's point or tangent, a motion path's key, or a joint.
struct Grip {
    enum class Form { Point, Tangent, Key, Joint };

    Form form;
    glm::dvec3 position;
    std::optional<glm::dvec3> anchor; ///< The point that a line connects this handle to.

    /// Previews the edit that moves the handle by `offset`, in world space.
    std::function<void(const glm::dvec3& shift, Qt::KeyboardModifiers)> preview;

    std::optional<Ticks> time{}; ///< Set only for a key.

    /// Set only for a joint: its name, and a preview of a world-space rotation about the joint.
    std::string name{};
    std::function<void(const glm::dquat& turn)> previewTurn{};
};

/// The active object's control points, in the order that its behaviour lists them.
std::vector<Grip> controlGrips(Session& session);

/// The active object's joints, if it has exactly one skeleton and is large enough on screen.
/// Dragging a joint pulls its limb along or, with `rotatesBone`, rotates only the joint's own bone.
std::vector<Grip> jointGrips(Session& session, const Projector& projector, bool swings);

/// Handles Ctrl+click on the active object: removes the control point under `point`, or adds one.
/// Returns false if the object has no control points.
bool toggleControlAt(Session& session, const Projector& projector, QPointF point);

/// The index of the nearest handle within picking distance. The first of coincident handles wins.
std::optional<std::size_t> gripAt(const std::vector<Grip>& grips, const Projector& projector,
                                  QPointF point);
void paintGrips(QPainter& painter, const std::vector<Grip>& grips, const Projector& projector);

/// Drags a point handle in the view plane. The X, Y and Z keys constrain it to that world axis.
class GripTool : public DragTool {
public:
    GripTool(Session& session, const Projector& projector, Grip grip, QPointF from)
        : session_(session), projector_(projector), grip_(std::move(grip)), from_(from), to_(from) {
    }

    void move(QPointF point, Qt::KeyboardModifiers modifiers) override;
    void keyPressed(int key) override;
    void finish() override;
    void cancel() override { session_.cancel(); }

private:
    std::optional<glm::dvec3> placeAt(QPointF point) const;

    Session& session_;
    Projector projector_;
    Grip grip_;
    QPointF from_;
    QPointF to_;
    std::optional<int> axis_;
};

/// Creates a tool that moves or rotates a joint with the gizmo.
std::unique_ptr<DragTool> jointTool(Session& session, const Grip& joint, HandleDrag drag);

/// Rounds `current` to four decimal places, which suits mouse input. Components that have not
/// changed keep the exact value of `start`.
glm::dvec3 tidyChange(const glm::dvec3& start, const glm::dvec3& now);

} // namespace ember
