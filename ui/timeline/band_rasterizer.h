#pragma once

#include <QImage>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <vector>

namespace ember::ui {

/// Rasterizes into a range of an image's columns, front to back and without antialiasing: a pixel
/// keeps the first colour that it gets. A one-bit coverage mask makes overdraw nearly free, which
/// matters for hundreds of overlapping curves. Separate bands can be drawn in parallel.
class BandRasterizer {
public:
    /// `pixels` points to a 32-bit image of `size`. The band is columns [`begin`, `end`).
    BandRasterizer(QRgb* pixels, QSize size, int begin, int end)
        : pixels_(pixels), width_(size.width()), height_(size.height()), begin_(begin), end_(end),
          bytesPerColumn_(height_ / 8 + 8),
          coverage_(static_cast<std::size_t>(end - begin) * bytesPerColumn_) {}

    int begin() const { return begin_; }
    int end() const { return end_; }

    /// Draws a line that spans `columns` columns, starting at `x`.
    void drawLine(int x, int columns, double fromY, double toY, QRgb color) {
        const double rise = (toY - fromY) / columns;
        double top = fromY + std::min(rise, 0.0);
        for (int column = x; column < std::min(x + columns, end_); ++column, top += rise)
            fill(column, rowOf(top), rowOf(top + std::abs(rise) + 1), color);
    }

    void drawDot(int x, double y, int radius, QRgb color) {
        const int top = rowOf(y - radius);
        const int bottom = rowOf(y + radius + 1);
        for (int column = std::max(x - radius, begin_); column < std::min(x + radius + 1, end_);
             ++column)
            fill(column, top, bottom, color);
    }

private:
    /// A 64-bit word of the mask always covers this many rows, whatever the starting bit offset.
    static constexpr int rowsPerWord = 56;
    static_assert(std::endian::native == std::endian::little);

    int rowOf(double y) const {
        return static_cast<int>(std::min<double>(height_, std::max(0.0, y)));
    }

    /// Fills rows [`top`, `bottom`) of column `x`.
    void fill(int x, int top, int bottom, QRgb color) {
        for (; top < bottom; top += rowsPerWord) {
            std::uint8_t* bytes =
                &coverage_[static_cast<std::size_t>(x - begin_) * bytesPerColumn_ + top / 8];
            std::uint64_t bits = 0;
            std::memcpy(&bits, bytes, sizeof bits);

            const std::uint64_t mask =
                ((std::uint64_t{1} << std::min(bottom - top, rowsPerWord)) - 1) << (top % 8);
            if ((mask & ~bits) == 0)
                continue;
            for (std::uint64_t uncovered = mask & ~bits; uncovered != 0; uncovered &= uncovered - 1)
                pixels_[static_cast<std::ptrdiff_t>(top / 8 * 8 + std::countr_zero(uncovered)) *
                            width_ +
                        x] = color;
            bits |= mask;
            std::memcpy(bytes, &bits, sizeof bits);
        }
    }

    QRgb* pixels_;
    int width_;
    int height_;
    int begin_;
    int end_;
    int bytesPerColumn_;
    std::vector<std::uint8_t> coverage_;
};

} // namespace ember::ui
