#include "ui/inspector/fields.h"

#include "ui/profiles/profile_editor.h"
#include "ui/theme/theme.h"
#include "ui/widgets/small_widgets.h"

#include <QCheckBox>
#include <QLineEdit>

namespace ember {
namespace {

Field makeFlagField(const Binding& binding) {
    auto* box = new QCheckBox;
    box->setFocusPolicy(Qt::NoFocus);
    QObject::connect(box, &QCheckBox::clicked, box, [binding](bool on) { binding.set(on); });
    return {box, [=] { box->setChecked(binding.value().as<bool>()); }};
}

Field makeTextField(const Binding& binding) {
    auto* line = new QLineEdit;
    line->setFocusPolicy(Qt::ClickFocus);
    line->setPlaceholderText(QString::fromStdString(binding.property().blank));
    QObject::connect(line, &QLineEdit::returnPressed, line, [=] { line->clearFocus(); });
    QObject::connect(line, &QLineEdit::editingFinished, line, [=] {
        if (!line->isModified())
            return;
        line->setModified(false);
        binding.set(line->text().toStdString());
    });
    return {line, [=] {
                const QString text = QString::fromStdString(binding.value().as<std::string>());
                if (!line->isModified() && line->text() != text)
                    line->setText(text);
            }};
}

Field makeInlineFields(const Binding& group) {
    std::vector<Field> fields;
    for (std::size_t i = 0; i < group.property().fields.size(); ++i) {
        const Binding child = group.child(i);
        QWidget* widget = fields.emplace_back(makeField(child)).widget;
        widget->setObjectName(QString::fromStdString(child.slot().path()));
        widget->setToolTip(QString::fromStdString(child.property().help));
    }
    return sideBySide(fields);
}

} // namespace

Field sideBySide(const std::vector<Field>& parts) {
    auto* row = new QWidget;
    QHBoxLayout* layout = rowLayout(row);
    layout->setSpacing(theme::gap / 2);
    for (const Field& part : parts)
        layout->addWidget(part.widget);
    return {row, [parts] {
                for (const Field& part : parts)
                    part.refresh();
            }};
}

Field makeField(const Binding& binding) {
    switch (binding.property().type) {
    case ValueType::Bool:
        return makeFlagField(binding);
    case ValueType::Integer:
    case ValueType::Number:
        return binding.property().zeroIsInfinite ? makeCountField(binding)
                                                 : makeNumberField(binding);
    case ValueType::Range:
        return makeRangeField(binding);
    case ValueType::Vector:
        return makeVectorField(binding);
    case ValueType::Quaternion:
        return makeOrientationField(binding);
    case ValueType::Rgba:
        return makeColorField(binding);
    case ValueType::Curve:
    case ValueType::Colors:
        return makeProfileField(binding);
    case ValueType::Choice:
        return makeChoiceField(binding);
    case ValueType::Text:
        if (binding.property().isCode)
            return makeCodeField(binding);
        if (binding.property().names != Named::Nothing && !binding.property().declares)
            return makeNameField(binding, makeTextField(binding));
        return makeTextField(binding);
    case ValueType::File:
        return makeFileField(binding);
    case ValueType::Reference:
        return makeReferenceField(binding);
    case ValueType::Group:
        if (binding.property().isInline)
            return makeInlineFields(binding);
        break;
    case ValueType::List:
        break;
    }
    return {new QWidget, [] {}};
}

QColor colorOf(KeyState state) {
    constexpr std::array colors{QColor(), theme::animated, theme::keyed, theme::changed};
    return colors.at(static_cast<std::size_t>(state));
}

} // namespace ember
