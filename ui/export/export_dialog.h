#pragma once

#include "cli/progress_bar.h"
#include "ui/export/export_preset_bar.h"
#include "ui/export/preview_controls.h"

#include <QDialog>

class QLabel;
class QProgressBar;

namespace ember::ui {

/// Sets up an export, previews it, and runs it from a snapshot while the artist keeps editing.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Session& session, const SceneFileController& files, QWidget* parent);

    bool isRunning() const { return job_.joinable(); }
    void reject() override;

    /// If an export is running, asks whether to cancel it and quit. Returns true if quitting may go
    /// on.
    bool confirmQuit();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makePreviewColumn();
    QWidget* makeButtonRow();
    model::ExportSettings defaultSettings() const;
    void resetSettings();
    void syncDefaultsWithScene();
    exports::ExportJob currentJob();
    void validateAndPreview();
    void showLoopSeams(const QStringList& seams);
    void start();
    void run(const exports::ExportJob& job);
    bool confirmPlaceholders(const Error& error);
    bool confirmOverwrite(const exports::ExportJob& job);
    void showProgress(std::int64_t done, std::int64_t total);
    void finish(const exports::ExportJob& job, const Result<exports::JobReport>& report);
    void updateRunningState();

    Session& session_;
    const SceneFileController& files_;
    ExportForm* form_;
    ExportPresetBar* presets_;
    ExportPreview* preview_;
    PreviewControls* previewControls_;
    QLabel* summary_;
    QLabel* problems_;
    QLabel* status_;
    QPushButton* crossFade_;
    QProgressBar* progress_;
    QPushButton* export_;
    QPushButton* close_;

    bool isStale_ = true; ///< The settings are for another scene.
    model::ExportSettings defaults_;
    model::DocumentPtr previewed_;
    cli::EtaEstimator timeLeft_;
    std::jthread job_;
};

} // namespace ember::ui
