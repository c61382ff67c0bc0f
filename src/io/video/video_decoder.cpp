#include "io/video/video_decoder.h"

#include "io/video/ffmpeg.h"
#include "io/video/pam_header.h"

#include <QtEndian>
#include <fmt/format.h>

#include <utility>

namespace ember::io {
namespace {

constexpr std::chrono::seconds decoderTimeout(60);
constexpr std::size_t maxPamHeaderBytes = 200;

/// The size argument of a `scale` filter that makes pixels square, and downscales the frame to
/// `maxSide` unless that is 0.
std::string scaleFilterSize(int maxSide) {
    if (maxSide == 0)
        return "iw*sar:ih";
    return fmt::format("'max(1,iw*sar*{0})':'max(1,ih*{0})'",
                       fmt::format("min(1,{}/max(iw*sar,ih))", maxSide));
}

/// Each frame's timestamp is logged before its pixels are written, so a frame that is dropped as
/// corrupt does not shift the others.
std::vector<std::string> decoderCommandLine(const std::vector<std::string>& input,
                                            const VideoDecoder::Options& options,
                                            std::int64_t firstPts) {
    std::vector<std::string> commandLine{findFfmpegTool("ffmpeg"),
                                         "-nostdin",
                                         "-nostats",
                                         "-hide_banner",
                                         "-loglevel",
                                         "level+info",
                                         "-copyts"};
    commandLine.insert(commandLine.end(), input.begin(), input.end());
    commandLine.insert(
        commandLine.end(),
        {"-map", "0:v:0", options.hasFpsMode ? "-fps_mode" : "-vsync", "passthrough", "-vf",
         fmt::format("{}showinfo=checksum=0,select='gte(pts,{})',"
                     "scale={}:flags=bicubic+accurate_rnd+full_chroma_int",
                     options.inputFilters, firstPts, scaleFilterSize(options.maxSide)),
         "-pix_fmt", options.converter ? "rgba64be" : "rgba", "-c:v", "pam", "-threads", "1", "-f",
         "image2pipe", "pipe:1"});
    return commandLine;
}

} // namespace

VideoDecoder::VideoDecoder(const std::vector<std::string>& input, const Options& options,
                           std::int64_t firstPts)
    : options_(options), ffmpeg_(decoderCommandLine(input, options, firstPts)), log_(firstPts) {}

std::optional<VideoDecoder::DecodedFrame> VideoDecoder::next() {
    std::string header;
    for (char letter = 0; !header.ends_with(pamHeaderEnd); header += letter) {
        if (header.size() > maxPamHeaderBytes || !read(&letter, 1)) {
            log_.append(ffmpeg_.takeErrorOutput());
            return std::nullopt;
        }
    }
    log_.append(ffmpeg_.takeErrorOutput());
    const Result<glm::ivec2> size = readPamSize(header);
    if (!size)
        log_.addError(size.error().message);
    const std::optional<DecoderLog::Frame> logged = log_.takeFrame();
    if (!logged || !size)
        return std::nullopt;

    std::optional<image::Image> image = readImage(*size);
    if (!image)
        return std::nullopt;
    return DecodedFrame{logged->pts, logged->isCorrupt, std::move(*image)};
}

std::optional<image::Image> VideoDecoder::readImage(glm::ivec2 size) {
    const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
    if (!options_.converter) {
        image::Image image{size.x, size.y, std::vector<glm::u8vec4>(count)};
        return read(image.pixels.data(), 4 * count) ? std::optional(std::move(image))
                                                    : std::nullopt;
    }
    std::vector<glm::u16vec4> signal(count);
    if (!read(signal.data(), 8 * count))
        return std::nullopt;
    qFromBigEndian<std::uint16_t>(signal.data(), 4 * std::ssize(signal), signal.data());
    return options_.converter->convert(size, signal);
}

bool VideoDecoder::read(void* into, std::size_t bytes) {
    return ffmpeg_.read({static_cast<char*>(into), bytes}, decoderTimeout);
}

} // namespace ember::io
