#include "io/video/video_index.h"

#include "io/assets/footage_file.h"

#include <QRegularExpression>
#include <QVersionNumber>
#include <fmt/format.h>

#include <cmath>
#include <map>

namespace ember::io {
namespace {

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

/// Returns how long the last frame lasts, in seconds.
double readPackets(const QString& listing, VideoIndex& index) {
    constexpr int keyFlag = 1;
    constexpr int corruptFlag = 2;
    constexpr int discardFlag = 4;
    const QString noPts = QString::number(INT64_MIN);
    index.hasPts = !listing.contains(QRegularExpression(R"(\n0, *-?\d+, *)" + noPts));
    const bool hasDts = !listing.contains(QRegularExpression(R"(\n0, *)" + noPts));
    std::map<std::int64_t, std::pair<double, int>> packets; // Duration and flags.
    const QRegularExpression packet(
        R"(\n0, *(-?\d+), *(-?\d+), *(\d+), *\d+, 0x\w+(?:, F=0x(\w+))?)");
    for (const QRegularExpressionMatch& match : packet.globalMatch(listing)) {
        const int flags =
            match.capturedLength(4) > 0 ? match.captured(4).toInt(nullptr, 16) : keyFlag;

        // An AVI with B-frames has only decoding timestamps, which have the same spacing as its
        // frames.
        std::int64_t pts = match.captured(index.hasPts ? 2 : 1).toLongLong();
        if (!index.hasPts && !hasDts)
            pts = std::ssize(packets) * std::int64_t{match.captured(3).toUInt()};
        if ((flags & discardFlag) == 0)
            packets[pts] = {static_cast<double>(match.captured(3).toLongLong()), flags};
        if ((flags & keyFlag) != 0 && index.hasPts)
            index.keyframeTimestamps.insert(pts);
    }
    for (const auto& [pts, packetInfo] : packets) {
        if ((packetInfo.second & corruptFlag) != 0)
            index.corruptFrames.push_back(index.timestamps.size());
        index.timestamps.push_back(index.hasPts ? pts : std::ssize(index.timestamps));
        const std::uint64_t elapsed =
            static_cast<std::uint64_t>(pts) - static_cast<std::uint64_t>(packets.begin()->first);
        index.startTimes.push_back(static_cast<double>(elapsed) * index.timeBase);
    }
    return packets.empty() ? 0 : packets.rbegin()->second.first * index.timeBase;
}

} // namespace

Result<VideoIndex> readVideoIndex(const std::string& framecrc) {
    const QString listing = QString::fromStdString(framecrc);
    const auto header = [&](const char* pattern) {
        return QRegularExpression(pattern).match(listing);
    };
    VideoIndex index;
    index.codec = header(R"(#codec_id 0: (\w+))").captured(1).toStdString();
    index.height = header(R"(#dimensions 0: \d+x(\d+))").captured(1).toInt();
    index.hasFpsMode = QVersionNumber::fromString(header("#software: Lavf(.*)").captured(1)) >=
                       QVersionNumber(59, 27);
    const QRegularExpressionMatch base = header(R"(#tb 0: (\d+)/(\d+))");
    index.timeBase = 1.0 * base.captured(1).toInt() / std::max(base.captured(2).toInt(), 1);

    const double lastFrameSeconds = readPackets(listing, index);
    const std::size_t count = index.timestamps.size();
    if (count == 0 || count > maxFootageFrames || index.timeBase == 0)
        return Error{{}, {}, fmt::format("must have from 1 to {} frames", maxFootageFrames)};

    const double lastStart = index.startTimes.back();
    index.rate = count > 1 ? estimateFrameRate(count - 1, lastStart, index.timeBase) : 24;
    index.startTimes.push_back(
        lastStart + (lastFrameSeconds > 1.5 / index.rate ? lastFrameSeconds : 1 / index.rate));
    return index;
}

} // namespace ember::io
