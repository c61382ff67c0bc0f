#include "ui/states/why_panel.h"

#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <fmt/format.h>

namespace ember {

WhyPanel::WhyPanel(Session& session, StateWatch& watch, Commands& commands)
    : session_(session), watch_(watch), title_(plainLabel({}, "title")),
      reasons_(plainLabel({}, "reasons")), entries_(plainLabel({}, "hint")) {
    setFixedWidth(250);
    auto* jumps = new QWidget;
    QBoxLayout* row = rowLayout(jumps);
    row->addWidget(entries_, 1);
    for (const bool forwards : {false, true}) {
        const auto jump = [=, this] {
            session_.jumpAmong(watch_.entriesInto(stateInQuestion()), forwards);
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
    connect(&watch, &StateWatch::changed, this, &WhyPanel::refresh);
    refresh();
}

std::string WhyPanel::stateInQuestion() const {
    const std::optional<Slot> part = session_.part();
    if (part && part->root().key == "states")
        return session_.document()
            .at(session_.selection().back())
            .value(part->child(0))
            .as<std::string>();
    return stateIn(watch_.current());
}

void WhyPanel::refresh() {
    const Journal episode = watch_.current();
    const Object* watched = session_.document().follow(watch_.watched().object);
    if (!episode || !watched) {
        title_->setText(tr("Why did it do that?"));
        reasons_->setText(tr("Give a character a state machine to see why it enters each state."));
        entries_->clear();
        return;
    }

    title_->setText(QString::fromStdString(
        fmt::format("{}: {}", watched->displayName(), fmt::join(episode->states, " ▸ "))));
    reasons_->setText(
        tr("Since %1 s\n%2")
            .arg(QString::number(toSeconds(episode->begin), 'f', 2),
                 QString::fromStdString(fmt::format("{}", fmt::join(episode->reasons, "\n• ")))));
    const std::string state = stateInQuestion();
    entries_->setText(
        tr("Entries into %1: %2")
            .arg(QString::fromStdString(state), QString::number(watch_.entriesInto(state).size())));
}

} // namespace ember
