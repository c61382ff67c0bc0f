#include "ui/window/main_window.h"

#include "core/version.h"
#include "ui/drivers/link_banner.h"
#include "ui/export/export_dialog.h"
#include "ui/footage/image_editor_panel.h"
#include "ui/footage/layers_panel.h"
#include "ui/inspector/inspector.h"
#include "ui/library/preset_library.h"
#include "ui/manual/manual_pages.h"
#include "ui/manual/manual_window.h"
#include "ui/outliner/outliner.h"
#include "ui/posing/pose_commands.h"
#include "ui/posing/pose_library.h"
#include "ui/test_drive/test_drive_window.h"
#include "ui/theme/theme.h"
#include "ui/timeline/timeline_panel.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/common_widgets.h"
#include "ui/window/command_palette.h"
#include "ui/window/object_commands.h"
#include "ui/window/problems_panel.h"
#include "ui/window/shortcut_dialog.h"
#include "ui/window/source_banner.h"
#include "ui/window/tool_bar.h"
#include "ui/window/unkeyed_change_banner.h"
#include "ui/window/welcome_panel.h"

#include <QCloseEvent>
#include <QDir>
#include <QDockWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QStatusBar>
#include <QTimer>
#include <QToolBar>

namespace ember::ui {
namespace {

constexpr int statusMessageMilliseconds = 8000;

QString droppedFilePath(const QMimeData& dropped) {
    return dropped.urls().value(0).toLocalFile();
}

void raiseDock(QDockWidget& dock) {
    dock.show();
    dock.raise();
}

} // namespace

MainWindow::MainWindow()
    : playback_(session_), audio_(session_, playback_), evaluator_(session_), commands_(*menuBar()),
      files_(session_, commands_, *this) {
    setAcceptDrops(true);
    for (const char* title : {"Edit", "Add", "View", "Time", "Keys", "Pose", "Window", "Help"})
        commands_.menu(title);
    addObjectCommands(commands_, session_);
    addPoseCommands(commands_, session_);
    addPanels();
    addWindowCommands();
    addToolBar(makeToolBar(commands_));

    statusBar()->setSizeGripEnabled(false);
    connect(&session_, &Session::statusMessage, this, [this](const QString& text) {
        statusBar()->showMessage(text, statusMessageMilliseconds);
    });
    connect(&session_, &Session::changed, this, [this](Session::Changes changes) {
        if (changes != Session::TimeChanged)
            commands_.refresh();
    });
    commands_.refresh();

    constexpr QSize preferredSize(1600, 940);
    constexpr int titleBarHeight = 48;
    resize(preferredSize.boundedTo(screen()->availableSize()));
    if (size() != preferredSize ||
        screen()->availableSize().height() < preferredSize.height() + titleBarHeight)
        setWindowState(Qt::WindowMaximized);
    defaultLayout_ = saveState();
    restoreGeometry(QSettings().value("geometry").toByteArray());
    restoreState(QSettings().value("layout").toByteArray());
    // The layout may have been saved with the States tab open.
    setCorner(Qt::BottomRightCorner, Qt::BottomDockWidgetArea);
    centralWidget()->setFocus();
}

MainWindow::~MainWindow() {
    // Panels refer to the session, so they must be destroyed before the members are.
    session_.blockSignals(true);
    qDeleteAll(findChildren<QDockWidget*>());
    delete centralWidget();
    delete exportDialog_;
    delete findChild<TestDriveWindow*>();
}

Result<> MainWindow::openStartupScene() {
    Result<> opened = files_.open(":/examples/fireworks.ember.json");
    if (WelcomePanel::showsAtStart())
        showWelcome();
    return opened;
}

void MainWindow::showManual() {
    auto* manual = findChild<ManualWindow*>();
    if (!manual)
        manual = new ManualWindow(this);
    manual->show();
    manual->raise();
    const model::Object* active = session_.document().findReferenced(session_.focus().object);
    manual->openLink(active ? manualLinkForKind(QString::fromStdString(active->kind().key))
                            : "editor.md");
}

void MainWindow::showWelcome() {
    if (!welcome_) {
        welcome_ = new WelcomePanel(session_, commands_, files_);
        connect(welcome_, &WelcomePanel::exampleOpened, this,
                [this] { playback_.setPlaying(true); });
        splitter_->insertWidget(0, welcome_);
    }
    welcome_->show();
    splitter_->setSizes({720, 1200, 1000});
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
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::South);
    splitter_ = new QSplitter(Qt::Vertical);
    splitter_->addWidget(new ImageEditorPanel(session_));
    splitter_->addWidget(new Viewport(session_, evaluator_, commands_));
    splitter_->setChildrenCollapsible(false);
    splitter_->setSizes({1200, 1000});
    auto* centre = new QWidget;
    QBoxLayout* layout = columnLayout(centre);
    layout->setSpacing(0);
    layout->addWidget(files_.banner());
    layout->addWidget(files_.sourceBanner());
    layout->addWidget(new UnkeyedChangeBanner(session_, centre));
    layout->addWidget(new SourceBanner(session_, centre));
    layout->addWidget(new LinkBanner(session_, centre));
    layout->addWidget(splitter_, 1);
    centre->setFocusProxy(splitter_->widget(1));
    setCentralWidget(centre);
    QDockWidget* outliner =
        addPanel(tr("Outliner"), new Outliner(session_, commands_), Qt::LeftDockWidgetArea);
    QDockWidget* library =
        addPanel(tr("Library"), new PresetLibrary(session_, commands_), Qt::LeftDockWidgetArea);
    QDockWidget* layers = addPanel(tr("Layers"), new LayersPanel(session_), Qt::LeftDockWidgetArea);
    tabifyDockWidget(library, layers);
    auto* poseLibrary = new PoseLibrary(session_, commands_);
    QDockWidget* poses = addPanel(tr("Poses"), poseLibrary, Qt::LeftDockWidgetArea);
    tabifyDockWidget(layers, poses);
    connect(poseLibrary, &PoseLibrary::poseSaved, poses, [poses] { raiseDock(*poses); });
    addProblemsPanel(poses);
    library->raise();
    resizeDocks({outliner}, {library->widget()->sizeHint().width()}, Qt::Horizontal);
    connect(&session_, &Session::frameChanged, layers, [=, this, hadLayers = false]() mutable {
        if (!std::exchange(hadLayers, session_.frame().hasLayers()) && hadLayers)
            layers->raise();
    });
    QDockWidget* inspector =
        addPanel(tr("Inspector"), new Inspector(session_, commands_), Qt::RightDockWidgetArea);
    connect(&session_, &Session::revealFieldRequested, inspector,
            [inspector] { raiseDock(*inspector); });
    addTimePanel();
}

void MainWindow::addTimePanel() {
    auto* panel = new TimelinePanel(session_, playback_, evaluator_, commands_);
    QDockWidget* dock = addPanel(tr("Timeline"), panel, Qt::BottomDockWidgetArea);

    // The panel's tabs already label it, so its title bar is just a strip for dragging.
    auto* dragStrip = new QWidget;
    columnLayout(dragStrip, 2);
    dock->setTitleBarWidget(dragStrip);

    // The state graph makes this panel tall, and states are edited in the inspector, so the
    // inspector extends down beside it while the States tab is open.
    connect(panel, &TimelinePanel::stateGraphVisibilityChanged, dock,
            [=, this, before = 0](bool shows) mutable {
                setCorner(Qt::BottomRightCorner,
                          shows ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea);
                if (shows)
                    before = dock->height();
                else
                    QTimer::singleShot(0, dock,
                                       [=, this] { resizeDocks({dock}, {before}, Qt::Vertical); });
            });
}

void MainWindow::addProblemsPanel(QDockWidget* neighbour) {
    auto* problems = new ProblemsPanel(session_);
    QDockWidget* dock = addPanel(tr("Problems"), problems, Qt::LeftDockWidgetArea);
    tabifyDockWidget(neighbour, dock);

    QToolButton* counter = problems->makeCountButton();
    statusBar()->addPermanentWidget(counter);
    statusBar()->setFixedHeight(theme::rowHeight);
    connect(counter, &QToolButton::clicked, dock, [dock] { raiseDock(*dock); });
}

void MainWindow::addWindowCommands() {
    commands_.add("File", {tr("Export…"), {"Ctrl+E"}, [this] { showExport(); }, "export"});
    commands_.add("File", {tr("Test drive…"), {"F5"}, [this] { showTestDrive(); }});
    commands_.menu("File").addSeparator();
    commands_.add("File", {tr("Quit"), {"Ctrl+Q"}, [this] { close(); }});
    commands_.menu("Window").addSeparator();
    commands_.add("Window", {tr("Maximise panel"),
                             {"Ctrl+Space"},
                             [this] { maximizer_.toggle(); },
                             {},
                             {},
                             [this] { return maximizer_.isActive(); }});
    commands_.add("Window", {tr("Reset the layout"), {}, [this] {
                                 maximizer_.restore();
                                 restoreState(defaultLayout_);
                             }});
    commands_.add("Time", {tr("Sound while scrubbing"),
                           {},
                           [this] { audio_.setScrubs(!audio_.scrubs()); },
                           {},
                           {},
                           [this] { return audio_.scrubs(); }});
    commands_.add("Help", {tr("Manual"), {"Shift+F1"}, [this] { showManual(); }, "help"});
    commands_.add("Help", {tr("Welcome"), {}, [this] { showWelcome(); }});
    commands_.add("Help", {tr("Keyboard shortcuts…"), {"F1"}, [this] {
                               showShortcutDialog(commands_, *this);
                           }});
    commands_.add("Help", {tr("Search commands"),
                           {"Ctrl+K", "F3"},
                           [this] { showCommandPalette(commands_, *this); },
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

void MainWindow::showExport() {
    if (!exportDialog_)
        exportDialog_ = new ExportDialog(session_, files_, this);
    exportDialog_->show();
    exportDialog_->activateWindow();
}

void MainWindow::showTestDrive() {
    auto* testDrive = findChild<TestDriveWindow*>();
    if (!testDrive)
        testDrive = new TestDriveWindow(session_, this);
    playback_.setPlaying(false);
    testDrive->show();
    testDrive->activateWindow();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    centralWidget()->setFocus(); // Commits any text being typed.
    event->setAccepted((!exportDialog_ || exportDialog_->confirmQuit()) && files_.close());
    maximizer_.restore();
    QSettings().setValue("geometry", saveGeometry());
    QSettings().setValue("layout", saveState());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(event->mimeData()->hasFormat(presetMimeType) ||
                       !droppedFilePath(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (event->mimeData()->hasFormat(presetMimeType)) {
        const auto& viewport = *findChild<Viewport*>();
        addPreset(session_, QString::fromUtf8(event->mimeData()->data(presetMimeType)),
                  viewport.dropPositionAt(viewport.mapFrom(this, event->position())),
                  linksPresets() != event->modifiers().testFlag(Qt::AltModifier));
        centralWidget()->setFocus();
        return;
    }
    const QString path = droppedFilePath(*event->mimeData());
    const auto& viewport = *findChild<Viewport*>();
    const model::ObjectId target = viewport.dropTargetAt(viewport.mapFrom(this, event->position()));
    QMetaObject::invokeMethod(
        this, [=, this] { files_.handleDroppedFile(path, target); }, Qt::QueuedConnection);
}

} // namespace ember::ui
