#include "io/assets/footage_file.h"

#include "core/hash.h"
#include "io/assets/picture_cache.h"
#include "io/files/file_reference.h"
#include "io/files/files.h"
#include "io/video/ffmpeg.h"
#include "io/video/frame_stream.h"

#include <QRegularExpression>
#include <QTemporaryFile>
#include <QVersionNumber>
#include <fmt/format.h>

#include <map>
#include <set>

namespace ember {
namespace {

constexpr int indexingSeconds = 120;

/// Decoding forward through up to this many frames is faster than restarting the decoder.
constexpr std::size_t longestSkip = 30;

/// When playing backwards, this many frames before the requested frame are cached as well.
constexpr std::size_t framesKeptBehind = 10;

/// Several decoders let the viewport, an export and an offset layer each keep their own position.
constexpr std::size_t mostStreams = 3;

constexpr int standardDefinitionLines = 576;

/// Timestamps are rounded, so a whole or NTSC rate is preferred if it fits them within `tolerance`
/// seconds.
double rateOf(std::size_t gaps, double seconds, double slack) {
    const double measured = static_cast<double>(gaps) / seconds;
    const double whole = std::round(measured);
    const double usual = measured < whole * 1000.5 / 1001 ? whole * 1000 / 1001 : whole;
    const auto explains = [&](double rate) {
        return std::abs(static_cast<double>(gaps) / rate - seconds) <= slack / 2;
    };
    if (explains(whole))
        return whole;
    return explains(usual) ? usual : measured;
}

class Video : public Footage {
public:
    explicit Video(int largestSide) : options_{.largestSide = largestSide} {}

    /// Reads the timestamp of every packet, without decoding.
    Result<> index(const std::string& path) {
        stamp_ = combine(stampOf({path}), options_.largestSide);
        name_ = path;
        path_ = path;
        if (path.starts_with(':')) {
            copy_.reset(QTemporaryFile::createNativeFile(QString::fromStdString(path)));
            path_ = copy_ ? copy_->fileName().toStdString() : path;
        }
        std::vector<std::string> arguments = ffmpegInput(path_);
        arguments.insert(arguments.end(),
                         {"-copyts", "-map", "0:v:0", "-c", "copy", "-copytb", "1", "-frames:v",
                          std::to_string(mostFootageFrames + 1), "-f", "framecrc", "pipe:1"});
        const Result<std::string> listed = runFfmpeg(arguments, indexingSeconds);
        if (!listed)
            return listed.error().cause.find("matches no streams") != std::string::npos
                       ? Error{{}, {}, "has no video stream"}
                       : listed.error();
        readListing(QString::fromStdString(*listed));
        if (stamps_.empty() || stamps_.size() > mostFootageFrames || !(secondsPerStamp_ > 0))
            return Error{{}, {}, fmt::format("must have from 1 to {} frames", mostFootageFrames)};

        rate =
            stamps_.size() > 1 ? rateOf(stamps_.size() - 1, starts.back(), secondsPerStamp_) : 24;
        starts.push_back(starts.back() + (lastSeconds_ > 1.5 / rate ? lastSeconds_ : 1 / rate));
        return {};
    }

    Result<ImagePtr> picture(std::size_t index, Detail /*detail*/) const override {
        const std::lock_guard lock(mutex_);
        ImagePtr found = PictureCache::shared().find(combine(stamp_, index));
        if (!found && !damaged_.contains(index))
            found = decode(index);
        if (!found)
            return Error{name_,
                         {},
                         fmt::format("has frame {}, at {:.2f} s, which {}", index, starts[index],
                                     damaged_.at(index))};
        return found;
    }

private:
    struct Cursor {
        std::unique_ptr<FrameStream> stream;
        std::size_t next;
    };

    void readListing(const QString& listing) {
        const QRegularExpressionMatch base =
            QRegularExpression("#tb 0: ([0-9]+)/([0-9]+)").match(listing);
        secondsPerStamp_ = base.captured(1).toDouble() / base.captured(2).toDouble();

        // Only the reference decoders read alpha.
        if (listing.contains("#codec_id 0: vp9"))
            decoder_ = {"-c:v", "libvpx-vp9"};
        else if (listing.contains("#codec_id 0: vp8"))
            decoder_ = {"-c:v", "libvpx"};
        const int lines =
            QRegularExpression("#dimensions 0: [0-9]+x([0-9]+)").match(listing).captured(1).toInt();
        const ColorTags tags = colorTagsOf(path_);
        if (lines > standardDefinitionLines && tags.matrix == "unknown")
            options_.repairs += "setparams=colorspace=bt709,";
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
        const QString noStamp = QString::number(INT64_MIN);
        const bool isStamped = !listing.contains(QRegularExpression(R"(\n0, *-?\d+, *)" + noStamp));
        const bool hasDecodingTimes = !listing.contains(QRegularExpression(R"(\n0, *)" + noStamp));
        std::map<std::int64_t, std::pair<double, int>> packets; // Duration and flags.
        const QRegularExpression packet(
            R"(\n0, *(-?\d+), *(-?\d+), *(\d+), *\d+, 0x\w+(?:, F=0x(\w+))?)");
        for (const QRegularExpressionMatch& match : packet.globalMatch(listing)) {
            const int flags =
                match.capturedLength(4) > 0 ? match.captured(4).toInt(nullptr, 16) : keyFlag;
            // An AVI with B-frames has only decoding timestamps, which have the same spacing as its
            // frames.
            std::int64_t stamp = match.captured(isStamped ? 2 : 1).toLongLong();
            if (!isStamped && !hasDecodingTimes)
                stamp = std::ssize(packets) * match.captured(3).toLongLong();
            if ((flags & discardFlag) == 0)
                packets[stamp] = {match.captured(3).toDouble(), flags};
            if ((flags & keyFlag) != 0 && isStamped)
                keyStamps_.insert(stamp);
        }
        for (const auto& [stamp, about] : packets) {
            if ((about.second & corruptFlag) != 0)
                damaged_.emplace(stamps_.size(), "is corrupt");
            stamps_.push_back(isStamped ? stamp : std::ssize(stamps_));
            starts.push_back(static_cast<double>(stamp - packets.begin()->first) *
                             secondsPerStamp_);
            lastSeconds_ = about.first * secondsPerStamp_;
        }

        // Without presentation timestamps, frames can only be counted from the start.
        if (!isStamped)
            options_.repairs += "setpts=N,";
    }

    /// A seek may land slightly late, so it targets the required keyframe rather than the frame
    /// itself.
    Cursor open(std::size_t first, bool seeks) const {
        std::vector<std::string> input = decoder_;
        const auto after = keyStamps_.upper_bound(stamps_[first]);
        if (seeks && after != keyStamps_.begin() && std::prev(after) != keyStamps_.begin())
            input.insert(
                input.end(),
                {"-noaccurate_seek", "-seek_timestamp", "1", "-ss",
                 fmt::format("{:.6f}",
                             static_cast<double>(*std::prev(after)) * secondsPerStamp_ + 1e-6)});
        const std::vector<std::string> file = ffmpegInput(path_);
        input.insert(input.end(), file.begin(), file.end());
        return {std::make_unique<FrameStream>(input, options_, stamps_[first]), first};
    }

    ImagePtr readUpTo(Cursor& cursor, std::size_t index) const {
        ImagePtr wanted;
        while (cursor.next <= index) {
            std::optional<FrameStream::Frame> frame = cursor.stream->next();
            if (!frame) {
                cursor.next = stamps_.size();
                break;
            }
            const std::size_t its =
                std::ranges::lower_bound(stamps_, frame->stamp) - stamps_.begin();
            cursor.next = its + 1;
            hasDecodedAny_ = true;
            if (frame->isDamaged || damaged_.contains(its)) {
                damaged_.emplace(its, "is corrupt");
                continue;
            }
            const ImagePtr picture = std::make_shared<const Image>(std::move(frame->picture));
            PictureCache::shared().keep(combine(stamp_, its), picture);
            wanted = its == index ? picture : wanted;
        }
        return wanted;
    }

    ImagePtr decode(std::size_t index) const {
        const auto near = std::ranges::find_if(cursors_, [&](const Cursor& cursor) {
            return cursor.next <= index && index <= cursor.next + longestSkip;
        });
        const bool goesBack = index < lastDecoded_ && lastDecoded_ <= index + 2 * framesKeptBehind;
        if (near != cursors_.end())
            cursors_.splice(cursors_.begin(), cursors_, near);
        else
            cursors_.push_front(
                open(index - (goesBack ? std::min(index, framesKeptBehind) : 0), true));
        if (cursors_.size() > mostStreams)
            cursors_.pop_back();
        lastDecoded_ = index;

        // Some containers cannot seek, so a failed frame is retried by decoding from the start.
        ImagePtr picture = readUpTo(cursors_.front(), index);
        if (!picture && !damaged_.contains(index))
            picture = readUpTo(cursors_.front() = open(index, false), index);
        if (!picture) {
            const std::string& errors = cursors_.front().stream->errors();
            damaged_.emplace(index,
                             (hasDecodedAny_ ? "is corrupt" : "cannot be decoded") +
                                 (errors.empty() ? "" : "; ffmpeg says: " + reasonIn(errors)));
        }
        return picture;
    }

    std::string name_;
    std::string path_;                     ///< What ffmpeg reads.
    std::unique_ptr<QTemporaryFile> copy_; ///< For a video that is compiled into the program.
    std::uint64_t stamp_ = 0;
    std::vector<std::string> decoder_;
    FrameStream::Options options_;
    double secondsPerStamp_ = 0;
    double lastSeconds_ = 0; ///< How long the last frame lasts.
    std::vector<std::int64_t> stamps_;
    std::set<std::int64_t> keyStamps_;

    mutable std::mutex mutex_;
    mutable std::list<Cursor> cursors_;
    mutable std::size_t lastDecoded_ = 0;
    mutable bool hasDecodedAny_ = false;
    mutable std::map<std::size_t, std::string> damaged_; ///< The error for each bad frame.
};

} // namespace

Result<FootagePtr> openVideo(const std::string& path, int largestSide) {
    auto video = std::make_shared<Video>(largestSide);
    if (const Result<> indexed = video->index(path); !indexed)
        return indexed.error();
    return FootagePtr(video);
}

} // namespace ember
