#include "ui/posing/pose_library.h"

#include "ui/posing/pose_thumbnail.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/slider_popup.h"

#include <QContextMenuEvent>
#include <QPushButton>
#include <fmt/format.h>

namespace ember::ui {
namespace {

constexpr QSize poseThumbnailSize{92, 92};

} // namespace

PoseLibrary::PoseLibrary(Session& session, CommandRegistry& commands)
    : session_(session), grid_(new QListWidget), hint_(wrappingLabel({}, "hint")),
      save_(textButton(tr("Save pose"))), blend_(textButton(tr("Blend…"))) {
    grid_->setObjectName("poses");
    grid_->setViewMode(QListView::IconMode);
    grid_->setMovement(QListView::Static);
    grid_->setResizeMode(QListView::Adjust);
    grid_->setIconSize(poseThumbnailSize);
    grid_->setGridSize(poseThumbnailSize + QSize(2 * theme::gap, theme::rowHeight + theme::gap));
    grid_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    grid_->setFocusPolicy(Qt::NoFocus);
    save_->setObjectName("savePose");
    blend_->setObjectName("blendPose");

    auto* buttons = new QWidget;
    QBoxLayout* row = rowLayout(buttons);
    row->addWidget(save_);
    row->addWidget(blend_);
    QBoxLayout* layout = columnLayout(this, theme::gap);
    layout->addWidget(buttons);
    layout->addWidget(hint_);
    layout->addWidget(grid_, 1);

    commands.add("Pose", {tr("Save pose to the library"),
                          {},
                          [this] { savePose(); },
                          {},
                          [this] { return PosedObject::of(session_).has_value(); }});
    connect(save_, &QPushButton::clicked, this, &PoseLibrary::savePose);
    connect(blend_, &QPushButton::clicked, this, &PoseLibrary::blendChosenPose);
    connect(grid_, &QListWidget::itemDoubleClicked, this, [this] { applyChosenPose(false); });
    connect(grid_, &QListWidget::currentRowChanged, this,
            [this](int chosen) { blend_->setEnabled(chosen >= 0); });
    connect(grid_, &QListWidget::itemChanged, this,
            [this](const QListWidgetItem* item) { renamePose(*item); });
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & (Session::Edited | Session::SelectionChanged) && isVisible())
            refresh();
    });
}

void PoseLibrary::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void PoseLibrary::refresh() {
    const std::optional<PosedObject> posed = PosedObject::of(session_);
    const std::vector<rigs::KeyedPose> poses =
        posed ? posed->editor().savedPoses(posed->object()) : std::vector<rigs::KeyedPose>();
    save_->setEnabled(posed.has_value());
    hint_->setText(!posed          ? tr("Select a character to see its poses.")
                   : poses.empty() ? tr("Pose the character, and press Save pose.")
                                   : tr("Double-click a pose to apply it."));

    // Only the thumbnails that have changed are drawn again.
    const QSignalBlocker blocker(grid_);
    if (std::exchange(rig_, posed ? posed->rig() : nullptr) != rig_)
        poses_.clear();
    while (grid_->count() > std::ssize(poses))
        delete grid_->item(grid_->count() - 1);
    for (int i = 0; posed && i < std::ssize(poses); ++i) {
        QListWidgetItem* item = i < grid_->count() ? grid_->item(i) : new QListWidgetItem(grid_);
        item->setFlags(item->flags() | Qt::ItemIsEditable);
        item->setText(QString::fromStdString(poses[i].name));
        if (i >= std::ssize(poses_) || poses_[i].joints != poses[i].joints)
            item->setIcon(QPixmap::fromImage(drawPoseThumbnail(
                posed->editor().previewOf(posed->context(), poses[i]), poseThumbnailSize * 2)));
    }
    poses_ = poses;
    blend_->setEnabled(grid_->currentRow() >= 0);
}

void PoseLibrary::savePose() {
    const std::optional<PosedObject> posed = PosedObject::of(session_);
    if (!posed)
        return;
    posed->editSavedPoses(tr("Save pose"), [&](std::vector<rigs::KeyedPose>& poses) {
        rigs::KeyedPose pose = posed->wholePose();
        for (std::size_t number = poses.size() + 1;
             pose.name.empty() || std::ranges::count(poses, pose.name, &rigs::KeyedPose::name) > 0;
             ++number)
            pose.name = fmt::format("Pose {}", number);
        poses.push_back(std::move(pose));
    });
    Q_EMIT poseSaved();
    refresh();
    grid_->setCurrentRow(grid_->count() - 1);
}

void PoseLibrary::renamePose(const QListWidgetItem& item) {
    if (const std::optional<PosedObject> posed = PosedObject::of(session_))
        posed->editSavedPoses(tr("Rename pose"), [&](std::vector<rigs::KeyedPose>& poses) {
            poses.at(grid_->row(&item)).name = item.text().toStdString();
        });
}

void PoseLibrary::withChosenPose(
    const std::function<void(const PosedObject&, const rigs::KeyedPose&)>& act) {
    if (const std::optional<PosedObject> posed = PosedObject::of(session_);
        posed && grid_->currentRow() >= 0)
        act(*posed, rigs::KeyedPose(poses_.at(grid_->currentRow())));
}

void PoseLibrary::applyChosenPose(bool isMirrored) {
    withChosenPose([&](const PosedObject& posed, const rigs::KeyedPose& pose) {
        posed.apply(tr("Apply pose"),
                    isMirrored ? posed.editor().mirrored(posed.context(), pose) : pose);
    });
}

void PoseLibrary::blendChosenPose() {
    withChosenPose([this](const PosedObject& posed, const rigs::KeyedPose& pose) {
        showSliderPopup(*window(), session_, tr("Blend pose"), sliderFormat("%", 0, 100), 50,
                        [=](double percent) { posed.preview(pose, percent / 100); });
    });
}

void PoseLibrary::contextMenuEvent(QContextMenuEvent* event) {
    QListWidgetItem* item = grid_->itemAt(grid_->viewport()->mapFromGlobal(event->globalPos()));
    if (!item)
        return;
    grid_->setCurrentItem(item);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Apply"), [this] { applyChosenPose(false); });
    menu->addAction(tr("Apply mirrored"), [this] { applyChosenPose(true); });
    menu->addAction(tr("Blend…"), [this] { blendChosenPose(); });
    menu->addSeparator();
    menu->addAction(tr("Rename"), [this] { grid_->editItem(grid_->currentItem()); });
    menu->addAction(tr("Delete"), [this] {
        withChosenPose([this](const PosedObject& posed, const rigs::KeyedPose& /*pose*/) {
            posed.editSavedPoses(tr("Delete pose"), [this](std::vector<rigs::KeyedPose>& poses) {
                poses.erase(poses.begin() + grid_->currentRow());
            });
        });
    });
    menu->popup(event->globalPos());
}

} // namespace ember::ui
