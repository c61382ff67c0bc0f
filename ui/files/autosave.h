#pragma once

#include "model/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

namespace ember {

/// Keeps a copy of unsaved work in the artist's data folder, written on a thread of its own. Each
/// editor locks its copy, so a copy with no living owner is what a crash left.
class Autosave : public QObject {
    Q_OBJECT

public:
    static constexpr int intervalMilliseconds = 3000;

    struct Leftover {
        QString copy;
        QString origin; ///< The scene's own file; empty if it never had one.
        QDateTime time;
    };

    Autosave();

    /// The copy stays: only `discard` says that the work is no longer wanted.
    ~Autosave() override;

    /// Writes it within the interval.
    void keep(const DocumentPtr& document, const QString& origin);
    void discard();

    static QString folder();

    /// The newest first.
    static std::vector<Leftover> leftovers();
    /// Unless another editor has recovered it since.
    static void remove(const Leftover& leftover);

    /// Makes a leftover this editor's copy, so that recovered work is never without one.
    void adopt(const Leftover& leftover);

Q_SIGNALS:
    /// It tries again after the interval.
    void failed(const QString& cause);

private:
    void write();

    DocumentPtr document_; ///< The latest to keep; null if there is no unsaved work.
    QString origin_;
    QString copy_;
    std::unique_ptr<QLockFile> lock_;
    QTimer timer_;
    QThreadPool writer_;
};

} // namespace ember
