#include "io/assets/footage_file.h"

#include "core/hash.h"
#include "io/assets/footage_frame_cache.h"
#include "io/files/file_reference.h"
#include "io/files/files.h"
#include "io/video/ffmpeg.h"
#include "io/video/video_decoder.h"
#include "io/video/video_index.h"

#include <QTemporaryFile>
#include <fmt/format.h>

#include <map>

namespace ember::io {
namespace {

constexpr int indexingTimeoutSeconds = 120;

/// Decoding forward through up to this many frames is faster than restarting the decoder.
constexpr std::size_t maxDecodeAheadFrames = 30;

/// When playing backwards, this many frames before the requested frame are cached as well.
constexpr std::size_t reverseCacheFrames = 10;

/// Several decoders let the viewport, an export and an offset layer each keep their own position.
constexpr std::size_t maxVideoDecoders = 3;

constexpr int standardDefinitionLines = 576;

class VideoFootage : public image::Footage {
public:
    explicit VideoFootage(int maxSide) : options_{.maxSide = maxSide} {}

    /// Reads the timestamp of every packet, without decoding.
    Result<> buildIndex(const std::string& path) {
        cacheKey_ = hashCombine(modificationStampOf({path}), options_.maxSide);
        name_ = path;
        path_ = path;
        if (path.starts_with(':')) {
            tempCopy_.reset(QTemporaryFile::createNativeFile(QString::fromStdString(path)));
            path_ = tempCopy_ ? tempCopy_->fileName().toStdString() : path;
        }
        std::vector<std::string> arguments = ffmpegInputArguments(path_);
        arguments.insert(arguments.end(),
                         {"-copyts", "-map", "0:v:0", "-c", "copy", "-copytb", "1", "-frames:v",
                          std::to_string(maxFootageFrames + 1), "-f", "framecrc", "pipe:1"});
        const Result<std::string> listed = runFfmpeg(arguments, indexingTimeoutSeconds);
        if (!listed)
            return listed.error().message.find("matches no streams") != std::string::npos
                       ? Error{{}, {}, "has no video stream"}
                       : listed.error();
        const Result<ColorTags> tags = probeColorTags(path_);
        if (!tags)
            return tags.error();
        Result<VideoIndex> index = readVideoIndex(*listed);
        if (!index)
            return index.error();
        index_ = std::move(*index);
        rate = index_.rate;
        startTimes = std::move(index_.startTimes);
        for (const std::size_t frame : index_.corruptFrames)
            frameErrors_.emplace(frame, "is corrupt");
        chooseDecoding(*tags);
        return {};
    }

    Result<image::ImagePtr> readFrame(std::size_t index, Detail /*detail*/) const override {
        const std::lock_guard lock(mutex_);
        image::ImagePtr found = FootageFrameCache::shared().find(hashCombine(cacheKey_, index));
        if (!found && !frameErrors_.contains(index))
            found = decode(index);
        if (!found)
            return Error{name_,
                         {},
                         fmt::format("has frame {}, at {:.2f} s, which {}", index,
                                     startTimes[index], frameErrors_.at(index))};
        return found;
    }

private:
    struct Cursor {
        std::unique_ptr<VideoDecoder> stream;
        std::size_t next;
    };

    void chooseDecoding(const ColorTags& tags) {
        // Only the reference decoders read alpha.
        if (index_.codec == "vp9")
            decoderArguments_ = {"-c:v", "libvpx-vp9"};
        else if (index_.codec == "vp8")
            decoderArguments_ = {"-c:v", "libvpx"};

        if (index_.height > standardDefinitionLines && tags.matrix == "unknown")
            options_.inputFilters += "setparams=colorspace=bt709,";
        if (!index_.hasPts)
            options_.inputFilters += "setpts=N,";
        options_.converter = VideoColorConverter::forTags(tags);
        options_.hasFpsMode = index_.hasFpsMode;
    }

    /// A seek may land slightly late, so it targets the required keyframe rather than the frame
    /// itself.
    Cursor open(std::size_t first, bool seeks) const {
        std::vector<std::string> input = decoderArguments_;
        const auto after = index_.keyframeTimestamps.upper_bound(index_.timestamps[first]);
        if (seeks && after != index_.keyframeTimestamps.begin() &&
            std::prev(after) != index_.keyframeTimestamps.begin())
            input.insert(
                input.end(),
                {"-noaccurate_seek", "-seek_timestamp", "1", "-ss",
                 fmt::format("{:.6f}",
                             static_cast<double>(*std::prev(after)) * index_.timeBase + 1e-6)});
        const std::vector<std::string> file = ffmpegInputArguments(path_);
        input.insert(input.end(), file.begin(), file.end());
        return {std::make_unique<VideoDecoder>(input, options_, index_.timestamps[first]), first};
    }

    image::ImagePtr readUpTo(Cursor& cursor, std::size_t index) const {
        image::ImagePtr wanted;
        while (cursor.next <= index) {
            std::optional<VideoDecoder::DecodedFrame> frame = cursor.stream->next();
            if (!frame) {
                cursor.next = index_.timestamps.size();
                break;
            }
            const std::size_t decodedIndex =
                std::ranges::lower_bound(index_.timestamps, frame->pts) - index_.timestamps.begin();
            cursor.next = decodedIndex + 1;
            hasDecodedAny_ = true;
            if (frame->isCorrupt || frameErrors_.contains(decodedIndex)) {
                frameErrors_.emplace(decodedIndex, "is corrupt");
                continue;
            }
            const image::ImagePtr image =
                std::make_shared<const image::Image>(std::move(frame->image));
            FootageFrameCache::shared().insert(hashCombine(cacheKey_, decodedIndex), image);
            wanted = decodedIndex == index ? image : wanted;
        }
        return wanted;
    }

    image::ImagePtr decode(std::size_t index) const {
        const auto closest = std::ranges::find_if(cursors_, [&](const Cursor& cursor) {
            return cursor.next <= index && index <= cursor.next + maxDecodeAheadFrames;
        });
        const bool goesBack =
            index < lastDecoded_ && lastDecoded_ <= index + 2 * reverseCacheFrames;
        if (closest != cursors_.end())
            cursors_.splice(cursors_.begin(), cursors_, closest);
        else
            cursors_.push_front(
                open(index - (goesBack ? std::min(index, reverseCacheFrames) : 0), true));
        if (cursors_.size() > maxVideoDecoders)
            cursors_.pop_back();
        lastDecoded_ = index;

        // Some containers cannot seek, so a failed frame is retried by decoding from the start.
        image::ImagePtr image = readUpTo(cursors_.front(), index);
        if (!image && !frameErrors_.contains(index))
            image = readUpTo(cursors_.front() = open(index, false), index);
        if (!image) {
            const std::string& errors = cursors_.front().stream->errors();
            frameErrors_.emplace(
                index, (hasDecodedAny_ ? "is corrupt" : "cannot be decoded") +
                           (errors.empty() ? "" : "; ffmpeg says: " + ffmpegFailureReason(errors)));
        }
        return image;
    }

    std::string name_;
    std::string path_;                         ///< What ffmpeg reads.
    std::unique_ptr<QTemporaryFile> tempCopy_; ///< For a video that is compiled into the program.
    std::uint64_t cacheKey_ = 0;
    std::vector<std::string> decoderArguments_;
    VideoDecoder::Options options_;
    VideoIndex index_;

    mutable std::mutex mutex_;
    mutable std::list<Cursor> cursors_;
    mutable std::size_t lastDecoded_ = 0;
    mutable bool hasDecodedAny_ = false;
    mutable std::map<std::size_t, std::string> frameErrors_; ///< The error for each bad frame.
};

} // namespace

Result<image::FootagePtr> openVideo(const std::string& path, int maxSide) {
    auto video = std::make_shared<VideoFootage>(maxSide);
    if (const Result<> indexed = video->buildIndex(path); !indexed)
        return indexed.error();
    return image::FootagePtr(video);
}

} // namespace ember::io
