#include "ui/window/problems_panel.h"

#include "core/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr std::size_t mostListedProblems = 500;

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
            [this](const QListWidgetItem* item) { goTo(Problem(problems_[row(item)])); });
    connect(&session, &Session::framed, this, &ProblemsPanel::follow);
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (changes & Session::Edited)
            follow();
    });
}

QToolButton* ProblemsPanel::makeCounter() const {
    QToolButton* counter = iconButton("warning", tr("List the scene's problems"));
    counter->setObjectName("problemCount");
    counter->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    counter->setFixedHeight(theme::iconSize + 2);
    connect(this, &ProblemsPanel::counted, counter, [counter](int count) {
        counter->setText(count == 1 ? tr("1 problem") : tr("%1 problems").arg(count));
        counter->setVisible(count > 0);
    });
    counter->hide();
    return counter;
}

std::vector<ProblemsPanel::Problem> ProblemsPanel::gather() const {
    std::vector<Problem> all;
    for (const Fault& warning : session_.warnings()) {
        const Object& object = warning.objectIn(session_.document());

        all.push_back({object.id, warning.path,
                       fmt::format("{} › {}\n{}", warning.object ? object.displayName() : "Scene",
                                   labelIn(object, warning.path), warning.cause)});
    }
    for (const FrameObject& shown : session_.frame().objects) {
        for (const std::string& warning : shown.warnings) {
            // A script's compile error is listed once, on its property, and not again at run time.
            const auto isEchoOf = [&](const Fault& known) {
                return warning.ends_with(known.cause);
            };
            if (const Object* object = session_.document().follow(shown.id);
                object && std::ranges::none_of(session_.warnings(), isEchoOf))
                all.push_back({shown.id, {}, object->displayName() + '\n' + warning});
        }
    }
    return all;
}

void ProblemsPanel::follow() {
    std::vector<Problem> now = gather();
    if (now == problems_)
        return;
    problems_ = std::move(now);
    clear();
    for (std::size_t i = 0; i < std::min(problems_.size(), mostListedProblems); ++i) {
        const QString text = QString::fromStdString(problems_[i].text);
        auto* item = new QListWidgetItem(theme::icon("warning"), text, this);
        item->setToolTip("<p style='white-space: pre-wrap'>" + text.toHtmlEscaped());
    }
    Q_EMIT counted(static_cast<int>(problems_.size()));
}

void ProblemsPanel::goTo(const Problem& problem) {
    const Kind& kind = session_.document().at(problem.object).kind();
    const std::vector<std::string> steps = split(problem.path, '.');
    const Property* root = steps.empty() ? nullptr : findProperty(kind.properties, steps.front());
    const bool isInGraph = root && root->isDrawn && steps.size() > 1;
    session_.selectPart(problem.object, isInGraph ? steps[0] + '.' + steps[1] : "");
    Q_EMIT session_.fieldWanted(QString::fromStdString(problem.path));
}

void ProblemsPanel::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0)
        paintEmptyHint(*viewport(),
                       tr("No problems. Missing files and settings that cannot work appear here."));
}

} // namespace ember
