#pragma once

#include "ui/audio/audio_player.h"
#include "ui/files/scene_file_controller.h"
#include "ui/session/async_frame_evaluator.h"
#include "ui/session/playback.h"
#include "ui/window/panel_maximizer.h"

#include <QMainWindow>

class QSplitter;

namespace ember::ui {

class ExportDialog;

class WelcomePanel;

/// Wires the panels to one session.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Session& session() { return session_; }
    Playback& playback() { return playback_; }
    AsyncFrameEvaluator& frameEvaluator() { return evaluator_; }
    SceneFileController& files() { return files_; }

    /// Opens the startup example, and shows the welcome panel unless the user has turned it off.
    Result<> openStartupScene();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void addPanels();
    void addTimePanel();
    void addProblemsPanel(QDockWidget* neighbour);
    void addWindowCommands();
    void showExport();
    void showTestDrive();
    void showWelcome();
    void showManual();

    Session session_;
    Playback playback_;
    AudioPlayer audio_;
    AsyncFrameEvaluator evaluator_;
    CommandRegistry commands_;
    SceneFileController files_;
    PanelMaximizer maximizer_{*this};
    QSplitter* splitter_ = nullptr;
    WelcomePanel* welcome_ = nullptr;
    ExportDialog* exportDialog_ = nullptr;
    QByteArray defaultLayout_;
};

} // namespace ember::ui
