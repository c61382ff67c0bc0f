#include "ui/timeline/key_tool.h"

#include "algo/scripting/arithmetic.h"

namespace ember {

KeyTool::KeyTool(Session& session, const TimeAxis& axis, const KeyLayout& layout, Action action,
                 QPointF from, bool snaps)
    : session_(session), axis_(axis), action_(action), keys_(session.selectedKeys()),
      pivot_(session.time()), snaps_(snaps), from_(from), to_(from) {
    for (const auto& [track, times] : keys_) {
        if (const std::optional<KeyLayout::ValueGrab> grab = layout.grabValue(track, from))
            grabs_.emplace(track, *grab);
    }
    if (action == Action::Duplicate)
        lock_ = Qt::Horizontal;
}

void KeyTool::move(QPointF point, Qt::KeyboardModifiers modifiers) {
    to_ = point;
    modifiers_ = modifiers;
    preview();
}

void KeyTool::keyPressed(int key) {
    if (key == Qt::Key_X || key == Qt::Key_Y) {
        const Qt::Orientation wanted = key == Qt::Key_X ? Qt::Horizontal : Qt::Vertical;
        lock_ = lock_ == wanted ? std::nullopt : std::optional(wanted);
    } else if (key == Qt::Key_Backspace && !typed_.empty()) {
        typed_.pop_back();
    } else if (key >= Qt::Key_Asterisk && key <= Qt::Key_9) {
        typed_ += static_cast<char>(key);
    }
    preview();
}

void KeyTool::finish() {
    const std::array labels{QObject::tr("Move keys"), QObject::tr("Duplicate keys"),
                            QObject::tr("Scale keys")};
    session_.commit(labels.at(static_cast<std::size_t>(action_)));
    Q_EMIT session_.notice({});
}

void KeyTool::cancel() {
    session_.cancel();
    session_.selectKeys(keys_);
    Q_EMIT session_.notice({});
}

void KeyTool::preview() {
    const bool snaps = snaps_ != modifiers_.testFlag(Qt::ControlModifier);
    KeyChange change = shifting(snaps);
    if (action_ == Action::Scale)
        change = lock_ == Qt::Vertical ? scalingValues() : scalingTimes(snaps);
    KeySelection moved;
    session_.preview([&](Document& document) {
        moved = changeKeys(document, keys_, change, action_ == Action::Duplicate);
    });
    session_.selectKeys(std::move(moved));

    Q_EMIT session_.notice(
        typed_.empty()
            ? QObject::tr("X or Y locks an axis · Ctrl toggles snapping · "
                          "type a number to be exact · Esc cancels")
            : (action_ == Action::Scale ? QObject::tr("Scale by %1") : QObject::tr("Move by %1"))
                  .arg(QString::fromStdString(typed_)));
}

KeyChange KeyTool::shifting(bool snaps) const {
    const Rate frames = session_.settings().frames();
    const std::optional<double> typed = evaluateArithmetic(typed_);
    double seconds =
        typed ? *typed / frames.perSecond() : (to_.x() - from_.x()) / axis_.pixelsPerSecond;
    seconds =
        lock_ == Qt::Vertical ? 0 : std::clamp(seconds, -2 * longestSeconds, 2 * longestSeconds);
    const Ticks shift = snaps && !typed ? frames.snap(toTicks(seconds)) : toTicks(seconds);

    return [=, this](Key& key, const TrackRef& track, const Track&) {
        if (shift != 0)
            key.time = snaps && !typed ? frames.snap(key.time + shift) : key.time + shift;

        const auto grab = grabs_.find(track);
        if (grab == grabs_.end() || lock_ == Qt::Horizontal)
            return;
        double& value = key.value[grab->second.component];
        if (typed && lock_ == Qt::Vertical)
            value += *typed;
        else if (!typed && to_.y() != from_.y())
            value =
                grab->second.rounded(value + (to_.y() - from_.y()) * grab->second.valuePerPixel);
    };
}

KeyChange KeyTool::scalingTimes(bool snaps) const {
    // Starting on the playhead would make the smallest movement an enormous factor.
    constexpr double shortestLever = 20;
    const double start = from_.x() - axis_.xOf(pivot_);
    const double lever = std::copysign(std::max(std::abs(start), shortestLever), start);
    const double factor = std::clamp(
        evaluateArithmetic(typed_).value_or(1 + (to_.x() - from_.x()) / lever), 0.01, 1000.0);

    const Rate frames = session_.settings().frames();
    return [=, this](Key& key, const TrackRef&, const Track&) {
        scaleTime(key, pivot_, factor);
        if (snaps && factor != 1)
            key.time = frames.snap(key.time);
    };
}

KeyChange KeyTool::scalingValues() const {
    constexpr double pixelsPerDoubling = 60;
    const double factor = std::clamp(
        evaluateArithmetic(typed_).value_or(std::exp2((from_.y() - to_.y()) / pixelsPerDoubling)),
        -1000.0, 1000.0);
    return [=, this](Key& key, const TrackRef&, const Track& track) {
        if (track.type() != TrackType::Number)
            return;
        const double pivot = track.keyedValueAt(pivot_).x;
        key.value.x = pivot + (key.value.x - pivot) * factor;
        for (std::optional<Handle>* handle : {&key.in, &key.out}) {
            if (*handle)
                (*handle)->y *= factor;
        }
    };
}

} // namespace ember
