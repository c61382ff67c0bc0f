#include "ui/inspector/fields.h"

#include "ui/inspector/texture_picker.h"
#include "ui/inspector/value_menu.h"
#include "ui/over_life/over_life_editor.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>

namespace ember::ui {
namespace {

Field makeFlagField(const PropertyBinding& binding) {
    auto* box = new QCheckBox;
    box->setFocusPolicy(Qt::NoFocus);
    QObject::connect(box, &QCheckBox::clicked, box, [binding](bool on) { binding.set(on); });
    return {box, [=] { box->setChecked(binding.value().as<bool>()); }};
}

Field makeTriggerField(const PropertyBinding& binding) {
    QPushButton* button = textButton(QObject::tr("Fire here"));
    button->setObjectName(fieldNameOf(binding));
    QObject::connect(button, &QPushButton::clicked, button, [binding] {
        binding.edit(QObject::tr("Fire a trigger"), [&](model::Object& object) {
            model::setKey(object, model::valuePathOf(object, binding.parameter().value()),
                          binding.session().time(), true);
        });
    });
    return {button, [] {}};
}

Field makeTextField(const PropertyBinding& binding) {
    auto* line = new QLineEdit;
    line->setFocusPolicy(Qt::ClickFocus);
    line->setPlaceholderText(QString::fromStdString(binding.property().placeholder));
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

Field makeInlineFields(const PropertyBinding& group) {
    std::vector<Field> fields;
    for (std::size_t i = 0; i < group.property().fields.size(); ++i) {
        const PropertyBinding child = group.child(i);
        QWidget* widget = fields.emplace_back(makeField(child)).widget;
        widget->setObjectName(QString::fromStdString(child.propertyPath().path()));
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

Field makeField(const PropertyBinding& binding) {
    switch (binding.property().type) {
    case model::ValueType::Bool:
        return binding.parameter() ? makeTriggerField(binding) : makeFlagField(binding);
    case model::ValueType::Integer:
    case model::ValueType::Number:
        return binding.property().zeroIsInfinite ? makeCountField(binding)
                                                 : makeNumberField(binding);
    case model::ValueType::Range:
        return makeRangeField(binding);
    case model::ValueType::Vector:
        return makeVectorField(binding);
    case model::ValueType::Quaternion:
        return makeOrientationField(binding);
    case model::ValueType::Rgba:
        return makeColorField(binding);
    case model::ValueType::Curve:
    case model::ValueType::ColorGradient:
        return makeOverLifeField(binding);
    case model::ValueType::Choice:
        return makeChoiceField(binding);
    case model::ValueType::Text:
        if (binding.property().isCode)
            return makeCodeField(binding);
        if (binding.property().nameCategory != model::NameCategory::None &&
            !binding.property().declaresName)
            return makeNameField(binding, makeTextField(binding));
        return makeTextField(binding);
    case model::ValueType::File:
        return binding.property().media == model::MediaType::Image &&
                       binding.property().isOption("soft")
                   ? withTexturePicker(binding, makeFileField(binding))
                   : makeFileField(binding);
    case model::ValueType::Reference:
        return makeReferenceField(binding);
    case model::ValueType::Group:
        if (binding.property().isInline)
            return makeInlineFields(binding);
        if (QWidget* button = makeValueTransferButton(binding))
            return {button, [] {}};
        break;
    case model::ValueType::List:
        break;
    }
    return {new QWidget, [] {}};
}

QString fieldNameOf(const PropertyBinding& binding) {
    const model::PropertyPath& path = binding.propertyPath();
    return QString::fromStdString(
        binding.parameter() ? path.root().key + '.' + binding.parameter()->name : path.path());
}

} // namespace ember::ui
