#include "ui/viewport/viewport.h"

#include "authoring/rotation_mode.h"
#include "sim/camera_framing.h"

namespace ember::ui {
namespace {

/// What it draws, or else its guides and some room around its icon.
geometry::Bounds framingBounds(const sim::FrameObject& object,
                               const authoring::Annotations& annotations) {
    constexpr double iconMetres = 1;
    geometry::Bounds bounds = object.bounds();
    if (object.surfaces.empty())
        bounds.add(object.pose.position(), iconMetres);
    for (const geometry::Polyline& line : annotations.guideOf(object.id)) {
        for (const glm::dvec3& point : line)
            bounds.add(geometry::transformPoint(object.pose.matrix, point));
    }
    return bounds;
}

} // namespace

void Viewport::addCommands(CommandRegistry& commands) {

    commands.add("View", {tr("Frame selection"), {"F"}, [this] { frameSelection(); }});
    commands.add("View", {tr("Frame everything"), {"Home"}, [this] { frameAll(); }});

    const auto addAxisView = [&](const QString& text, const QString& shortcut, double pitch,
                                 double yaw) {
        commands.add("View/Along an axis", {text, {shortcut}, [=, this] {
                                                editOrbitCamera().lookAlongAxis(pitch, yaw);
                                            }});
    };
    addAxisView(tr("Front view"), "1", 0, 0);
    addAxisView(tr("Back view"), "Ctrl+1", 0, 180);
    addAxisView(tr("Right view"), "3", 0, 90);
    addAxisView(tr("Left view"), "Ctrl+3", 0, -90);
    addAxisView(tr("Top view"), "7", -90, 0);
    addAxisView(tr("Bottom view"), "Ctrl+7", 90, 0);
    commands.add("View", {.text = tr("Orthographic"),
                          .shortcuts = {"5"},
                          .run = [this] { editOrbitCamera().toggleOrthographic(); },
                          .checked = [this] { return orbitCamera_.view().lens.orthographic; }});
    commands.menu("View").addSeparator();

    commands.add("View",
                 {.text = tr("Look through the camera"),
                  .shortcuts = {"0"},
                  .run = [this] { toggleCameraView(); },
                  .icon = "camera",
                  .checked = [this] { return looksThroughCamera_ && !activeCamera().empty(); }});
    commands.add("View", {.text = tr("Move the camera to this view"),
                          .shortcuts = {"Ctrl+Alt+0"},
                          .run = [this] { moveCameraToView(); }});
    commands.add("View", {.text = tr("Lock camera to view"),
                          .shortcuts = {"Alt+0"},
                          .run = [this] { toggleCameraLock(); },
                          .checked = [this] { return locksCamera_; }});

    const auto addToggle = [&](const QString& text, const QString& shortcut, const QString& icon,
                               bool* flag) {
        const auto flip = [=, this] {
            *flag = !*flag;
            redraw();
        };
        commands.add("View", {text,
                              shortcut.isEmpty() ? QStringList() : QStringList{shortcut},
                              flip,
                              icon,
                              {},
                              [flag] { return *flag; }});
    };

    addToggle(tr("Safe frames"), {}, {}, &showsSafeFrames_);
    addToggle(tr("Thirds"), {}, {}, &showsThirds_);
    commands.menu("View").addSeparator();
    addToggle(tr("Grid and guides"), "Shift+G", "grid", &showsOverlays_);
    addToggle(tr("Motion paths"), "Shift+M", "motion-path", &showsMotionPaths_);
    addToggle(tr("Onion skins"), "Shift+O", "onion", &showsOnionSkins_);
    addToggle(tr("Overdraw"), "Shift+V", {}, &showsOverdraw_);
    connect(this, &Viewport::cameraViewChanged, &commands, &CommandRegistry::refresh);
}

void Viewport::frameSelection() {
    if (session_.selection().empty()) {
        frameAll();
        return;
    }

    std::set<model::ObjectId> wanted;
    for (const model::ObjectPtr& object :
         model::withDescendants(session_.document(), session_.selection()))
        wanted.insert(object->id);
    geometry::Bounds bounds;
    for (const sim::FrameObject& object : evaluator_.frame().objects) {
        if (wanted.contains(object.documentId()))
            bounds.add(framingBounds(object, session_.annotations()));
    }
    editOrbitCamera().frameBounds(bounds, static_cast<double>(width()) / height());
}

void Viewport::frameAll() {
    // The bounds cover each moving object's whole path, so that it stays in view during playback.
    constexpr int samples = 16;
    const model::Document& document = *session_.resolved();
    geometry::Bounds bounds = sim::contentBounds(evaluator_.frame());
    for (const sim::FrameObject* frameObject : visibleObjects()) {
        const model::Object* object = document.findReferenced(frameObject->id);
        if (frameObject->lens || !object)
            continue;
        if (frameObject->surfaces.empty())
            bounds.add(framingBounds(*frameObject, session_.annotations()));
        const double radius = sim::poseCanMove(document, *object)
                                  ? framingBounds(*frameObject, session_.annotations()).radius()
                                  : 0;
        for (int i = 0; radius > 0 && i <= samples; ++i)
            bounds.add(sim::worldPivot(document, *object,
                                       toTicks(document.settings().duration * i / samples)),
                       radius);
    }
    editOrbitCamera().frameBounds(bounds, static_cast<double>(width()) / height());
}

} // namespace ember::ui
