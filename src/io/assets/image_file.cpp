#include "io/assets/image_file.h"

#include "io/assets/exif_orientation.h"
#include "io/assets/exr_file.h"
#include "io/assets/png_chunks.h"
#include "io/assets/png_file.h"
#include "io/assets/qt_image_limit.h"
#include "io/assets/stb_image_file.h"
#include "io/assets/svg_sanitizer.h"
#include "io/files/files.h"
#include "model/scene_settings.h"

#include <QBuffer>
#include <QColorSpace>
#include <QFileInfo>
#include <QImageReader>
#include <fmt/format.h>

#include <cstring>

namespace ember::io {

namespace {

/// Well above any camera's resolution. Downscaling still decodes every row, so a limit is needed.
constexpr int maxDownscaleSourceSide = 32768;

/// The decoder would silently fill the missing part of a truncated JPEG with grey.
bool isTruncatedJpeg(const std::string& bytes) {
    const auto byteAt = [&](std::size_t at) { return static_cast<std::uint8_t>(bytes[at]); };
    constexpr std::uint8_t startOfScan = 0xda;
    if (!bytes.starts_with("\xff\xd8"))
        return false;

    // An embedded thumbnail has its own end marker, so skip the segments before the main image.
    std::size_t at = 2;
    while (at + 4 < bytes.size() && byteAt(at) == 0xff && byteAt(at + 1) != startOfScan)
        at += byteAt(at + 1) == 0xff ? 1 : 2 + 256 * byteAt(at + 2) + byteAt(at + 3);
    return bytes.find("\xff\xd9", at) == std::string::npos;
}

/// Many programs tag an sRGB PNG with a gamma of 2.2, so that gamma is treated as sRGB.
QColorSpace intendedColorSpace(const QColorSpace& declared, std::string_view file) {
    const bool isSrgbMarker = isPng(file) &&
                              declared.primaries() != QColorSpace::Primaries::AdobeRgb &&
                              declared.transferFunction() == QColorSpace::TransferFunction::Gamma &&
                              std::abs(declared.gamma() - 2.2F) < 0.01F;
    return isSrgbMarker ? declared.withTransferFunction(QColorSpace::TransferFunction::SRgb)
                        : declared;
}

QSize fitWithinSquare(QSize size, int side) {
    return size.scaled(side, side, Qt::KeepAspectRatio).expandedTo({1, 1});
}

Result<image::Image> decodeWithQt(QImageReader& reader, std::string_view file,
                                  ImageDecoding decoding) {
    const int downscaleTo = decoding.downscaleTo;
    QImageReader::setAllocationLimit(maxDecodedMebibytes);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    const int side = std::max(size.width(), size.height());
    if (const int limit = downscaleTo > 0 ? maxDownscaleSourceSide : model::maxImageSide;
        side > limit)
        return Error{{}, {}, fmt::format("it is more than {} pixels across", limit)};
    if (downscaleTo > 0 && side > downscaleTo)
        reader.setScaledSize(fitWithinSquare(size, downscaleTo));

    const std::string format = reader.format().toUpper().toStdString();
    QImage decoded = reader.read();
    if (decoding.keepsValues)
        decoded.setColorSpace({});
    if (!decoded.isNull())
        return imageFromQImage(std::move(decoded), file);
    if (isPng(file) && !findPngChunk(file, "IEND"))
        return Error{{}, {}, "it is cut short"};
    return Error{
        {}, {}, fmt::format("the {} decoder says: {}", format, reader.errorString().toStdString())};
}

/// Unsanitized, Qt would open the files that it names, and end a command if it has text.
Result<image::Image> rasterizeSvg(const std::string& bytes, ImageDecoding decoding) {
    Result<SanitizedSvg> svg = sanitizeSvg(bytes);
    if (!svg)
        return svg.error();
    QBuffer buffer(&svg->xml);
    QImageReader reader(&buffer, "svg");
    return decodeWithQt(reader, {}, decoding);
}

Result<image::Image> decodeWithoutQt(const std::string& bytes, ImageDecoding decoding) {
    const int downscaleTo = decoding.downscaleTo;
    const int maxSide = downscaleTo > 0 ? 2 * model::maxImageSide : model::maxImageSide;
    const auto asImage = [&](const Result<ExrImage>& exr) -> Result<image::Image> {
        if (!exr)
            return exr.error();
        return (decoding.keepsValues ? image::quantise(exr->image, 8)
                                     : image::encode(exr->image, {}))
            .toImage();
    };
    Result<image::Image> image =
        isExr(bytes) ? asImage(decodeExr(bytes, maxSide)) : decodeWithStb(bytes, maxSide);
    if (!image || downscaleTo == 0 || std::max(image->width, image->height) <= downscaleTo)
        return image;

    const QImage whole(&image->pixels.front().x, image->width, image->height,
                       QImage::Format_RGBA8888);
    return imageFromQImage(whole.scaled(fitWithinSquare(whole.size(), downscaleTo),
                                        Qt::IgnoreAspectRatio, Qt::SmoothTransformation),
                           {});
}

} // namespace

const std::vector<std::string>& imageExtensions() {
    static const std::vector<std::string> extensions{"png", "apng", "jpg", "jpeg", "tga", "psd",
                                                     "exr", "hdr",  "tif", "tiff", "bmp", "webp"};
    return extensions;
}

bool isImageFile(const std::string& path) {
    return std::ranges::count(imageExtensions(), extensionOf(path)) > 0;
}

Result<image::Image> decodeImage(const std::string& bytes, ImageDecoding decoding) {
    QByteArray data = QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
    QBuffer buffer(&data);
    QImageReader reader(&buffer);

    // TGA has no signature, so Qt may mistake it for one of these formats. Qt's own TGA reader
    // supports only some variants.
    static const QByteArrayList notForQt{"",    "tga", "ico", "cur", "wbmp",
                                         "psd", "exr", "hdr", "svgz"};
    Result<image::Image> image = Error{{}, {}, bytes.empty() ? "it is empty" : "it is cut short"};
    if (reader.format() == "svg")
        image = rasterizeSvg(bytes, decoding);
    else if (!bytes.empty() && !isTruncatedJpeg(bytes))
        image = notForQt.contains(reader.format()) ? decodeWithoutQt(bytes, decoding)
                                                   : decodeWithQt(reader, bytes, decoding);
    if (!image)
        return Error{{}, {}, "is not a readable image: " + image.error().message};
    return image;
}

glm::ivec2 declaredImageSize(const std::string& bytes) {
    QByteArray data = QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
    QBuffer buffer(&data);
    const QImageReader reader(&buffer);
    const QSize size =
        reader.format().startsWith("svg") ? QSize(0, 0) : reader.size().expandedTo({0, 0});
    return {size.width(), size.height()};
}

Result<image::LinearImage> decodeHdrImage(const std::string& bytes) {
    constexpr int maxHdrSide = 16384;
    const auto unreadable = [](const Error& error) {
        return Error{{}, {}, "is not a readable image: " + error.message};
    };
    if (isExr(bytes)) {
        Result<ExrImage> exr = decodeExr(bytes, maxHdrSide);
        return exr ? Result<image::LinearImage>(std::move(exr->image)) : unreadable(exr.error());
    }
    if (isRadiance(bytes)) {
        Result<image::LinearImage> light = decodeRadiance(bytes, maxHdrSide);
        return light ? std::move(light) : unreadable(light.error());
    }
    const Result<image::Image> image = decodeImage(bytes, {.downscaleTo = 4096});
    if (!image)
        return image.error();
    image::LinearImage light{{image->width, image->height}};
    for (int i = 0; i < image->width * image->height; ++i)
        light.pixels.push_back(image->linearAt(i % image->width, i / image->width));
    return light;
}

image::Image imageFromQImage(QImage decoded, std::string_view file) {
    decoded = applyExifOrientation(decoded, file);
    if (decoded.colorSpace().isValid()) {
        decoded.setColorSpace(intendedColorSpace(decoded.colorSpace(), file));
        decoded.convertToColorSpace(QColorSpace::SRgb);
    }
    decoded.convertTo(QImage::Format_RGBA8888);

    image::Image image{decoded.width(), decoded.height(), {}};
    image.pixels.resize(decoded.sizeInBytes() / 4);
    std::memcpy(static_cast<void*>(image.pixels.data()), decoded.constBits(),
                decoded.sizeInBytes());
    return image;
}

Result<> savePng(const image::Image& image, const std::string& path) {
    return writeFile(path, encodePng(image));
}

Result<std::string> savePngWithUniqueName(const image::Image& image, const std::string& stem) {
    for (int number = 1;; ++number) {
        const std::string name =
            number == 1 ? stem + ".png" : fmt::format("{}-{}.png", stem, number);
        const QFileInfo file(QString::fromStdString(name));
        const std::string path = absolutePath(file.fileName().toStdString(), folderOf(name));
        if (!file.exists()) {
            const Result<> saved = savePng(image, path);
            return saved ? Result<std::string>(path) : saved.error();
        }
        const Result<std::string> bytes = readFile(path, maxAssetBytes);
        const Result<image::Image> existing = bytes ? decodeImage(*bytes) : bytes.error();
        if (existing && existing->width == image.width && existing->pixels == image.pixels)
            return path;
    }
}

} // namespace ember::io
