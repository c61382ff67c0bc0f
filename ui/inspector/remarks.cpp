#include "ui/inspector/remarks.h"

#include "kinds/all_authoring.h"
#include "ui/inspector/operation_button.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

namespace ember {

Remarks::Remarks(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), warnings_(wrappingLabel({}, "warning")) {
    setObjectName("remarks");
    setAttribute(Qt::WA_StyledBackground);
    warnings_->setAlignment(Qt::AlignTop);
    QBoxLayout* layout = columnLayout(this, 2 * theme::gap);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->addWidget(warnings_);
}

void Remarks::speakOf(const Object& object) {
    const QStringList lines = warningsOf(object);
    warnings_->setText(lines.join('\n'));
    warnings_->setVisible(!lines.empty());

    const std::vector<Advice> advice = session_.selection().size() == 1 && !session_.part()
                                           ? authoringOf(object).advice(session_.document(), object)
                                           : std::vector<Advice>();
    const bool isWorded = std::ranges::equal(advice, advice_, {}, &Advice::text, &Advice::text);
    advice_ = advice;
    if (!isWorded)
        offer(advice);
    setVisible(!lines.empty() || !advice.empty());
}

QStringList Remarks::warningsOf(const Object& object) const {
    const std::optional<Slot> part = session_.part();
    QStringList lines;
    for (const Fault& warning : session_.warnings()) {
        if (&warning.objectIn(session_.document()) != &object)
            continue;
        const Result<Slot> slot = Slot::find(object.kind(), warning.path);
        if (!part)
            lines.append(
                QString::fromStdString(labelIn(object, warning.path) + ": " + warning.cause));
        else if (slot && slot->isWithin(*part))
            lines.append(QString::fromStdString(warning.cause));
    }
    return lines;
}

void Remarks::offer(const std::vector<Advice>& advice) {
    if (adviceBox_) {
        adviceBox_->hide();
        adviceBox_->deleteLater();
    }
    adviceBox_ = new QWidget;
    QBoxLayout* column = columnLayout(adviceBox_);
    column->setSpacing(theme::gap);
    for (std::size_t i = 0; i < advice.size(); ++i) {
        // The words may stay the same while the remedy changes.
        const auto latest = [i, this] { return advice_.at(i).remedy; };
        column->addWidget(wrappingLabel(QString::fromStdString(advice[i].text), "advice"));
        column->addWidget(makeOperationButton(session_, latest));
    }
    layout()->addWidget(adviceBox_);
    adviceBox_->setVisible(!advice.empty());
}

} // namespace ember
