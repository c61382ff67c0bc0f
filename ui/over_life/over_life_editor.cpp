#include "ui/over_life/over_life_editor.h"

#include "core/text.h"
#include "ui/inspector/fields.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/number_field.h"

#include <QScrollArea>

namespace ember::ui {
namespace {

constexpr int overLifeListWidth = 222;

QToolButton* makeRandomPairButton(OverLifeStrip* strip) {
    QToolButton* dice = iconButton("dice", QObject::tr("Random between two"));
    dice->setObjectName("pair:" + strip->objectName());
    dice->setCheckable(true);
    dice->setChecked(strip->isRandomPair());
    QObject::connect(dice, &QToolButton::clicked, strip, &OverLifeStrip::setRandomPair);
    QObject::connect(strip, &OverLifeStrip::selectionChanged, dice,
                     [=] { dice->setChecked(strip->isRandomPair()); });
    return dice;
}

/// Makes a field for the selected point's position if `axis` is 0, or else for its value.
NumberField* makePointField(OverLifeStrip* strip, const PropertyBinding& binding, int axis) {
    model::Property format = binding.property();
    format.type = model::ValueType::Number;
    const double scale = axis == 0 ? 100 : 1;
    if (axis == 0) {
        format.unit = std::string("%");
        std::tie(format.minimum, format.maximum, format.dragStep) = std::tuple(0, 100, 0.2);
    }

    NumberField* field = boundNumber(binding, format, [=](double number) {
        if (const auto point = strip->selected()) {
            glm::dvec2 numbers = strip->coordinatesOf(*point);
            numbers[axis] = number / scale;
            strip->previewCoordinates(*point, numbers);
        }
    });
    field->setObjectName(axis == 0 ? "pointPosition" : "pointValue");
    field->setFixedWidth(80);
    QObject::connect(strip, &OverLifeStrip::selectionChanged, field, [=] {
        if (strip->selected())
            field->setValue(strip->coordinatesOf(*strip->selected())[axis] * scale);
    });
    return field;
}

/// The curves and gradients that apply to an object: its own, and then those of its groups.
std::vector<model::PropertyPath> overLifePathsOf(const model::Object& object) {
    std::vector<model::PropertyPath> own;
    std::vector<model::PropertyPath> grouped;
    for (const model::Property& property : object.kind().properties) {
        const model::PropertyPath path(property);
        if (!object.applies(property))
            continue;
        if (!property.domain.empty())
            own.push_back(path);
        for (std::size_t i = 0;
             property.type == model::ValueType::Group && i < property.fields.size(); ++i) {
            if (!property.fields[i].domain.empty() &&
                object.appliesIn(object.value(path), property.fields[i]))
                grouped.push_back(path.child(i));
        }
    }
    own.insert(own.end(), grouped.begin(), grouped.end());
    return own;
}

} // namespace

Field makeOverLifeField(const PropertyBinding& binding) {
    OverLifeStrip* strip = OverLifeStrip::create(binding, false);
    QToolButton* enlarge = iconButton("curve", QObject::tr("Open in the curve editor"));
    enlarge->setObjectName("open:" + strip->objectName());
    QObject::connect(enlarge, &QToolButton::clicked, enlarge, [binding] {
        Q_EMIT binding.session().lifeCurveRequested(
            QString::fromStdString(binding.propertyPath().path()));
    });

    auto* row = new QWidget;
    QHBoxLayout* layout = rowLayout(row);
    layout->setSpacing(theme::gap / 2);
    layout->addWidget(strip, 1);
    layout->addWidget(makeRandomPairButton(strip));
    return {row, [strip] { strip->refresh(); }, enlarge};
}

OverLifeEditor::OverLifeEditor(Session& session, CommandRegistry& commands)
    : session_(session), list_(new QListWidget), page_(new QScrollArea) {
    list_->setObjectName("profiles");
    list_->setFixedWidth(overLifeListWidth);
    list_->setIconSize({16, 16});
    list_->setFocusPolicy(Qt::NoFocus);
    page_->setWidgetResizable(true);
    page_->setFocusPolicy(Qt::NoFocus);
    QBoxLayout* layout = rowLayout(this);
    layout->addWidget(list_);
    layout->addWidget(page_, 1);

    connect(list_, &QListWidget::itemPressed, this, [this](const QListWidgetItem* item) {
        selectProperty(paths_[list_->row(item)].path());
    });
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (isVisible() && changes & (Session::Edited | Session::SelectionChanged))
            syncWithSession();
    });
    setAccessibleName(tr("A curve over life"));
    commands.add({}, {.text = tr("Remove the point"),
                      .shortcuts = {"Delete", "X"},
                      .run = [this] { strip_->removeSelected(); },
                      .enabled = [this] { return strip_ != nullptr; },
                      .scope = this});
    rebuildPage();
}

void OverLifeEditor::selectProperty(const std::string& path) {
    selectedPath_ = path;
    syncWithSession();
    rebuildPage();
}

void OverLifeEditor::syncWithSession() {
    const model::Object& object = session_.document().at(inspectedObjects(session_).back());
    const std::vector<model::PropertyPath> applicable = overLifePathsOf(object);
    const auto propertyOf = [](const model::PropertyPath& path) { return &path.property(); };
    if (!std::ranges::equal(applicable, paths_, {}, propertyOf, propertyOf)) {
        paths_ = applicable;
        list_->clear();
        for (const model::PropertyPath& path : paths_)
            list_->addItem(QString::fromStdString(path.property().label));
        rebuildPage();
    }

    // Properties that differ from their defaults are highlighted.
    for (std::size_t i = 0; i < paths_.size(); ++i) {
        const bool isUsed = object.value(paths_[i]) != paths_[i].property().defaultValue;
        QListWidgetItem* item = list_->item(static_cast<int>(i));
        item->setForeground(isUsed ? theme::text : theme::dimText);
        item->setIcon(theme::icon(
            paths_[i].property().type == model::ValueType::Curve ? "curve" : "gradient"));
    }
    if (strip_)
        strip_->refresh();
}

void OverLifeEditor::rebuildPage() {
    auto* page = new QWidget;
    QBoxLayout* layout = columnLayout(page);
    strip_ = nullptr;
    if (paths_.empty()) {
        layout->addWidget(
            plainLabel(tr("Select an emitter to shape its curves and gradients here."), "hint"), 1,
            Qt::AlignCenter);
    } else {
        const auto found = std::ranges::find(paths_, selectedPath_, &model::PropertyPath::path);
        const auto row = static_cast<int>(found == paths_.end() ? 0 : found - paths_.begin());
        list_->setCurrentRow(row);
        const PropertyBinding binding(session_, paths_[row]);
        strip_ = OverLifeStrip::create(binding, true);
        layout->addWidget(strip_, 1);
        layout->addWidget(makePointBar(binding));
    }
    replacePage(*page_, page);
}

QWidget* OverLifeEditor::makePointBar(const PropertyBinding& binding) {
    const bool isCurve = binding.property().type == model::ValueType::Curve;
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
        fields->addWidget(makePointField(strip_, binding, axis));
    }
    numbers->hide();
    connect(strip_, &OverLifeStrip::selectionChanged, numbers,
            [numbers, strip = strip_] { numbers->setVisible(strip->selected().has_value()); });

    auto* bar = new QWidget;
    bar->setFixedHeight(theme::rowHeight + theme::gap);
    QBoxLayout* layout = rowLayout(bar);
    layout->setContentsMargins(2 * theme::gap, 0, theme::gap, 0);
    layout->addWidget(hint, 1);
    layout->addWidget(numbers);
    layout->addWidget(makeRandomPairButton(strip_));
    return bar;
}

} // namespace ember::ui
