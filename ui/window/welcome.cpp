#include "ui/window/welcome.h"

#include "ui/library/scene_tiles.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QPushButton>
#include <QSettings>

namespace ember {
namespace {

const char* const welcomeKey = "welcomeAtStart";

} // namespace

Welcome::Welcome(Session& session, Commands& commands, SceneFiles& files)
    : session_(session), files_(files), recent_(new QListWidget) {
    setObjectName("welcome");
    setAttribute(Qt::WA_StyledBackground);
    QBoxLayout* layout = rowLayout(this, 2 * theme::gap);
    layout->setSpacing(4 * theme::gap);
    layout->addWidget(makeStartColumn(commands));
    layout->addWidget(makeExamples(), 1);

    connect(&session, &Session::changed, this, [this] {
        if (session_.history().settled() != greeted_)
            hide();
    });
}

bool Welcome::showsAtStart() {
    return QSettings().value(welcomeKey, true).toBool();
}

void Welcome::showEvent(QShowEvent* /*event*/) {
    greeted_ = session_.history().settled();
    recent_->clear();
    for (const QString& path : SceneFiles::recent()) {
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

QWidget* Welcome::makeStartColumn(Commands& commands) {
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
            files_.openAsking(path);
    });

    auto* atStart = new QCheckBox(tr("Show this at start"));
    atStart->setObjectName(welcomeKey);
    atStart->setFocusPolicy(Qt::NoFocus);
    atStart->setChecked(showsAtStart());
    connect(atStart, &QCheckBox::toggled, this,
            [](bool on) { QSettings().setValue(welcomeKey, on); });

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

QWidget* Welcome::makeExamples() {
    auto* tiles = new SceneTiles;
    tiles->setObjectName("examples");
    tiles->setScenes(bundledScenes("examples"));
    connect(tiles, &QListWidget::itemClicked, this, [this](const QListWidgetItem* item) {
        files_.openAsking(SceneTiles::entryOf(*item).path);
        if (isHidden())
            Q_EMIT exampleOpened();
    });

    QToolButton* closer = iconButton("remove", tr("Close the welcome"));
    connect(closer, &QToolButton::clicked, this, &QWidget::hide);
    auto* heading = new QWidget;
    QBoxLayout* row = rowLayout(heading);
    QLabel* hint = plainLabel(tr("Open an example, or drag an effect from the Library."), "hint");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    row->addWidget(hint, 1);
    row->addWidget(closer);

    auto* column = new QWidget;
    QBoxLayout* layout = columnLayout(column);
    layout->addWidget(heading);
    layout->addWidget(tiles, 1);
    return column;
}

} // namespace ember
