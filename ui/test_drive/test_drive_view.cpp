#include "ui/test_drive/test_drive_view.h"

#include "ui/viewport/navigate_tool.h"

namespace ember::ui {

TestDriveView::TestDriveView(TestDrivePlayer& player)
    : player_(player), tools_([this] { redraw(); }) {
    constexpr double framesPerSecond = 30;
    const auto buildRequest = [this](glm::ivec2 size) {
        return Canvas::RenderRequest{
            player_.frame(),
            {.camera = camera_.view(),
             .size = size,
             .backdrop = image::toPremultipliedLinear(viewportBackgroundColor)},
            framesPerSecond};
    };
    canvas_ = Canvas::create(buildRequest, this);
    if (canvas_)
        canvas_->setAttribute(Qt::WA_TransparentForMouseEvents);
    setMinimumSize(320, 240);
    setCursor(Qt::SizeAllCursor);
    setFocusPolicy(Qt::ClickFocus);
    setContextMenuPolicy(Qt::PreventContextMenu);
    connect(&player, &TestDrivePlayer::frameReady, this, &TestDriveView::redraw);
}

void TestDriveView::reset(const std::optional<sim::View>& view) {
    position_ = glm::dvec3(0);
    camera_ = {};
    if (view)
        camera_.matchView(*view);
}

void TestDriveView::resizeEvent(QResizeEvent* /*event*/) {
    if (canvas_)
        canvas_->setGeometry(rect());
}

void TestDriveView::mousePressEvent(QMouseEvent* event) {
    const QPointF from = event->position();
    if (tools_.isActive())
        return;
    if (event->button() != Qt::LeftButton || event->modifiers() & Qt::AltModifier)
        return tools_.start(std::make_unique<NavigateTool>(
                                [this]() -> OrbitCamera& { return camera_; }, *event, height()),
                            from);

    const auto drag = [this, isAlongGround = event->modifiers().testFlag(Qt::ShiftModifier)](
                          QPointF point, QPointF delta) {
        dragEffect(point - delta, point, isAlongGround);
    };
    tools_.start(std::make_unique<CallbackDragTool>(from, drag), from);
}

void TestDriveView::mouseMoveEvent(QMouseEvent* event) {
    if (tools_.isActive())
        tools_.move(event->position(), event->modifiers());
}

void TestDriveView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    tools_.finish();
}

void TestDriveView::wheelEvent(QWheelEvent* event) {
    camera_.zoom(std::exp2(event->angleDelta().y() / 600.0));
}

/// The effect moves in an upright plane that faces the camera, or along the ground.
void TestDriveView::dragEffect(QPointF from, QPointF to, bool isAlongGround) {
    const Projector onScreen = projector();
    const glm::dvec3 up(0, 1, 0);
    const glm::dvec3 normal =
        isAlongGround
            ? up
            : geometry::normalizeOr(geometry::projectOnPlane(onScreen.view().forward(), up), up);
    const std::optional<glm::dvec3> before = onScreen.unprojectToPlane(from, position_, normal);
    const std::optional<glm::dvec3> after = onScreen.unprojectToPlane(to, position_, normal);
    if (!before || !after)
        return;
    position_ += *after - *before;
    Q_EMIT moved();
}

void TestDriveView::redraw() {
    if (canvas_)
        canvas_->redraw();
}

} // namespace ember::ui
