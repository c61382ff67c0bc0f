#include "ui/viewport/viewport.h"

#include "authoring/rotation_mode.h"
#include "sim/scene_view.h"

namespace ember {
namespace {

/// What it draws, or else its guides and some room around its icon.
Bounds roomFor(const FrameObject& object, const Annotations& annotations) {
    constexpr double iconMetres = 1;
    Bounds bounds = object.bounds();
    if (object.surfaces.empty())
        bounds.add(object.pose.position(), iconMetres);
    for (const Polyline& line : annotations.guideOf(object.id)) {
        for (const glm::dvec3& point : line)
            bounds.add(transformPoint(object.pose.matrix, point));
    }
    return bounds;
}

} // namespace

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

    commands.add("View", {tr("Frame selection"), {"F"}, [this] { frameSelection(); }});
    commands.add("View", {tr("Frame everything"), {"Home"}, [this] { frameEverything(); }});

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

    const auto addToggle = [&](const QString& text, const QString& shortcut, const QString& icon,
                               bool* flag) {
        const auto flip = [=, this] {
            *flag = !*flag;
            redraw();
        };
        commands.add("View", {text, {shortcut}, flip, icon, {}, [flag] { return *flag; }});
    };
    addToggle(tr("Grid and guides"), "Shift+G", "grid", &showsOverlays_);
    addToggle(tr("Motion paths"), "Shift+M", "motion-path", &showsMotionPaths_);
    addToggle(tr("Onion skins"), "Shift+O", "onion", &showsOnionSkins_);
    connect(this, &Viewport::changedCamera, &commands, &Commands::refresh);
}

void Viewport::frameSelection() {
    if (session_.selection().empty()) {
        frameEverything();
        return;
    }

    std::set<ObjectId> wanted;
    for (const ObjectPtr& object : withDescendants(session_.document(), session_.selection()))
        wanted.insert(object->id);
    Bounds bounds;
    for (const FrameObject& object : live_.frame().objects) {
        if (wanted.contains(object.id))
            bounds.add(roomFor(object, session_.annotations()));
    }
    ownView().frame(bounds, static_cast<double>(width()) / height());
}

void Viewport::frameEverything() {
    // The bounds cover each moving object's whole path, so that it stays in view during playback.
    constexpr int samples = 16;
    const Document& document = session_.document();
    Bounds bounds = contentBounds(live_.frame());
    for (const FrameObject* shown : drawnObjects()) {
        const Object* object = document.follow(shown->id);
        if (shown->lens || !object)
            continue;
        if (shown->surfaces.empty())
            bounds.add(roomFor(*shown, session_.annotations()));
        const double radius =
            moves(document, *object) ? roomFor(*shown, session_.annotations()).radius() : 0;
        for (int i = 0; radius > 0 && i <= samples; ++i)
            bounds.add(
                worldPivot(document, *object, toTicks(document.settings().duration * i / samples)),
                radius);
    }
    ownView().frame(bounds, static_cast<double>(width()) / height());
}

void Viewport::toggleCameraView() {
    if (session_.settings().camera.empty())
        Q_EMIT session_.notice(
            tr("The scene has no camera. Until you add one, renders frame all the content."));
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
    const Transform now = camera.frozenAt(session_.time()).transform;
    const glm::dquat local = glm::conjugate(parent.orientation) * view.orientation;
    const Assignment rotation =
        rotatesByQuaternion(camera)
            ? Assignment{camera.id, *Slot::find(camera.kind(), "orientation"),
                         local * glm::conjugate(fromEulerDegrees(now.rotation))}
            : Assignment{camera.id, *Slot::find(camera.kind(), "rotation"),
                         toEulerDegrees(glm::conjugate(glm::normalize(now.orientation)) * local,
                                        now.rotation)};
    const glm::dvec3 position = transformPoint(*intoParent, view.position);
    session_.previewValues({{camera.id, *Slot::find(camera.kind(), "position"),
                             glm::clamp(position, -largestNumber, largestNumber)},
                            rotation});
    session_.commit(tr("Move the camera"));
    looksThroughCamera_ = true;
    redraw();
}

} // namespace ember
