#include "io/assets/footage_file.h"

#include "core/hash.h"
#include "io/assets/footage_frame_cache.h"
#include "io/files/file_reference.h"
#include "io/files/files.h"
#include "io/video/ffmpeg.h"
#include "io/video/video_decoder.h"

#include <QRegularExpression>
#include <QTemporaryFile>
#include <QVersionNumber>
#include <fmt/format.h>

#include <map>
#include <set>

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

/// Timestamps are rounded, so a whole or NTSC rate is preferred if it fits them within `tolerance`
/// seconds.
double estimateFrameRate(std::size_t intervals, double seconds, double tolerance) {
    const double measured = static_cast<double>(intervals) / seconds;
    const double whole = std::round(measured);
    const double ntscRate = measured < whole * 1000.5 / 1001 ? whole * 1000 / 1001 : whole;
    const auto fits = [&](double rate) {
        return std::abs(static_cast<double>(intervals) / rate - seconds) <= tolerance / 2;
    };
    if (fits(whole))
        return whole;
    return fits(ntscRate) ? ntscRate : measured;
}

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
        readListing(QString::fromStdString(*listed), *tags);
        if (timestamps_.empty() || timestamps_.size() > maxFootageFrames || !(timeBase_ > 0))
            return Error{{}, {}, fmt::format("must have from 1 to {} frames", maxFootageFrames)};

        rate = timestamps_.size() > 1
                   ? estimateFrameRate(timestamps_.size() - 1, startTimes.back(), timeBase_)
                   : 24;
        startTimes.push_back(startTimes.back() +
                             (lastFrameSeconds_ > 1.5 / rate ? lastFrameSeconds_ : 1 / rate));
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

    void readListing(const QString& listing, const ColorTags& tags) {
        const QRegularExpressionMatch base =
            QRegularExpression("#tb 0: ([0-9]+)/([0-9]+)").match(listing);
        timeBase_ = base.captured(1).toDouble() / base.captured(2).toDouble();

        // Only the reference decoders read alpha.
        if (listing.contains("#codec_id 0: vp9"))
            decoderArguments_ = {"-c:v", "libvpx-vp9"};
        else if (listing.contains("#codec_id 0: vp8"))
            decoderArguments_ = {"-c:v", "libvpx"};
        const int lines =
            QRegularExpression("#dimensions 0: [0-9]+x([0-9]+)").match(listing).captured(1).toInt();

        if (lines > standardDefinitionLines && tags.matrix == "unknown")
            options_.inputFilters += "setparams=colorspace=bt709,";
        options_.converter = VideoColorConverter::forTags(tags);

        const QString library =
            QRegularExpression("#software: Lavf(.*)").match(listing).captured(1);
        options_.hasFpsMode = QVersionNumber::fromString(library) >= QVersionNumber(59, 27);
        readPackets(listing);
    }

    void readPackets(const QString& listing) {
        constexpr int keyFlag = 1;
        constexpr int corruptFlag = 2;
        constexpr int discardFlag = 4;
        const QString noPts = QString::number(INT64_MIN);
        const bool hasPts = !listing.contains(QRegularExpression(R"(\n0, *-?\d+, *)" + noPts));
        const bool hasDts = !listing.contains(QRegularExpression(R"(\n0, *)" + noPts));
        std::map<std::int64_t, std::pair<double, int>> packets; // Duration and flags.
        const QRegularExpression packet(
            R"(\n0, *(-?\d+), *(-?\d+), *(\d+), *\d+, 0x\w+(?:, F=0x(\w+))?)");
        for (const QRegularExpressionMatch& match : packet.globalMatch(listing)) {
            const int flags =
                match.capturedLength(4) > 0 ? match.captured(4).toInt(nullptr, 16) : keyFlag;
            // An AVI with B-frames has only decoding timestamps, which have the same spacing as its
            // frames.
            std::int64_t pts = match.captured(hasPts ? 2 : 1).toLongLong();
            if (!hasPts && !hasDts)
                pts = std::ssize(packets) * match.captured(3).toLongLong();
            if ((flags & discardFlag) == 0)
                packets[pts] = {match.captured(3).toDouble(), flags};
            if ((flags & keyFlag) != 0 && hasPts)
                keyframeTimestamps_.insert(pts);
        }
        for (const auto& [pts, packetInfo] : packets) {
            if ((packetInfo.second & corruptFlag) != 0)
                frameErrors_.emplace(timestamps_.size(), "is corrupt");
            timestamps_.push_back(hasPts ? pts : std::ssize(timestamps_));
            startTimes.push_back(static_cast<double>(pts - packets.begin()->first) * timeBase_);
            lastFrameSeconds_ = packetInfo.first * timeBase_;
        }

        // Without presentation timestamps, frames can only be counted from the start.
        if (!hasPts)
            options_.inputFilters += "setpts=N,";
    }

    /// A seek may land slightly late, so it targets the required keyframe rather than the frame
    /// itself.
    Cursor open(std::size_t first, bool seeks) const {
        std::vector<std::string> input = decoderArguments_;
        const auto after = keyframeTimestamps_.upper_bound(timestamps_[first]);
        if (seeks && after != keyframeTimestamps_.begin() &&
            std::prev(after) != keyframeTimestamps_.begin())
            input.insert(
                input.end(),
                {"-noaccurate_seek", "-seek_timestamp", "1", "-ss",
                 fmt::format("{:.6f}", static_cast<double>(*std::prev(after)) * timeBase_ + 1e-6)});
        const std::vector<std::string> file = ffmpegInputArguments(path_);
        input.insert(input.end(), file.begin(), file.end());
        return {std::make_unique<VideoDecoder>(input, options_, timestamps_[first]), first};
    }

    image::ImagePtr readUpTo(Cursor& cursor, std::size_t index) const {
        image::ImagePtr wanted;
        while (cursor.next <= index) {
            std::optional<VideoDecoder::DecodedFrame> frame = cursor.stream->next();
            if (!frame) {
                cursor.next = timestamps_.size();
                break;
            }
            const std::size_t decodedIndex =
                std::ranges::lower_bound(timestamps_, frame->pts) - timestamps_.begin();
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
    double timeBase_ = 0;
    double lastFrameSeconds_ = 0; ///< How long the last frame lasts.
    std::vector<std::int64_t> timestamps_;
    std::set<std::int64_t> keyframeTimestamps_;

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
