#include "ui/viewport/viewport.h"

#include "sim/scene_view.h"

namespace ember {

void Viewport::addCommands(Commands& commands) {
    const auto addTool = [&](const QString& text, const QString& shortcut, const QString& icon,
                             GizmoMode mode) {
        commands.add("View", {.text = text,
                              .shortcuts = {shortcut},
                              .run =
                                  [=, this] {
                                      mode_ = mode;
                                      overlay_->update();
                                  },
                              .icon = icon,
                              .checked = [=, this] { return mode_ == mode; }});
    };
    addTool(tr("Move"), "W", "move", GizmoMode::Move);
    addTool(tr("Rotate"), "E", "rotate", GizmoMode::Rotate);
    addTool(tr("Scale"), "R", "scale", GizmoMode::Scale);
    commands.menu("View").addSeparator();

    commands.add("View",
                 {tr("Frame selection"), {"F"}, [this] { frameObjects(session_.selection()); }});
    commands.add("View", {tr("Frame everything"), {"Home"}, [this] { frameObjects({}); }});

    const auto addAxisView = [&](const QString& text, const QString& shortcut, double pitch,
                                 double yaw) {
        commands.add("View/Along an axis",
                     {text, {shortcut}, [=, this] { ownView().lookAlongAxis(pitch, yaw); }});
    };
    addAxisView(tr("Front view"), "1", 0, 0);
    addAxisView(tr("Back view"), "Ctrl+1", 0, 180);
    addAxisView(tr("Right view"), "3", 0, 90);
    addAxisView(tr("Left view"), "Ctrl+3", 0, -90);
    addAxisView(tr("Top view"), "7", -90, 0);
    addAxisView(tr("Bottom view"), "Ctrl+7", 90, 0);
    commands.add("View", {.text = tr("Orthographic"),
                          .shortcuts = {"5"},
                          .run = [this] { ownView().toggleOrthographic(); },
                          .checked = [this] { return orbit_.view().lens.orthographic; }});
    commands.menu("View").addSeparator();

    commands.add(
        "View",
        {.text = tr("Look through the camera"),
         .shortcuts = {"0"},
         .run = [this] { toggleCameraView(); },
         .icon = "camera",
         .checked = [this] { return looksThroughCamera_ && !session_.settings().camera.empty(); }});
    commands.add("View", {.text = tr("Move the camera to this view"),
                          .shortcuts = {"Ctrl+Alt+0"},
                          .run = [this] { moveCameraToView(); },
                          .enabled = [this] { return !session_.settings().camera.empty(); }});
    commands.add("View", {.text = tr("Grid and guides"),
                          .shortcuts = {"Shift+G"},
                          .run =
                              [this] {
                                  showsOverlays_ = !showsOverlays_;
                                  redraw();
                              },
                          .icon = "grid",
                          .checked = [this] { return showsOverlays_; }});
    connect(this, &Viewport::leftCamera, &commands, &Commands::refresh);
}

void Viewport::frameObjects(const ObjectIds& ids) {
    constexpr double markerMetres = 1;
    Bounds bounds = ids.empty() ? contentBounds(live_.frame()) : Bounds();
    for (const FrameObject* object : drawnObjects()) {
        const bool wanted = ids.empty()
                                ? object->surfaces.empty() && !object->lens
                                : std::any_of(ids.begin(), ids.end(), [&](const ObjectId& id) {
                                      return session_.document().isWithin(object->id, id);
                                  });
        if (!wanted)
            continue;
        bounds.add(object->bounds());
        bounds.add(object->pose.position(), object->surfaces.empty() ? markerMetres : 0);
    }
    ownView().frame(bounds, static_cast<double>(width()) / height());
}

void Viewport::toggleCameraView() {
    if (session_.settings().camera.empty())
        Q_EMIT session_.notice(
            tr("The scene has no camera. Add one; until then, renders fit the content."));
    else
        looksThroughCamera_ = !looksThroughCamera_;
    redraw();
}

void Viewport::moveCameraToView() {
    const Object& camera = session_.document().at(session_.settings().camera);
    const Pose parent = parentPose(session_.document(), camera, session_.time());
    const std::optional<glm::dmat4> intoParent = inverseOf(parent.matrix);
    if (!intoParent || looksThroughCamera_)
        return;

    const View view = orbit_.perspectiveView();
    const Transform now = camera.transformAt(session_.time());
    const glm::dquat turn =
        glm::conjugate(parent.orientation * glm::normalize(now.orientation)) * view.orientation;
    const glm::dvec3 position = transformPoint(*intoParent, view.position);
    session_.previewValues(
        {{camera.id, *Slot::find(camera.kind(), "position"),
          glm::clamp(position, -largestNumber, largestNumber)},
         {camera.id, *Slot::find(camera.kind(), "rotation"), toEulerDegrees(turn, now.rotation)}});
    session_.commit(tr("Move the camera"));
    looksThroughCamera_ = true;
    redraw();
}

} // namespace ember
