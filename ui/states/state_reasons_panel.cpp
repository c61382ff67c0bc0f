#include "ui/states/state_reasons_panel.h"

#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <fmt/format.h>

namespace ember::ui {

StateReasonsPanel::StateReasonsPanel(Session& session, StateMachineWatcher& watcher,
                                     CommandRegistry& commands)
    : session_(session), watcher_(watcher), title_(plainLabel({}, "title")),
      reasons_(plainLabel({}, "reasons")), entries_(plainLabel({}, "hint")) {
    setFixedWidth(250);
    auto* jumps = new QWidget;
    QBoxLayout* row = rowLayout(jumps);
    row->addWidget(entries_, 1);
    for (const bool forwards : {false, true}) {
        const auto jump = [=, this] {
            session_.jumpToAdjacentTime(watcher_.entryTimes(inspectedState()), forwards);
        };
        row->addWidget(
            actionButton(commands.add("Time", {forwards ? tr("Next entry into the state")
                                                        : tr("Previous entry into the state"),
                                               {forwards ? "]" : "["},
                                               jump,
                                               forwards ? "next-key" : "previous-key"})));
    }

    QBoxLayout* layout = columnLayout(this, theme::gap);
    for (QLabel* label : {title_, reasons_}) {
        label->setWordWrap(true);
        label->setAlignment(Qt::AlignTop);
        label->setSizePolicy(QSizePolicy::Ignored,
                             label == title_ ? QSizePolicy::Preferred : QSizePolicy::Ignored);
        layout->addWidget(label, label == title_ ? 0 : 1);
    }
    entries_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    layout->addWidget(jumps);
    connect(&watcher, &StateMachineWatcher::changed, this, &StateReasonsPanel::refresh);
    refresh();
}

std::string StateReasonsPanel::inspectedState() const {
    const std::optional<model::PropertyPath> part = session_.selectedEntry();
    if (part && part->root().key == "states")
        return session_.document()
            .at(session_.selection().back())
            .value(part->child(0))
            .as<std::string>();
    return sim::currentStateOf(watcher_.currentVisit());
}

void StateReasonsPanel::refresh() {
    const sim::StateHistory visit = watcher_.currentVisit();
    const model::Object* watched = session_.document().findReferenced(watcher_.watched().object);
    if (!visit || !watched) {
        title_->setText(tr("Why did it do that?"));
        reasons_->setText(tr("Give a character a state machine to see why it enters each state."));
        entries_->clear();
        return;
    }

    title_->setText(QString::fromStdString(
        fmt::format("{}: {}", watched->displayName(), fmt::join(visit->states, " ▸ "))));
    reasons_->setText(
        tr("Since %1 s\n%2")
            .arg(QString::number(toSeconds(visit->begin), 'f', 2),
                 QString::fromStdString(fmt::format("{}", fmt::join(visit->reasons, "\n• ")))));
    const std::string state = inspectedState();
    entries_->setText(tr("Entries into %1: %2")
                          .arg(QString::fromStdString(state),
                               QString::number(watcher_.entryTimes(state).size())));
}

} // namespace ember::ui
