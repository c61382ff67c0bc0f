#pragma once

#include <QColor>
#include <QIcon>

class QApplication;

/// A calm, dark, neutral look with one warm accent. `assets/theme.qss` uses the same colours.
namespace ember::ui::theme {

constexpr QColor window{0x17, 0x18, 0x1a};
constexpr QColor panel{0x24, 0x25, 0x28};
constexpr QColor sunken{0x1c, 0x1d, 0x1f};
constexpr QColor field{0x31, 0x33, 0x37};
constexpr QColor hover{0x3d, 0x3f, 0x44};
constexpr QColor text{0xd8, 0xd9, 0xdc};
constexpr QColor dimText{0x93, 0x96, 0x9c};
constexpr QColor accent{0xf2, 0x93, 0x3c};
constexpr QColor selection{0x4d, 0x3a, 0x29};
constexpr QColor warning{0xf0, 0xc0, 0x5a};

constexpr QColor keyed{0xe8, 0xcf, 0x4f};
constexpr QColor animated{0x6d, 0xb8, 0x6b};
constexpr QColor changed{0xf2, 0x7c, 0x2e};
constexpr QColor driven{0xb4, 0x8c, 0xf0};

/// Pixels. Margins and gaps are multiples of `gap`.
constexpr int gap = 4;
constexpr int rowHeight = 22;
constexpr int iconSize = 16;

/// Axes 0 to 2 are X, Y and Z, or red, green and blue. Axis 3 is a neutral for anything else.
QColor axisColor(int axis);

QColor withOpacity(QColor color, double opacity);
QColor mixColors(const QColor& a, const QColor& b, double fraction);

/// Loads `assets/icons/NAME.svg`, and caches it.
QIcon icon(const QString& name);

void apply(QApplication& application);

} // namespace ember::ui::theme
