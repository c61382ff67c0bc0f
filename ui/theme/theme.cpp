#include "ui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>
#include <QProxyStyle>

#include <QDir>
#include <QFontDatabase>
#include <array>
#include <map>

namespace ember::ui::theme {
namespace {

/// Fusion, but with icons that fade when disabled and keep their colours when selected.
class IconFadeStyle : public QProxyStyle {
public:
    IconFadeStyle() : QProxyStyle("Fusion") {}

    QPixmap generatedIconPixmap(QIcon::Mode mode, const QPixmap& pixmap,
                                const QStyleOption* /*option*/) const override {
        QPixmap result = pixmap;
        if (mode == QIcon::Disabled) {
            QPainter painter(&result);
            painter.setCompositionMode(QPainter::CompositionMode_DestinationIn);
            painter.fillRect(result.rect(), withOpacity(Qt::black, 0.35));
        }
        return result;
    }
};

QPalette darkPalette() {
    QPalette palette(field, panel);
    palette.setColor(QPalette::Base, field);
    palette.setColor(QPalette::Highlight, selection);
    palette.setColor(QPalette::PlaceholderText, dimText);
    palette.setColor(QPalette::Link, accent);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, mixColors(dimText, panel, 0.4));
    }
    return palette;
}

QString styleSheet() {
    QFile file(":/theme.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::map<QString, QColor> colors{
        {"@window", window},       {"@panel", panel},    {"@sunken", sunken},   {"@field", field},
        {"@hover", hover},         {"@text", text},      {"@dimText", dimText}, {"@accent", accent},
        {"@selection", selection}, {"@warning", warning}};
    for (const auto& [name, color] : colors)
        sheet.replace(name, color.name());
    return sheet;
}

} // namespace

QColor axisColor(int axis) {
    constexpr std::array<QColor, 4> colors{QColor(0xe8, 0x5f, 0x5c), QColor(0x86, 0xc5, 0x52),
                                           QColor(0x57, 0x95, 0xf0), QColor(0xc9, 0xb8, 0xe8)};
    return colors.at(axis);
}

QColor withOpacity(QColor color, double opacity) {
    color.setAlphaF(static_cast<float>(opacity));
    return color;
}

QColor mixColors(const QColor& a, const QColor& b, double fraction) {
    const auto lerpChannel = [fraction](int from, int to) {
        return from + qRound((to - from) * fraction);
    };
    return {lerpChannel(a.red(), b.red()), lerpChannel(a.green(), b.green()),
            lerpChannel(a.blue(), b.blue())};
}

QIcon icon(const QString& name) {
    static std::map<QString, QIcon> icons;
    return icons.try_emplace(name, ":/icons/" + name + ".svg").first->second;
}

void apply(QApplication& application) {
    // A package for a system without Inter brings it along.
    for (const QFileInfo& file :
         QDir(QApplication::applicationDirPath() + "/fonts").entryInfoList({"*.otf"}))
        QFontDatabase::addApplicationFont(file.filePath());

    QApplication::setStyle(new IconFadeStyle);
    QApplication::setPalette(darkPalette());
    QApplication::setWindowIcon(icon("emberline"));
    application.setStyleSheet(styleSheet());

    // Last, since setting a style brings back the system's fonts for menus, lists and titles.
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    font.setPixelSize(12);
    QApplication::setFont(font);
}

} // namespace ember::ui::theme
