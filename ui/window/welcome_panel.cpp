#include "ui/window/welcome_panel.h"

#include "ui/library/scene_thumbnail_grid.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileInfo>
#include <QPushButton>
#include <QSettings>

namespace ember::ui {
namespace {

const char* const welcomeSettingsKey = "welcomeAtStart";

} // namespace

WelcomePanel::WelcomePanel(Session& session, CommandRegistry& commands, SceneFileController& files)
    : session_(session), files_(files), recent_(new QListWidget) {
    setObjectName("welcome");
    setAttribute(Qt::WA_StyledBackground);
    QBoxLayout* layout = rowLayout(this, 2 * theme::gap);
    layout->setSpacing(4 * theme::gap);
    layout->addWidget(makeStartColumn(commands));
    layout->addWidget(makeExamples(), 1);

    connect(&session, &Session::changed, this, [this] {
        if (session_.history().committed() != documentWhenShown_)
            hide();
    });
}

bool WelcomePanel::showsAtStart() {
    return QSettings().value(welcomeSettingsKey, true).toBool();
}

void WelcomePanel::showEvent(QShowEvent* /*event*/) {
    documentWhenShown_ = session_.history().committed();
    recent_->clear();
    for (const QString& path : SceneFileController::recentFiles()) {
        if (!QFileInfo::exists(path))
            continue;
        auto* item = new QListWidgetItem(theme::icon("scene"), sceneNameOf(path));
        item->setData(Qt::UserRole, path);
        item->setToolTip("<p>" + path.toHtmlEscaped());
        recent_->addItem(item);
    }
    if (recent_->count() == 0) {
        recent_->addItem(tr("No recent scenes yet"));
        recent_->item(0)->setFlags({});
    }
}

QWidget* WelcomePanel::makeStartColumn(CommandRegistry& commands) {
    auto* buttons = new QWidget;
    QBoxLayout* row = rowLayout(buttons);
    for (const QString& command : {tr("New"), tr("Open…")}) {
        QPushButton* button = textButton(command);
        connect(button, &QPushButton::clicked, commands.action(command), &QAction::trigger);
        row->addWidget(button);
    }

    recent_->setObjectName("recent");
    recent_->setFocusPolicy(Qt::NoFocus);
    recent_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    recent_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    connect(recent_, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        if (const QString path = item->data(Qt::UserRole).toString(); !path.isEmpty())
            files_.openWithPrompt(path);
    });

    auto* atStart = new QCheckBox(tr("Show this at start"));
    atStart->setObjectName(welcomeSettingsKey);
    atStart->setFocusPolicy(Qt::NoFocus);
    atStart->setChecked(showsAtStart());
    connect(atStart, &QCheckBox::toggled, this,
            [](bool on) { QSettings().setValue(welcomeSettingsKey, on); });

    auto* column = new QWidget;
    column->setFixedWidth(180);
    QBoxLayout* layout = columnLayout(column);
    layout->setSpacing(2 * theme::gap);
    layout->addWidget(plainLabel(tr("Welcome to Emberline"), "title"));
    layout->addWidget(buttons);
    layout->addWidget(recent_, 1);
    layout->addWidget(atStart);
    return column;
}

QWidget* WelcomePanel::makeExamples() {
    auto* tiles = new SceneThumbnailGrid;
    tiles->setObjectName("examples");
    std::vector<SceneCategory> categories = presetCategories();
    categories.push_back({tr("Example scenes"), bundledScenes("examples")});
    tiles->setScenes(categories);
    tiles->categoryBox()->setObjectName("welcomeCategory");
    connect(tiles, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        files_.openWithPrompt(SceneThumbnailGrid::entryOf(*item).path);
        if (isHidden())
            Q_EMIT exampleOpened();
    });

    QToolButton* closeButton = iconButton("remove", tr("Close the welcome"));
    connect(closeButton, &QToolButton::clicked, this, &QWidget::hide);
    auto* heading = new QWidget;
    QBoxLayout* row = rowLayout(heading);
    QLabel* hint =
        plainLabel(tr("Open an effect or an example, or drag one from the Library."), "hint");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->setSpacing(2 * theme::gap);
    row->addWidget(tiles->categoryBox());
    row->addWidget(hint, 1);
    row->addWidget(closeButton);

    auto* column = new QWidget;
    QBoxLayout* layout = columnLayout(column);
    layout->addWidget(heading);
    layout->addWidget(tiles, 1);
    return column;
}

} // namespace ember::ui
