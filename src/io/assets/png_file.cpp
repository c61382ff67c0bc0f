#include "io/assets/png_file.h"

#include "io/assets/png_chunks.h"
#include "io/assets/qt_image_limit.h"

#include <QImage>
#include <QImageReader>
#include <QtEndian>
#include <libdeflate.h>

#include <fmt/format.h>
#include <memory>

// Qt reads the files. They are written here, because libpng can compress only with zlib, which
// takes longer than drawing the frame.
namespace ember::io {
namespace {

constexpr const char* fingerprintKeyword = "Emberline fingerprint";

std::string bigEndian32(std::uint32_t value) {
    std::string bytes(4, '\0');
    qToBigEndian(value, bytes.data());
    return bytes;
}

void appendPngChunk(std::string& file, std::string_view type, std::string_view data) {
    file += bigEndian32(static_cast<std::uint32_t>(data.size()));
    const std::size_t start = file.size();
    file.append(type).append(data);
    file += bigEndian32(libdeflate_crc32(0, &file[start], file.size() - start));
}

/// Writes each byte's difference from the Paeth predictor. `row` and `above` must be preceded by a
/// pixel of zeros. The loop has no branches, so that it becomes SIMD.
void applyPaethFilter(const std::uint8_t* row, const std::uint8_t* above, std::size_t count,
                      std::size_t bytesPerPixel, std::uint8_t* __restrict filtered) {
    const auto magnitude = [](int value) {
        return std::max(static_cast<std::int16_t>(value), static_cast<std::int16_t>(-value));
    };
    const std::uint8_t* const rowToLeft = row - bytesPerPixel;
    const std::uint8_t* const aboveToLeft = above - bytesPerPixel;
    for (std::size_t i = 0; i < count; ++i) {
        const std::int16_t left = rowToLeft[i];
        const std::int16_t up = above[i];
        const std::int16_t corner = aboveToLeft[i];
        const std::int16_t fromLeft = magnitude(up - corner);
        const std::int16_t fromUp = magnitude(left - corner);
        const std::int16_t fromCorner = magnitude(left + up - 2 * corner);
        const std::int16_t other = fromUp <= fromCorner ? up : corner;
        filtered[i] = static_cast<std::uint8_t>(
            row[i] - (fromLeft <= std::min(fromUp, fromCorner) ? left : other));
    }
}

/// The rows as the file holds them before compression: each is its filter's number, then its bytes.
Buffer<std::uint8_t> filteredRowsOf(const image::Raster& raster) {
    constexpr std::uint8_t paethFilter = 4;
    const std::size_t pixelBytes = raster.bytesPerPixel();
    const std::size_t rowBytes = pixelBytes * raster.size.x;
    Buffer<std::uint8_t> filtered((rowBytes + 1) * raster.size.y);
    std::vector<std::uint8_t> row(pixelBytes + rowBytes);
    std::vector<std::uint8_t> above = row;
    for (int y = 0; y < raster.size.y; ++y) {
        const std::uint8_t* source = &raster.bytes[y * rowBytes];
        if (raster.bits == 16)
            qToBigEndian<std::uint16_t>(source, static_cast<qsizetype>(rowBytes / 2),
                                        &row[pixelBytes]);
        else
            std::copy_n(source, rowBytes, &row[pixelBytes]);
        std::uint8_t* line = &filtered[y * (rowBytes + 1)];
        line[0] = paethFilter;
        applyPaethFilter(&row[pixelBytes], &above[pixelBytes], rowBytes, pixelBytes, line + 1);
        std::swap(row, above);
    }
    return filtered;
}

Buffer<char> zlibCompressed(const Buffer<std::uint8_t>& data, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), &libdeflate_free_compressor);
    if (!compressor)
        throw std::bad_alloc();
    Buffer<char> compressed(libdeflate_zlib_compress_bound(compressor.get(), data.size()));
    compressed.resize(libdeflate_zlib_compress(compressor.get(), data.data(), data.size(),
                                               compressed.data(), compressed.size()));
    return compressed;
}

QImage decodeCompletePng(const std::string& bytes) {
    QImageReader::setAllocationLimit(maxDecodedMebibytes);
    return findPngChunk(bytes, "IEND") ? QImage::fromData(QByteArrayView(bytes), "PNG") : QImage();
}

} // namespace

std::string encodePng(const image::Raster& raster, PngCompression compression,
                      const std::string& fingerprint) {
    constexpr char rgbaColorType = 6;
    constexpr std::uint32_t dotsPerMetreAt72Dpi = 2835;
    constexpr char metreUnit = 1;
    const std::string standardMethods(3, 0); // Of compression, filtering and interlacing.
    const Buffer<char> data =
        zlibCompressed(filteredRowsOf(raster), compression == PngCompression::Fast ? 1 : 7);

    std::string file = "\x89PNG\r\n\x1a\n";
    appendPngChunk(file, "IHDR",
                   fmt::format("{}{}{:c}{:c}{}", bigEndian32(raster.size.x),
                               bigEndian32(raster.size.y), raster.bits, rgbaColorType,
                               standardMethods));
    appendPngChunk(file, "pHYs",
                   fmt::format("{0}{0}{1:c}", bigEndian32(dotsPerMetreAt72Dpi), metreUnit));
    if (!fingerprint.empty())
        appendPngChunk(file, "tEXt", std::string(fingerprintKeyword) + '\0' + fingerprint);

    // Some readers refuse a very large chunk.
    constexpr std::size_t maxChunkBytes = std::size_t{1} << 20U;
    for (std::size_t at = 0; at < data.size(); at += maxChunkBytes)
        appendPngChunk(file, "IDAT", {&data[at], std::min(maxChunkBytes, data.size() - at)});
    appendPngChunk(file, "IEND", {});
    return file;
}

std::string encodePng(const image::Image& image) {
    return encodePng(image::Raster::fromImage(image), PngCompression::Small);
}

Result<image::Raster> decodePng(const std::string& bytes) {
    QImage decoded = decodeCompletePng(bytes);
    if (decoded.isNull())
        return Error{{}, {}, "is not a readable PNG"};
    const int bits = decoded.depth() == 64 ? 16 : 8;
    decoded.convertTo(bits == 8 ? QImage::Format_RGBA8888 : QImage::Format_RGBA64);
    image::Raster raster = image::Raster::uninitialised({decoded.width(), decoded.height()}, bits);
    std::copy_n(decoded.constBits(), raster.bytes.size(), raster.bytes.begin());
    return raster;
}

std::string fingerprintOfPng(const std::string& bytes) {
    return decodeCompletePng(bytes).text(fingerprintKeyword).toStdString();
}

} // namespace ember::io
