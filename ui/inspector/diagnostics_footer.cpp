#include "ui/inspector/diagnostics_footer.h"

#include "kinds/all_authoring.h"
#include "ui/inspector/operation_button.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

namespace ember::ui {

DiagnosticsFooter::DiagnosticsFooter(Session& session, QWidget* parent)
    : QWidget(parent), session_(session), warnings_(wrappingLabel({}, "warning")) {
    setObjectName("diagnostics");
    setAttribute(Qt::WA_StyledBackground);
    warnings_->setAlignment(Qt::AlignTop);
    QBoxLayout* layout = columnLayout(this, 2 * theme::gap);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->addWidget(warnings_);
}

void DiagnosticsFooter::showFor(const model::Object& object) {
    const QStringList lines = warningsOf(object);
    warnings_->setText(lines.join('\n'));
    warnings_->setVisible(!lines.empty());

    const std::vector<authoring::QuickFix> quickFixes =
        session_.selection().size() == 1 && !session_.selectedEntry()
            ? kinds::authoringOf(object).quickFixes(session_.document(), object)
            : std::vector<authoring::QuickFix>();
    const bool hasSameText = std::ranges::equal(
        quickFixes, quickFixes_, {}, &authoring::QuickFix::text, &authoring::QuickFix::text);
    quickFixes_ = quickFixes;
    if (!hasSameText)
        showQuickFixes(quickFixes);
    setVisible(!lines.empty() || !quickFixes.empty());
}

QStringList DiagnosticsFooter::warningsOf(const model::Object& object) const {
    const std::optional<model::PropertyPath> part = session_.selectedEntry();
    QStringList lines;
    for (const model::SceneIssue& warning : session_.warnings()) {
        if (warning.objectIn(session_.document()).id != object.id)
            continue;
        const Result<model::PropertyPath> propertyPath =
            model::PropertyPath::find(object.kind(), warning.path);
        if (!part)
            lines.append(QString::fromStdString(model::propertyLabelOf(object, warning.path) +
                                                ": " + warning.message));
        else if (propertyPath && propertyPath->isWithin(*part))
            lines.append(QString::fromStdString(warning.message));
    }
    return lines;
}

void DiagnosticsFooter::showQuickFixes(const std::vector<authoring::QuickFix>& quickFixes) {
    if (quickFixBox_) {
        quickFixBox_->hide();
        quickFixBox_->deleteLater();
    }
    quickFixBox_ = new QWidget;
    QBoxLayout* column = columnLayout(quickFixBox_);
    column->setSpacing(theme::gap);
    for (std::size_t i = 0; i < quickFixes.size(); ++i) {
        // The text may stay the same while the fix changes.
        const auto latest = [i, this] { return quickFixes_.at(i).operation; };
        column->addWidget(wrappingLabel(QString::fromStdString(quickFixes[i].text), "quickFix"));
        column->addWidget(makeOperationButton(session_, latest));
    }
    layout()->addWidget(quickFixBox_);
    quickFixBox_->setVisible(!quickFixes.empty());
}

} // namespace ember::ui
