#include "ui/outliner/joint_rows.h"

#include "ui/theme/theme.h"

namespace ember::ui {
namespace {

constexpr int jointListItemType = QTreeWidgetItem::UserType;

} // namespace

void addJointRows(QTreeWidgetItem& owner, const rigs::Skeleton& skeleton) {
    auto* list = new QTreeWidgetItem(&owner, {QObject::tr("Joints")}, jointListItemType);
    list->setFlags(Qt::ItemIsEnabled);
    list->setForeground(0, theme::dimText);
    list->setIcon(0, theme::icon("bone"));
    for (const rigs::Joint& joint : skeleton.joints)
        (new QTreeWidgetItem(list, {QString::fromStdString(joint.name)}))
            ->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
}

QTreeWidgetItem* jointListOf(const QTreeWidgetItem& owner) {
    return owner.childCount() > 0 && owner.child(0)->type() == jointListItemType ? owner.child(0)
                                                                                 : nullptr;
}

std::string jointOfItem(const QTreeWidgetItem* item) {
    return item && item->parent() && item->parent()->type() == jointListItemType
               ? item->text(0).toStdString()
               : std::string();
}

} // namespace ember::ui
