#include "io/assets/flipbook_file.h"

#include "io/assets/footage_file.h"

#include <QImage>
#include <fmt/format.h>

#include <cstring>

namespace ember::io {
namespace {

constexpr int maxFlipbookSheetSide = 4096;
constexpr int maxFlipbookVideoSide = 512;

/// Packs frames into a sheet row by row, each stretched to the aspect ratio of the first.
class FlipbookSheetBuilder {
public:
    explicit FlipbookSheetBuilder(std::size_t frames)
        : isTruncated_(frames > maxFlipbookFrames),
          frames_(static_cast<int>(std::min(frames, maxFlipbookFrames))),
          columns_(static_cast<int>(std::ceil(std::sqrt(frames_)))) {}

    bool isFull() const { return added_ == frames_; }

    void add(const image::Image& image) {
        const QImage frame(&image.pixels.front().x, image.width, image.height,
                           QImage::Format_RGBA8888);
        if (added_ == 0) {
            const QSize maxCellSize = QSize(maxFlipbookSheetSide, maxFlipbookSheetSide) / columns_;
            cell_ = frame.size()
                        .scaled(maxCellSize.boundedTo(frame.size()), Qt::KeepAspectRatio)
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

    model::Asset finish() {
        return {.texture = {std::make_shared<image::Image>(std::move(sheet_)), columns_, rows(),
                            frames_},
                .warning = isTruncated_
                               ? fmt::format("has more than {0} frames; the first {0} are used",
                                             maxFlipbookFrames)
                               : ""};
    }

private:
    int rows() const { return (frames_ + columns_ - 1) / columns_; }

    bool isTruncated_;
    int frames_;
    int columns_;
    int added_ = 0;
    QSize cell_;
    image::Image sheet_;
};

} // namespace

Result<model::Asset> loadFlipbook(const std::string& reference) {
    const Result<image::FootagePtr> footage =
        openFootage(reference, isVideoFile(reference) ? maxFlipbookVideoSide : 0);
    if (!footage)
        return footage.error();

    FlipbookSheetBuilder sheet((*footage)->frameCount());
    for (std::size_t i = 0; !sheet.isFull(); ++i) {
        const Result<image::ImagePtr> frame =
            (*footage)->readFrame(i, image::Footage::Detail::Full);
        if (!frame)
            return frame.error();
        sheet.add(**frame);
    }
    return sheet.finish();
}

} // namespace ember::io
