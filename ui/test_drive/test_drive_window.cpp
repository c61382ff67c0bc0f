#include "ui/test_drive/test_drive_window.h"

#include "io/pack/packability.h"
#include "kinds/all_kinds.h"
#include "sim/camera_framing.h"
#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/number_field.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QPushButton>
#include <QScrollArea>

namespace ember::ui {
namespace {

model::Property testDriveNumber(const char* unit, double minimum, double maximum, double dragStep) {
    model::Property property;
    std::tie(property.unit, property.minimum, property.maximum, property.dragStep) =
        std::tuple(unit, minimum, maximum, dragStep);
    return property;
}

/// A field that calls `changed` with each value as it is dragged or typed.
NumberField* makeLiveField(const model::Property& property, double value,
                           const std::function<void(double)>& changed) {
    auto* field = new NumberField(property);
    const auto committed = std::make_shared<double>(value);
    const auto show = [=](double shown) {
        field->setValue(shown);
        changed(shown);
    };
    field->setValue(value);
    QObject::connect(field, &NumberField::previewed, field, show);
    QObject::connect(field, &NumberField::committed, field, [=] { *committed = field->value(); });
    QObject::connect(field, &NumberField::cancelled, field, [=] { show(*committed); });
    return field;
}

QIcon swatchOf(const image::Color& color) {
    QPixmap swatch(28, 14);
    swatch.fill(toQColor(color));
    return swatch;
}

} // namespace

TestDriveWindow::TestDriveWindow(Session& session, QWidget* parent)
    : QDialog(parent), session_(session), view_(new TestDriveView(player_)),
      parameters_(new QScrollArea), emitting_(new QCheckBox(tr("Emitting"))),
      problems_(wrappingLabel({}, "warning")) {
    setWindowTitle(tr("Test drive"));
    resize(1040, 620);
    QBoxLayout* layout = rowLayout(this);
    layout->addWidget(view_, 1);
    layout->addWidget(makeControls());

    connect(view_, &TestDriveView::moved, this, &TestDriveWindow::sendTransform);
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        if (isVisible() && changes.testFlag(Session::Opened))
            reset();
        else if (isVisible() && changes.testFlag(Session::Edited))
            followDocument();
    });
}

QWidget* TestDriveWindow::makeControls() {
    auto* column = new QWidget;
    column->setFixedWidth(260);
    QBoxLayout* layout = columnLayout(column, 2 * theme::gap);
    layout->addWidget(wrappingLabel(tr("Drag to move the effect, or Shift-drag along the ground. "
                                       "Alt-drag to orbit. Nothing here changes the scene."),
                                    "hint"));

    auto* form = new QFormLayout;
    addTransformRow(*form, tr("Heading"), testDriveNumber("°", -3600, 3600, 1), heading_);
    addTransformRow(*form, tr("Scale"), testDriveNumber("×", 0.01, 100, 0.01), scale_);
    layout->addLayout(form);

    auto* repeats = new QCheckBox(tr("Repeat when finished"));
    QPushButton* restart = textButton(tr("Restart"));
    emitting_->setObjectName("testDrive.emitting");
    restart->setObjectName("testDrive.restart");
    restart->setAutoDefault(false);
    emitting_->setChecked(true);
    repeats->setChecked(true);
    connect(emitting_, &QCheckBox::toggled, this, [this](bool emits) {
        player_.post([emits](runtime::Player& player) { player.setEmitting(emits); });
    });
    connect(repeats, &QCheckBox::toggled, &player_, &TestDrivePlayer::setRepeats);
    connect(restart, &QPushButton::clicked, this,
            [this] { player_.post(&runtime::Player::replay); });

    parameters_->setWidgetResizable(true);
    parameters_->setFrameShape(QFrame::NoFrame);
    parameters_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (QWidget* widget : std::array<QWidget*, 4>{emitting_, repeats, restart,
                                                   plainLabel(tr("Parameters"), "title")})
        layout->addWidget(widget);
    layout->addWidget(parameters_, 1);
    layout->addWidget(problems_);
    return column;
}

void TestDriveWindow::addTransformRow(QFormLayout& form, const QString& label,
                                      const model::Property& property, double& value) {
    NumberField* field = makeLiveField(property, value, [this, &value](double changed) {
        value = changed;
        sendTransform();
    });
    field->setObjectName("testDrive." + label);
    form.addRow(plainLabel(label, "hint"), field);
}

QWidget* TestDriveWindow::makeParameterField(const model::Parameter& parameter) {
    if (parameter.type == model::Parameter::Type::Number) {
        const double dragStep = std::max(std::abs(parameter.number), 1.0) / 100;
        return makeLiveField(
            testDriveNumber("", -model::maxPropertyValue, model::maxPropertyValue, dragStep),
            parameter.number, [=, this](double number) {
                setParameter({parameter.name, parameter.type, number});
            });
    }

    const bool isTrigger = parameter.type == model::Parameter::Type::Trigger;
    QPushButton* button = textButton(isTrigger ? tr("Fire") : tr("Choose…"));
    button->setAutoDefault(false);
    if (isTrigger) {
        connect(button, &QPushButton::pressed, this, [this, name = parameter.name] {
            player_.post([name](runtime::Player& player) { std::ignore = player.fire(name); });
        });
        return button;
    }

    button->setIcon(swatchOf(parameter.color));
    connect(button, &QPushButton::clicked, this, [=, this] {
        const auto known = changed_.find(parameter.name);
        const image::Color before = known == changed_.end() ? parameter.color : known->second.color;
        const auto show = [&](const image::Color& color) {
            button->setIcon(swatchOf(color));
            setParameter({parameter.name, parameter.type, 0, color});
        };
        show(
            pickColor(this, QString::fromStdString(parameter.name), before, show).value_or(before));
    });
    return button;
}

void TestDriveWindow::setParameter(const model::Parameter& parameter) {
    changed_[parameter.name] = parameter;
    player_.post([parameter](runtime::Player& player) {
        std::ignore = parameter.type == model::Parameter::Type::Color
                          ? player.setColor(parameter.name, parameter.color)
                          : player.setNumber(parameter.name, parameter.number);
    });
}

void TestDriveWindow::sendTransform() {
    const sim::Pose pose =
        sim::PoseDelta{view_->position(), geometry::fromEulerDegrees({0, heading_, 0}),
                       glm::dvec3(scale_)}
            .appliedTo({});
    player_.post([matrix = pose.matrix](runtime::Player& player) {
        std::ignore = player.setTransform(matrix);
    });
}

void TestDriveWindow::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    if (!played_)
        reset();
}

void TestDriveWindow::hideEvent(QHideEvent* event) {
    QDialog::hideEvent(event);
    player_.play(nullptr);
    played_.reset();
}

void TestDriveWindow::reset() {
    changed_.clear();
    played_.reset();
    view_->reset(sim::cameraView(*session_.resolved(), Ticks{0}));
    followDocument();
}

void TestDriveWindow::followDocument() {
    if (std::exchange(played_, session_.committedDocument()) == played_)
        return;
    const auto effect = std::make_shared<const runtime::Effect>(played_);
    player_.play(effect);

    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(QMargins());
    for (model::Parameter parameter : effect->parameters()) {
        if (const auto known = changed_.find(parameter.name);
            known != changed_.end() && known->second.type == parameter.type)
            setParameter(parameter = known->second);
        QWidget* field = makeParameterField(parameter);
        field->setObjectName("testDrive.parameters." + QString::fromStdString(parameter.name));
        form->addRow(plainLabel(QString::fromStdString(parameter.name), "hint"), field);
    }
    if (effect->parameters().empty())
        form->addRow(wrappingLabel(
            tr("Add parameters to the scene or to a top-level group, and a game can set them."),
            "hint"));
    replacePage(*parameters_, page);

    // It begins at the origin, so that the stage is there, and then jumps to where it was dragged.
    player_.post([emits = emitting_->isChecked()](runtime::Player& player) {
        player.setEmitting(emits);
        player.frame();
        player.replay();
    });
    sendTransform();

    const std::vector<std::string> unpackable = io::findUnpackable(*played_, kinds::runtimeKinds());
    problems_->setText(unpackable.empty() ? QString()
                                          : tr("A game cannot play all of this: %1.")
                                                .arg(QString::fromStdString(unpackable.front())));
}

} // namespace ember::ui
