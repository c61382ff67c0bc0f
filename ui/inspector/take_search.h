#pragma once

#include "authoring/tools.h"
#include "sim/behaviour.h"
#include "ui/session/session.h"

#include <thread>

namespace ember::ui {

/// Runs the active object's search in the background, on a snapshot, and keeps what it proposes.
class TakeSearch : public QObject {
    Q_OBJECT

public:
    explicit TakeSearch(Session& session);

    void start();
    void cancel();
    void apply(std::size_t index);
    bool isApplied(std::size_t index) const;

    /// These are empty unless the active object is the one that was searched for.
    std::optional<double> progress() const;
    std::vector<std::string> labels() const;
    QString message() const { return isActive() ? message_ : QString(); }

Q_SIGNALS:
    void changed();

private:
    bool isActive() const { return session_.focus().object == object_; }
    void finish(const Result<std::vector<authoring::SettingsSearchResult>>& result);
    void showPreviews();

    Session& session_;
    model::ObjectId object_;
    int serial_ = 0; ///< Tells the current search's results from a cancelled one's.
    std::optional<double> progress_;
    std::vector<authoring::SettingsSearchResult> proposals_;
    QString message_;
    std::jthread thread_;
};

/// Creates a box with a search's button, progress bar and proposed takes.
QWidget* makeTakesBox(TakeSearch& search);

} // namespace ember::ui
