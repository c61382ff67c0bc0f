#include "io/assets/exif_orientation.h"

#include "io/assets/png_chunks.h"

#include <QTransform>
#include <libexif/exif-data.h>

#include <array>
#include <memory>
#include <string>

namespace ember::io {
namespace {

std::optional<std::string_view> findWebpChunk(std::string_view bytes, std::string_view type) {
    constexpr std::size_t fileHeaderBytes = 12;
    constexpr std::size_t chunkHeaderBytes = 8;
    for (std::size_t at = fileHeaderBytes;
         bytes.starts_with("RIFF") && at + chunkHeaderBytes <= bytes.size();) {
        const std::size_t length = qFromLittleEndian<std::uint32_t>(&bytes[at + 4]);
        if (bytes.substr(at, 4) == type)
            return bytes.substr(at + chunkHeaderBytes, length);
        at += chunkHeaderBytes + length + length % 2;
    }
    return std::nullopt;
}

/// Returns the EXIF orientation, from 1 (upright) to 8.
int parseExifOrientation(std::string_view block) {
    // libexif expects the header that a JPEG gives the block.
    const std::string header("Exif\0\0", 6);
    const std::string withHeader = (block.starts_with(header) ? "" : header) + std::string(block);
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(withHeader.data()),
                                static_cast<unsigned>(withHeader.size())),
        exif_data_unref);
    const ExifEntry* entry =
        exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2)
        return 1;
    const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

} // namespace

QImage applyExifOrientation(const QImage& image, std::string_view file) {
    const auto block = isPng(file) ? findPngChunk(file, "eXIf") : findWebpChunk(file, "EXIF");
    if (!block)
        return image;

    // For each orientation: whether to mirror horizontally, then the clockwise rotation in degrees.
    constexpr std::array<std::pair<bool, int>, 8> corrections{{{false, 0},
                                                               {true, 0},
                                                               {false, 180},
                                                               {true, 180},
                                                               {true, 270},
                                                               {false, 90},
                                                               {true, 90},
                                                               {false, 270}}};
    const auto [mirrors, degrees] = corrections.at(parseExifOrientation(*block) - 1);
    return image.mirrored(mirrors, false).transformed(QTransform().rotate(degrees));
}

} // namespace ember::io
