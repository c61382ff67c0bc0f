#include "ui/drivers/driver_dialog.h"

#include "authoring/driver_edits.h"
#include "model/diagnostic.h"
#include "model/markers.h"
#include "sim/driver_binding.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QPlainTextEdit>

namespace ember::ui {
namespace {

QStringList numberAddressesOf(const model::Object& object) {
    QStringList addresses;
    for (const model::Property& property : object.kind().properties) {
        for (const model::PropertyPath& channel : object.applies(property)
                                                      ? model::PropertyPath(property).channels()
                                                      : std::vector<model::PropertyPath>()) {
            if (channel.trackType() == model::TrackType::Number)
                addresses.append(QString::fromStdString(model::addressOf(object, channel)));
        }
    }
    return addresses;
}

} // namespace

DriverDialog::DriverDialog(Session& session, std::vector<Session::PropertyRef> targets,
                           const QString& code, QWidget* parent)
    : QDialog(parent), session_(session), targets_(std::move(targets)),
      recipe_(DriverRecipe::fromCode(code)), form_(new QFormLayout(this)), input_(new QComboBox),
      code_(new QPlainTextEdit(code)), result_(wrappingLabel({}, "hint")) {
    const model::Object& object = session.document().at(targets_.back().object);
    setWindowTitle(tr("Driver of %1")
                       .arg(QString::fromStdString(
                           model::propertyLabelOf(object, targets_.back().propertyPath))));
    setMinimumWidth(460);
    form_->setSpacing(theme::gap);
    addInputRows();
    addMappingRows();

    code_->setObjectName("expression");
    code_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    code_->setFixedHeight(3 * theme::rowHeight);
    code_->setTabChangesFocus(true);
    code_->setToolTip(
        tr("Lua, with value, time, prop, param, travelled, distance, audio, noise and remap"));
    connect(code_, &QPlainTextEdit::textChanged, this, [this] {
        recipe_ = DriverRecipe::fromCode(code_->toPlainText());
        showRecipe();
        preview();
    });
    form_->addRow(plainLabel(tr("Expression"), "fieldLabel"), code_);

    result_->setObjectName("driverResult");
    result_->setMinimumHeight(2 * theme::rowHeight);
    result_->setAlignment(Qt::AlignTop);
    form_->addRow(result_);
    connect(&session, &Session::changed, this, &DriverDialog::showResult);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form_->addRow(buttons);
    showRecipe();
    preview();
}

void DriverDialog::done(int result) {
    setFocus(); // Commits any number being typed.
    if (result == Accepted)
        session_.commit(tr("Set a driver"));
    else
        session_.cancel();
    QDialog::done(result);
}

void DriverDialog::addInputRows() {
    input_->setObjectName("driverInput");
    input_->addItems({tr("Another property"), tr("A parameter"), tr("Distance travelled"),
                      tr("Distance between objects"), tr("Time"), tr("Noise"),
                      tr("Loudness of the sound"), tr("My own expression")});
    connect(input_, &QComboBox::activated, this, &DriverDialog::chooseInput);
    form_->addRow(plainLabel(tr("Driven by"), "fieldLabel"), input_);

    addRow(tr("Source"), {nameBox("firstName", 0)},
           {Input::Property, Input::Parameter, Input::DistanceTravelled, Input::DistanceBetween});
    addRow(tr("And"), {nameBox("secondName", 1)}, {Input::DistanceBetween});
    addRow(tr("Frequency, seed"),
           {numberField("noiseFrequency", &DriverRecipe::noiseFrequency, "Hz", 0),
            numberField("noiseSeed", &DriverRecipe::noiseSeed, "", 0)},
           {Input::Noise});
    addRow(tr("Band"),
           {numberField("lowHertz", &DriverRecipe::lowHertz, "Hz", 0),
            numberField("highHertz", &DriverRecipe::highHertz, "Hz", 1)},
           {Input::Sound});
    addRow(tr("Attack, release"),
           {numberField("attack", &DriverRecipe::attack, "s", 0),
            numberField("release", &DriverRecipe::release, "s", 0)},
           {Input::Sound});
}

void DriverDialog::addMappingRows() {
    addRow(tr("Map from"), {numberField("fromLow", &DriverRecipe::fromLow),
                            numberField("fromHigh", &DriverRecipe::fromHigh)});
    const char* unit = targets_.back().propertyPath.property().unit.c_str();
    addRow(tr("To"), {numberField("toLow", &DriverRecipe::toLow, unit),
                      numberField("toHigh", &DriverRecipe::toHigh, unit)});

    auto* blend = new QComboBox;
    blend->setObjectName("blend");
    blend->addItems(
        {tr("Replaces the value"), tr("Adds to the value"), tr("Multiplies the value")});
    connect(blend, &QComboBox::activated, this, [this](int index) {
        recipe_.value().blend = static_cast<DriverRecipe::Blend>(index);
        applyRecipe();
    });
    auto* clamps = new QCheckBox(tr("Clamp to the range"));
    clamps->setObjectName("clamps");
    connect(clamps, &QCheckBox::clicked, this, [this](bool on) {
        recipe_.value().clamps = on;
        applyRecipe();
    });
    refreshers_.emplace_back([=](const DriverRecipe& recipe) {
        blend->setCurrentIndex(static_cast<int>(recipe.blend));
        clamps->setChecked(recipe.clamps);
    });
    addRow(tr("Result"), {blend, clamps});
}

void DriverDialog::addRow(const QString& label, const std::vector<QWidget*>& fields,
                          std::vector<Input> inputs) {
    auto* row = new QWidget;
    QBoxLayout* layout = rowLayout(row);
    for (QWidget* field : fields)
        layout->addWidget(field, 1);
    form_->addRow(plainLabel(label, "fieldLabel"), row);
    rows_.push_back({row, std::move(inputs)});
}

QWidget* DriverDialog::numberField(const char* name, double DriverRecipe::*member, const char* unit,
                                   double minimum) {
    model::Property format;
    format.unit = unit;
    format.minimum = minimum;
    format.type =
        member == &DriverRecipe::noiseSeed ? model::ValueType::Integer : model::ValueType::Number;
    format.dragStep =
        member == &DriverRecipe::lowHertz || member == &DriverRecipe::highHertz ? 2 : 0.01;

    auto* field = new NumberField(format);
    field->setObjectName(name);
    field->setFrameRate(session_.settings().frameRate().perSecond());

    // Each band is filtered from the whole sound, which is too slow to do at every move of a drag.
    connect(field, &NumberField::previewed, this, [=, this](double number) {
        recipe_.value().*member = number;
        field->setValue(number);
        if (recipe_.value().input != Input::Sound || format.minimum < 0)
            applyRecipe();
    });
    connect(field, &NumberField::committed, this, &DriverDialog::applyRecipe);
    refreshers_.emplace_back([=](const DriverRecipe& recipe) { field->setValue(recipe.*member); });
    return field;
}

QComboBox* DriverDialog::nameBox(const char* name, std::size_t index) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(box, &QComboBox::textActivated, this, [=, this](const QString& text) {
        recipe_.value().names.at(index) = text;
        applyRecipe();
    });
    refreshers_.emplace_back([=, this](const DriverRecipe& recipe) {
        box->clear();
        box->addItems(namesFor(recipe.input));
        if (box->findText(recipe.names.at(index)) < 0)
            box->insertItem(0, recipe.names.at(index));
        box->setCurrentText(recipe.names.at(index));
    });
    return box;
}

QStringList DriverDialog::namesFor(Input input) const {
    const model::Document& document = session_.document();
    const model::Object& target = document.at(targets_.back().object);
    QStringList names;
    if (input == Input::Parameter) {
        for (const model::Object* owner : model::enclosingObjectsOf(document, target)) {
            for (const model::Parameter& parameter : model::parametersOf(*owner))
                names.append(QString::fromStdString(parameter.name));
        }
    } else if (input == Input::Property) {
        // The properties of the object that is named now. Link to… reaches any other object.
        const auto readings =
            model::splitAddress(document, recipe_.value().names[0].toStdString() + '.');
        names = numberAddressesOf(readings.empty() ? target : *readings.front().first);
    } else if (input == Input::DistanceTravelled || input == Input::DistanceBetween) {
        names.append(QString::fromStdString(target.id));
        for (const model::ObjectPtr& object : document.objects())
            names.append(QString::fromStdString(object->id));
        names.removeAll(QString());
    }
    names.removeDuplicates();
    return names;
}

void DriverDialog::chooseInput(int index) {
    if (index > static_cast<int>(Input::Sound)) {
        recipe_.reset();
        showRecipe();
        code_->setFocus();
        return;
    }

    DriverRecipe& recipe = recipe_.emplace(recipe_.value_or(DriverRecipe()));
    recipe.input = static_cast<Input>(index);
    recipe.names = {};
    const QStringList names = namesFor(recipe.input);
    recipe.names = {names.value(0), names.value(1)};
    if (recipe.input == Input::Noise) {
        recipe.fromLow = -1;
        recipe.toLow = -recipe.toHigh;
        recipe.blend = DriverRecipe::Blend::Add;
    }
    applyRecipe();
}

void DriverDialog::showRecipe() {
    input_->setCurrentIndex(recipe_ ? static_cast<int>(recipe_->input) : input_->count() - 1);
    for (const Row& row : rows_)
        form_->setRowVisible(
            row.widget,
            recipe_ && (row.inputs.empty() || std::ranges::count(row.inputs, recipe_->input) > 0));
    for (const auto& refresh : refreshers_) {
        if (recipe_)
            refresh(*recipe_);
    }
}

void DriverDialog::applyRecipe() {
    const QSignalBlocker blocker(code_);
    code_->setPlainText(recipe_.value().toCode());
    showRecipe();
    preview();
}

void DriverDialog::preview() {
    const std::string code = code_->toPlainText().trimmed().toStdString();
    session_.preview([&](model::Document& document) {
        for (const Session::PropertyRef& target : targets_) {
            document.modify(target.object, [&](model::Object& object) {
                if (code.empty())
                    model::removeDrivers(object, target.propertyPath);
                else
                    authoring::setDriver(object, target.propertyPath, code);
            });
        }
    });
}

void DriverDialog::showResult() {
    const auto& [id, propertyPath] = targets_.back();
    const model::Object& object = session_.resolved()->at(id);
    QString failure;
    for (const model::SceneIssue& issue : session_.warnings()) {
        if (issue.isInDriver && issue.objectIn(session_.document()).id == id &&
            issue.path == model::namedPathOf(object, propertyPath))
            failure = QString::fromStdString(issue.message);
    }
    for (const model::Diagnostic& diagnostic :
         model::findFailedExpressions(object, session_.time())) {
        if (model::isPathWithin(diagnostic.path, propertyPath.path()))
            failure = QString::fromStdString(diagnostic.message);
    }

    QStringList numbers;
    for (const model::PropertyPath& channel : sim::drivenChannelsOf(object, propertyPath)) {
        const glm::dvec4 value = channel.toKey(object.evaluatedValueAt(channel, session_.time()));
        for (int i = 0; i < (channel.trackType() >= model::TrackType::Rgba ? 4 : 1); ++i)
            numbers.append(formatFieldNumber(value[i]));
    }
    result_->setText(failure.isEmpty() ? tr("At the playhead it gives %1.").arg(numbers.join(", "))
                                       : toSentence(failure));
    result_->setStyleSheet(failure.isEmpty() ? QString() : "color: " + theme::warning.name());
}

} // namespace ember::ui
