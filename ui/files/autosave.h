#pragma once

#include "model/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

namespace ember::ui {

/// Writes unsaved work to the user's data folder on a worker thread. Each editor locks its autosave
/// file, so an unlocked file was left by a crash.
class Autosave : public QObject {
    Q_OBJECT

public:
    static constexpr int intervalMilliseconds = 3000;

    /// An autosave file that a crashed editor left behind.
    struct RecoveryFile {
        QString path;
        QString scenePath; ///< The scene's own file; empty if it never had one.
        QDateTime time;
    };

    Autosave();

    /// Leaves the autosave file on disk; only `discard` deletes it.
    ~Autosave() override;

    /// Schedules `document` to be written within `intervalMilliseconds`.
    void schedule(const model::DocumentPtr& document, const QString& scenePath);
    void discard();

    static QString folder();

    /// Sorted with the newest first.
    static std::vector<RecoveryFile> findRecoveryFiles();
    /// Deletes the file, unless another editor has recovered it since.
    static void remove(const RecoveryFile& recoveryFile);

    /// Takes over a recovery file as this editor's autosave, so recovered work always has a copy.
    void adopt(const RecoveryFile& recoveryFile);

Q_SIGNALS:
    /// A write failed. It is retried after the interval.
    void failed(const QString& cause);

private:
    void write();

    model::DocumentPtr document_; ///< The document to write; null if there is no unsaved work.
    QString scenePath_;
    QString autosavePath_;
    std::unique_ptr<QLockFile> lock_;
    QTimer timer_;
    QThreadPool writer_;
};

} // namespace ember::ui
