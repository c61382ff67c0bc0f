#include "ui/inspector/operation_button.h"

#include "kinds/all_kinds.h"
#include "ui/widgets/small_widgets.h"

#include <QPointer>
#include <QProgressDialog>
#include <QPushButton>
#include <QTimer>

#include <future>

namespace ember {
namespace {

constexpr std::chrono::milliseconds unnoticedWait{100};

/// Nothing if it is cancelled.
std::optional<Result<>> runWithProgress(QWidget* window, const QString& label,
                                        const std::function<Result<>(const GoOn&)>& work) {
    std::atomic<double> done = 0;
    std::atomic<bool> isCancelled = false;
    std::future<Result<>> result = std::async(std::launch::async, work, [&](double share) {
        done = share;
        return !isCancelled;
    });
    if (result.wait_for(unnoticedWait) == std::future_status::ready)
        return result.get();

    QProgressDialog dialog(label + "…", QObject::tr("Cancel"), 0, 101, window);
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
        if (result.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
            dialog.accept();
        else
            dialog.setValue(static_cast<int>(100 * done));
    });
    poll.start(unnoticedWait / 2);
    isCancelled = dialog.exec() != QDialog::Accepted;
    return isCancelled ? std::nullopt : std::optional(result.get());
}

} // namespace

QWidget* makeOperationButton(Session& session, const std::function<Operation()>& wanted) {
    auto* box = new QWidget;
    QPushButton* button = textButton(QString::fromStdString(wanted().label));
    button->setToolTip(QString::fromStdString(wanted().help));
    const QPointer<QLabel> reason = wrappingLabel({}, "warning");
    QBoxLayout* layout = columnLayout(box);
    layout->addWidget(button);
    layout->addWidget(reason);
    reason->hide();

    const auto run = [&session, reason, label = button->text()](QWidget* window,
                                                                const Operation& operation) {
        const DocumentPtr before = session.saveable();
        Document changed = *before;
        const std::optional<Result<>> done = runWithProgress(
            window, label,
            [&, id = session.focus().object, time = session.time()](const GoOn& goOn) {
                return operation.apply(changed, id, {&allKinds(), time, goOn});
            });
        if (done && reason) {
            reason->setText(*done ? QString()
                                  : QObject::tr("Not changed: %1.")
                                        .arg(QString::fromStdString(done->error().cause)));
            reason->setVisible(!*done);
        }
        if (!done || !*done)
            return;
        session.edit(label, [&](Document& document) { document = changed; });
        if (changed.objects().size() == before->objects().size() + 1 &&
            changed.objects().back()->kind().isFlat)
            session.select({changed.objects().back()->id});
    };

    // It runs outside the click, since the inspector may be rebuilt meanwhile.
    QObject::connect(button, &QPushButton::clicked, button, [=] {
        QMetaObject::invokeMethod(
            button->window(),
            [run, window = button->window(), operation = wanted()] { run(window, operation); },
            Qt::QueuedConnection);
    });
    return box;
}

} // namespace ember
