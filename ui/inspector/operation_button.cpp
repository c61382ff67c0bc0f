#include "ui/inspector/operation_button.h"

#include "cli/sheet_renderer.h"
#include "kinds/all_kinds.h"
#include "ui/widgets/common_widgets.h"

#include <QPointer>
#include <QProgressDialog>
#include <QPushButton>
#include <QTimer>

#include <future>

namespace ember::ui {
namespace {

constexpr std::chrono::milliseconds progressDialogDelay{100};

/// Nothing if it is cancelled.
std::optional<Result<>>
runWithProgress(QWidget* window, const QString& label,
                const std::function<Result<>(const authoring::ProgressCallback&)>& work) {
    std::atomic<double> done = 0;
    std::atomic<bool> isCancelled = false;
    std::future<Result<>> result = std::async(std::launch::async, work, [&](double fraction) {
        done = fraction;
        return !isCancelled;
    });
    if (result.wait_for(progressDialogDelay) == std::future_status::ready)
        return result.get();

    QProgressDialog dialog(label + "…", QObject::tr("Cancel"), 0, 101, window);
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
        if (result.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
            dialog.accept();
        else
            dialog.setValue(static_cast<int>(100 * done));
    });
    poll.start(progressDialogDelay / 2);
    isCancelled = dialog.exec() != QDialog::Accepted;
    return isCancelled ? std::nullopt : std::optional(result.get());
}

} // namespace

QWidget* makeOperationButton(Session& session,
                             const std::function<authoring::Operation()>& currentOperation) {
    auto* box = new QWidget;
    QPushButton* button = textButton(QString::fromStdString(currentOperation().label));
    button->setToolTip(QString::fromStdString(currentOperation().help));
    const QPointer<QLabel> reason = wrappingLabel({}, "warning");
    QBoxLayout* layout = columnLayout(box);
    layout->addWidget(button);
    layout->addWidget(reason);
    reason->hide();

    const auto run = [&session, reason, label = button->text()](
                         QWidget* window, const authoring::Operation& operation) {
        const model::DocumentPtr before = session.committedDocument();
        model::Document changed = *before;
        const std::optional<Result<>> done = runWithProgress(
            window, label,
            [&, id = session.focus().object, time = session.time(),
             folder = session.folder()](const authoring::ProgressCallback& onProgress) {
                return operation.apply(
                    changed, id,
                    {&kinds::allKinds(), time, onProgress, cli::sheetRendererFor(folder)});
            });
        if (done && reason) {
            reason->setText(*done ? QString()
                                  : QObject::tr("Not changed: %1.")
                                        .arg(QString::fromStdString(done->error().message)));
            reason->setVisible(!*done);
        }
        if (!done || !*done)
            return;
        session.edit(label, [&](model::Document& document) { document = changed; });
        if (changed.objects().size() == before->objects().size() + 1)
            session.select({changed.objects().back()->id});
    };

    // It runs outside the click, since the inspector may be rebuilt meanwhile.
    QObject::connect(button, &QPushButton::clicked, button, [=] {
        QMetaObject::invokeMethod(
            button->window(),
            [run, window = button->window(), operation = currentOperation()] {
                run(window, operation);
            },
            Qt::QueuedConnection);
    });
    return box;
}

} // namespace ember::ui
