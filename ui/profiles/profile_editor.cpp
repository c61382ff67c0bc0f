#include "ui/profiles/profile_editor.h"

#include "core/text.h"
#include "ui/inspector/fields.h"
#include "ui/theme/theme.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/small_widgets.h"

#include <QScrollArea>

namespace ember {
namespace {

constexpr int profileListWidth = 222;

QToolButton* pairButton(ProfileStrip* strip) {
    QToolButton* dice = iconButton("dice", QObject::tr("Random between two"));
    dice->setObjectName("pair:" + strip->objectName());
    dice->setCheckable(true);
    dice->setChecked(strip->isPair());
    QObject::connect(dice, &QToolButton::clicked, strip, &ProfileStrip::setPair);
    QObject::connect(strip, &ProfileStrip::selectionChanged, dice,
                     [=] { dice->setChecked(strip->isPair()); });
    return dice;
}

/// Makes a field for the selected point's position if `axis` is 0, or else for its value.
NumberField* pointField(ProfileStrip* strip, const Binding& binding, int axis) {
    Property format = binding.property();
    format.type = ValueType::Number;
    const double scale = axis == 0 ? 100 : 1;
    if (axis == 0) {
        format.unit = std::string("%");
        std::tie(format.minimum, format.maximum, format.dragStep) = std::tuple(0, 100, 0.2);
    }

    NumberField* field = boundNumber(binding, format, [=](double number) {
        if (const auto point = strip->selected()) {
            glm::dvec2 numbers = strip->numbersOf(*point);
            numbers[axis] = number / scale;
            strip->previewNumbers(*point, numbers);
        }
    });
    field->setObjectName(axis == 0 ? "pointPlace" : "pointValue");
    field->setFixedWidth(80);
    QObject::connect(strip, &ProfileStrip::selectionChanged, field, [=] {
        if (strip->selected())
            field->setValue(strip->numbersOf(*strip->selected())[axis] * scale);
    });
    return field;
}

} // namespace

Field makeProfileField(const Binding& binding) {
    ProfileStrip* strip = ProfileStrip::make(binding, false);
    QToolButton* enlarge = iconButton("curve", QObject::tr("Open in the curve editor"));
    enlarge->setObjectName("open:" + strip->objectName());
    QObject::connect(enlarge, &QToolButton::clicked, enlarge, [binding] {
        Q_EMIT binding.session().profileWanted(QString::fromStdString(binding.slot().path()));
    });

    auto* row = new QWidget;
    QHBoxLayout* layout = rowLayout(row);
    layout->setSpacing(theme::gap / 2);
    layout->addWidget(strip, 1);
    layout->addWidget(pairButton(strip));
    return {row, [strip] { strip->refresh(); }, enlarge};
}

ProfileEditor::ProfileEditor(Session& session, Commands& commands)
    : session_(session), list_(new QListWidget), page_(new QScrollArea) {
    list_->setObjectName("profiles");
    list_->setFixedWidth(profileListWidth);
    list_->setIconSize({16, 16});
    list_->setFocusPolicy(Qt::NoFocus);
    page_->setWidgetResizable(true);
    page_->setFocusPolicy(Qt::NoFocus);
    QBoxLayout* layout = rowLayout(this);
    layout->addWidget(list_);
    layout->addWidget(page_, 1);

    connect(list_, &QListWidget::itemPressed, this,
            [this](const QListWidgetItem* item) { choose(listed_[list_->row(item)]->key); });
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (isVisible() && changes & (Session::Edited | Session::Selected))
            follow();
    });
    setAccessibleName(tr("A curve over life"));
    commands.add({}, {.text = tr("Remove the point"),
                      .shortcuts = {"Delete", "X"},
                      .run = [this] { strip_->removeSelected(); },
                      .enabled = [this] { return strip_ != nullptr; },
                      .scope = this});
    showChosen();
}

void ProfileEditor::choose(const std::string& path) {
    chosen_ = path;
    follow();
    showChosen();
}

void ProfileEditor::follow() {
    const Object& object = session_.document().at(inspectedObjects(session_).back());
    std::vector<const Property*> wanted;
    for (const Property& property : object.kind().properties) {
        if (!property.over.empty() && object.applies(property))
            wanted.push_back(&property);
    }
    if (wanted != listed_) {
        listed_ = wanted;
        list_->clear();
        for (const Property* property : listed_)
            list_->addItem(QString::fromStdString(property->label));
        showChosen();
    }

    // Properties that differ from their defaults are highlighted.
    for (std::size_t i = 0; i < listed_.size(); ++i) {
        const bool isUsed = object.value(Slot(*listed_[i])) != listed_[i]->initial;
        QListWidgetItem* item = list_->item(static_cast<int>(i));
        item->setForeground(isUsed ? theme::text : theme::dimText);
        item->setIcon(theme::icon(listed_[i]->type == ValueType::Curve ? "curve" : "gradient"));
    }
    if (strip_)
        strip_->refresh();
}

void ProfileEditor::showChosen() {
    auto* page = new QWidget;
    QBoxLayout* layout = columnLayout(page);
    strip_ = nullptr;
    if (listed_.empty()) {
        layout->addWidget(
            plainLabel(tr("Select an emitter to shape its curves and gradients here."), "hint"), 1,
            Qt::AlignCenter);
    } else {
        const auto found =
            std::find_if(listed_.begin(), listed_.end(),
                         [this](const Property* property) { return property->key == chosen_; });
        const auto row = static_cast<int>(found == listed_.end() ? 0 : found - listed_.begin());
        list_->setCurrentRow(row);
        const Binding binding(session_, Slot(*listed_[row]));
        strip_ = ProfileStrip::make(binding, true);
        layout->addWidget(strip_, 1);
        layout->addWidget(makeBar(binding));
    }
    replacePage(*page_, page);
}

QWidget* ProfileEditor::makeBar(const Binding& binding) {
    const bool isCurve = binding.property().type == ValueType::Curve;
    QLabel* hint = plainLabel(
        isCurve ? tr("Drag to add or move a point. Right-click for presets.")
                : tr("Drag to add or move a stop. Double-click a stop to set its colour."),
        "hint");
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* numbers = new QWidget;
    QBoxLayout* fields = rowLayout(numbers);
    fields->setSpacing(theme::gap);
    for (const int axis : {0, 1}) {
        const QString value = isCurve ? tr("Value") : tr("Alpha");
        fields->addWidget(plainLabel(axis == 0 ? tr("At") : value, "hint"));
        fields->addWidget(pointField(strip_, binding, axis));
    }
    numbers->hide();
    connect(strip_, &ProfileStrip::selectionChanged, numbers,
            [numbers, strip = strip_] { numbers->setVisible(strip->selected().has_value()); });

    auto* bar = new QWidget;
    bar->setFixedHeight(theme::rowHeight + theme::gap);
    QBoxLayout* layout = rowLayout(bar);
    layout->setContentsMargins(2 * theme::gap, 0, theme::gap, 0);
    layout->addWidget(hint, 1);
    layout->addWidget(numbers);
    layout->addWidget(pairButton(strip_));
    return bar;
}

} // namespace ember
