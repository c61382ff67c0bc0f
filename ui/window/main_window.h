#pragma once

#include "ui/audio/audio_player.h"
#include "ui/files/scene_files.h"
#include "ui/session/live_frame.h"
#include "ui/session/playback.h"

#include <QMainWindow>

namespace ember {

class ExportDialog;

/// Wires the panels to one session.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    Session& session() { return session_; }
    Playback& playback() { return playback_; }
    LiveFrame& live() { return live_; }
    SceneFiles& files() { return files_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QDockWidget* addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void addPanels();
    void addWindowCommands();
    void addTools();
    void showExport();

    Session session_;
    Playback playback_;
    AudioPlayer audio_;
    LiveFrame live_;
    Commands commands_;
    SceneFiles files_;
    ExportDialog* export_ = nullptr;
    QByteArray defaultLayout_;
};

} // namespace ember
