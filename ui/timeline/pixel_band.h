#pragma once

#include <QImage>

#include <algorithm>
#include <bit>
#include <vector>

namespace ember {

/// Some columns of an image, drawn in without antialiasing and from front to back: a pixel keeps
/// the first colour that it gets. A bit for each pixel makes drawing over them nearly free, which
/// is what hundreds of overlapping curves need. Separate bands can be drawn in parallel.
class PixelBand {
public:
    /// `pixels` are those of a 32-bit image of `size`.
    PixelBand(QRgb* pixels, QSize size, int begin, int end)
        : pixels_(pixels), size_(size), begin_(begin), end_(end),
          wordsPerColumn_(size.height() / wordBits + 1),
          drawn_(static_cast<std::size_t>(end - begin) * wordsPerColumn_) {}

    int begin() const { return begin_; }
    int end() const { return end_; }

    /// Across `columns` columns from `x`.
    void line(int x, int columns, double fromY, double toY, QRgb color) {
        const double rise = (toY - fromY) / columns;
        int from = rowOf(fromY);
        for (int i = 0; i < columns; ++i) {
            const int to = rowOf(fromY + rise * (i + 1));
            fill(x + i, std::min(from, to), std::max(from, to), color);
            from = to;
        }
    }

    void dot(int x, double y, int radius, QRgb color) {
        const int top = rowOf(y - radius);
        const int bottom = rowOf(y + radius);
        for (int column = x - radius; column <= x + radius; ++column)
            fill(column, top, bottom, color);
    }

private:
    static constexpr int wordBits = 64;

    /// At most one row outside the image.
    int rowOf(double y) const {
        return static_cast<int>(std::min<double>(size_.height() + 1, std::max(0.0, y + 1))) - 1;
    }

    /// Rows `top` to `bottom` inclusive.
    void fill(int x, int top, int bottom, QRgb color) {
        top = std::max(top, 0);
        bottom = std::min(bottom, size_.height() - 1);
        if (x < begin_ || x >= end_ || top > bottom)
            return;

        constexpr std::uint64_t all = ~std::uint64_t{0};
        std::uint64_t* column = &drawn_[static_cast<std::size_t>(x - begin_) * wordsPerColumn_];
        for (int word = top / wordBits; word <= bottom / wordBits; ++word) {
            const int first = word * wordBits;
            const std::uint64_t wanted = (all << std::max(top - first, 0)) &
                                         (all >> std::max(first + wordBits - 1 - bottom, 0));
            for (std::uint64_t fresh = wanted & ~column[word]; fresh != 0; fresh &= fresh - 1)
                pixels_[static_cast<std::ptrdiff_t>(first + std::countr_zero(fresh)) *
                            size_.width() +
                        x] = color;
            column[word] |= wanted;
        }
    }

    QRgb* pixels_;
    QSize size_;
    int begin_;
    int end_;
    int wordsPerColumn_;
    std::vector<std::uint64_t> drawn_;
};

} // namespace ember
