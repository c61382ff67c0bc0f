#pragma once

#include "cli/render_job.h"
#include "ui/session/session.h"

#include <QDialog>

#include <thread>

class QLabel;
class QLineEdit;
class QProgressBar;
class QSpinBox;

namespace ember {

/// Renders frames to PNG from a snapshot, on another thread, while the artist keeps editing.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `suggestedOutput` is what the file field starts with.
    ExportDialog(Session& session, const QString& suggestedOutput, QWidget* parent);

    void reject() override;

private:
    QWidget* makeOutputRow(const QString& suggestedOutput);
    void start();
    bool mayOverwrite(const RenderJob& job);
    void finish(const RenderJob& job, const Result<JobReport>& report);
    void setRunning(bool running);

    Session& session_;
    QWidget* form_;
    QLineEdit* output_ = nullptr;
    QSpinBox* first_;
    QSpinBox* last_;
    QSpinBox* width_;
    QSpinBox* height_;
    QProgressBar* progress_;
    QLabel* status_;
    QPushButton* render_;
    QPushButton* close_;
    std::jthread job_;
};

} // namespace ember
