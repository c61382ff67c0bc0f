#include "io/flipbook_file.h"

#include "core/text.h"
#include "io/ffmpeg.h"
#include "io/files.h"
#include "io/image_file.h"

#include <QDir>
#include <QImage>
#include <QRegularExpression>
#include <fmt/format.h>

#include <cstring>

namespace ember {
namespace {

constexpr int widestSheet = 4096;
constexpr int widestVideoFrame = 512;
constexpr int videoSeconds = 60;

/// Lays frames out row by row, each stretched to the shape of the first.
class SheetMaker {
public:
    explicit SheetMaker(std::size_t frames)
        : hadMore_(frames > mostFlipbookFrames),
          frames_(static_cast<int>(std::min(frames, mostFlipbookFrames))),
          columns_(static_cast<int>(std::ceil(std::sqrt(frames_)))) {}

    bool isFull() const { return added_ == frames_; }

    void add(const Image& image) {
        const QImage frame(&image.pixels.front().x, image.width, image.height,
                           QImage::Format_RGBA8888);
        if (added_ == 0) {
            const QSize room = QSize(widestSheet, widestSheet) / columns_;
            cell_ = frame.size()
                        .scaled(room.boundedTo(frame.size()), Qt::KeepAspectRatio)
                        .expandedTo({1, 1});
            sheet_ = {cell_.width() * columns_, cell_.height() * rows(), {}};
            sheet_.pixels.resize(static_cast<std::size_t>(sheet_.width) * sheet_.height);
        }
        const QImage fitted = frame.scaled(cell_, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                  .convertToFormat(QImage::Format_RGBA8888);
        const glm::ivec2 corner(added_ % columns_ * cell_.width(),
                                added_ / columns_ * cell_.height());
        for (int y = 0; y < cell_.height(); ++y)
            std::memcpy(
                &sheet_.pixels[static_cast<std::size_t>(corner.y + y) * sheet_.width + corner.x].x,
                fitted.constScanLine(y), 4UL * cell_.width());
        ++added_;
    }

    Asset finish() {
        return {.picture = {std::make_shared<Image>(std::move(sheet_)), columns_, rows(), frames_},
                .problem = hadMore_
                               ? fmt::format("has more than {0} frames; the first {0} are used",
                                             mostFlipbookFrames)
                               : ""};
    }

private:
    int rows() const { return (frames_ + columns_ - 1) / columns_; }

    bool hadMore_;
    int frames_;
    int columns_;
    int added_ = 0;
    QSize cell_;
    Image sheet_;
};

/// Each frame comes as a PAM image: a short text header, and then its pixels.
Result<std::string> decodeToPam(const std::string& path, std::vector<std::string> arguments) {
    for (const auto& more :
         {ffmpegInput(path),
          {"-an", "-vsync", "passthrough", "-frames:v", std::to_string(mostFlipbookFrames + 1),
           "-vf",
           fmt::format("scale='min(iw,{0})':'min(ih,{0})':force_original_aspect_ratio=decrease",
                       widestVideoFrame),
           "-pix_fmt", "rgba", "-c:v", "pam", "-f", "image2pipe", "pipe:1"}})
        arguments.insert(arguments.end(), more.begin(), more.end());
    return runFfmpeg(arguments, videoSeconds);
}

} // namespace

bool isVideoFile(const std::string& path) {
    constexpr std::array extensions{"mp4", "m4v", "mov",  "webm", "mkv", "avi",
                                    "gif", "mpg", "mpeg", "ts",   "mts", "m2ts"};
    return std::find(extensions.begin(), extensions.end(), extensionOf(path)) != extensions.end();
}

std::vector<std::string> filesInSequence(const std::string& pattern) {
    const QFileInfo wanted(QString::fromStdString(pattern));
    const QRegularExpressionMatch parts =
        QRegularExpression("^(.*?)#+([^#]*)$").match(wanted.fileName());
    if (!parts.hasMatch() || wanted.exists())
        return {};

    const QRegularExpression numbered('^' + QRegularExpression::escape(parts.captured(1)) +
                                          "([0-9]+)" +
                                          QRegularExpression::escape(parts.captured(2)) + '$',
                                      QRegularExpression::CaseInsensitiveOption);
    const QDir folder(QString::fromStdString(matchCase(wanted.path().toStdString())));
    std::map<qulonglong, std::string> byNumber;
    for (const QString& name : folder.entryList(QDir::Files, QDir::Name)) {
        if (const QRegularExpressionMatch match = numbered.match(name); match.hasMatch())
            byNumber.emplace(match.captured(1).toULongLong(), folder.filePath(name).toStdString());
    }

    std::vector<std::string> files;
    files.reserve(byNumber.size());
    for (const auto& [number, file] : byNumber)
        files.push_back(file);
    return files;
}

std::string sequenceOf(const std::string& path) {
    QString pattern = QString::fromStdString(path);
    const QRegularExpressionMatch number =
        QRegularExpression("([0-9]+)[^0-9/]*\\.[^./]+$").match(pattern);
    if (number.hasMatch())
        pattern.replace(number.capturedStart(1), number.capturedLength(1),
                        QString(number.capturedLength(1), '#'));
    return pattern.toStdString();
}

Result<Asset> loadVideoFlipbook(const std::string& path) {
    // Only the reference decoders read alpha.
    Result<std::string> stream = Error{};
    for (const char* decoder : {"libvpx-vp9", "libvpx"}) {
        if (extensionOf(path) == "webm" && (!stream || stream->empty()))
            stream = decodeToPam(path, {"-c:v", decoder});
    }
    if (!stream || stream->empty())
        stream = decodeToPam(path, {});
    if (!stream)
        return stream.error();

    const QRegularExpressionMatch header =
        QRegularExpression("^P7\nWIDTH ([0-9]+)\nHEIGHT ([0-9]+)\n(?s).*?ENDHDR\n")
            .match(QString::fromLatin1(stream->substr(0, 200).c_str()));
    if (!header.hasMatch())
        return Error{{}, {}, "has no frames"};

    Image frame{header.captured(1).toInt(), header.captured(2).toInt(), {}};
    frame.pixels.resize(static_cast<std::size_t>(frame.width) * frame.height);
    const std::size_t stride = header.capturedLength() + 4 * frame.pixels.size();
    SheetMaker sheet(stream->size() / stride);
    for (std::size_t at = header.capturedLength(); !sheet.isFull(); at += stride) {
        std::memcpy(&frame.pixels.front().x, stream->data() + at, 4 * frame.pixels.size());
        sheet.add(frame);
    }
    return sheet.finish();
}

Result<Asset> loadSequenceFlipbook(const std::vector<std::string>& files) {
    SheetMaker sheet(files.size());
    for (std::size_t i = 0; !sheet.isFull(); ++i) {
        const Result<std::string> bytes = readFile(files[i], largestAssetBytes);
        const Result<Image> image = bytes ? decodeImage(*bytes) : bytes.error();
        if (!image)
            return Error{{},
                         {},
                         fmt::format("has the frame {}, which {}",
                                     inQuotes(split(files[i], '/').back()), image.error().cause)};
        sheet.add(*image);
    }
    return sheet.finish();
}

} // namespace ember
