#include "io/video/video_writer.h"

#include "core/text.h"
#include "core/utf8_path.h"
#include "io/assets/footage_file.h"
#include "io/video/ffmpeg.h"

#include <fmt/format.h>

#include <fstream>

namespace ember::io {
namespace {

constexpr int pollMilliseconds = 50;

/// Arguments that convert sRGB to limited-range YUV by the BT.709 matrix, and tag the video to
/// match.
std::string taggedYuvArguments(const char* pixelFormat) {
    return fmt::format(
        "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int,"
        "format={0},setparams=color_primaries=bt709:color_trc={1}:colorspace=bt709:range=tv "
        "-color_primaries bt709 -color_trc {1} -colorspace bt709 -color_range tv",
        pixelFormat, "iec61966-2-1");
}

/// These arguments contain no user text, so they can safely be split at spaces.
std::string codecArguments(const model::ExportSettings& settings, const Rate& rate) {
    const std::int64_t loss = 100 - settings.quality;
    switch (settings.format) {
    case model::ExportFormat::Mp4:
        return fmt::format("{} -c:v libx264 -crf {} -c:a aac -b:a 192k -movflags +faststart -f mp4",
                           taggedYuvArguments("yuv420p"), 10 + loss * 2 / 5);
    case model::ExportFormat::Webm:
        return fmt::format(
            "{} -c:v libvpx-vp9 -crf {} -b:v 0 -auto-alt-ref 0 -cpu-used 2 -row-mt 1 "
            "-c:a libopus -b:a 160k -f webm",
            taggedYuvArguments("yuva420p"), 12 + loss / 2);
    case model::ExportFormat::Mov:
        return taggedYuvArguments("yuva444p10le") + " -c:v prores_ks -profile:v 4444 -vendor apl0 "
                                                    "-c:a pcm_s16le -movflags +write_colr -f mov";
    default:
        return fmt::format(
            "-vf {}split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=bayer:bayer_scale=4 "
            "-loop 0 -f gif",
            rate.perSecond() > maxGifFrameRate
                ? fmt::format("fps={}:eof_action=pass,", maxGifFrameRate)
                : "");
    }
}

std::string fingerprintComment(const std::string& fingerprint) {
    return "Emberline fingerprint " + fingerprint;
}

/// Writes raw 16-bit stereo at the sound's own sample rate. Returns false on failure.
bool writeRawPcm(const VideoSoundtrack& soundtrack, const std::string& path) {
    const Rate rate = soundtrack.sound->rate();
    const std::int64_t first = rate.nearestIndex(soundtrack.interval.begin);
    const std::int64_t end = first + rate.nearestIndex(soundtrack.interval.length());
    std::ofstream file(pathFromUtf8(path), std::ios::binary);
    for (std::int64_t i = first; i < end && file; ++i) {
        for (const float level : soundtrack.sound->sampleAt(rate.timeOf(i))) {
            const auto sample = static_cast<std::uint16_t>(
                audio::toPcm16(level * static_cast<float>(soundtrack.volume)));
            file.put(static_cast<char>(sample & 0xffU)).put(static_cast<char>(sample >> 8U));
        }
    }
    file.close();
    return !file.fail();
}

} // namespace

bool isCompleteVideo(const std::string& path, const std::string& fingerprint, std::size_t frames) {
    constexpr int timeoutSeconds = 60;
    std::vector<std::string> arguments = ffmpegInputArguments(path);
    arguments.insert(arguments.end(), {"-f", "ffmetadata", "pipe:1"});
    const Result<std::string> metadata = runFfmpeg(arguments, timeoutSeconds);
    if (!metadata || metadata->find(fingerprintComment(fingerprint)) == std::string::npos)
        return false;
    const Result<image::FootagePtr> video = openVideo(path, 0);
    return video && (*video)->frameCount() == frames &&
           (*video)->readFrame(frames - 1, image::Footage::Detail::Thumbnail);
}

VideoWriter::~VideoWriter() {
    ffmpeg_.kill();
    ffmpeg_.waitForFinished();
}

Result<> VideoWriter::start(const model::ExportSettings& settings, const Rate& rate,
                            const VideoSoundtrack& soundtrack, StagedFiles& staging) {
    const Result<std::string> tempPath = staging.reserve(path_);
    if (!tempPath)
        return tempPath.error();

    std::vector<std::string> arguments;
    const auto append = [&](const std::vector<std::string>& more) {
        arguments.insert(arguments.end(), more.begin(), more.end());
    };
    const auto [frames, seconds] = rate.asRatio();
    append(split(fmt::format("-y -xerror -f rawvideo -pixel_format {} -video_size {}x{} "
                             "-framerate {}/{} -i pipe:0",
                             settings.encoding().bits == 8 ? "rgba" : "rgba64", settings.width,
                             settings.height, frames, seconds),
                 ' '));
    if (soundtrack.sound) {
        const Result<std::string> samples = scratch_.reserve(path_);
        if (!samples)
            return samples.error();
        if (!writeRawPcm(soundtrack, *samples))
            return writeErrorFromErrno(path_);
        append(split(fmt::format("-f s16le -ac 2 -ar {}", soundtrack.sound->rate().asRatio().first),
                     ' '));
        append(ffmpegInputArguments(*samples));
    }
    append(split("-fflags +bitexact " + codecArguments(settings, rate), ' '));
    if (!fingerprint_.empty())
        append({"-metadata", "comment=" + fingerprintComment(fingerprint_)});
    arguments.push_back("file:" + *tempPath);

    const Result<> started = startFfmpeg(ffmpeg_, arguments);
    return started ? started : started.error().withFile(path_);
}

Result<> VideoWriter::addFrame(const image::Raster& frame) {
    ffmpeg_.write(reinterpret_cast<const char*>(frame.bytes.data()), std::ssize(frame.bytes));
    while (ffmpeg_.bytesToWrite() > 0 && ffmpeg_.state() == QProcess::Running && !cancelled_())
        ffmpeg_.waitForBytesWritten(pollMilliseconds);
    return ffmpeg_.state() == QProcess::Running ? Result<>() : failure();
}

Result<> VideoWriter::finish() {
    ffmpeg_.closeWriteChannel();
    while (ffmpeg_.state() == QProcess::Running && !cancelled_())
        ffmpeg_.waitForFinished(pollMilliseconds);

    // ffmpeg can fail to write the end of a file and still exit with 0, but it then logs an error.
    ffmpeg_.setReadChannel(QProcess::StandardError);
    const bool succeeded = ffmpeg_.state() == QProcess::NotRunning &&
                           ffmpeg_.exitStatus() == QProcess::NormalExit &&
                           ffmpeg_.exitCode() == 0 && ffmpeg_.bytesAvailable() == 0;
    return succeeded ? Result<>() : failure();
}

Error VideoWriter::failure() {
    const std::string errorOutput = ffmpeg_.readAllStandardError().trimmed().toStdString();
    return {path_,
            {},
            errorOutput.empty()
                ? "cannot be written: ffmpeg was stopped"
                : "cannot be written; ffmpeg says: " + split(errorOutput, '\n').front()};
}

} // namespace ember::io
