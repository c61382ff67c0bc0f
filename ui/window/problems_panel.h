#pragma once

#include "ui/session/session.h"

#include <QListWidget>
#include <QToolButton>

namespace ember {

/// Lists what is amiss in the scene and in its present frame. A click goes to the cause.
class ProblemsPanel : public QListWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Session& session);

    /// A button that says how many there are, and is hidden while there are none.
    QToolButton* makeCounter() const;

Q_SIGNALS:
    void counted(int problems);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Problem {
        ObjectId object;
        std::string path; ///< Empty if no one property is the cause.
        std::string text;

        bool operator==(const Problem&) const = default;
    };

    std::vector<Problem> gather() const;
    void follow();
    void goTo(const Problem& problem);

    Session& session_;
    std::vector<Problem> problems_;
};

} // namespace ember
