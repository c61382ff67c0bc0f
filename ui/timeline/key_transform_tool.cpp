#include "ui/timeline/key_transform_tool.h"

#include "algo/scripting/arithmetic.h"

namespace ember::ui {

KeyTransformTool::KeyTransformTool(Session& session, const TimeAxis& axis, const KeyLayout& layout,
                                   Action action, QPointF from, bool snaps)
    : session_(session), axis_(axis), action_(action), keys_(session.selectedKeys()),
      pivot_(session.time()), snaps_(snaps), from_(from), to_(from) {
    for (const auto& [track, times] : keys_) {
        if (const std::optional<KeyLayout::ValueDrag> valueDrag = layout.valueDragFor(track, from))
            valueDrags_.emplace(track, *valueDrag);
    }
    if (action == Action::Duplicate)
        axisLock_ = Qt::Horizontal;
}

void KeyTransformTool::move(QPointF point, Qt::KeyboardModifiers modifiers) {
    to_ = point;
    modifiers_ = modifiers;
    preview();
}

void KeyTransformTool::keyPressed(int key) {
    if (key == Qt::Key_X || key == Qt::Key_Y) {
        const Qt::Orientation wanted = key == Qt::Key_X ? Qt::Horizontal : Qt::Vertical;
        axisLock_ = axisLock_ == wanted ? std::nullopt : std::optional(wanted);
    } else if (key == Qt::Key_Backspace && !typed_.empty()) {
        typed_.pop_back();
    } else if (key >= Qt::Key_Asterisk && key <= Qt::Key_9) {
        typed_ += static_cast<char>(key);
    }
    preview();
}

void KeyTransformTool::finish() {
    const std::array labels{QObject::tr("Move keys"), QObject::tr("Duplicate keys"),
                            QObject::tr("Scale keys")};
    session_.commit(labels.at(static_cast<std::size_t>(action_)));
    Q_EMIT session_.statusMessage({});
}

void KeyTransformTool::cancel() {
    session_.cancel();
    session_.selectKeys(keys_);
    Q_EMIT session_.statusMessage({});
}

void KeyTransformTool::preview() {
    const bool snaps = snaps_ != modifiers_.testFlag(Qt::ControlModifier);
    model::KeyChange change = makeTranslation(snaps);
    if (action_ == Action::Scale)
        change = axisLock_ == Qt::Vertical ? makeValueScaling() : makeTimeScaling(snaps);
    model::KeySelection moved;
    session_.preview([&](model::Document& document) {
        moved = model::changeKeys(document, keys_, change, action_ == Action::Duplicate);
    });
    session_.selectKeys(std::move(moved));

    Q_EMIT session_.statusMessage(
        typed_.empty()
            ? QObject::tr("X or Y locks an axis · Ctrl toggles snapping · "
                          "type a number to be exact · Esc cancels")
            : (action_ == Action::Scale ? QObject::tr("Scale by %1") : QObject::tr("Move by %1"))
                  .arg(QString::fromStdString(typed_)));
}

model::KeyChange KeyTransformTool::makeTranslation(bool snaps) const {
    const Rate frames = session_.settings().frameRate();
    const std::optional<double> typed = scripting::evaluateArithmetic(typed_);
    double seconds =
        typed ? *typed / frames.perSecond() : (to_.x() - from_.x()) / axis_.pixelsPerSecond;
    seconds = axisLock_ == Qt::Vertical
                  ? 0
                  : std::clamp(seconds, -2 * maxSceneSeconds, 2 * maxSceneSeconds);
    const Ticks offset = snaps && !typed ? frames.snap(toTicks(seconds)) : toTicks(seconds);

    return [=, this](curves::Key& key, const model::TrackRef& track, const model::Track&) {
        if (offset != 0)
            key.time = snaps && !typed ? frames.snap(key.time + offset) : key.time + offset;

        const auto valueDrag = valueDrags_.find(track);
        if (valueDrag == valueDrags_.end() || axisLock_ == Qt::Horizontal)
            return;
        double& value = key.value[valueDrag->second.component];
        if (typed && axisLock_ == Qt::Vertical)
            value += *typed;
        else if (!typed && to_.y() != from_.y())
            value = valueDrag->second.rounded(value + (to_.y() - from_.y()) *
                                                          valueDrag->second.valuePerPixel);
    };
}

model::KeyChange KeyTransformTool::makeTimeScaling(bool snaps) const {
    // Starting on the playhead would make the smallest movement an enormous factor.
    constexpr double minPivotDistance = 20;
    const double start = from_.x() - axis_.xOf(pivot_);
    const double pivotDistance = std::copysign(std::max(std::abs(start), minPivotDistance), start);
    const double factor = std::clamp(
        scripting::evaluateArithmetic(typed_).value_or(1 + (to_.x() - from_.x()) / pivotDistance),
        0.01, 1000.0);

    const Rate frames = session_.settings().frameRate();
    return [=, this](curves::Key& key, const model::TrackRef&, const model::Track&) {
        model::scaleKeyTime(key, pivot_, factor);
        if (snaps && factor != 1)
            key.time = frames.snap(key.time);
    };
}

model::KeyChange KeyTransformTool::makeValueScaling() const {
    constexpr double pixelsPerDoubling = 60;
    const double factor = std::clamp(scripting::evaluateArithmetic(typed_).value_or(
                                         std::exp2((from_.y() - to_.y()) / pixelsPerDoubling)),
                                     -1000.0, 1000.0);
    return [=, this](curves::Key& key, const model::TrackRef&, const model::Track& track) {
        if (track.type() != model::TrackType::Number)
            return;
        const double pivot = track.keyedValueAt(pivot_).x;
        key.value.x = pivot + (key.value.x - pivot) * factor;
        for (std::optional<curves::TangentHandle>* handle : {&key.in, &key.out}) {
            if (*handle)
                (*handle)->y *= factor;
        }
    };
}

} // namespace ember::ui
