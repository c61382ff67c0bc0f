#include "ui/outliner/outliner.h"

#include "authoring/reparent.h"
#include "sim/pose.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QHeaderView>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace ember {
namespace {

ObjectId idOf(const QTreeWidgetItem* item) {
    return item ? item->data(0, Qt::UserRole).toString().toStdString() : ObjectId();
}

/// Setting an icon repaints the row, so it is done only when the icon differs.
void setIconNamed(QTreeWidgetItem& item, int column, const QString& name) {
    constexpr int iconNameRole = Qt::UserRole + 1;
    if (item.data(column, iconNameRole).toString() == name)
        return;
    item.setData(column, iconNameRole, name);
    item.setIcon(column, theme::icon(name));
}

} // namespace

Outliner::Outliner(Session& session, Commands& commands) : session_(session), commands_(commands) {
    setColumnCount(3);
    setHeaderHidden(true);
    setIndentation(14);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(NoEditTriggers);
    setExpandsOnDoubleClick(false);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(theme::rowHeight);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    for (const Column column : {SoloColumn, EyeColumn})
        setColumnWidth(column, theme::rowHeight + 2);

    commands.add("Edit",
                 {.text = tr("Rename"),
                  .shortcuts = {"F2"},
                  .run = [this] { editItem(items_.at(session_.selection().back()), NameColumn); },
                  .enabled = [this] { return !session_.selection().empty(); }});

    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        const std::vector<ObjectPtr>& objects = session_.document().objects();
        const auto blinks = [](const ObjectPtr& object) { return object->isKeyed(Part::Identity); };
        if (changes != Session::TimeMoved || std::any_of(objects.begin(), objects.end(), blinks))
            follow();
    });
    connect(this, &QTreeWidget::itemSelectionChanged, this, &Outliner::pushSelection);
    connect(this, &QTreeWidget::itemChanged, this,
            [this](const QTreeWidgetItem* item) { rename(*item); });
}

QRect Outliner::cellOf(const ObjectId& id, Column column) const {
    return visualRect(indexFromItem(items_.at(id), column));
}

void Outliner::follow() {
    const QScopedValueRollback guard(following_, true);
    std::vector<std::pair<ObjectId, ObjectId>> hierarchy;
    for (const ObjectPtr& object : session_.document().objects())
        hierarchy.emplace_back(object->id, object->identity.parent);
    if (hierarchy != hierarchy_) {
        hierarchy_ = std::move(hierarchy);
        rebuild();
    }
    refreshItems();
}

void Outliner::rebuild() {
    std::set<ObjectId> folded;
    for (const auto& [id, item] : items_) {
        if (item->childCount() > 0 && !item->isExpanded())
            folded.insert(id);
    }
    clear();
    items_.clear();

    for (const auto& [id, parent] : hierarchy_) {
        auto* item = items_[id] = new QTreeWidgetItem;
        item->setData(0, Qt::UserRole, QString::fromStdString(id));
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setToolTip(SoloColumn, tr("Solo: draw only this in the viewport"));
        item->setToolTip(EyeColumn, tr("Show or hide, in renders too"));
    }
    for (const auto& [id, parent] : hierarchy_)
        (parent.empty() ? invisibleRootItem() : items_.at(parent))->addChild(items_.at(id));
    for (const auto& [id, item] : items_)
        item->setExpanded(!folded.contains(id));
}

void Outliner::refreshItems() {
    const Document& document = session_.document();
    bool selectionDiffers = false;
    for (const auto& [id, item] : items_) {
        const Object& object = document.at(id);
        const bool drawn = isShown(document, object, session_.time()) && session_.passesSolo(id);
        item->setText(NameColumn, QString::fromStdString(object.displayName()));
        item->setForeground(NameColumn, drawn ? theme::text : theme::dimText);
        setIconNamed(*item, NameColumn, QString::fromStdString(iconOf(object)));
        setIconNamed(*item, SoloColumn, session_.soloed().contains(id) ? "solo-on" : "solo");
        setIconNamed(*item, EyeColumn, object.visibleAt(session_.time()) ? "eye" : "eye-closed");
        selectionDiffers |= item->isSelected() != session_.isSelected(id);
    }
    if (selectionDiffers)
        showSelection();
}

/// Copies the session's selection to the tree. Adjacent rows are merged into ranges, because Qt's
/// cost of selecting a range grows with the number of ranges.
void Outliner::showSelection() {
    QItemSelection runs;
    std::vector<QModelIndex> parents{{}};
    while (!parents.empty()) {
        const QModelIndex parent = parents.back();
        parents.pop_back();
        bool isInRun = false;
        for (int row = 0; row < model()->rowCount(parent); ++row) {
            const QModelIndex last = model()->index(row, columnCount() - 1, parent);
            parents.push_back(model()->index(row, 0, parent));
            const bool wasInRun =
                std::exchange(isInRun, session_.isSelected(idOf(itemFromIndex(last))));
            if (isInRun && wasInRun)
                runs.back() = {runs.back().topLeft(), last};
            else if (isInRun)
                runs.append({parents.back(), last});
        }
    }

    const QTreeWidgetItem* active = runs.empty() ? nullptr : items_.at(session_.selection().back());
    if (active && !active->isSelected())
        scrollToItem(active);
    selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
}

void Outliner::pushSelection() {
    if (following_)
        return;
    ObjectIds ids;
    for (const QTreeWidgetItem* item : selectedItems())
        ids.push_back(idOf(item));
    std::stable_partition(ids.begin(), ids.end(),
                          [&](const ObjectId& id) { return id != idOf(currentItem()); });
    session_.select(std::move(ids));
}

void Outliner::rename(const QTreeWidgetItem& item) {
    if (following_)
        return;
    const ObjectId id = idOf(&item);
    const std::string name = item.text(NameColumn).toStdString();
    session_.edit(tr("Rename"), [&](Document& document) {
        document.modify(id, [&](Object& object) { object.identity.name = name; });
    });
}

bool Outliner::toggleAt(QPoint point) {
    const ObjectId id = idOf(itemAt(point));
    if (id.empty() || columnAt(point.x()) == NameColumn)
        return false;

    if (columnAt(point.x()) == SoloColumn)
        session_.toggleSolo(id);
    else
        session_.toggleVisible({id});
    return true;
}

void Outliner::mousePressEvent(QMouseEvent* event) {
    const bool isLeft = event->button() == Qt::LeftButton;
    if (isLeft && toggleAt(event->pos()))
        return;

    // A press on a selected row keeps the selection, so that all of it can be dragged.
    const QTreeWidgetItem* item = itemAt(event->pos());
    const bool onName = item && cellOf(idOf(item), NameColumn).contains(event->pos());
    if (onName && isLeft && event->modifiers() == Qt::NoModifier)
        pressed_ = event->pos();
    if (!pressed_ || !onName || !item->isSelected())
        QTreeWidget::mousePressEvent(event);
}

void Outliner::mouseDoubleClickEvent(QMouseEvent* event) {
    QTreeWidgetItem* item = itemAt(event->pos());
    if (item && cellOf(idOf(item), NameColumn).contains(event->pos()))
        editItem(item, NameColumn);
    else
        mousePressEvent(event);
}

void Outliner::mouseMoveEvent(QMouseEvent* event) {
    if (!pressed_ ||
        (!gesture_.isActive() && (event->pos() - *pressed_).manhattanLength() < 2 * dragThreshold))
        return;
    if (!gesture_.isActive())
        gesture_.begin([this] { endDrag(); });

    drop_ = dropAt(event->pos());
    viewport()->setCursor(drop_ ? Qt::ClosedHandCursor : Qt::ForbiddenCursor);
    viewport()->update();

    const int pastEdge = event->pos().y() - std::clamp(event->pos().y(), 0, viewport()->height());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + glm::sign(pastEdge));
}

void Outliner::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Drop> drop = drop_;
    const bool clicked = pressed_ && !gesture_.isActive();
    endDrag();
    if (clicked)
        session_.select({idOf(itemAt(event->pos()))});
    if (!drop)
        return;

    session_.edit(tr("Move in outliner"), [&](Document& document) {
        const ObjectIds moved = topmost(document, session_.selection());
        reparent(document, moved, drop->parent, session_.time());
        reorder(document, moved, drop->next);
    });
}

std::optional<Outliner::Drop> Outliner::dropAt(QPoint point) const {
    if (point.x() < 0 || point.x() > viewport()->width())
        return std::nullopt;

    Drop drop{{}, {}, viewport()->rect().adjusted(1, 1, -1, -1)};
    if (QTreeWidgetItem* item = itemAt(point)) {
        const QRect row = visualItemRect(item);
        const int edge = row.height() / 4;
        const QTreeWidgetItem* parent = item->parent() ? item->parent() : invisibleRootItem();
        if (point.y() < row.top() + edge)
            drop = {idOf(item->parent()), idOf(item), {row.left(), row.top(), row.width(), 1}};
        else if (point.y() > row.bottom() - edge && item->childCount() == 0)
            drop = {idOf(item->parent()),
                    idOf(parent->child(parent->indexOfChild(item) + 1)),
                    {row.left(), row.bottom(), row.width(), 1}};
        else
            drop = {idOf(item), {}, row.adjusted(0, 0, -1, -1)};
    }
    return canReparent(session_.document(), session_.selection(), drop.parent) ? std::optional(drop)
                                                                               : std::nullopt;
}

void Outliner::endDrag() {
    gesture_.end();
    pressed_.reset();
    drop_.reset();
    viewport()->unsetCursor();
    viewport()->update();
}

void Outliner::contextMenuEvent(QContextMenuEvent* event) {
    commands_.refresh();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addMenu(&commands_.menu("Add"));
    menu->addSeparator();
    for (const char* text :
         {"Rename", "Duplicate", "Copy", "Paste", "Hide or show", "Solo", "Delete"})
        menu->addAction(commands_.action(tr(text)));
    menu->popup(event->globalPos());
}

void Outliner::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (items_.empty())
        paintEmptyHint(*viewport(),
                       tr("The scene is empty. Use Add, or pick an effect from the Library."));
    if (drop_) {
        QPainter painter(viewport());
        painter.setPen(theme::accent);
        painter.drawRect(drop_->mark);
    }
}

} // namespace ember
