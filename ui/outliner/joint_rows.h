#pragma once

#include "ui/session/session.h"

#include <QTreeWidgetItem>

namespace ember::ui {

/// Adds a folded row that lists a skeleton's joints.
void addJointRows(QTreeWidgetItem& owner, const rigs::Skeleton& skeleton);

/// Null if the object's row has no joints.
QTreeWidgetItem* jointListOf(const QTreeWidgetItem& owner);

/// Empty unless the row is a joint's.
std::string jointOfItem(const QTreeWidgetItem* item);

} // namespace ember::ui
