#include "ui/inspector/fields.h"

#include "core/hash.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>

namespace ember::ui {

NumberField* boundNumber(const PropertyBinding& binding, const model::Property& format,
                         std::function<void(double)> preview) {
    auto* field = new NumberField(format);
    const auto followFrameRate = [field, &session = binding.session()] {
        field->setFrameRate(session.settings().frameRate().perSecond());
    };
    if (format.unit == "s") {
        QObject::connect(&binding.session(), &Session::changed, field, followFrameRate);
        followFrameRate();
    }
    QObject::connect(field, &NumberField::previewed, field, std::move(preview));
    QObject::connect(field, &NumberField::committed, field, [binding] { binding.commit(); });
    QObject::connect(field, &NumberField::cancelled, field,
                     [binding] { binding.session().cancel(); });
    return field;
}

namespace {

/// One end of a range goes in as the whole range, so that it pushes the other even if keyed.
void previewNumber(const PropertyBinding& binding, double number) {
    if (binding.property().type != model::ValueType::Range) {
        binding.preview(number);
        return;
    }
    binding.whole().previewEach([&](model::Value range) {
        range.setComponent(binding.propertyPath().component().value(), number);
        return range;
    });
}

QToolButton* reseedButton(const PropertyBinding& binding) {
    constexpr std::uint64_t shortSeeds = 100'000;
    QToolButton* dice = iconButton("dice", QObject::tr("Try another seed"));
    dice->setObjectName("reseed");
    QObject::connect(dice, &QToolButton::clicked, dice, [binding] {
        const auto seed = static_cast<std::uint64_t>(binding.value().as<double>());
        binding.set(
            static_cast<double>((seed + 1 + mixBits(seed + 1) % (shortSeeds - 1)) % shortSeeds));
    });
    return dice;
}

} // namespace

Field makeNumberField(const PropertyBinding& binding) {
    NumberField* field = boundNumber(binding, binding.property(),
                                     [binding](double value) { previewNumber(binding, value); });
    field->setObjectName(fieldNameOf(binding));
    if (binding.property().type == model::ValueType::Vector)
        field->setStripe(theme::axisColor(binding.propertyPath().component().value()));
    return {field,
            [=] {
                field->setValue(binding.value().as<double>(), binding.isMixed());
                const std::optional<model::Value> driven = binding.drivenValue();
                field->setDrivenValue(driven ? std::optional(driven->as<double>()) : std::nullopt);
                field->setTint(binding.tint());
            },
            binding.property().isSeed ? reseedButton(binding) : nullptr};
}

Field makeCountField(const PropertyBinding& binding) {
    model::Property finite = binding.property();
    finite.minimum = 1;
    NumberField* count =
        boundNumber(binding, finite, [binding](double value) { binding.preview(value); });
    count->setObjectName(QString::fromStdString(binding.propertyPath().path()));

    auto* infinite = new QCheckBox(QObject::tr("Infinite"));
    infinite->setObjectName("infinite:" + count->objectName());
    infinite->setFocusPolicy(Qt::NoFocus);
    QObject::connect(infinite, &QCheckBox::clicked, infinite,
                     [binding](bool on) { binding.set(on ? 0.0 : 1.0); });

    const auto refresh = [=] {
        const double value = binding.value().as<double>();
        infinite->setChecked(value == 0);
        count->setHidden(value == 0);
        count->setValue(value, binding.isMixed());
        count->setTint(binding.tint());
    };
    return sideBySide({{count, [] {}}, {infinite, refresh}});
}

Field makeVectorField(const PropertyBinding& binding) {
    std::vector<Field> axes{makeNumberField(binding.child(0)), makeNumberField(binding.child(1))};
    if (!binding.property().isPlanar)
        axes.push_back(makeNumberField(binding.child(2)));
    return sideBySide(axes);
}

Field makeRangeField(const PropertyBinding& binding) {
    const Field low = makeNumberField(binding.child(0));
    const Field high = makeNumberField(binding.child(1));
    if (binding.property().isInterval)
        return sideBySide({low, high});

    NumberField* single = boundNumber(binding, binding.property(), [binding](double value) {
        binding.preview(model::Range{value, value});
    });
    single->setObjectName(QString::fromStdString(binding.propertyPath().path()));

    // Once on, the dice stays on until clicked, so ends that meet in a drag do not fold away.
    QToolButton* dice = iconButton("dice", QObject::tr("Random between two values"));
    dice->setCheckable(true);
    const auto refreshDice = [=] {
        const model::Range range = binding.value().as<model::Range>();
        const bool random = dice->isChecked() || range.min != range.max;
        dice->setChecked(random);
        low.widget->setVisible(random);
        high.widget->setVisible(random);
        single->setVisible(!random);
        single->setValue(range.min, binding.isMixed());
        const std::optional<model::Value> driven = binding.drivenValue();
        single->setDrivenValue(driven ? std::optional(driven->as<model::Range>().min)
                                      : std::nullopt);
        single->setTint(binding.tint());
    };
    QObject::connect(dice, &QToolButton::clicked, dice, [=](bool random) {
        const double middle = binding.value().as<model::Range>().lerp(0.5);
        const double spread = random ? std::abs(middle) / 4 : 0;
        binding.set(model::Range{binding.property().clamped(middle - spread),
                                 binding.property().clamped(middle + spread)});
        dice->setChecked(random);
        refreshDice();
    });
    return sideBySide({low, high, {single, [] {}}, {dice, refreshDice}});
}

Field makeOrientationField(const PropertyBinding& binding) {
    model::Property degrees;
    degrees.unit = "°";
    degrees.dragStep = 0.5;

    // Many angles give one orientation; staying near the last ones shown keeps a drag smooth.
    const auto shown = std::make_shared<glm::dvec3>(0);
    std::vector<Field> parts;
    for (int axis = 0; axis < 3; ++axis) {
        NumberField* field = boundNumber(binding, degrees, [=](double value) {
            (*shown)[axis] = value;
            binding.preview(geometry::fromEulerDegrees(*shown));
        });
        field->setObjectName(
            QString::fromStdString(binding.propertyPath().path() + '.' + "xyz"[axis]));
        field->setStripe(theme::axisColor(axis));
        parts.push_back({field, [=] {
                             *shown = geometry::toEulerDegrees(
                                 glm::normalize(binding.value().as<glm::dquat>()), *shown);
                             field->setValue((*shown)[axis], binding.isMixed());
                             field->setTint(binding.tint());
                         }});
    }
    return sideBySide(parts);
}

} // namespace ember::ui
