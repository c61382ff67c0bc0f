#include "ui/widgets/color_dialog.h"

#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"
#include "ui/widgets/common_widgets.h"
#include "ui/widgets/number_field.h"

#include <QDialogButtonBox>
#include <QMouseEvent>
#include <QPainter>
#include <QScreen>
#include <QSettings>

namespace ember::ui {
namespace {

constexpr int padWidth = 280;
constexpr int maxRecentColors = 9;
constexpr const char* recentColorsKey = "recentColors";

/// A gradient with a draggable ring marker. Positions run from 0 to 1, from the top left.
class GradientPad : public QWidget {
public:
    std::function<std::vector<QGradient>()> gradients;
    std::function<QPointF()> markerPosition;
    std::function<void(float x, float y)> moved;

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), checkerboardBrush());
        for (const QGradient& gradient : gradients())
            painter.fillRect(rect(), gradient);
        painter.setRenderHint(QPainter::Antialiasing);
        const QPointF ring(markerPosition().x() * width(), markerPosition().y() * height());
        for (const QPen& pen : {QPen(theme::window, 3.5), QPen(Qt::white, 1.5)}) {
            painter.setPen(pen);
            painter.drawEllipse(ring, 5, 5);
        }
    }
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override {
        const auto fraction = [](double at, int whole) {
            return static_cast<float>(std::clamp(at / whole, 0.0, 1.0));
        };
        moved(fraction(event->position().x(), width()), fraction(event->position().y(), height()));
    }
};

QGradient makeLinearGradient(const QList<QColor>& colors, QPointF end = {1, 0}) {
    QLinearGradient ramp({0, 0}, end);
    ramp.setCoordinateMode(QGradient::ObjectMode);
    for (qsizetype i = 0; i < colors.size(); ++i)
        ramp.setColorAt(static_cast<double>(i) / static_cast<double>(colors.size() - 1), colors[i]);
    return ramp;
}

void addRecentColor(const QColor& color) {
    QStringList recent = QSettings().value(recentColorsKey).toStringList();
    recent.prepend(color.name(QColor::HexArgb));
    recent.removeDuplicates();
    QSettings().setValue(recentColorsKey, recent.mid(0, maxRecentColors));
}

} // namespace

ColorDialog::ColorDialog(QWidget* parent, const QColor& start, ChangeCallback changed)
    : QDialog(parent) {
    QBoxLayout* column = columnLayout(this, 2 * theme::gap);
    column->setSpacing(2 * theme::gap);
    column->setSizeConstraint(QLayout::SetFixedSize);
    addPads(*column);
    addNumericFields(*column);
    addSwatches(*column, start);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [this] { addRecentColor(color()); });
    column->addWidget(buttons);
    setColor(start);
    changed_ = std::move(changed);

    const QRect available = screen()->availableGeometry();
    const QPoint wanted = QCursor::pos() - QPoint(padWidth / 2, 4 * theme::gap);
    const QSize size = sizeHint();
    move(std::max(available.left(), std::min(wanted.x(), available.right() - size.width())),
         std::max(available.top(), std::min(wanted.y(), available.bottom() - size.height())));
}

QColor ColorDialog::color() const {
    return QColor::fromRgba(QColor::fromHsvF(hue_, saturation_, value_, opacity_).rgba());
}

void ColorDialog::addPads(QBoxLayout& column) {
    const auto add = [&](const char* name, int height) {
        auto* pad = new GradientPad;
        pad->setObjectName(name);
        pad->setFixedSize(padWidth, height);
        column.addWidget(pad);
        refreshers_.emplace_back([pad] { pad->update(); });
        return pad;
    };
    GradientPad* shade = add("shade", 160);
    shade->gradients = [this] {
        return std::vector{makeLinearGradient({Qt::white, QColor::fromHsvF(hue_, 1, 1)}),
                           makeLinearGradient({Qt::transparent, Qt::black}, {0, 1})};
    };
    shade->markerPosition = [this] { return QPointF(saturation_, 1 - value_); };
    shade->moved = [this](float x, float y) {
        std::tie(saturation_, value_) = std::pair(x, 1 - y);
        notifyChanged();
    };

    for (const auto& [name, member] : {std::pair("hue", &hue_), {"opacity", &opacity_}}) {
        GradientPad* strip = add(name, 16);
        strip->markerPosition = [number = member] { return QPointF(*number, 0.5); };
        strip->moved = [this, number = member](float x, float /*y*/) {
            *number = x;
            notifyChanged();
        };
        strip->gradients = [this, isHue = member == &hue_] {
            return std::vector{isHue ? makeLinearGradient({Qt::red, Qt::yellow, Qt::green, Qt::cyan,
                                                           Qt::blue, Qt::magenta, Qt::red})
                                     : makeLinearGradient({theme::withOpacity(color(), 0),
                                                           theme::withOpacity(color(), 1)})};
        };
    }
}

void ColorDialog::addNumericFields(QBoxLayout& column) {
    auto* row = new QWidget;
    row->setFixedWidth(padWidth);
    QBoxLayout* layout = rowLayout(row);
    column.addWidget(row);

    auto* hexField = new QLineEdit;
    hexField->setFixedWidth(76);
    hexField->setToolTip(tr("Such as #ff8800, or a name such as teal"));
    layout->addWidget(hexField);
    connect(hexField, &QLineEdit::textEdited, this, [this](const QString& text) {
        for (const QString& name : {text.trimmed(), '#' + text.trimmed()}) {
            if (QColor::isValidColorName(name))
                return setColor(theme::withOpacity(QColor::fromString(name), opacity_));
        }
    });
    connect(hexField, &QLineEdit::editingFinished, this,
            [=, this] { hexField->setText(color().name()); });
    refreshers_.emplace_back([=, this] {
        if (!hexField->isModified())
            hexField->setText(color().name());
        hexField->setModified(false);
    });

    model::Property channelFormat;
    channelFormat.type = model::ValueType::Integer;
    std::tie(channelFormat.minimum, channelFormat.maximum, channelFormat.dragStep) =
        std::tuple(0, 255, 1);
    constexpr std::array channels{
        std::pair(&QColor::red, &QColor::setRed), std::pair(&QColor::green, &QColor::setGreen),
        std::pair(&QColor::blue, &QColor::setBlue), std::pair(&QColor::alpha, &QColor::setAlpha)};
    for (int i = 0; i < std::ssize(channels); ++i) {
        auto* field = new NumberField(channelFormat);
        field->setStripe(theme::axisColor(i));
        layout->addWidget(field);
        connect(field, &NumberField::previewed, this, [this, set = channels[i].second](double to) {
            QColor changed = color();
            (changed.*set)(static_cast<int>(to));
            setColor(changed);
        });
        refreshers_.emplace_back(
            [this, field, get = channels[i].first] { field->setValue((color().*get)()); });
    }
}

void ColorDialog::addSwatches(QBoxLayout& column, const QColor& start) {
    auto* row = new QWidget;
    QBoxLayout* layout = rowLayout(row);
    layout->setSpacing(0);
    column.addWidget(row);
    QStringList names = QSettings().value(recentColorsKey).toStringList().mid(0, maxRecentColors);
    names.prepend(start.name(QColor::HexArgb));
    for (const QString& name : names) {
        QPixmap chip(theme::iconSize, theme::iconSize);
        chip.fill(QColor::fromString(name));
        QToolButton* button =
            iconButton({}, layout->count() == 0 ? tr("Original colour") : tr("Recent colour"));
        button->setIcon(chip);
        connect(button, &QToolButton::clicked, this,
                [=, this] { setColor(QColor::fromString(name)); });
        layout->addWidget(button);
    }
    layout->addStretch();
}

void ColorDialog::setColor(const QColor& color) {
    hue_ = color.hsvHueF() < 0 ? hue_ : color.hsvHueF();
    saturation_ = color.value() == 0 ? saturation_ : color.hsvSaturationF();
    value_ = color.valueF();
    opacity_ = color.alphaF();
    notifyChanged();
}

void ColorDialog::notifyChanged() {
    // Clear black means that there is no colour yet, so the first one that is picked must show.
    if (std::exchange(isUnset_, opacity_ == 0 && value_ == 0) && opacity_ == 0 && value_ > 0)
        opacity_ = 1;
    for (const auto& refresh : refreshers_)
        refresh();
    if (changed_)
        changed_(color());
}

} // namespace ember::ui
