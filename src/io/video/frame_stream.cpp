#include "io/video/frame_stream.h"

#include "model/scene_settings.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <csignal>
#include <utility>

#include <QtEndian>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ember {
namespace {

constexpr int stuckMilliseconds = 60'000;
constexpr std::size_t longestPamHeader = 200;
constexpr std::size_t mostErrorBytes = 1000;

/// The size argument of a `scale` filter that makes pixels square, and downscales the frame to
/// `maxSide` unless that is 0.
std::string scaledSize(int largestSide) {
    if (largestSide == 0)
        return "iw*sar:ih";
    return fmt::format("'max(1,iw*sar*{0})':'max(1,ih*{0})'",
                       fmt::format("min(1,{}/max(iw*sar,ih))", largestSide));
}

} // namespace

/// Each frame's timestamp is logged before its pixels are written, so a frame that is dropped as
/// corrupt does not shift the others.
FrameStream::FrameStream(const std::vector<std::string>& input, const Options& options,
                         std::int64_t first)
    : options_(options), first_(first) {
    std::vector<std::string> words{"ffmpeg",    "-nostdin",   "-nostats", "-hide_banner",
                                   "-loglevel", "level+info", "-copyts"};
    words.insert(words.end(), input.begin(), input.end());
    words.insert(words.end(), {"-map", "0:v:0", options.hasFpsMode ? "-fps_mode" : "-vsync",
                               "passthrough", "-vf",
                               fmt::format("{}showinfo=checksum=0,select='gte(pts,{})',"
                                           "scale={}:flags=bicubic+accurate_rnd+full_chroma_int",
                                           options.repairs, first, scaledSize(options.largestSide)),
                               "-pix_fmt", options.converter ? "rgba64be" : "rgba", "-c:v", "pam",
                               "-threads", "1", "-f", "image2pipe", "pipe:1"});
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    std::vector<int> theirs;
    for (const auto& [own, stream] :
         {std::pair(&pictures_, STDOUT_FILENO), {&log_, STDERR_FILENO}}) {
        std::array<int, 2> ends{-1, -1};
        if (pipe2(ends.data(), O_CLOEXEC) != 0)
            break;
        *own = ends[0];
        theirs.push_back(ends[1]);
        posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
    }
    if (log_ < 0 ||
        posix_spawnp(&process_, "ffmpeg", &actions, nullptr, arguments.data(), environ) != 0)
        process_ = 0;
    posix_spawn_file_actions_destroy(&actions);
    std::ranges::for_each(theirs, close);
    fcntl(log_, F_SETFL, O_NONBLOCK);
    fcntl(pictures_, F_SETPIPE_SZ, 1 << 20);
}

FrameStream::~FrameStream() {
    close(pictures_);
    close(log_);
    if (process_ > 0) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
}

std::optional<FrameStream::Frame> FrameStream::next() {
    std::string header;
    for (char letter = 0; !header.ends_with("ENDHDR\n"); header += letter) {
        if (header.size() > longestPamHeader || !read(&letter, 1)) {
            readLog();
            return std::nullopt;
        }
    }
    static const QRegularExpression sides("WIDTH ([0-9]+)\nHEIGHT ([0-9]+)");
    const QRegularExpressionMatch match = sides.match(QString::fromStdString(header));
    const glm::ivec2 size(match.captured(1).toInt(), match.captured(2).toInt());
    readLog();
    if (std::max(size.x, size.y) > largestImageSide)
        errors_ = fmt::format("it is more than {} pixels across", largestImageSide);
    if (announced_.empty() || std::min(size.x, size.y) < 1 ||
        std::max(size.x, size.y) > largestImageSide)
        return std::nullopt;

    std::optional<Image> picture = readPicture(size);
    if (!picture)
        return std::nullopt;
    Frame frame{announced_.front().stamp, announced_.front().isDamaged, std::move(*picture)};
    announced_.pop_front();
    return frame;
}

std::optional<Image> FrameStream::readPicture(glm::ivec2 size) {
    const std::size_t count = static_cast<std::size_t>(size.x) * size.y;
    if (!options_.converter) {
        Image picture{size.x, size.y, std::vector<glm::u8vec4>(count)};
        return read(picture.pixels.data(), 4 * count) ? std::optional(std::move(picture))
                                                      : std::nullopt;
    }
    std::vector<glm::u16vec4> signal(count);
    if (!read(signal.data(), 8 * count))
        return std::nullopt;
    qFromBigEndian<std::uint16_t>(signal.data(), static_cast<qsizetype>(4 * count), signal.data());
    return options_.converter->convert(size, signal);
}

bool FrameStream::read(void* into, std::size_t bytes) {
    for (auto* next = static_cast<char*>(into); bytes > 0;) {
        std::array<pollfd, 2> pipes{{{pictures_, POLLIN, 0}, {log_, POLLIN, 0}}};
        if (process_ == 0 || poll(pipes.data(), pipes.size(), stuckMilliseconds) == 0)
            return false;
        if (pipes[1].revents != 0)
            readLog();
        if (pipes[0].revents == 0)
            continue;
        const ssize_t count = ::read(pictures_, next, bytes);
        if (count <= 0)
            return false;
        next += count;
        bytes -= count;
    }
    return true;
}

void FrameStream::readLog() {
    std::array<char, 4096> block{};
    for (ssize_t count = 0; (count = ::read(log_, block.data(), block.size())) > 0;) {
        for (const char letter : std::string_view(block.data(), count)) {
            if (letter == '\n')
                noteLogLine(std::exchange(logLine_, {}));
            else
                logLine_ += letter;
        }
    }
}

void FrameStream::noteLogLine(const std::string& text) {
    static const QRegularExpression shown(
        R"(^\[Parsed_showinfo_[0-9] @ \S+ \[info\] n: *[0-9]+ pts: *(-?[0-9]+))");
    const QString line = QString::fromStdString(text);
    if ((line.contains("[error] ") || line.contains("[fatal] ")) && errors_.size() < mostErrorBytes)
        errors_ += text + '\n';

    heardOfDamage_ = heardOfDamage_ || line.contains("corrupt decoded frame");
    const QRegularExpressionMatch frame = shown.match(line);
    const bool isDamaged = frame.hasMatch() && std::exchange(heardOfDamage_, false);
    if (frame.hasMatch() && frame.captured(1).toLongLong() >= first_)
        announced_.push_back({frame.captured(1).toLongLong(), isDamaged});
}

} // namespace ember
