#include "ui/timeline/key_view.h"

#include "ui/theme/theme.h"
#include "ui/timeline/ruler.h"
#include "ui/timeline/scene_commands.h"

#include <QLineEdit>
#include <QMouseEvent>

namespace ember {
namespace {

bool containsAll(const KeySelection& keys, const KeySelection& part) {
    return std::all_of(part.begin(), part.end(), [&](const auto& entry) {
        const auto held = keys.find(entry.first);
        return held != keys.end() && std::includes(held->second.begin(), held->second.end(),
                                                   entry.second.begin(), entry.second.end());
    });
}

KeySelection toggled(KeySelection keys, const KeySelection& part) {
    if (!containsAll(keys, part)) {
        merge(keys, part);
        return keys;
    }
    for (const auto& [track, times] : part) {
        for (const Ticks time : times)
            keys[track].erase(time);
    }
    std::erase_if(keys, [](const auto& entry) { return entry.second.empty(); });
    return keys;
}

} // namespace

KeyView::KeyView(Session& session, Playback& playback, LiveFrame& live, StateWatch& watch,
                 Commands& commands)
    : session_(session), playback_(playback), live_(live), commands_(commands), list_(session),
      sheet_(session, axis_, list_), graph_(session, axis_, list_), strip_(session, axis_),
      clips_(session, axis_), states_(session, watch, axis_), clipboard_(session), tools_([this] {
          if (!tools_.isActive() && std::exchange(startedByKey_, false))
              releaseMouse();
          update();
      }) {
    setMinimumSize(listPixels + 200, 90);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);

    auto* filter = new QLineEdit(this);
    filter->setObjectName("trackFilter");
    filter->setPlaceholderText(tr("Filter tracks"));
    filter->setFocusPolicy(Qt::ClickFocus);
    filter->setGeometry(theme::gap, 1, listPixels - 2 * theme::gap, theme::rowHeight);
    connect(filter, &QLineEdit::returnPressed, filter, &QWidget::clearFocus);
    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        list_.filter = text.trimmed();
        relist();
    });

    connect(&session, &Session::changed, this, &KeyView::follow);
    connect(&live, &LiveFrame::arrived, this, [this] { update(0, 0, width(), rulerPixels); });
    connect(&watch, &StateWatch::changed, this, [this] {
        if (states_.height() != states_.area.height())
            arrange();
        update(states_.area.toAlignedRect());
    });
    addCommands();
}

void KeyView::showKeys(bool keys) {
    showsKeys_ = keys;
    findChild<QLineEdit*>()->setVisible(keys);
    arrange();
}

void KeyView::showCurves(bool curves) {
    showsCurves_ = curves;
    fit();
}

KeyLayout& KeyView::keyLayout() {
    return showsCurves_ ? static_cast<KeyLayout&>(graph_) : sheet_;
}

void KeyView::follow(Session::Changes changes) {
    if (changes & Session::Opened)
        fitsTime_ = fitsValues_ = true;

    if (changes & (Session::Edited | Session::Selected)) {
        relist();
    } else if (changes & (Session::KeysSelected | Session::Toggled)) {
        deselectUnseenKeys();
        invalidate();
    } else {
        update();
    }
}

void KeyView::relist() {
    list_.rebuild();
    clips_.rebuild();
    arrange();
}

void KeyView::deselectUnseenKeys() {
    std::set<TrackRef> seen;
    for (const ListedTrack& listed : list_.tracks()) {
        if (!showsCurves_ || !list_.isCurveHidden(listed.ref))
            seen.insert(listed.ref);
    }

    const auto isUnseen = [&](const auto& entry) { return !seen.contains(entry.first); };
    if (std::none_of(session_.selectedKeys().begin(), session_.selectedKeys().end(), isUnseen))
        return;
    KeySelection keys = session_.selectedKeys();
    std::erase_if(keys, isUnseen);
    session_.selectKeys(std::move(keys));
}

void KeyView::fit() {
    deselectUnseenKeys();
    if (fitsTime_ && !tools_.isActive())
        axis_.frame({0, toTicks(session_.settings().duration)});
    if (showsCurves_ && !tools_.isActive()) {
        graph_.renormalise();
        if (fitsValues_)
            graph_.frame({});
    }
    invalidate();
}

void KeyView::frameKeys(const KeySelection& keys) {
    const Interval span = spanOf(keys.empty() ? allKeysOf(list_.tracks()) : keys);

    fitsTime_ = span.length() < 0;
    fitsValues_ = keys.empty();
    if (!fitsTime_)
        axis_.frame(span);
    if (showsCurves_)
        graph_.frame(keys);
    fit();
}

void KeyView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void KeyView::arrange() {
    const int clips = showsKeys_ ? clips_.height() : 0;
    const int strips = clips + states_.height();
    setMinimumHeight(showsKeys_ ? 90 + strips : rulerPixels + strips);
    setMaximumHeight(showsKeys_ ? QWIDGETSIZE_MAX : rulerPixels + strips);
    const int room = std::max(0, height() - rulerPixels - strips);
    list_.area = QRectF(0, rulerPixels, listPixels, room);
    axis_.area = QRectF(listPixels, rulerPixels, width() - listPixels, room);
    clips_.area = QRectF(0, rulerPixels + room, width(), clips);
    states_.area = QRectF(0, clips_.area.bottom(), width(), strips - clips);
    list_.scroll(0);
    fit();
}

void KeyView::mousePressEvent(QMouseEvent* event) {
    mouse_ = event->position();
    const Qt::MouseButton button = event->button();
    if (tools_.isActive() && button == Qt::LeftButton)
        tools_.finish();
    else if (tools_.isActive())
        tools_.cancel();
    else if (button == Qt::LeftButton)
        pressLeft(event->modifiers());
    else if (button == Qt::RightButton)
        pressRight();
    else
        startPanning();
}

void KeyView::pressLeft(Qt::KeyboardModifiers modifiers) {
    const bool adds = modifiers & Qt::ShiftModifier;
    if (awaitingRange_.isActive()) {
        awaitingRange_.cancel();
        tools_.start(strip_.previewRangeTool(mouse_), mouse_);
    } else if (states_.area.contains(mouse_)) {
        states_.click(mouse_);
    } else if (clips_.area.contains(mouse_)) {
        pressOnClips();
    } else if (list_.area.contains(mouse_)) {
        list_.click(mouse_, adds);
        fit();
    } else if (mouse_.y() < rulerPixels) {
        const auto scrub = [this](QPointF point, QPointF) {
            session_.setTime(session_.settings().frames().snap(axis_.timeAt(point.x())));
        };
        tools_.startAtOnce(std::make_unique<FollowTool>(mouse_, scrub), mouse_);
    } else if (const std::optional<std::size_t> marker = markerAt(mouse_)) {
        const Ticks time = toTicks(session_.settings().markers[*marker].time);
        tools_.start(strip_.markerTool(*marker, mouse_), mouse_,
                     [=, this] { session_.setTime(time); });
    } else if (std::unique_ptr<DragTool> own = keyLayout().toolAt(mouse_)) {
        fitsValues_ = false;
        tools_.start(std::move(own), mouse_);
    } else if (modifiers & Qt::AltModifier) {
        startPanning();
    } else {
        pressOnKeys(mouse_, adds);
    }
}

std::optional<std::size_t> KeyView::markerAt(QPointF point) {
    return keyLayout().keysAt(point).empty() ? strip_.markerAt(point) : std::nullopt;
}

void KeyView::pressOnClips() {
    if (const std::optional<std::size_t> clip = clips_.clipAt(mouse_))
        tools_.start(clips_.toolFor(*clip, mouse_), mouse_, [=, this] { clips_.reveal(*clip); });
}

void KeyView::pressRight() {
    if (const std::optional<std::size_t> marker = markerAt(mouse_)) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(tr("Rename marker…"),
                        [=, this] { renameMarker(session_, *marker, *this); });
        menu->addAction(tr("Remove marker"), [=, this] { removeMarker(session_, *marker); });
        menu->popup(mapToGlobal(mouse_).toPoint());
        return;
    }
    if (const KeySelection hit = keyLayout().keysAt(mouse_);
        !containsAll(session_.selectedKeys(), hit))
        session_.selectKeys(hit);
    popUp(mouse_.y() < rulerPixels ? "Time" : "Keys");
}

void KeyView::startPanning() {
    const auto pan = [this](QPointF, QPointF shift) {
        fitsTime_ = false;
        fitsValues_ &= !showsCurves_;
        axis_.pan(shift.x());
        keyLayout().panVertically(shift.y());
        invalidate();
    };
    tools_.start(std::make_unique<FollowTool>(mouse_, pan), mouse_);
}

void KeyView::awaitPreviewRange() {
    Q_EMIT session_.notice(tr("Drag across the timeline to set the preview range. Esc cancels."));
    setCursor(Qt::SplitHCursor);
    const auto stopWaiting = [this] {
        unsetCursor();
        Q_EMIT session_.notice({});
    };
    awaitingRange_.begin(stopWaiting, [this](int /*key*/) { awaitingRange_.cancel(); });
}

void KeyView::pressOnKeys(QPointF point, bool adds) {
    const KeySelection hit = keyLayout().keysAt(point);
    if (hit.empty()) {
        const auto selectWithin = [=, this](const QRectF& box) {
            KeySelection keys = adds ? session_.selectedKeys() : KeySelection();
            merge(keys, box.isNull() ? KeySelection() : keyLayout().keysIn(box));
            session_.selectKeys(std::move(keys));
        };
        tools_.start(std::make_unique<BoxTool>(point, selectWithin), point,
                     [=] { selectWithin({}); });
    } else if (adds) {
        session_.selectKeys(toggled(session_.selectedKeys(), hit));
    } else {
        // Pressing a selected key keeps the selection for dragging; only a click narrows it.
        if (!containsAll(session_.selectedKeys(), hit))
            session_.selectKeys(hit);
        tools_.start(keyTool(KeyTool::Action::Move), point,
                     [=, this] { session_.selectKeys(hit); });
    }
}

void KeyView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    tools_.cancel();
    if (const std::optional<std::size_t> marker = markerAt(point);
        marker && event->button() == Qt::LeftButton) {
        renameMarker(session_, *marker, *this);
        return;
    }

    const std::span<const ListedTrack> tracks = keyLayout().tracksAt(point);
    if (event->button() != Qt::LeftButton || event->modifiers() != Qt::NoModifier ||
        !axis_.area.contains(point) || tracks.empty() || !keyLayout().keysAt(point).empty() ||
        keyLayout().toolAt(point)) {
        mousePressEvent(event);
        return;
    }

    const Ticks exact =
        std::clamp(axis_.timeAt(point.x()), -toTicks(longestSeconds), toTicks(longestSeconds));
    const Ticks time = session_.snapsKeys() ? session_.settings().frames().snap(exact) : exact;
    KeySelection added;
    session_.edit(tr("Add key"), [&](Document& document) {
        for (const ListedTrack& listed : tracks) {
            document.modify(listed.ref.object,
                            [&](Object& object) { insertKeys(object, listed.slot, time); });
            added[listed.ref] = {time};
        }
    });
    session_.selectKeys(std::move(added));
}

void KeyView::mouseMoveEvent(QMouseEvent* event) {
    mouse_ = event->position();
    tools_.move(mouse_, event->modifiers());
    if (tools_.isActive() || awaitingRange_.isActive())
        return;
    const std::optional<std::size_t> clip = clips_.clipAt(mouse_);
    setCursor(clip && clips_.isOnEnd(*clip, mouse_) ? Qt::SizeHorCursor : Qt::ArrowCursor);
    const QString tip = clips_.tipAt(mouse_);
    setToolTip(tip.isEmpty() ? tip : "<p>" + tip.toHtmlEscaped());
}

void KeyView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (!startedByKey_)
        tools_.finish();
}

void KeyView::wheelEvent(QWheelEvent* event) {
    if (tools_.isActive())
        return;

    const QPointF point = event->position();
    const double turned = event->angleDelta().y();
    const double factor = std::exp2(turned / 480);
    if (point.x() < listPixels || (event->modifiers() & Qt::ShiftModifier && !showsCurves_)) {
        list_.scroll(turned / 2);
    } else if (showsCurves_ && event->modifiers() & (Qt::ControlModifier | Qt::ShiftModifier)) {
        fitsValues_ = false;
        graph_.zoomVertically(factor, point.y());
    } else {
        fitsTime_ = false;
        axis_.zoom(factor, point.x());
        axis_.pan(event->angleDelta().x() / 2.0);
    }
    invalidate();
}

std::unique_ptr<DragTool> KeyView::keyTool(KeyTool::Action action) {
    fitsValues_ &= !showsCurves_;
    return std::make_unique<KeyTool>(session_, axis_, keyLayout(), action, mouse_,
                                     session_.snapsKeys());
}

void KeyView::startByKey(KeyTool::Action action) {
    if (!underMouse())
        mouse_ = mapFromGlobal(QCursor::pos());
    tools_.startAtOnce(keyTool(action), mouse_);
    startedByKey_ = true;
    grabMouse();
}

void KeyView::popUp(const QString& menu) {
    commands_.refresh();
    commands_.menu(menu).popup(mapToGlobal(mouse_).toPoint());
}

} // namespace ember
