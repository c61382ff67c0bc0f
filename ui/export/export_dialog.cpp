#include "ui/export/export_dialog.h"

#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>

namespace ember {
namespace {

QSpinBox* wholeNumber(const char* name, int least, int most, std::int64_t value) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setButtonSymbols(QSpinBox::NoButtons);
    box->setRange(least, most);
    box->setValue(static_cast<int>(value));
    return box;
}

QWidget* pairOf(QWidget* first, const QString& between, QWidget* second) {
    auto* row = new QWidget;
    QBoxLayout* layout = rowLayout(row);
    QLabel* label = plainLabel(between, "hint");
    label->setFixedWidth(20);
    label->setAlignment(Qt::AlignCenter);
    layout->addWidget(first, 1);
    layout->addWidget(label);
    layout->addWidget(second, 1);
    return row;
}

} // namespace

ExportDialog::ExportDialog(Session& session, const QString& suggestedOutput, QWidget* parent)
    : QDialog(parent), session_(session), form_(new QWidget),
      first_(wholeNumber("firstFrame", 0, 100'000'000, 0)),
      last_(wholeNumber("lastFrame", 0, 100'000'000, session.settings().frameCount() - 1)),
      width_(wholeNumber("width", 1, largestImageSide, session.settings().width)),
      height_(wholeNumber("height", 1, largestImageSide, session.settings().height)),
      progress_(new QProgressBar),
      status_(plainLabel(tr("Each # in the name stands for a digit of the frame number."), "hint")),
      render_(new QPushButton(tr("Render"))), close_(new QPushButton) {
    setWindowTitle(tr("Export frames"));
    setMinimumWidth(480);
    status_->setWordWrap(true);

    auto* form = new QFormLayout(form_);
    form->setContentsMargins({});
    form->addRow(tr("PNG files"), makeOutputRow(suggestedOutput));
    form->addRow(tr("Frames"), pairOf(first_, tr("to"), last_));
    form->addRow(tr("Size"), pairOf(width_, "×", height_));

    auto* buttons = new QWidget;
    QBoxLayout* buttonRow = rowLayout(buttons);
    buttonRow->addWidget(progress_, 1);
    buttonRow->addStretch();
    buttonRow->addWidget(close_);
    buttonRow->addWidget(render_);

    QBoxLayout* layout = columnLayout(this, 4 * theme::gap);
    layout->setSpacing(3 * theme::gap);
    layout->addWidget(form_);
    layout->addWidget(status_, 1);
    layout->addWidget(buttons);

    render_->setDefault(true);
    connect(render_, &QPushButton::clicked, this, &ExportDialog::start);
    connect(close_, &QPushButton::clicked, this, &ExportDialog::reject);
    setRunning(false);
}

QWidget* ExportDialog::makeOutputRow(const QString& suggestedOutput) {
    output_ = new QLineEdit(suggestedOutput);
    output_->setObjectName("output");
    QToolButton* browse = iconButton("folder", tr("Choose the folder"));
    connect(browse, &QToolButton::clicked, this, [this] {
        const QFileInfo now(output_->text());
        if (const QString folder =
                QFileDialog::getExistingDirectory(this, tr("Export to"), now.path());
            !folder.isEmpty())
            output_->setText(QDir(folder).filePath(now.fileName()));
    });

    auto* row = new QWidget;
    QBoxLayout* layout = rowLayout(row);
    layout->addWidget(output_);
    layout->addWidget(browse);
    return row;
}

void ExportDialog::reject() {
    if (job_.joinable())
        job_.request_stop();
    else
        QDialog::reject();
}

void ExportDialog::start() {
    const RenderJob job{session_.saveable(),
                        output_->text().toStdString(),
                        {first_->value(), last_->value()},
                        {width_->value(), height_->value()}};
    if (const std::optional<std::string> fault = faultIn(job)) {
        status_->setText(tr("Cannot start: %1.").arg(QString::fromStdString(*fault)));
        return;
    }
    if (!mayOverwrite(job))
        return;

    progress_->setRange(0, static_cast<int>(job.frames.count()));
    progress_->setValue(0);
    status_->setText(tr("Rendering the scene as it was when you started. You can keep editing."));
    setRunning(true);
    job_ = std::jthread([=, this](const std::stop_token& stop) {
        const auto progressed = [this](std::int64_t done) {
            QMetaObject::invokeMethod(this,
                                      [=, this] { progress_->setValue(static_cast<int>(done)); });
        };
        const Result<JobReport> report =
            runJob(job, {progressed, [&] { return stop.stop_requested(); }});
        QMetaObject::invokeMethod(this, [=, this] { finish(job, report); });
    });
}

bool ExportDialog::mayOverwrite(const RenderJob& job) {
    const auto exists = [&](std::int64_t frame) {
        return QFileInfo::exists(QString::fromStdString(outputForFrame(job.output, frame)));
    };
    if (!exists(job.frames.first) && !exists(job.frames.last))
        return true;
    QMessageBox box(QMessageBox::NoIcon, "Emberline",
                    tr("Frames with this name exist. Replace them?"),
                    QMessageBox::Yes | QMessageBox::Cancel, this);
    return box.exec() == QMessageBox::Yes;
}

void ExportDialog::finish(const RenderJob& job, const Result<JobReport>& report) {
    job_.join();
    setRunning(false);
    if (!report) {
        status_->setText(QString::fromStdString(report.error().describe()));
        return;
    }

    QString text = report->framesDone < job.frames.count() ? tr("Cancelled. ") : tr("Done. ");
    text += tr("%1 of %2 frames written.").arg(report->framesDone).arg(job.frames.count());
    for (const std::string& warning : report->warnings)
        text += '\n' + QString::fromStdString(warning);
    status_->setText(text);
}

void ExportDialog::setRunning(bool running) {
    form_->setEnabled(!running);
    render_->setEnabled(!running);
    progress_->setVisible(running);
    close_->setText(running ? tr("Cancel") : tr("Close"));
}

} // namespace ember
