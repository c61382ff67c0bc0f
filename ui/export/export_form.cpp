#include "ui/export/export_form.h"

#include "io/files/files.h"
#include "ui/export/export_defaults.h"
#include "ui/theme/theme.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QMenu>
#include <QPushButton>
#include <QWheelEvent>

namespace ember::ui {
namespace {

/// Two properties that share a row.
struct FieldPair {
    const char* first;
    const char* label;
    const char* separator;
    const char* second;
};

constexpr std::array fieldPairs{FieldPair{"first_frame", "Frames", "to", "last_frame"},
                                FieldPair{"width", "Size", "×", "height"},
                                FieldPair{"columns", "Grid", "×", "rows"}};

/// A combo box that ignores the wheel, so that the wheel scrolls the form.
class NoWheelComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

bool sectionApplies(const std::string& section, const model::ExportSettings& settings) {
    return std::any_of(model::exportProperties().begin(), model::exportProperties().end(),
                       [&](const model::Property& property) {
                           return property.section == section && property.appliesTo(&settings);
                       });
}

void setExportSize(const glm::dvec2& size, model::ExportSettings& settings) {
    const glm::dvec2 whole = glm::clamp(glm::round(size), 1.0, double{model::maxImageSide});
    settings.width = static_cast<std::int64_t>(whole.x);
    settings.height = static_cast<std::int64_t>(whole.y);
}

} // namespace

ExportForm::ExportForm(Session& session, const SceneFileController& files)
    : session_(session), files_(files), form_(new QFormLayout(this)) {
    form_->setContentsMargins(0, 0, 2 * theme::gap, 0);
    form_->setVerticalSpacing(theme::gap);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);

    std::string section = model::exportProperties().front().section;
    for (const model::Property& property : model::exportProperties()) {
        if (std::exchange(section, property.section) != property.section) {
            QLabel* heading = plainLabel(QString::fromStdString(section), "title");
            heading->setContentsMargins(0, 2 * theme::gap, 0, 0);
            form_->addRow(heading);
            refreshers_.emplace_back(
                [=, this] { form_->setRowVisible(heading, sectionApplies(section, settings_)); });
        }
        addRow(property);
        if (property.key == "height")
            addScaleRow();
    }
    refresh();
}

void ExportForm::setSettings(model::ExportSettings settings) {
    modifySettings([&](model::ExportSettings& current) { current = std::move(settings); });
}

void ExportForm::addRow(const model::Property& property) {
    QString label = QString::fromStdString(property.label);
    QWidget* field = nullptr;
    for (const FieldPair& pair : fieldPairs) {
        if (property.key == pair.second)
            return;
        if (property.key == pair.first) {
            label = tr(pair.label);
            field = makePairField(property, tr(pair.separator), pair.second);
        }
    }
    if (property.key == "name")
        return;

    field = field ? field : makeField(property);
    QLabel* caption = plainLabel(label, "hint");
    caption->setMinimumWidth(104);
    caption->setToolTip(QString::fromStdString(property.help));
    field->setToolTip(caption->toolTip());
    form_->addRow(caption, field);
    refreshers_.emplace_back(
        [=, this, &property] { form_->setRowVisible(field, property.appliesTo(&settings_)); });
}

QWidget* ExportForm::makeField(const model::Property& property) {
    if (property.key == "format")
        return makeFormatField();
    if (property.key == "output")
        return makeOutputField();
    if (property.key == "only")
        return makeObjectsField();
    if (property.key == "pixel_art")
        return makePixelArtField();
    if (property.type != model::ValueType::Bool && property.type != model::ValueType::Choice)
        return makeNumberInput(property);

    const auto set = [this, &property](const model::Value& value) {
        modifySettings([&](model::ExportSettings& settings) { property.set(&settings, value); });
    };
    if (property.type == model::ValueType::Bool) {
        auto* box = new QCheckBox;
        box->setObjectName("export." + QString::fromStdString(property.key));
        connect(box, &QCheckBox::clicked, this, set);
        refreshers_.emplace_back(
            [=, this, &property] { box->setChecked(property.get(&settings_).as<bool>()); });
        return box;
    }

    auto* box = new NoWheelComboBox;
    box->setObjectName("export." + QString::fromStdString(property.key));
    for (const std::string& option : property.options)
        box->addItem(optionLabel(property, option));
    connect(box, &QComboBox::activated, this,
            [=, &property](int index) { set(property.options[index]); });
    refreshers_.emplace_back([=, this, &property] {
        box->setCurrentText(optionLabel(property, property.get(&settings_).as<std::string>()));
    });
    return box;
}

QWidget* ExportForm::makeNumberInput(const model::Property& property) {
    auto* field = new NumberField(property);
    field->setObjectName("export." + QString::fromStdString(property.key));
    const auto show = [=, this, &property] {
        field->setValue(property.get(&settings_).as<double>());
    };
    connect(field, &NumberField::previewed, field, [=](double value) { field->setValue(value); });
    connect(field, &NumberField::cancelled, field, show);
    connect(field, &NumberField::committed, this, [=, this, &property] {
        modifySettings([&](model::ExportSettings& settings) {
            const glm::dvec2 size(settings.width, settings.height);
            property.set(&settings, field->value());
            if (locksAspect_ && (property.key == "width" || property.key == "height"))
                setExportSize(size * (field->value() / (property.key == "width" ? size.x : size.y)),
                              settings);
        });
    });
    refreshers_.emplace_back(show);
    return field;
}

QWidget* ExportForm::makePairField(const model::Property& first, const QString& separator,
                                   const char* second) {
    auto* row = new QWidget;
    QBoxLayout* layout = rowLayout(row);
    QLabel* label = plainLabel(separator, "hint");
    label->setFixedWidth(20);
    label->setAlignment(Qt::AlignCenter);
    layout->addWidget(makeNumberInput(first), 1);
    layout->addWidget(label);
    layout->addWidget(makeNumberInput(*model::findProperty(model::exportProperties(), second)), 1);
    return row;
}

void ExportForm::addScaleRow() {
    model::Property percentage;
    std::tie(percentage.unit, percentage.minimum, percentage.maximum, percentage.dragStep) =
        std::tuple("%", 1, 1000, 0.5);
    auto* scale = new NumberField(percentage);
    scale->setObjectName("export.scale");
    scale->setToolTip(tr("The size, as a percentage of the scene's."));
    const auto sceneSize = [this] {
        return glm::dvec2(session_.settings().width, session_.settings().height);
    };
    const auto show = [=, this] {
        scale->setValue(std::round(1000 * static_cast<double>(settings_.width) / sceneSize().x) /
                        10);
    };
    connect(scale, &NumberField::previewed, scale, [=](double value) { scale->setValue(value); });
    connect(scale, &NumberField::cancelled, scale, show);
    connect(scale, &NumberField::committed, this, [=, this] {
        modifySettings([&](model::ExportSettings& settings) {
            setExportSize(sceneSize() * scale->value() / 100.0, settings);
        });
    });

    auto* lock = new QCheckBox(tr("Lock aspect"));
    lock->setObjectName("export.lock_aspect");
    connect(lock, &QCheckBox::toggled, this, [this](bool locks) { locksAspect_ = locks; });

    auto* row = new QWidget;
    QBoxLayout* layout = rowLayout(row);
    layout->addWidget(scale, 1);
    layout->addWidget(lock, 1);
    form_->addRow(plainLabel(tr("Scale"), "hint"), row);
    refreshers_.emplace_back([=, this] {
        show();
        form_->setRowVisible(row, settings_.hasImages() && !settings_.isSheet());
    });
}

/// An export cannot turn off the scene's own pixel art, so the box is then ticked and disabled.
QWidget* ExportForm::makePixelArtField() {
    auto* box = new QCheckBox;
    box->setObjectName("export.pixel_art");
    connect(box, &QCheckBox::clicked, this, [this](bool on) {
        modifySettings([on](model::ExportSettings& settings) { settings.pixelArt = on; });
    });

    const auto show = [=, this] {
        const bool isOnInScene = session_.settings().pixelArt.isEnabled;
        box->setChecked(isOnInScene || settings_.pixelArt);
        box->setEnabled(!isOnInScene);
        box->setText(isOnInScene ? tr("On in the scene's settings") : QString());
    };
    connect(&session_, &Session::changed, box, show);
    refreshers_.emplace_back(show);
    return box;
}

QWidget* ExportForm::makeFormatField() {
    auto* box = new NoWheelComboBox;
    box->setObjectName("export.format");
    box->addItems(exportFormatLabels());
    connect(box, &QComboBox::activated, this, [this](int index) {
        setSettings(
            withFormat(settings_, static_cast<model::ExportFormat>(index), session_.settings()));
    });
    refreshers_.emplace_back(
        [=, this] { box->setCurrentIndex(static_cast<int>(settings_.format)); });
    return box;
}

QWidget* ExportForm::makeOutputField() {
    auto* edit = new QLineEdit;
    edit->setObjectName("export.output");
    const auto setOutput = [this](const QString& path) {
        setSettings(withOutput(settings_, path.toStdString(), session_.settings()));
    };
    connect(edit, &QLineEdit::editingFinished, this, [=] { setOutput(edit->text()); });
    refreshers_.emplace_back(
        [=, this] { edit->setText(QString::fromStdString(settings_.output)); });

    QToolButton* browse = iconButton("folder", tr("Choose the folder"));
    connect(browse, &QToolButton::clicked, this, [=, this] {
        const QFileInfo now(QDir(QString::fromStdString(files_.folder())), edit->text());
        const QString folder = QFileDialog::getExistingDirectory(this, tr("Export to"), now.path());
        if (!folder.isEmpty())
            setOutput(QDir(folder).filePath(now.fileName()));
    });

    auto* row = new QWidget;
    QBoxLayout* layout = rowLayout(row);
    layout->addWidget(edit);
    layout->addWidget(browse);
    return row;
}

QWidget* ExportForm::makeObjectsField() {
    auto* button = new QPushButton;
    button->setObjectName("export.only");
    button->setAutoDefault(false);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button, &QPushButton::clicked, this, [=, this] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        const auto addChoice = [&](const QString& text, const model::ObjectIds& ids) {
            return menu->addAction(text, this, [=, this] {
                modifySettings([&](model::ExportSettings& settings) { settings.objectIds = ids; });
            });
        };
        const model::ObjectIds soloed(session_.soloed().begin(), session_.soloed().end());
        addChoice(tr("Everything"), {});
        addChoice(tr("Soloed objects"), soloed)->setEnabled(!soloed.empty());
        addChoice(tr("Selected objects"), session_.selection())
            ->setEnabled(!session_.selection().empty());
        menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
    });
    refreshers_.emplace_back([=, this] {
        QStringList names;
        for (const model::ObjectId& id : settings_.objectIds) {
            const model::Object* object = session_.document().findReferenced(id);
            names.append(escapeMenuText(object ? object->displayName() : id));
        }
        button->setText(names.empty() ? tr("Everything") : names.join(", "));
    });
    return button;
}

void ExportForm::modifySettings(const std::function<void(model::ExportSettings&)>& edit) {
    const model::ExportSettings before = settings_;
    edit(settings_);
    refresh();
    if (settings_ != before)
        Q_EMIT changed();
}

void ExportForm::refresh() {
    for (const std::function<void()>& refresher : refreshers_)
        refresher();
}

} // namespace ember::ui
