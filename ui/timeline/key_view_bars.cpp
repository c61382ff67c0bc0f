#include "ui/timeline/key_view.h"

namespace ember::ui {

std::optional<BarView::Hit> KeyView::barAt(QPointF point) {
    std::optional<BarView::Hit> hit = bars_.hitAt(point);
    return hit && (hit->part == BarView::Hit::Part::Burst || keyLayout().keysAt(point).empty())
               ? hit
               : std::nullopt;
}

void KeyView::handleBarPress(const BarView::Hit& hit, bool extendsSelection) {
    authoring::BarSelection items = session_.selectedBars();
    if (extendsSelection) {
        if (items.erase(hit.item) == 0)
            items.insert(hit.item);
        session_.selectBars(std::move(items));
        return;
    }

    // As with keys, pressing a selected bar keeps the selection for dragging.
    const auto selectOnlyHit = [=, this] {
        session_.select({hit.item.object});
        session_.selectKeys({});
        session_.selectBars({hit.item});
    };
    const bool isOnEnd =
        hit.part == BarView::Hit::Part::Start || hit.part == BarView::Hit::Part::End;
    if (isOnEnd || !items.contains(hit.item))
        selectOnlyHit();
    tools_.start(isOnEnd ? bars_.makeEndTool(hit, mouse_)
                         : makeKeyTool(KeyTransformTool::Action::Move),
                 mouse_, selectOnlyHit);
}

/// Returns false if the double click is for the keys.
bool KeyView::handleBarDoubleClick(QPointF point) {
    const std::optional<BarView::Hit> hit = barAt(point);
    if (hit && hit->item.burst) {
        Q_EMIT session_.revealFieldRequested(QString::fromStdString(
            session_.bars().at(hit->item.object).bursts[*hit->item.burst].path));
        return true;
    }
    if (hit && session_.enterSource(hit->item.object))
        return true;
    return keyLayout().keysAt(point).empty() && bars_.addBurstAt(point);
}

} // namespace ember::ui
