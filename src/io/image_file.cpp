#include "io/image_file.h"

#include "io/files.h"
#include "model/scene_settings.h"

#include <QBuffer>
#include <QColorSpace>
#include <QFileInfo>
#include <QImageReader>
#include <fmt/format.h>

#include <cstring>

namespace ember {

namespace {

/// Well above any camera's. Every row is decoded, however few are kept.
constexpr int largestSideToShrink = 32768;

/// The decoder would fill the rest with grey and say nothing.
bool isCutJpeg(const std::string& bytes) {
    const auto byteAt = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
    constexpr std::uint8_t startOfScan = 0xda;
    if (!bytes.starts_with("\xff\xd8"))
        return false;

    // A thumbnail has an end of its own, so the segments before the picture are passed over.
    std::size_t at = 2;
    while (at + 4 < bytes.size() && byteAt(at) == 0xff && byteAt(at + 1) != startOfScan)
        at += byteAt(at + 1) == 0xff ? 1 : 2 + 256 * byteAt(at + 2) + byteAt(at + 3);
    return bytes.find("\xff\xd9", at) == std::string::npos;
}

/// Programs mark an sRGB PNG with a gamma of 2.2, and mean no more by it.
QColorSpace meantSpace(const QColorSpace& said, const QByteArray& format) {
    const bool isMark = format == "png" && said.primaries() != QColorSpace::Primaries::AdobeRgb &&
                        said.transferFunction() == QColorSpace::TransferFunction::Gamma &&
                        std::abs(said.gamma() - 2.2F) < 0.01F;
    return isMark ? said.withTransferFunction(QColorSpace::TransferFunction::SRgb) : said;
}

} // namespace

Result<Image> decodeImage(const std::string& bytes, int shrunkTo) {
    if (isCutJpeg(bytes))
        return Error{{}, {}, "is not a readable image: it is cut short"};
    QByteArray data = QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
    QBuffer buffer(&data);
    QImageReader reader(&buffer);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    const int side = std::max(size.width(), size.height());
    if (const int most = shrunkTo > 0 ? largestSideToShrink : largestImageSide; side > most)
        return Error{{}, {}, fmt::format("is more than {} pixels across", most)};
    if (shrunkTo > 0 && side > shrunkTo)
        reader.setScaledSize(
            size.scaled(shrunkTo, shrunkTo, Qt::KeepAspectRatio).expandedTo({1, 1}));

    const QByteArray format = reader.format();
    QImage decoded = reader.read();
    if (decoded.isNull())
        return Error{{}, {}, "is not a readable image: " + reader.errorString().toStdString()};
    if (decoded.colorSpace().isValid()) {
        decoded.setColorSpace(meantSpace(decoded.colorSpace(), format));
        decoded.convertToColorSpace(QColorSpace::SRgb);
    }
    decoded.convertTo(QImage::Format_RGBA8888);

    Image image{decoded.width(), decoded.height(), {}};
    image.pixels.resize(decoded.sizeInBytes() / 4);
    std::memcpy(static_cast<void*>(image.pixels.data()), decoded.constBits(),
                decoded.sizeInBytes());
    return image;
}

Result<std::string> encodePng(const Raster& raster) {
    std::vector<std::uint8_t> bytes = raster.bytes();
    QImage wrapped(bytes.data(), raster.size.x, raster.size.y,
                   raster.bits == 8 ? QImage::Format_RGBA8888 : QImage::Format_RGBA64);

    // Left alone, the file would record the resolution of whatever screen there is.
    constexpr int dotsPerMetreAt72Dpi = 2835;
    wrapped.setDotsPerMeterX(dotsPerMetreAt72Dpi);
    wrapped.setDotsPerMeterY(dotsPerMetreAt72Dpi);
    QBuffer buffer;
    if (!wrapped.save(&buffer, "PNG"))
        return Error{{}, {}, "cannot be encoded as PNG"};
    return buffer.data().toStdString();
}

Result<std::string> encodePng(const Image& image) {
    return encodePng(
        Raster{{image.width, image.height}, 8, {image.pixels.begin(), image.pixels.end()}});
}

Result<Raster> decodePng(const std::string& bytes) {
    // Qt's own limit is below a 16-bit picture of the largest size.
    QImageReader::setAllocationLimit(1024);
    QImage decoded = QImage::fromData(QByteArrayView(bytes), "PNG");
    if (decoded.isNull())
        return Error{{}, {}, "is not a readable PNG"};

    const int bits = decoded.depth() == 64 ? 16 : 8;
    decoded.convertTo(bits == 8 ? QImage::Format_RGBA8888 : QImage::Format_RGBA64);
    Raster raster = Raster::filled({decoded.width(), decoded.height()}, bits, glm::u16vec4(0));
    const std::uint8_t* data = decoded.constBits();
    if (bits == 16)
        std::memcpy(static_cast<void*>(raster.pixels.data()), data, decoded.sizeInBytes());
    for (std::size_t i = 0; bits == 8 && i < raster.pixels.size(); ++i)
        raster.pixels[i] = {data[4 * i], data[4 * i + 1], data[4 * i + 2], data[4 * i + 3]};
    return raster;
}

Result<> savePng(const Image& image, const std::string& path) {
    const Result<std::string> bytes = encodePng(image);
    return bytes ? writeFile(path, *bytes) : bytes.error().in(path);
}

Result<std::string> savePngBeside(const Image& image, const std::string& stem) {
    for (int number = 1;; ++number) {
        const std::string name =
            number == 1 ? stem + ".png" : fmt::format("{}-{}.png", stem, number);
        const QFileInfo file(QString::fromStdString(name));
        const std::string path = absolutePath(file.fileName().toStdString(), folderOf(name));
        if (!file.exists()) {
            const Result<> saved = savePng(image, path);
            return saved ? Result<std::string>(path) : saved.error();
        }
        const Result<std::string> bytes = readFile(path, largestAssetBytes);
        const Result<Image> there = bytes ? decodeImage(*bytes) : bytes.error();
        if (there && there->width == image.width && there->pixels == image.pixels)
            return path;
    }
}

} // namespace ember
