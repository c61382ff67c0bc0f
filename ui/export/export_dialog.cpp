#include "ui/export/export_dialog.h"

#include "export/outputs.h"
#include "io/files/files.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QDir>
#include <QMessageBox>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QShowEvent>

namespace ember::ui {
namespace {

QString countOfFrames(std::int64_t count) {
    return count == 1 ? QObject::tr("1 frame") : QObject::tr("%1 frames").arg(count);
}

/// What is behind the scene in the file, which the Transparent box does not decide alone.
QString describeExportBackground(const exports::ExportJob& job) {
    const model::ExportSettings& settings = job.settings;
    const model::SceneSettings& scene = job.document->settings();
    const bool showsEnvironment =
        !scene.environment.source.empty() &&
        scene.environment.background == model::EnvironmentSettings::Background::Always;
    if (!settings.transparent && (scene.background.a == 1 || showsEnvironment))
        return QObject::tr("opaque");
    if (settings.format == model::ExportFormat::Mp4 || settings.format == model::ExportFormat::Gif)
        return QObject::tr("over black, since this format has no alpha");
    return settings.transparent ? QObject::tr("transparent")
                                : QObject::tr("transparent, as the scene's background is");
}

QString summarizeExport(const exports::ExportJob& job) {
    const model::ExportSettings& settings = job.settings;
    if (settings.isPack())
        return QObject::tr(
            "The game runtime plays this live, on the web, in Godot or through its C API.");
    const std::int64_t frames =
        settings.resample ? settings.columns * settings.rows : settings.frameRange().count();
    const double seconds =
        static_cast<double>(settings.frameRange().count()) / job.document->settings().fps;
    QString text =
        (settings.trim ? QObject::tr("%1, %2 s before trimming") : QObject::tr("%1, %2 s"))
            .arg(countOfFrames(frames))
            .arg(seconds, 0, 'f', 2);
    if (const glm::ivec2 size = exports::frameSizeOf(settings); settings.hasImages())
        text += QObject::tr(", each %1 × %2 px, %3")
                    .arg(size.x)
                    .arg(size.y)
                    .arg(describeExportBackground(job));
    return text;
}

QLabel* makeParagraphLabel(const char* role) {
    QLabel* label = wrappingLabel({}, role);
    label->setAlignment(Qt::AlignTop);
    return label;
}

QScrollArea* wrapInScrollArea(QWidget* page) {
    auto* area = new QScrollArea;
    area->setWidget(page);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

} // namespace

ExportDialog::ExportDialog(Session& session, const SceneFileController& files, QWidget* parent)
    : QDialog(parent), session_(session), files_(files), form_(new ExportForm(session, files)),
      presets_(new ExportPresetBar(session, files, *form_)), preview_(new ExportPreview),
      previewControls_(new PreviewControls(*preview_)), summary_(makeParagraphLabel("hint")),
      problems_(makeParagraphLabel("warning")), status_(makeParagraphLabel("status")),
      crossFade_(new QPushButton(tr("Cross-fade instead"))), progress_(new QProgressBar),
      export_(new QPushButton(tr("Export"))), close_(new QPushButton) {
    setWindowTitle(tr("Export"));
    setMinimumSize(740, 520);
    resize(800, 700);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(QMargins() + 3 * theme::gap);
    grid->setSpacing(3 * theme::gap);
    grid->addWidget(presets_, 0, 0);
    grid->addWidget(wrapInScrollArea(form_), 1, 0);
    grid->addWidget(makePreviewColumn(), 0, 1, 2, 1);
    grid->addWidget(makeButtonRow(), 2, 0, 1, 2);
    grid->setRowStretch(1, 1);

    connect(form_, &ExportForm::changed, this, &ExportDialog::validateAndPreview);
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        isStale_ |= changes.testFlag(Session::Opened);
        if (isVisible() && isStale_)
            resetSettings();
        else if (isVisible() && changes.testFlag(Session::Edited) &&
                 session_.committedDocument() != previewed_)
            validateAndPreview();
    });
    updateRunningState();
}

QWidget* ExportDialog::makePreviewColumn() {
    connect(previewControls_, &PreviewControls::contentChosen, this,
            &ExportDialog::validateAndPreview);

    connect(preview_, &ExportPreview::loopSeamsFound, this, &ExportDialog::showLoopSeams);
    connect(preview_, &ExportPreview::finished, this, [this](const QStringList& warnings) {
        for (const QString& warning : warnings)
            problems_->setText((problems_->text() + '\n' + toSentence(warning)).trimmed());
    });
    crossFade_->setObjectName("export.useCrossFade");
    crossFade_->setAutoDefault(false);
    connect(crossFade_, &QPushButton::clicked, this, [this] {
        model::ExportSettings settings = form_->settings();
        settings.crossFade = exports::suggestedCrossFade(currentJob().settings);
        settings.segments = false;
        form_->setSettings(settings);
    });

    auto* column = new QWidget;
    column->setFixedWidth(ExportPreview::sizePixels);
    QBoxLayout* layout = columnLayout(column);
    for (QWidget* widget : std::array<QWidget*, 3>{preview_, previewControls_, summary_})
        layout->addWidget(widget);
    layout->addWidget(wrapInScrollArea(problems_), 1);
    layout->addWidget(crossFade_);
    return column;
}

QWidget* ExportDialog::makeButtonRow() {
    export_->setObjectName("export.start");
    close_->setObjectName("export.close");
    for (QPushButton* button : {export_, close_})
        button->setAutoDefault(false);
    export_->setShortcut(tr("Ctrl+Return"));
    export_->setToolTip(tr("Start (Ctrl+Return)"));
    connect(export_, &QPushButton::clicked, this, &ExportDialog::start);
    connect(close_, &QPushButton::clicked, this, &ExportDialog::reject);
    status_->setAlignment(Qt::AlignVCenter);

    auto* buttons = new QWidget;
    QBoxLayout* layout = rowLayout(buttons);
    layout->setSpacing(2 * theme::gap);
    layout->addWidget(status_, 1);
    layout->addWidget(progress_, 1);
    layout->addWidget(close_);
    layout->addWidget(export_);
    return buttons;
}

void ExportDialog::reject() {
    if (isRunning())
        job_.request_stop();
    else
        QDialog::reject();
}

void ExportDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    if (!isRunning() && !event->spontaneous() && session_.committedDocument() != previewed_)
        status_->clear();
    if (isStale_)
        resetSettings();
    else
        syncDefaultsWithScene();
    validateAndPreview();
}

void ExportDialog::hideEvent(QHideEvent* event) {
    QDialog::hideEvent(event);
    preview_->play(std::nullopt, {});
}

model::ExportSettings ExportDialog::defaultSettings() const {
    const model::SceneSettings& scene = session_.settings();
    model::ExportSettings settings;
    const std::string folder = files_.path().isEmpty() ? files_.folder() + "/export/" : "export/";
    settings.output = folder + files_.title().toStdString() + ".####.png";
    settings.lastFrame = scene.frameCount() - 1;
    settings.width = scene.width;
    settings.height = scene.height;
    settings.objectIds.assign(session_.soloed().begin(), session_.soloed().end());
    return settings;
}

void ExportDialog::resetSettings() {
    isStale_ = false;
    if (!job_.joinable())
        status_->clear();
    defaults_ = defaultSettings();
    if (session_.settings().exports.empty())
        form_->setSettings(defaults_);
    else
        presets_->load(0);
    validateAndPreview();
}

/// Settings that the artist has not changed track the scene's name, length, size and soloed
/// objects.
void ExportDialog::syncDefaultsWithScene() {
    const model::ExportSettings before = std::exchange(defaults_, defaultSettings());
    model::ExportSettings settings = form_->settings();
    for (const model::Property& property : model::exportProperties()) {
        if (settings.name.empty() && property.get(&settings) == property.get(&before))
            property.set(&settings, property.get(&defaults_));
    }
    form_->setSettings(settings);
}

bool ExportDialog::confirmQuit() {
    return !isRunning() || QMessageBox::question(parentWidget(), "Emberline",
                                                 tr("An export is running. Cancel it and quit?")) ==
                               QMessageBox::Yes;
}

exports::ExportJob ExportDialog::currentJob() {
    model::ExportSettings settings = form_->settings();
    if (QDir::isRelativePath(QString::fromStdString(settings.output)))
        settings.output = io::absolutePath(settings.output, files_.folder());
    return {session_.committedDocument(), settings};
}

void ExportDialog::validateAndPreview() {
    const exports::ExportJob job = currentJob();
    const std::optional<std::string> problem = exports::validateJob(job);
    summary_->setText(problem ? QString() : summarizeExport(job));
    problems_->setText(problem ? toSentence(QString::fromStdString(*problem)) : QString());
    crossFade_->hide();
    export_->setEnabled(!problem && !isRunning());
    previewed_ = job.document;
    previewControls_->listPassesOf(job.settings);
    if (!isRunning())
        preview_->play(problem ? std::nullopt : std::optional(job), previewControls_->content());
}

void ExportDialog::showLoopSeams(const QStringList& seams) {
    crossFade_->setVisible(!seams.empty());
    if (!seams.empty())
        problems_->setText(tr("This cannot loop seamlessly: %1.").arg(seams.join("; ")));
}

void ExportDialog::start() {
    export_->setFocus(); // Commits any field that is being typed in.
    const exports::ExportJob job = currentJob();
    if (exports::validateJob(job))
        validateAndPreview(); // The files have changed since the last validation.
    else if (confirmOverwrite(job))
        run(job);
}

void ExportDialog::run(const exports::ExportJob& job) {

    preview_->stopRendering();
    progress_->setRange(0, 0);
    status_->setText(tr("Exporting a snapshot of the scene. You can keep editing."));
    job_ = std::jthread([=, this](const std::stop_token& stop) {
        const auto onProgress = [this](std::int64_t done, std::int64_t total) {
            QMetaObject::invokeMethod(this, [=, this] { showProgress(done, total); });
        };
        const Result<exports::JobReport> report =
            exports::runJob(job, {onProgress, [&] { return stop.stop_requested(); }});
        QMetaObject::invokeMethod(this, [=, this] { finish(job, report); });
    });
    updateRunningState();
}

bool ExportDialog::confirmPlaceholders(const Error& error) {
    QMessageBox box(QMessageBox::NoIcon, "Emberline",
                    tr("The scene uses a file that cannot be read.\n\n%1")
                        .arg(QString::fromStdString(error.describe())),
                    QMessageBox::Cancel, this);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* proceed =
        box.addButton(tr("Export with placeholders"), QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == proceed;
}

bool ExportDialog::confirmOverwrite(const exports::ExportJob& job) {
    const std::vector<std::string> outputs = exports::outputsToCheck(job.settings);
    const auto existing = std::find_if(outputs.begin(), outputs.end(), io::fileExists);
    if (existing == outputs.end())
        return true;
    QMessageBox box(QMessageBox::NoIcon, "Emberline",
                    tr("%1 exists. Replace it?").arg(QString::fromStdString(*existing)),
                    QMessageBox::Yes | QMessageBox::Cancel, this);
    box.setTextFormat(Qt::PlainText);
    return box.exec() == QMessageBox::Yes;
}

void ExportDialog::showProgress(std::int64_t done, std::int64_t total) {
    const QString left = QString::fromStdString(timeLeft_.update(done, total));
    progress_->setRange(0, static_cast<int>(total));
    progress_->setValue(static_cast<int>(done));
    progress_->setFormat(tr("%v of %m frames") + (left.isEmpty() ? "" : ", " + left));
}

void ExportDialog::finish(const exports::ExportJob& job, const Result<exports::JobReport>& report) {
    job_.join();
    updateRunningState();
    export_->setEnabled(!exports::validateJob(currentJob()));
    if (!preview_->isComplete() || session_.committedDocument() != job.document)
        validateAndPreview();

    if (!report) {
        status_->setText(QString::fromStdString(report.error().describe()));
    } else if (report->readError) {
        status_->setText(QString::fromStdString(report->readError->describe()));
        if (confirmPlaceholders(*report->readError)) {
            exports::ExportJob retry = job;
            retry.allowMissing = true;
            run(retry);
        }
    } else if (report->cancelled) {
        status_->setText(job.settings.isImageSequence()
                             ? tr("Cancelled after %1.").arg(countOfFrames(report->framesDone))
                             : tr("Cancelled. Any existing file is unchanged."));
    } else {
        QString text = tr("Done: %1").arg(QString::fromStdString(job.settings.output));
        for (const std::string& warning : report->warnings)
            text += '\n' + toSentence(QString::fromStdString(warning));
        status_->setText(text);
    }
}

void ExportDialog::updateRunningState() {
    for (QWidget* widget : std::array<QWidget*, 4>{form_, presets_, crossFade_, export_})
        widget->setEnabled(!isRunning());
    progress_->setVisible(isRunning());
    close_->setText(isRunning() ? tr("Cancel") : tr("Close"));
}

} // namespace ember::ui
