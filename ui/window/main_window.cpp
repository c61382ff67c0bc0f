#include "ui/window/main_window.h"

#include "cli/command_line.h"
#include "ui/export/export_dialog.h"
#include "ui/inspector/inspector.h"
#include "ui/library/library.h"
#include "ui/outliner/outliner.h"
#include "ui/theme/theme.h"
#include "ui/timeline/time_panel.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/small_widgets.h"
#include "ui/window/command_search.h"
#include "ui/window/object_commands.h"

#include <QCloseEvent>
#include <QDir>
#include <QDockWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QToolBar>

namespace ember {
namespace {

constexpr int noticeMilliseconds = 8000;

QString droppedFile(const QMimeData& dropped) {
    return dropped.urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow()
    : playback_(session_), audio_(session_, playback_), live_(session_), commands_(*menuBar()),
      files_(session_, commands_, *this) {
    setAcceptDrops(true);
    for (const char* title : {"Edit", "Add", "View", "Time", "Keys", "Window", "Help"})
        commands_.menu(title);
    addObjectCommands(commands_, session_);
    addPanels();
    addWindowCommands();
    addTools();

    statusBar()->setSizeGripEnabled(false);
    connect(&session_, &Session::notice, this,
            [this](const QString& text) { statusBar()->showMessage(text, noticeMilliseconds); });
    connect(&session_, &Session::changed, this, [this](Session::Changes changes) {
        if (changes != Session::TimeMoved)
            commands_.refresh();
    });
    commands_.refresh();

    constexpr QSize roomy(1600, 940);
    resize(roomy.boundedTo(screen()->availableSize()));
    if (size() != roomy)
        setWindowState(Qt::WindowMaximized);
    defaultLayout_ = saveState();
    restoreGeometry(QSettings().value("geometry").toByteArray());
    restoreState(QSettings().value("layout").toByteArray());
    centralWidget()->setFocus();
}

MainWindow::~MainWindow() {
    // Panels refer to the session, so they must go before the members do.
    session_.blockSignals(true);
    qDeleteAll(findChildren<QDockWidget*>());
    delete centralWidget();
    delete export_;
}

QDockWidget* MainWindow::addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title);
    dock->setFeatures(QDockWidget::DockWidgetMovable);
    dock->setWidget(panel);
    addDockWidget(area, dock);
    commands_.add("Window", {title,
                             {},
                             [dock] { dock->setVisible(dock->isHidden()); },
                             {},
                             {},
                             [dock] { return !dock->isHidden(); }});
    return dock;
}

void MainWindow::addPanels() {
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setCentralWidget(new Viewport(session_, live_, commands_));
    addPanel(tr("Outliner"), new Outliner(session_, commands_), Qt::LeftDockWidgetArea);
    addPanel(tr("Library"), new Library(session_, commands_), Qt::LeftDockWidgetArea);
    addPanel(tr("Inspector"), new Inspector(session_, commands_), Qt::RightDockWidgetArea);

    // Its own tabs name it, so its title bar is just a strip to drag it by.
    auto* grip = new QWidget;
    columnLayout(grip, 2);
    addPanel(tr("Timeline"), new TimePanel(session_, playback_, live_, commands_),
             Qt::BottomDockWidgetArea)
        ->setTitleBarWidget(grip);
}

void MainWindow::addWindowCommands() {
    commands_.add("File", {tr("Export…"), {"Ctrl+E"}, [this] { showExport(); }, "export"});
    commands_.menu("File").addSeparator();
    commands_.add("File", {tr("Quit"), {"Ctrl+Q"}, [this] { close(); }});
    commands_.menu("Window").addSeparator();
    commands_.add("Window", {tr("Reset the layout"), {}, [this] { restoreState(defaultLayout_); }});
    commands_.add("Help", {tr("Search commands"),
                           {"Ctrl+K", "F3"},
                           [this] { showCommandSearch(commands_, *this); },
                           "search"});
    commands_.add(
        "Help",
        {tr("About Emberline"), {}, [this] {
             QMessageBox::about(
                 this, "Emberline",
                 tr("Emberline %1\nMIT licence. Uses Qt under the LGPL.").arg(programVersion()));
         }});
    commands_.add(
        {}, {tr("Add"), {"Shift+A"}, [this] { commands_.menu("Add").popup(QCursor::pos()); }});
}

void MainWindow::addTools() {
    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("Tools");
    bar->setMovable(false);
    bar->setIconSize({theme::iconSize, theme::iconSize});
    bar->toggleViewAction()->setVisible(false);

    QToolButton* add = iconButton("add", tr("Add an object (Shift+A)"));
    add->setObjectName("Add");
    add->setText(tr("Add ▾"));
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    connect(add, &QToolButton::clicked, this,
            [=, this] { commands_.menu("Add").popup(add->mapToGlobal(add->rect().bottomLeft())); });
    bar->addWidget(add);

    const auto addGroup = [&](const QStringList& names, Qt::ToolButtonStyle style) {
        for (const QString& name : names)
            bar->addWidget(actionButton(commands_.action(name), style));
    };
    bar->addSeparator();
    addGroup({tr("Move"), tr("Rotate"), tr("Scale")}, Qt::ToolButtonTextBesideIcon);
    bar->addSeparator();
    addGroup({tr("Auto-key")}, Qt::ToolButtonTextBesideIcon);
    bar->addSeparator();
    addGroup({tr("Look through the camera"), tr("Grid and guides"), tr("Motion paths"),
              tr("Onion skins")},
             Qt::ToolButtonIconOnly);
    bar->addSeparator();
    addGroup({tr("Undo"), tr("Redo")}, Qt::ToolButtonIconOnly);

    auto* space = new QWidget;
    space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar->addWidget(space);
    addGroup({tr("Search commands")}, Qt::ToolButtonIconOnly);
    addGroup({tr("Scene settings"), tr("Export…")}, Qt::ToolButtonTextBesideIcon);
}

void MainWindow::showExport() {
    if (!export_)
        export_ = new ExportDialog(session_, files_, this);
    export_->show();
    export_->activateWindow();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    centralWidget()->setFocus(); // Finishes any typing.
    event->setAccepted((!export_ || export_->mayAbandon()) && files_.mayClose());
    QSettings().setValue("geometry", saveGeometry());
    QSettings().setValue("layout", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(presetMimeType) ||
                       !droppedFile(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (event->mimeData()->hasFormat(presetMimeType)) {
        const auto& viewport = static_cast<const Viewport&>(*centralWidget());
        addPreset(session_, QString::fromUtf8(event->mimeData()->data(presetMimeType)),
                  viewport.groundAt(viewport.mapFromParent(event->position())));
        centralWidget()->setFocus();
        return;
    }
    const QString path = droppedFile(*event->mimeData());
    QMetaObject::invokeMethod(
        this, [=, this] { files_.takeDropped(path); }, Qt::QueuedConnection);
}

} // namespace ember
