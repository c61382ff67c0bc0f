#include "ui/outliner/outliner.h"

#include "authoring/reparent.h"
#include "sim/pose.h"
#include "ui/outliner/joint_rows.h"
#include "ui/posing/pose_edits.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QHeaderView>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace ember::ui {
namespace {

model::ObjectId objectIdOfItem(const QTreeWidgetItem* item) {
    return item ? item->data(0, Qt::UserRole).toString().toStdString() : model::ObjectId();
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

Outliner::Outliner(Session& session, CommandRegistry& commands)
    : session_(session), commands_(commands) {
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
    for (const Column column : {SoloColumn, VisibilityColumn})
        setColumnWidth(column, theme::rowHeight + 2);

    commands.add("Edit",
                 {.text = tr("Rename"),
                  .shortcuts = {"F2"},
                  .run = [this] { editItem(items_.at(session_.selection().back()), NameColumn); },
                  .enabled = [this] { return !session_.selection().empty(); }});

    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        const std::vector<model::ObjectPtr>& objects = session_.resolved()->objects();
        const auto hasKeyedVisibility = [](const model::ObjectPtr& object) {
            return object->isKeyed(model::ObjectPart::Identity);
        };
        if (changes != Session::TimeChanged ||
            std::any_of(objects.begin(), objects.end(), hasKeyedVisibility))
            syncFromSession();
    });
    connect(this, &QTreeWidget::itemSelectionChanged, this, &Outliner::pushSelection);
    connect(this, &QTreeWidget::itemChanged, this,
            [this](const QTreeWidgetItem* item) { rename(*item); });
}

QRect Outliner::cellRect(const model::ObjectId& id, Column column) const {
    return visualRect(indexFromItem(items_.at(id), column));
}

void Outliner::syncFromSession() {
    const QScopedValueRollback guard(isSyncing_, true);
    Hierarchy hierarchy;
    for (const model::ObjectPtr& object : session_.document().objects())
        hierarchy.emplace_back(object->id, object->identity.parent,
                               posableRigOf(session_.document(), *object));
    if (hierarchy != hierarchy_) {
        hierarchy_ = std::move(hierarchy);
        rebuild();
    }
    refreshItems();
}

void Outliner::rebuild() {
    std::set<model::ObjectId> collapsed;
    for (const auto& [id, item] : items_) {
        if (item->childCount() > 0 && !item->isExpanded())
            collapsed.insert(id);
    }
    clear();
    items_.clear();

    for (const auto& [id, parent, rig] : hierarchy_) {
        auto* item = items_[id] = new QTreeWidgetItem;
        item->setData(0, Qt::UserRole, QString::fromStdString(id));
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setToolTip(SoloColumn, tr("Solo: draw only this in the viewport"));
        item->setToolTip(VisibilityColumn, tr("Show or hide, in renders too"));
        if (rig)
            addJointRows(*item, rig->skeleton);
    }
    for (const auto& [id, parent, rig] : hierarchy_)
        (parent.empty() ? invisibleRootItem() : items_.at(parent))->addChild(items_.at(id));
    for (const auto& [id, item] : items_)
        item->setExpanded(!collapsed.contains(id));
}

void Outliner::refreshItems() {
    const model::Document& document = session_.document();
    bool selectionDiffers =
        std::exchange(shownJoints_, session_.selectedJoints()) != session_.selectedJoints();
    for (const auto& [id, item] : items_) {
        const model::Object& object = document.at(id);
        const bool drawn =
            sim::isVisibleInHierarchy(*session_.resolved(), session_.resolved()->at(id),
                                      session_.time()) &&
            session_.passesSoloFilter(id);
        item->setText(NameColumn, QString::fromStdString(object.displayName()));
        item->setForeground(NameColumn, drawn ? theme::text : theme::dimText);
        setIconNamed(*item, NameColumn, QString::fromStdString(model::iconOf(object)));
        setIconNamed(*item, SoloColumn, session_.soloed().contains(id) ? "solo-on" : "solo");
        setIconNamed(*item, VisibilityColumn,
                     object.visibleAt(session_.time()) ? "eye" : "eye-closed");
        selectionDiffers |= item->isSelected() != session_.isSelected(id);
    }
    if (selectionDiffers)
        pullSelection();
}

/// Copies the session's selection to the tree. Adjacent rows are merged into ranges, because Qt's
/// cost of selecting a range grows with the number of ranges.
void Outliner::pullSelection() {
    QItemSelection runs;
    std::vector<QModelIndex> parents{{}};
    while (!parents.empty()) {
        const QModelIndex parent = parents.back();
        parents.pop_back();
        bool isInRun = false;
        for (int row = 0; row < model()->rowCount(parent); ++row) {
            const QModelIndex last = model()->index(row, columnCount() - 1, parent);
            parents.push_back(model()->index(row, 0, parent));
            const bool wasInRun = std::exchange(isInRun, isSelectedInSession(itemFromIndex(last)));
            if (isInRun && wasInRun)
                runs.back() = {runs.back().topLeft(), last};
            else if (isInRun)
                runs.append({parents.back(), last});
        }
    }

    const QTreeWidgetItem* active = runs.empty() ? nullptr : items_.at(session_.selection().back());
    if (active && !active->isSelected())
        scrollToItem(active);
    const QTreeWidgetItem* joints =
        active && !shownJoints_.empty() ? jointListOf(*active) : nullptr;
    for (int i = 0; joints && joints->isExpanded() && i < joints->childCount(); ++i) {
        if (jointOfItem(joints->child(i)) == shownJoints_.back())
            scrollToItem(joints->child(i));
    }
    selectionModel()->select(runs, QItemSelectionModel::ClearAndSelect);
}

bool Outliner::isSelectedInSession(const QTreeWidgetItem* item) const {
    const std::string joint = jointOfItem(item);
    if (joint.empty())
        return session_.isSelected(objectIdOfItem(item));
    return objectIdOfItem(item->parent()->parent()) == session_.focus().object &&
           std::ranges::count(session_.selectedJoints(), joint) > 0;
}

void Outliner::pushSelection() {
    if (isSyncing_)
        return;
    if (const QTreeWidgetItem* current = currentItem();
        !jointOfItem(current).empty() && !selectedItems().empty()) {
        authoring::JointNames joints;
        for (const QTreeWidgetItem* item : selectedItems()) {
            if (item->parent() == current->parent())
                joints.push_back(jointOfItem(item));
        }
        std::stable_partition(joints.begin(), joints.end(), [&](const std::string& joint) {
            return joint != jointOfItem(current);
        });
        return session_.selectJoints(objectIdOfItem(current->parent()->parent()),
                                     std::move(joints));
    }

    model::ObjectIds ids;
    for (const QTreeWidgetItem* item : selectedItems())
        ids.push_back(objectIdOfItem(item));
    std::stable_partition(ids.begin(), ids.end(), [&](const model::ObjectId& id) {
        return id != objectIdOfItem(currentItem());
    });
    session_.select(std::move(ids));
}

void Outliner::rename(const QTreeWidgetItem& item) {
    if (isSyncing_)
        return;
    const model::ObjectId id = objectIdOfItem(&item);
    const std::string name = item.text(NameColumn).toStdString();
    session_.edit(tr("Rename"), [&](model::Document& document) {
        document.modify(id, [&](model::Object& object) { object.identity.name = name; });
    });
}

bool Outliner::toggleAt(QPoint point) {
    const model::ObjectId id = objectIdOfItem(itemAt(point));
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
    const bool onName = !objectIdOfItem(item).empty() &&
                        cellRect(objectIdOfItem(item), NameColumn).contains(event->pos());
    if (onName && isLeft && event->modifiers() == Qt::NoModifier)
        pressPosition_ = event->pos();
    if (item && jointListOf(*(item->parent() ? item->parent() : invisibleRootItem())) == item)
        setExpanded(indexFromItem(item), !item->isExpanded());
    else if (!pressPosition_ || !onName || !item->isSelected())
        QTreeWidget::mousePressEvent(event);
}

void Outliner::mouseDoubleClickEvent(QMouseEvent* event) {
    QTreeWidgetItem* item = itemAt(event->pos());
    if (objectIdOfItem(item).empty() ||
        !cellRect(objectIdOfItem(item), NameColumn).contains(event->pos()))
        mousePressEvent(event);
    else if (!session_.enterSource(objectIdOfItem(item)))
        editItem(item, NameColumn);
}

void Outliner::mouseMoveEvent(QMouseEvent* event) {
    if (!pressPosition_ ||
        (!gesture_.isActive() &&
         (event->pos() - *pressPosition_).manhattanLength() < 2 * dragThresholdPixels))
        return;
    if (!gesture_.isActive())
        gesture_.begin([this] { endDrag(); });

    dropTarget_ = dropTargetAt(event->pos());
    viewport()->setCursor(dropTarget_ ? Qt::ClosedHandCursor : Qt::ForbiddenCursor);
    viewport()->update();

    const int pastEdge = event->pos().y() - std::clamp(event->pos().y(), 0, viewport()->height());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + glm::sign(pastEdge));
}

void Outliner::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<DropTarget> drop = dropTarget_;
    const bool clicked = pressPosition_ && !gesture_.isActive();
    endDrag();
    if (clicked)
        session_.select({objectIdOfItem(itemAt(event->pos()))});
    if (!drop)
        return;

    session_.edit(tr("Move in outliner"), [&](model::Document& document) {
        const model::ObjectIds moved = model::topmostObjects(document, session_.selection());
        authoring::reparent(document, moved, drop->parent, session_.time(),
                            session_.posedDocument()->simulatedPoses());
        model::reorderObjects(document, moved, drop->nextSibling);
    });
}

std::optional<Outliner::DropTarget> Outliner::dropTargetAt(QPoint point) const {
    if (point.x() < 0 || point.x() > viewport()->width())
        return std::nullopt;

    DropTarget drop{{}, {}, viewport()->rect().adjusted(1, 1, -1, -1)};
    QTreeWidgetItem* item = itemAt(point);
    if (item && objectIdOfItem(item).empty())
        return std::nullopt;
    if (item) {
        const QRect row = visualItemRect(item);
        const int edge = row.height() / 4;
        const QTreeWidgetItem* parent = item->parent() ? item->parent() : invisibleRootItem();
        if (point.y() < row.top() + edge)
            drop = {objectIdOfItem(item->parent()),
                    objectIdOfItem(item),
                    {row.left(), row.top(), row.width(), 1}};
        else if (point.y() > row.bottom() - edge && item->childCount() == 0)
            drop = {objectIdOfItem(item->parent()),
                    objectIdOfItem(parent->child(parent->indexOfChild(item) + 1)),
                    {row.left(), row.bottom(), row.width(), 1}};
        else
            drop = {objectIdOfItem(item), {}, row.adjusted(0, 0, -1, -1)};
    }
    return authoring::canReparent(session_.document(), session_.selection(), drop.parent)
               ? std::optional(drop)
               : std::nullopt;
}

void Outliner::endDrag() {
    gesture_.end();
    pressPosition_.reset();
    dropTarget_.reset();
    viewport()->unsetCursor();
    viewport()->update();
}

void Outliner::contextMenuEvent(QContextMenuEvent* event) {
    commands_.refresh();
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addMenu(&commands_.menu("Add"));
    menu->addSeparator();
    for (const char* text : {"Rename", "Duplicate", "Copy", "Paste", "Hide or show", "Solo",
                             "Make effect", "Edit the source", "Delete"})
        menu->addAction(commands_.action(tr(text)));
    menu->popup(event->globalPos());
}

void Outliner::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (items_.empty())
        paintEmptyHint(*viewport(),
                       tr("The scene is empty. Use Add, or pick an effect from the Library."));
    if (dropTarget_) {
        QPainter painter(viewport());
        painter.setPen(theme::accent);
        painter.drawRect(dropTarget_->indicator);
    }
}

} // namespace ember::ui
