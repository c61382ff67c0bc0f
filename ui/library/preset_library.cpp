#include "ui/library/preset_library.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QComboBox>
#include <QFile>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <fmt/format.h>

namespace ember::ui {

PresetLibrary::PresetLibrary(Session& session, CommandRegistry& commands)
    : session_(session), search_(new QLineEdit), list_(new SceneThumbnailGrid),
      noResultsLabel_(plainLabel(tr("No effect matches. Try fire, water or magic."), "hint")) {
    setAttribute(Qt::WA_StyledBackground);
    list_->setObjectName("presets");
    list_->categoryBox()->setObjectName("presetCategory");
    list_->setDragDropMode(QListWidget::DragOnly);
    list_->setContextMenuPolicy(Qt::CustomContextMenu);
    search_->setObjectName("presetSearch");
    search_->setPlaceholderText(tr("Search effects"));
    search_->setClearButtonEnabled(true);
    search_->setFocusPolicy(Qt::ClickFocus);
    noResultsLabel_->setProperty("wordWrap", true);
    QAction* save = commands.add("File", {tr("Save the selection to the Library…"),
                                          {},
                                          [this] { saveSelection(); },
                                          "add",
                                          [this] { return !session_.selection().empty(); }});

    auto* header = new QWidget;
    QBoxLayout* row = rowLayout(header);
    row->addWidget(search_, 1);
    QAction* link = commands.add("File", {tr("Link effects from the Library"),
                                          {},
                                          [&commands] {
                                              setLinksPresets(!linksPresets());
                                              commands.refresh();
                                          },
                                          "link",
                                          {},
                                          linksPresets});
    link->setToolTip(tr("Link effects from the Library instead of copying them. Hold Alt while "
                        "dropping for the other choice."));
    row->addWidget(actionButton(link));
    row->addWidget(actionButton(save));
    QBoxLayout* layout = columnLayout(this, theme::gap);
    layout->setSpacing(theme::gap);
    layout->addWidget(header);
    layout->addWidget(list_->categoryBox());
    layout->addWidget(noResultsLabel_);
    layout->addWidget(list_, 1);

    connect(search_, &QLineEdit::textChanged, this, &PresetLibrary::filter);
    connect(list_->categoryBox(), &QComboBox::activated, search_, &QLineEdit::clear);
    connect(list_, &QWidget::customContextMenuRequested, this, &PresetLibrary::showMenu);
    connect(list_, &QListWidget::itemDoubleClicked, this, [this](const QListWidgetItem* item) {
        search_->clearFocus();
        addPreset(session_, SceneThumbnailGrid::entryOf(*item).path, glm::dvec3(0), linksPresets());
    });
    reload();
}

void PresetLibrary::reload() {
    std::vector<SceneCategory> all = presetCategories();
    all.insert(all.begin(), {tr("My effects"), userPresets()});
    list_->setScenes(all);
    filter();
}

void PresetLibrary::filter() {
    noResultsLabel_->setHidden(list_->filter(search_->text()));
}

void PresetLibrary::saveSelection() {
    const std::string& suggested =
        session_.document().at(session_.selection().back()).displayName();
    bool accepted = false;
    const QString name =
        QInputDialog::getText(this, tr("Save to the Library"), tr("Name of the effect"),
                              QLineEdit::Normal, QString::fromStdString(suggested), &accepted);
    if (!accepted)
        return;
    if (const auto missing = saveUserPreset(session_, name); !missing)
        showError(this, tr("The effect could not be saved."), missing.error().describe());
    else if (!missing->empty())
        showError(this, tr("The effect was saved, but not all of its files."),
                  fmt::format("{}", fmt::join(*missing, "\n")));
    search_->clear();
    reload();
    list_->scrollToTop();
}

void PresetLibrary::showMenu(QPoint point) {
    const QListWidgetItem* item = list_->itemAt(point);
    if (!item)
        return;

    const SceneEntry preset = SceneThumbnailGrid::entryOf(*item);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Add to the scene"), this,
                    [=, this] { addPreset(session_, preset.path, glm::dvec3(0), false); });
    menu->addAction(tr("Add a linked instance"), this,
                    [=, this] { addPreset(session_, preset.path, glm::dvec3(0), true); });
    if (!preset.path.startsWith(':')) {
        menu->addAction(tr("Delete from the Library…"), this, [=, this] {
            QMessageBox box(QMessageBox::NoIcon, "Emberline",
                            tr("Delete “%1” permanently?").arg(preset.title),
                            QMessageBox::Yes | QMessageBox::Cancel, this);
            box.setTextFormat(Qt::PlainText);
            if (box.exec() == QMessageBox::Yes && !QFile::remove(preset.path))
                showError(this, tr("The effect could not be deleted."), preset.path.toStdString());
            reload();
        });
    }
    menu->popup(list_->viewport()->mapToGlobal(point));
}

} // namespace ember::ui
