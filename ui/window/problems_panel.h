#pragma once

#include "ui/session/session.h"

#include <QListWidget>
#include <QToolButton>

namespace ember::ui {

/// Lists the warnings of the scene and of its current frame. Clicking one reveals its cause.
class ProblemsPanel : public QListWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Session& session);

    /// Creates a button that shows the number of problems, and is hidden while there are none.
    QToolButton* makeCountButton() const;

Q_SIGNALS:
    void countChanged(int problems);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Problem {
        model::ObjectId object;
        std::string path; ///< Empty if no single property is the cause.
        std::string text;

        bool operator==(const Problem&) const = default;
    };

    std::vector<Problem> collectProblems() const;
    void refresh();
    void revealProblem(const Problem& problem);

    Session& session_;
    std::vector<Problem> problems_;
};

} // namespace ember::ui
