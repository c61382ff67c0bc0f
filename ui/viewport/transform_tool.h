#pragma once

#include "sim/pose.h"
#include "ui/viewport/gizmo_tool.h"

namespace ember::ui {

/// Moves, rotates or scales the selected objects.
class TransformTool : public GizmoTool {
public:
    /// With `sharesPivot` they turn and scale together about the gizmo. Otherwise each does so
    /// about its own origin, and has its own local axes.
    TransformTool(Session& session, const GizmoDrag& drag, bool sharesPivot);

private:
    struct Target {
        model::ObjectId id;
        const model::Kind* kind;
        sim::Pose parent;
        glm::dvec3 worldPivot;
        glm::dquat worldOrientation;
        model::Transform start;
        bool usesQuaternion;

        PropertyAssignment assignment(const char* path, const model::Value& value) const;
    };

    void preview(GizmoDrag& drag, QPointF point, bool snap) override;

    /// Takes a vector from the gizmo's axes to the target's own, if each has its own.
    glm::dvec3 forTarget(const GizmoDrag& drag, const Target& target,
                         const glm::dvec3& vector) const;

    static void translate(const Target& target, const glm::dvec3& offset,
                          std::vector<PropertyAssignment>& assignments);
    static void rotate(const Target& target, const glm::dvec3& rotationVector,
                       std::vector<PropertyAssignment>& assignments);

    bool sharesPivot_;
    std::vector<Target> targets_;
};

} // namespace ember::ui
