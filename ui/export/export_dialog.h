#pragma once

#include "cli/progress_bar.h"
#include "ui/export/export_preview.h"
#include "ui/export/preset_bar.h"

#include <QDialog>

class QLabel;
class QProgressBar;

namespace ember {

/// Sets up an export, previews it, and runs it from a snapshot while the artist keeps editing.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Session& session, const SceneFiles& files, QWidget* parent);

    bool isRunning() const { return job_.joinable(); }
    void reject() override;

    /// If an export is running, asks whether to cancel it and quit. Returns true if quitting may go
    /// on.
    bool mayAbandon();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makePreviewColumn();
    QWidget* makeButtonRow();
    ExportSettings startingSettings() const;
    void startAfresh();
    void followScene();
    ExportJob currentJob();
    void review();
    void showSeams(const QStringList& seams);
    void start();
    void run(const ExportJob& job);
    bool mayUsePlaceholders(const Error& error);
    bool mayOverwrite(const ExportJob& job);
    void showProgress(std::int64_t done, std::int64_t total);
    void finish(const ExportJob& job, const Result<JobReport>& report);
    void showRunning();

    Session& session_;
    const SceneFiles& files_;
    ExportForm* form_;
    PresetBar* presets_;
    ExportPreview* preview_;
    QLabel* summary_;
    QLabel* problems_;
    QLabel* status_;
    QPushButton* crossFade_;
    QProgressBar* progress_;
    QPushButton* export_;
    QPushButton* close_;

    bool isStale_ = true; ///< The settings are for another scene.
    ExportSettings starting_;
    DocumentPtr previewed_;
    TimeLeft timeLeft_;
    std::jthread job_;
};

} // namespace ember
