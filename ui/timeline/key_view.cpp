#include "ui/timeline/key_view.h"

#include "ui/theme/theme.h"
#include "ui/timeline/scene_commands.h"
#include "ui/timeline/time_ruler.h"

#include <QLineEdit>
#include <QMouseEvent>

namespace ember::ui {
namespace {

bool containsAll(const model::KeySelection& keys, const model::KeySelection& subset) {
    return std::all_of(subset.begin(), subset.end(), [&](const auto& entry) {
        const auto found = keys.find(entry.first);
        return found != keys.end() && std::includes(found->second.begin(), found->second.end(),
                                                    entry.second.begin(), entry.second.end());
    });
}

model::KeySelection toggleKeys(model::KeySelection keys, const model::KeySelection& subset) {
    if (!containsAll(keys, subset)) {
        mergeKeySelection(keys, subset);
        return keys;
    }
    for (const auto& [track, times] : subset) {
        for (const Ticks time : times)
            keys[track].erase(time);
    }
    std::erase_if(keys, [](const auto& entry) { return entry.second.empty(); });
    return keys;
}

} // namespace

KeyView::KeyView(Session& session, Playback& playback, AsyncFrameEvaluator& evaluator,
                 StateMachineWatcher& watcher, CommandRegistry& commands)
    : session_(session), playback_(playback), evaluator_(evaluator), commands_(commands),
      list_(session), dopeSheet_(session, axis_, list_), curveGraph_(session, axis_, list_),
      bars_(session, axis_, list_), sceneStrip_(session, axis_), cuts_(session, axis_),
      clips_(session, axis_), states_(session, watcher, axis_), clipboard_(session), tools_([this] {
          if (!tools_.isActive() && std::exchange(startedByShortcut_, false))
              releaseMouse();
          update();
      }) {
    setMinimumSize(channelListWidth + 200, 90);
    setMouseTracking(true);
    setFocusPolicy(Qt::ClickFocus);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setContextMenuPolicy(Qt::PreventContextMenu);

    auto* filter = new QLineEdit(this);
    filter->setObjectName("trackFilter");
    filter->setPlaceholderText(tr("Filter tracks"));
    filter->setFocusPolicy(Qt::ClickFocus);
    filter->setGeometry(theme::gap, 1, channelListWidth - 2 * theme::gap, theme::rowHeight);
    connect(filter, &QLineEdit::returnPressed, filter, &QWidget::clearFocus);
    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        list_.filter = text.trimmed();
        rebuildRows();
    });

    connect(&session, &Session::changed, this, &KeyView::onSessionChanged);
    connect(&evaluator, &AsyncFrameEvaluator::frameReady, this,
            [this] { update(0, 0, width(), rulerHeight); });
    connect(&watcher, &StateMachineWatcher::changed, this, [this] {
        if (states_.height() != states_.area.height())
            updateLayout();
        update(states_.area.toAlignedRect());
    });
    addCommands();
}

void KeyView::setKeysVisible(bool keys) {
    showsKeys_ = keys;
    findChild<QLineEdit*>()->setVisible(keys);
    updateLayout();
}

void KeyView::setCurvesVisible(bool curves) {
    showsCurves_ = curves;
    list_.listsBars = !curves;
    if (curves)
        session_.selectBars({});
    rebuildRows();
}

KeyLayout& KeyView::keyLayout() {
    return showsCurves_ ? static_cast<KeyLayout&>(curveGraph_) : dopeSheet_;
}

void KeyView::onSessionChanged(Session::Changes changes) {
    if (changes & Session::Opened)
        autoFitsTime_ = autoFitsValues_ = true;

    if (changes & (Session::Edited | Session::SelectionChanged)) {
        rebuildRows();
        if (changes & Session::SelectionChanged && !session_.selection().empty())
            list_.scrollTo(session_.selection().back());
    } else if (changes & (Session::KeySelectionChanged | Session::OptionsChanged)) {
        deselectHiddenKeys();
        invalidate();
    } else {
        update();
    }
}

void KeyView::rebuildRows() {
    list_.rebuild();
    clips_.rebuild();
    updateLayout();
}

void KeyView::deselectHiddenKeys() {
    std::set<model::TrackRef> visibleTracks;
    for (const ListedTrack& listed : list_.tracks()) {
        if (!showsCurves_ || !list_.isCurveHidden(listed.ref))
            visibleTracks.insert(listed.ref);
    }

    const auto isHiddenTrack = [&](const auto& entry) {
        return !visibleTracks.contains(entry.first);
    };
    if (std::none_of(session_.selectedKeys().begin(), session_.selectedKeys().end(), isHiddenTrack))
        return;
    model::KeySelection keys = session_.selectedKeys();
    std::erase_if(keys, isHiddenTrack);
    session_.selectKeys(std::move(keys));
}

void KeyView::autoFit() {
    deselectHiddenKeys();
    if (autoFitsTime_ && !tools_.isActive())
        axis_.frame({0, toTicks(session_.settings().duration)});
    if (showsCurves_ && !tools_.isActive()) {
        curveGraph_.renormalise();
        if (autoFitsValues_)
            curveGraph_.frame({});
    }
    invalidate();
}

void KeyView::frameKeys(const model::KeySelection& keys) {
    Interval span = model::timeSpanOf(keys.empty() ? allKeysOf(list_.tracks()) : keys);
    for (const authoring::BarItem& item :
         keys.empty() ? bars_.allItems() : authoring::BarSelection()) {
        const sim::EmissionTiming& timing = session_.bars().at(item.object).timing;
        span = {
            std::min(span.begin, timing.start),
            std::max(span.end, std::min(timing.finish(), toTicks(session_.settings().duration)))};
    }

    autoFitsTime_ = span.length() < 0;
    autoFitsValues_ = keys.empty();
    if (!autoFitsTime_)
        axis_.frame(span);
    if (showsCurves_)
        curveGraph_.frame(keys);
    autoFit();
}

void KeyView::resizeEvent(QResizeEvent* /*event*/) {
    updateLayout();
}

void KeyView::updateLayout() {
    const int clips = showsKeys_ ? clips_.height() : 0;
    const int lane = showsKeys_ ? sceneStrip_.height() : 0;
    const int cuts = showsKeys_ ? cuts_.height() : 0;
    const int strips = lane + cuts + clips + states_.height();
    setMinimumHeight(showsKeys_ ? 90 + strips : rulerHeight + strips);
    setMaximumHeight(showsKeys_ ? QWIDGETSIZE_MAX : rulerHeight + strips);
    const int keysHeight = std::max(0, height() - rulerHeight - strips);
    list_.area = QRectF(0, rulerHeight, channelListWidth, keysHeight);
    axis_.area = QRectF(channelListWidth, rulerHeight, width() - channelListWidth, keysHeight);
    sceneStrip_.area = QRectF(0, rulerHeight + keysHeight, width(), lane);
    cuts_.area = QRectF(0, sceneStrip_.area.bottom(), width(), cuts);
    clips_.area = QRectF(0, cuts_.area.bottom(), width(), clips);
    states_.area = QRectF(0, clips_.area.bottom(), width(), states_.height());
    list_.scroll(0);
    autoFit();
}

void KeyView::mousePressEvent(QMouseEvent* event) {
    mouse_ = event->position();
    const Qt::MouseButton button = event->button();
    if (tools_.isActive() && button == Qt::LeftButton)
        tools_.finish();
    else if (tools_.isActive())
        tools_.cancel();
    else if (button == Qt::LeftButton)
        handleLeftPress(event->modifiers());
    else if (button == Qt::RightButton)
        handleRightPress();
    else
        startPanning();
}

void KeyView::handleLeftPress(Qt::KeyboardModifiers modifiers) {
    const bool extendsSelection = modifiers & Qt::ShiftModifier;
    if (previewRangeGrab_.isActive()) {
        previewRangeGrab_.cancel();
        tools_.start(sceneStrip_.makePreviewRangeTool(mouse_), mouse_);
    } else if (states_.area.contains(mouse_)) {
        states_.handleClick(mouse_);
    } else if (clips_.area.contains(mouse_)) {
        handleClipPress();
    } else if (list_.area.contains(mouse_)) {
        list_.handleClick(mouse_, extendsSelection);
        autoFit();
    } else if (const auto marker = sceneStrip_.markerAt(mouse_)) {
        const Ticks time = toTicks(session_.settings().markers[*marker].time);
        tools_.start(sceneStrip_.makeMarkerTool(*marker, mouse_), mouse_,
                     [=, this] { session_.setTime(time); });
    } else if (const std::optional<std::size_t> cut = cuts_.cutAt(mouse_)) {
        tools_.start(cuts_.makeDragTool(*cut, mouse_), mouse_, [=, this] {
            const model::Cut clicked = session_.settings().cuts[*cut];
            session_.setTime(session_.settings().timeOf(clicked));
            session_.select(clicked.camera.empty() ? model::ObjectIds()
                                                   : model::ObjectIds{clicked.camera});
        });
    } else if (mouse_.y() < rulerHeight || sceneStrip_.area.united(cuts_.area).contains(mouse_)) {
        const auto scrub = [this](QPointF point, QPointF) {
            session_.setTime(session_.settings().frameRate().snap(axis_.timeAt(point.x())));
        };
        tools_.startImmediately(std::make_unique<CallbackDragTool>(mouse_, scrub), mouse_);

    } else if (std::unique_ptr<DragTool> layoutTool = keyLayout().toolAt(mouse_)) {
        autoFitsValues_ = false;
        tools_.start(std::move(layoutTool), mouse_);
    } else if (modifiers & Qt::AltModifier) {
        startPanning();
    } else if (const std::optional<BarView::Hit> hit = barAt(mouse_)) {
        handleBarPress(*hit, extendsSelection);
    } else {
        handleKeyframePress(mouse_, extendsSelection);
    }
}

void KeyView::handleClipPress() {
    if (const std::optional<std::size_t> clip = clips_.clipAt(mouse_))
        tools_.start(clips_.makeDragTool(*clip, mouse_), mouse_,
                     [=, this] { clips_.revealInInspector(*clip); });
}

void KeyView::handleRightPress() {
    if (const std::optional<std::size_t> cut = cuts_.cutAt(mouse_))
        return cuts_.showMenu(*cut, *this, mapToGlobal(mouse_).toPoint());
    if (const std::optional<std::size_t> marker = sceneStrip_.markerAt(mouse_)) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction(tr("Rename marker…"),
                        [=, this] { renameMarker(session_, *marker, *this); });
        menu->addAction(tr("Remove marker"), [=, this] { removeMarker(session_, *marker); });
        menu->popup(mapToGlobal(mouse_).toPoint());
        return;
    }
    if (const std::optional<BarView::Hit> bar = barAt(mouse_);
        bar && !session_.selectedBars().contains(bar->item)) {
        session_.selectKeys({});
        session_.selectBars({bar->item});
    }
    if (const model::KeySelection hit = keyLayout().keysAt(mouse_);
        !containsAll(session_.selectedKeys(), hit))
        session_.selectKeys(hit);
    showContextMenu(mouse_.y() < rulerHeight || sceneStrip_.area.contains(mouse_) ? "Time"
                                                                                  : "Keys");
}

void KeyView::startPanning() {
    const auto pan = [this](QPointF, QPointF delta) {
        autoFitsTime_ = false;
        autoFitsValues_ &= !showsCurves_;
        axis_.pan(delta.x());
        keyLayout().panVertically(delta.y());
        invalidate();
    };
    tools_.start(std::make_unique<CallbackDragTool>(mouse_, pan), mouse_);
}

void KeyView::armPreviewRangeTool() {
    Q_EMIT session_.statusMessage(
        tr("Drag across the timeline to set the preview range. Esc cancels."));
    setCursor(Qt::SplitHCursor);
    const auto stopWaiting = [this] {
        unsetCursor();
        Q_EMIT session_.statusMessage({});
    };
    previewRangeGrab_.begin(stopWaiting, [this](int /*key*/) { previewRangeGrab_.cancel(); });
}

void KeyView::handleKeyframePress(QPointF point, bool extendsSelection) {
    const model::KeySelection hit = keyLayout().keysAt(point);
    if (hit.empty()) {
        const auto selectWithin = [=, this](const QRectF& box) {
            model::KeySelection keys =
                extendsSelection ? session_.selectedKeys() : model::KeySelection();
            mergeKeySelection(keys, box.isNull() ? model::KeySelection() : keyLayout().keysIn(box));
            session_.selectKeys(std::move(keys));

            authoring::BarSelection items =
                extendsSelection ? session_.selectedBars() : authoring::BarSelection();
            items.merge(bars_.itemsIn(box));
            session_.selectBars(std::move(items));
        };
        tools_.start(std::make_unique<BoxSelectTool>(point, selectWithin), point,
                     [=] { selectWithin({}); });
    } else if (extendsSelection) {
        session_.selectKeys(toggleKeys(session_.selectedKeys(), hit));
    } else {
        // Pressing a selected key keeps the selection for dragging; only a click narrows it.
        const auto selectOnlyHit = [=, this] {
            session_.selectKeys(hit);
            session_.selectBars({});
        };
        if (!containsAll(session_.selectedKeys(), hit))
            selectOnlyHit();
        tools_.start(makeKeyTool(KeyTransformTool::Action::Move), point, selectOnlyHit);
    }
}

void KeyView::mouseDoubleClickEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    tools_.cancel();
    if (const std::optional<std::size_t> marker = sceneStrip_.markerAt(point);
        marker && event->button() == Qt::LeftButton) {
        renameMarker(session_, *marker, *this);
        return;
    }

    const bool isPlain = event->button() == Qt::LeftButton &&
                         event->modifiers() == Qt::NoModifier && axis_.area.contains(point);
    if (isPlain && handleBarDoubleClick(point))
        return;
    if (isPlain && !keyLayout().tracksAt(point).empty() && keyLayout().keysAt(point).empty() &&
        !keyLayout().toolAt(point))
        addKeysAt(point);
    else
        mousePressEvent(event);
}

/// On a driver's track, it opens the driver instead.
void KeyView::addKeysAt(QPointF point) {
    const std::span<const ListedTrack> under = keyLayout().tracksAt(point);
    std::vector<ListedTrack> tracks(under.begin(), under.end());
    std::erase_if(tracks, std::mem_fn(&ListedTrack::isDriver));
    if (tracks.empty()) {
        Q_EMIT session_.driverEditRequested(
            {{under.front().ref.object, under.front().propertyPath}});
        return;
    }

    const Ticks exact =
        std::clamp(axis_.timeAt(point.x()), -toTicks(maxSceneSeconds), toTicks(maxSceneSeconds));
    const Ticks time = session_.snapsKeys() ? session_.settings().frameRate().snap(exact) : exact;
    model::KeySelection added;
    const bool isAccepted = session_.edit(tr("Add key"), [&](model::Document& document) {
        for (const ListedTrack& listed : tracks) {
            document.modify(listed.ref.object, [&](model::Object& object) {
                model::insertKeys(object, listed.propertyPath, time);
            });
            added[listed.ref] = {time};
        }
    });
    if (isAccepted)
        session_.selectKeys(std::move(added));
}

void KeyView::mouseMoveEvent(QMouseEvent* event) {
    mouse_ = event->position();
    tools_.move(mouse_, event->modifiers());
    if (tools_.isActive() || previewRangeGrab_.isActive())
        return;
    const std::optional<std::size_t> clip = clips_.clipAt(mouse_);
    const std::optional<BarView::Hit> bar = barAt(mouse_);
    const bool isOnBarEnd =
        bar && (bar->part == BarView::Hit::Part::Start || bar->part == BarView::Hit::Part::End);
    setCursor(isOnBarEnd || (clip && clips_.isOnResizeHandle(*clip, mouse_)) ? Qt::SizeHorCursor
                                                                             : Qt::ArrowCursor);
    const QString tip = bar ? bars_.tooltipFor(*bar) : clips_.tooltipAt(mouse_);
    setToolTip(tip.isEmpty() ? tip : "<p>" + tip.toHtmlEscaped());
}

void KeyView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (!startedByShortcut_)
        tools_.finish();
}

void KeyView::wheelEvent(QWheelEvent* event) {
    if (tools_.isActive())
        return;

    const QPointF point = event->position();
    const double wheelDelta = event->angleDelta().y();
    const double factor = std::exp2(wheelDelta / 480);
    if (point.x() < channelListWidth || (event->modifiers() & Qt::ShiftModifier && !showsCurves_)) {
        list_.scroll(wheelDelta / 2);
    } else if (showsCurves_ && event->modifiers() & (Qt::ControlModifier | Qt::ShiftModifier)) {
        autoFitsValues_ = false;
        curveGraph_.zoomVertically(factor, point.y());
    } else {
        autoFitsTime_ = false;
        axis_.zoom(factor, point.x());
        axis_.pan(event->angleDelta().x() / 2.0);
    }
    invalidate();
}

std::unique_ptr<DragTool> KeyView::makeKeyTool(KeyTransformTool::Action action) {
    autoFitsValues_ &= !showsCurves_;
    return std::make_unique<KeyTransformTool>(session_, axis_, keyLayout(), action, mouse_,
                                              session_.snapsKeys());
}

void KeyView::startToolFromShortcut(KeyTransformTool::Action action) {
    if (!underMouse())
        mouse_ = mapFromGlobal(QCursor::pos());
    tools_.startImmediately(makeKeyTool(action), mouse_);
    startedByShortcut_ = true;
    grabMouse();
}

void KeyView::showContextMenu(const QString& menu) {
    commands_.refresh();
    commands_.menu(menu).popup(mapToGlobal(mouse_).toPoint());
}

} // namespace ember::ui
