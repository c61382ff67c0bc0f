#include "io/video/decoder_log.h"

#include <QRegularExpression>

#include <utility>

namespace ember::io {
namespace {

constexpr std::size_t maxDecoderErrorBytes = 1000;

} // namespace

std::optional<DecoderLog::Frame> DecoderLog::takeFrame() {
    if (frames_.empty())
        return std::nullopt;
    const Frame frame = frames_.front();
    frames_.pop_front();
    return frame;
}

void DecoderLog::append(std::string_view text) {
    for (const char letter : text) {
        if (letter == '\n')
            parseLine(std::exchange(line_, {}));
        else if (letter != '\r')
            line_ += letter;
    }
}

void DecoderLog::addError(const std::string& text) {
    if (errors_.size() < maxDecoderErrorBytes)
        errors_ += text + '\n';
}

void DecoderLog::parseLine(const std::string& text) {
    static const QRegularExpression showinfoLine(
        R"(^\[Parsed_showinfo_[0-9] @ \S+ \[info\] n: *[0-9]+ pts: *(-?[0-9]+))");
    const QString line = QString::fromStdString(text);
    if (line.contains("[error] ") || line.contains("[fatal] "))
        addError(text);

    nextFrameIsCorrupt_ = nextFrameIsCorrupt_ || line.contains("corrupt decoded frame");
    const QRegularExpressionMatch frame = showinfoLine.match(line);
    const bool isCorrupt = frame.hasMatch() && std::exchange(nextFrameIsCorrupt_, false);
    if (frame.hasMatch() && frame.captured(1).toLongLong() >= firstPts_)
        frames_.push_back({frame.captured(1).toLongLong(), isCorrupt});
}

} // namespace ember::io
