#include "ui/timeline/key_transform_tool.h"

#include "algo/scripting/arithmetic.h"
#include "kinds/all_authoring.h"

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
    if (action != Action::Duplicate && !session.selectedBars().empty()) {
        bars_ = session.bars();
        barItems_ = session.selectedBars();
    }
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
    const QString barLabel =
        action_ == Action::Scale ? QObject::tr("Scale bars") : QObject::tr("Move bars");
    session_.commit(barItems_.empty() ? labels.at(static_cast<std::size_t>(action_)) : barLabel);
    Q_EMIT session_.statusMessage({});
}

void KeyTransformTool::cancel() {
    session_.cancel();
    session_.selectKeys(keys_);
    Q_EMIT session_.statusMessage({});
}

void KeyTransformTool::preview() {
    const bool snaps = snaps_ != modifiers_.testFlag(Qt::ControlModifier);
    if (barItems_.empty() || axisLock_ == Qt::Vertical) {
        model::KeyChange change = makeTranslation(snaps);
        if (action_ == Action::Scale)
            change = axisLock_ == Qt::Vertical ? makeValueScaling() : makeTimeScaling(snaps);
        model::KeySelection moved;
        const bool isAccepted = session_.preview([&](model::Document& document) {
            moved = model::changeKeys(document, keys_, change, action_ == Action::Duplicate);
        });
        if (!isAccepted)
            return;
        session_.selectKeys(std::move(moved));
    } else {
        previewWithBars(snaps);
    }

    Q_EMIT session_.statusMessage(
        typed_.empty()
            ? QObject::tr("X or Y locks an axis · Ctrl toggles snapping · "
                          "type a number to be exact · Esc cancels")
            : (action_ == Action::Scale ? QObject::tr("Scale by %1") : QObject::tr("Move by %1"))
                  .arg(QString::fromStdString(typed_)));
}

/// A move takes everything by one offset, so that the timing within an effect is kept. It is the
/// earliest bar that snaps, and that stops at time 0.
void KeyTransformTool::previewWithBars(bool snaps) {
    const Rate frames = session_.settings().frameRate();
    const Ticks earliest = authoring::earliestTimeOf(bars_, barItems_);
    const Ticks dragged = earliest + toTicks(draggedSeconds());
    const Ticks offset =
        std::max<Ticks>(snaps && typed_.empty() ? frames.snap(dragged) : dragged, 0) - earliest;
    const double factor = action_ == Action::Scale ? timeFactor() : 1;

    const model::KeyChange shift = [=](curves::Key& key, const model::TrackRef&,
                                       const model::Track&) { key.time += offset; };
    const model::KeyChange change = action_ == Action::Scale ? makeTimeScaling(snaps) : shift;
    const auto newTimeOf = [&](Ticks time) {
        const Ticks scaled = pivot_ + toTicks(toSeconds(time - pivot_) * factor);
        return action_ != Action::Scale ? time + offset
               : snaps && factor != 1   ? frames.snap(scaled)
                                        : scaled;
    };

    model::KeySelection moved;
    session_.preview([&](model::Document& document) {
        model::Document onlySelected = document;
        moved = model::changeKeys(onlySelected, keys_, change);

        model::KeySelection all = authoring::keysCarriedBy(document, bars_, barItems_);
        mergeKeySelection(all, keys_);
        model::changeKeys(document, all, change);
        authoring::retimeBars(kinds::allAuthoring(), document, bars_, barItems_, newTimeOf, factor);
    });
    session_.selectKeys(std::move(moved));
}

double KeyTransformTool::draggedSeconds() const {
    const std::optional<double> typed = scripting::evaluateArithmetic(typed_);
    const double seconds = typed ? *typed / session_.settings().frameRate().perSecond()
                                 : (to_.x() - from_.x()) / axis_.pixelsPerSecond;
    return axisLock_ == Qt::Vertical
               ? 0
               : std::clamp(seconds, -2 * maxSceneSeconds, 2 * maxSceneSeconds);
}

model::KeyChange KeyTransformTool::makeTranslation(bool snaps) const {
    const Rate frames = session_.settings().frameRate();
    const std::optional<double> typed = scripting::evaluateArithmetic(typed_);
    const double seconds = draggedSeconds();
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

double KeyTransformTool::timeFactor() const {
    // Starting on the playhead would make the smallest movement an enormous factor.
    constexpr double minPivotDistance = 20;
    const double start = from_.x() - axis_.xOf(pivot_);
    const double pivotDistance = std::copysign(std::max(std::abs(start), minPivotDistance), start);
    return std::clamp(
        scripting::evaluateArithmetic(typed_).value_or(1 + (to_.x() - from_.x()) / pivotDistance),
        0.01, 1000.0);
}

model::KeyChange KeyTransformTool::makeTimeScaling(bool snaps) const {
    const double factor = timeFactor();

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
