#pragma once

#include "ui/session/session.h"
#include "ui/viewport/handle_drag.h"
#include "ui/widgets/drag_tool.h"

namespace ember {

/// A point in the scene that can be dragged: a path's point or handle, or a key of a motion path.
struct Grip {
    enum class Form { Point, Tangent, Key, Joint };

    Form form;
    glm::dvec3 position;
    std::optional<glm::dvec3> anchor; ///< What it is joined to by a line.

    /// Previews the edit that moves it by `shift` in the world.
    std::function<void(const glm::dvec3& shift, Qt::KeyboardModifiers)> preview;

    std::optional<Ticks> time{}; ///< Of a key.

    /// A joint also has a name, and previews being turned about itself, in the world.
    std::string name{};
    std::function<void(const glm::dquat& turn)> previewTurn{};
};

/// The controls of the active object, in the order that its behaviour gives them.
std::vector<Grip> controlGrips(Session& session);

/// The joints of the active object, if it is one puppet and large enough on screen. Dragging one
/// draws its limb after it, or else `swings` its own bone.
std::vector<Grip> jointGrips(Session& session, const Projector& projector, bool swings);

/// What Ctrl+click does to the active object: removes the control there, or adds one.
/// False if the object has no controls to edit.
bool toggleControlAt(Session& session, const Projector& projector, QPointF point);

/// Of grips in one place, the first.
std::optional<std::size_t> gripAt(const std::vector<Grip>& grips, const Projector& projector,
                                  QPointF point);
void paintGrips(QPainter& painter, const std::vector<Grip>& grips, const Projector& projector);

/// Drags a grip across the view. X, Y and Z keep it to that axis of the world.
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

/// Moves or turns a joint by the gizmo.
std::unique_ptr<DragTool> jointTool(Session& session, const Grip& joint, HandleDrag drag);

/// `now` to a precision that a mouse can mean, but exactly `start` wherever it has not moved.
glm::dvec3 tidyChange(const glm::dvec3& start, const glm::dvec3& now);

} // namespace ember
