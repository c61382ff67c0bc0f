#include "ui/widgets/color_dialog.h"

#include "ui/theme/theme.h"
#include "ui/widgets/color_picker.h"
#include "ui/widgets/number_field.h"
#include "ui/widgets/small_widgets.h"

#include <QDialogButtonBox>
#include <QMouseEvent>
#include <QPainter>
#include <QScreen>
#include <QSettings>

namespace ember {
namespace {

constexpr int padWidth = 280;
constexpr int mostRecentColors = 9;
constexpr const char* recentColorsKey = "recentColors";

/// A gradient with a draggable ring marker. Positions run from 0 to 1, from the top left.
class Pad : public QWidget {
public:
    std::function<std::vector<QGradient>()> coats;
    std::function<QPointF()> place;
    std::function<void(float x, float y)> moved;

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), chequerBrush());
        for (const QGradient& coat : coats())
            painter.fillRect(rect(), coat);
        painter.setRenderHint(QPainter::Antialiasing);
        const QPointF ring(place().x() * width(), place().y() * height());
        for (const QPen& pen : {QPen(theme::window, 3.5), QPen(Qt::white, 1.5)}) {
            painter.setPen(pen);
            painter.drawEllipse(ring, 5, 5);
        }
    }
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override {
        const auto share = [](double at, int whole) {
            return static_cast<float>(std::clamp(at / whole, 0.0, 1.0));
        };
        moved(share(event->position().x(), width()), share(event->position().y(), height()));
    }
};

QGradient rampOf(const QList<QColor>& colors, QPointF end = {1, 0}) {
    QLinearGradient ramp({0, 0}, end);
    ramp.setCoordinateMode(QGradient::ObjectMode);
    for (qsizetype i = 0; i < colors.size(); ++i)
        ramp.setColorAt(static_cast<double>(i) / static_cast<double>(colors.size() - 1), colors[i]);
    return ramp;
}

void rememberColor(const QColor& color) {
    QStringList recent = QSettings().value(recentColorsKey).toStringList();
    recent.prepend(color.name(QColor::HexArgb));
    recent.removeDuplicates();
    QSettings().setValue(recentColorsKey, recent.mid(0, mostRecentColors));
}

} // namespace

ColorDialog::ColorDialog(QWidget* parent, const QColor& start, Changed changed) : QDialog(parent) {
    QBoxLayout* column = columnLayout(this, 2 * theme::gap);
    column->setSpacing(2 * theme::gap);
    column->setSizeConstraint(QLayout::SetFixedSize);
    addPads(*column);
    addNumbers(*column);
    addSwatches(*column, start);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [this] { rememberColor(color()); });
    column->addWidget(buttons);
    take(start);
    changed_ = std::move(changed);

    const QRect room = screen()->availableGeometry();
    const QPoint wanted = QCursor::pos() - QPoint(padWidth / 2, 4 * theme::gap);
    const QSize size = sizeHint();
    move(std::max(room.left(), std::min(wanted.x(), room.right() - size.width())),
         std::max(room.top(), std::min(wanted.y(), room.bottom() - size.height())));
}

QColor ColorDialog::color() const {
    return QColor::fromRgba(QColor::fromHsvF(hue_, saturation_, value_, opacity_).rgba());
}

void ColorDialog::addPads(QBoxLayout& column) {
    const auto add = [&](const char* name, int height) {
        auto* pad = new Pad;
        pad->setObjectName(name);
        pad->setFixedSize(padWidth, height);
        column.addWidget(pad);
        refreshers_.emplace_back([pad] { pad->update(); });
        return pad;
    };
    Pad* shade = add("shade", 160);
    shade->coats = [this] {
        return std::vector{rampOf({Qt::white, QColor::fromHsvF(hue_, 1, 1)}),
                           rampOf({Qt::transparent, Qt::black}, {0, 1})};
    };
    shade->place = [this] { return QPointF(saturation_, 1 - value_); };
    shade->moved = [this](float x, float y) {
        std::tie(saturation_, value_) = std::pair(x, 1 - y);
        announce();
    };

    for (const auto& [name, member] : {std::pair("hue", &hue_), {"opacity", &opacity_}}) {
        Pad* strip = add(name, 16);
        strip->place = [number = member] { return QPointF(*number, 0.5); };
        strip->moved = [this, number = member](float x, float /*y*/) {
            *number = x;
            announce();
        };
        strip->coats = [this, isHue = member == &hue_] {
            return std::vector{isHue
                                   ? rampOf({Qt::red, Qt::yellow, Qt::green, Qt::cyan, Qt::blue,
                                             Qt::magenta, Qt::red})
                                   : rampOf({theme::faded(color(), 0), theme::faded(color(), 1)})};
        };
    }
}

void ColorDialog::addNumbers(QBoxLayout& column) {
    auto* row = new QWidget;
    row->setFixedWidth(padWidth);
    QBoxLayout* layout = rowLayout(row);
    column.addWidget(row);

    auto* code = new QLineEdit;
    code->setFixedWidth(76);
    code->setToolTip(tr("Such as #ff8800, or a name such as teal"));
    layout->addWidget(code);
    connect(code, &QLineEdit::textEdited, this, [this](const QString& text) {
        for (const QString& name : {text.trimmed(), '#' + text.trimmed()}) {
            if (QColor::isValidColorName(name))
                return take(theme::faded(QColor::fromString(name), opacity_));
        }
    });
    connect(code, &QLineEdit::editingFinished, this, [=, this] { code->setText(color().name()); });
    refreshers_.emplace_back([=, this] {
        if (!code->isModified())
            code->setText(color().name());
        code->setModified(false);
    });

    Property level;
    level.type = ValueType::Integer;
    std::tie(level.minimum, level.maximum, level.dragStep) = std::tuple(0, 255, 1);
    constexpr std::array levels{
        std::pair(&QColor::red, &QColor::setRed), std::pair(&QColor::green, &QColor::setGreen),
        std::pair(&QColor::blue, &QColor::setBlue), std::pair(&QColor::alpha, &QColor::setAlpha)};
    for (int i = 0; i < std::ssize(levels); ++i) {
        auto* field = new NumberField(level);
        field->setStripe(theme::axisColor(i));
        layout->addWidget(field);
        connect(field, &NumberField::previewed, this, [this, set = levels[i].second](double to) {
            QColor changed = color();
            (changed.*set)(static_cast<int>(to));
            take(changed);
        });
        refreshers_.emplace_back(
            [this, field, get = levels[i].first] { field->setValue((color().*get)()); });
    }
}

void ColorDialog::addSwatches(QBoxLayout& column, const QColor& start) {
    auto* row = new QWidget;
    QBoxLayout* layout = rowLayout(row);
    layout->setSpacing(0);
    column.addWidget(row);
    QStringList names = QSettings().value(recentColorsKey).toStringList().mid(0, mostRecentColors);
    names.prepend(start.name(QColor::HexArgb));
    for (const QString& name : names) {
        QPixmap chip(theme::iconSize, theme::iconSize);
        chip.fill(QColor::fromString(name));
        QToolButton* button =
            iconButton({}, layout->count() == 0 ? tr("Original colour") : tr("Recent colour"));
        button->setIcon(chip);
        connect(button, &QToolButton::clicked, this, [=, this] { take(QColor::fromString(name)); });
        layout->addWidget(button);
    }
    layout->addStretch();
}

void ColorDialog::take(const QColor& color) {
    hue_ = color.hsvHueF() < 0 ? hue_ : color.hsvHueF();
    saturation_ = color.value() == 0 ? saturation_ : color.hsvSaturationF();
    value_ = color.valueF();
    opacity_ = color.alphaF();
    announce();
}

void ColorDialog::announce() {
    for (const auto& refresh : refreshers_)
        refresh();
    if (changed_)
        changed_(color());
}

} // namespace ember
