#pragma once

#include "ui/posing/pose_edits.h"
#include "ui/session/command_registry.h"

#include <QListWidget>

class QLabel;
class QPushButton;

namespace ember::ui {

/// The active character's saved poses, as thumbnails to apply, blend, rename and delete.
class PoseLibrary : public QWidget {
    Q_OBJECT

public:
    PoseLibrary(Session& session, CommandRegistry& commands);

Q_SIGNALS:
    void poseSaved();

protected:
    void showEvent(QShowEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void refresh();
    void savePose();
    void renamePose(const QListWidgetItem& item);

    /// Calls `act` with the character and the chosen pose, if there is one.
    void withChosenPose(const std::function<void(const PosedObject&, const rigs::KeyedPose&)>& act);
    void applyChosenPose(bool isMirrored);
    void blendChosenPose();

    Session& session_;
    QListWidget* grid_;
    QLabel* hint_;
    QPushButton* save_;
    QPushButton* blend_;

    /// What the grid shows.
    rigs::RigPtr rig_;
    std::vector<rigs::KeyedPose> poses_;
};

} // namespace ember::ui
