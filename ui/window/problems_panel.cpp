#include "ui/window/problems_panel.h"

#include "core/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <fmt/format.h>

namespace ember::ui {
namespace {

constexpr std::size_t maxListedProblems = 500;

} // namespace

ProblemsPanel::ProblemsPanel(Session& session) : session_(session) {
    setWordWrap(true);
    setSpacing(theme::gap / 2);
    setResizeMode(Adjust);
    setTextElideMode(Qt::ElideMiddle);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    connect(this, &QListWidget::itemClicked, this,
            [this](const QListWidgetItem* item) { revealProblem(Problem(problems_[row(item)])); });
    connect(&session, &Session::frameChanged, this, &ProblemsPanel::refresh);
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Edited)
            refresh();
    });
}

QToolButton* ProblemsPanel::makeCountButton() const {
    QToolButton* counter = iconButton("warning", tr("List the scene's problems"));
    counter->setObjectName("problemCount");
    counter->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    counter->setFixedHeight(theme::iconSize + 2);
    connect(this, &ProblemsPanel::countChanged, counter, [counter](int count) {
        counter->setText(count == 1 ? tr("1 problem") : tr("%1 problems").arg(count));
        counter->setVisible(count > 0);
    });
    counter->hide();
    return counter;
}

std::vector<ProblemsPanel::Problem> ProblemsPanel::collectProblems() const {
    std::vector<Problem> all;
    for (const model::SceneIssue& warning : session_.warnings()) {
        const model::Object& object = warning.objectIn(session_.document());

        all.push_back({object.id, warning.path,
                       fmt::format("{} › {}\n{}", warning.object ? object.displayName() : "Scene",
                                   model::propertyLabelOf(object, warning.path), warning.message)});
    }
    for (const sim::FrameObject& frameObject : session_.frame().objects) {
        for (const std::string& warning : frameObject.warnings) {
            // A script's compile error is listed once, on its property, and not again at run time.
            const auto duplicates = [&](const model::SceneIssue& known) {
                return warning.ends_with(known.message);
            };
            if (const model::Object* object =
                    session_.document().findReferenced(frameObject.documentId());
                object && std::ranges::none_of(session_.warnings(), duplicates))
                all.push_back({object->id,
                               {},
                               (frameObject.nestedOrigin ? frameObject.id : object->displayName()) +
                                   '\n' + warning});
        }
    }
    return all;
}

void ProblemsPanel::refresh() {
    std::vector<Problem> current = collectProblems();
    if (current == problems_)
        return;
    problems_ = std::move(current);
    clear();
    for (std::size_t i = 0; i < std::min(problems_.size(), maxListedProblems); ++i) {
        const QString text = QString::fromStdString(problems_[i].text);
        auto* item = new QListWidgetItem(theme::icon("warning"), text, this);
        item->setToolTip("<p style='white-space: pre-wrap'>" + text.toHtmlEscaped());
    }
    Q_EMIT countChanged(static_cast<int>(problems_.size()));
}

void ProblemsPanel::revealProblem(const Problem& problem) {
    const model::Kind& kind = session_.document().at(problem.object).kind();
    const std::vector<std::string> steps = split(problem.path, '.');
    const model::Property* root =
        steps.empty() ? nullptr : model::findProperty(kind.properties, steps.front());
    const bool isInGraph = root && root->isGraphEdited && steps.size() > 1;
    session_.selectEntry(problem.object, isInGraph ? steps[0] + '.' + steps[1] : "");
    Q_EMIT session_.revealFieldRequested(QString::fromStdString(problem.path));
}

void ProblemsPanel::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0)
        paintEmptyHint(*viewport(),
                       tr("No problems. Missing files and settings that cannot work appear here."));
}

} // namespace ember::ui
