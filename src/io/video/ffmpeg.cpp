#include "io/video/ffmpeg.h"

#include "core/os/process.h"
#include "core/text.h"

#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <fmt/format.h>

namespace ember::io {

std::string findFfmpegTool(const std::string& name) {
    const QFileInfo program(QString::fromStdString(programPath()));
    const QString tool = QString::fromStdString(name);
    const QString beside =
        program.isAbsolute() ? QStandardPaths::findExecutable(tool, {program.path()}) : QString();
    return (beside.isEmpty() ? QStandardPaths::findExecutable(tool) : beside).toStdString();
}

Result<> startFfmpeg(QProcess& process, const std::vector<std::string>& arguments) {
    QStringList commandLine{"-nostdin", "-loglevel", "error"};
    for (const std::string& argument : arguments)
        commandLine.append(QString::fromStdString(argument));

    process.start(QString::fromStdString(findFfmpegTool("ffmpeg")), commandLine);
    if (!process.waitForStarted())
        return Error{{}, {}, "needs the ffmpeg program, which could not be started; install it"};
    return {};
}

Result<std::string> runFfmpeg(const std::vector<std::string>& arguments, int timeoutSeconds) {
    QProcess process;
    if (const Result<> started = startFfmpeg(process, arguments); !started)
        return started.error();
    if (!process.waitForFinished(timeoutSeconds * 1000)) {
        process.kill();
        process.waitForFinished();
        return Error{{}, {}, fmt::format("took ffmpeg more than {} s", timeoutSeconds)};
    }
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        return Error{{},
                     {},
                     "was rejected by ffmpeg: " +
                         ffmpegFailureReason(process.readAllStandardError().toStdString())};
    }
    return process.readAllStandardOutput().toStdString();
}

Result<std::string> ffmpegVersion() {
    constexpr int timeoutSeconds = 20;
    const Result<std::string> text = runFfmpeg({"-version"}, timeoutSeconds);
    return text ? Result(text->substr(0, std::min(text->find(" Copyright"), text->find('\n'))))
                : text;
}

/// The first line is the cause, and the rest are its consequences. "moov atom not found" is
/// followed by "Invalid data found when processing input", and by more in later versions.
std::string ffmpegFailureReason(const std::string& errorOutput) {
    static const QRegularExpression prefixes(R"(^(\[[^\]]*\] *)+|^file:.*: )");
    QStringList lines =
        QString::fromStdString(errorOutput).split('\n', Qt::SkipEmptyParts).mid(0, 2);
    for (QString& line : lines)
        line = line.remove(prefixes).trimmed();
    lines.removeDuplicates();
    return lines.isEmpty() ? "it gave no reason" : lines.join("; ").toStdString();
}

Result<ColorTags> probeColorTags(const std::string& path) {
    QProcess process;
    process.start(QString::fromStdString(findFfmpegTool("ffprobe")),
                  {"-loglevel", "error", "-protocol_whitelist", "file", "-select_streams", "v:0",
                   "-show_entries", "stream=color_space,color_primaries,color_transfer",
                   "file:" + QString::fromStdString(path)});
    if (!process.waitForStarted())
        return Error{
            {}, {}, "needs the ffprobe program, which could not be started; it comes with ffmpeg"};
    process.waitForFinished();
    const QString entries = process.readAll();
    const auto entry = [&](const QString& key) {
        const QRegularExpressionMatch match = QRegularExpression(key + R"(=(\S+))").match(entries);
        return match.hasMatch() ? match.captured(1).toStdString() : "unknown";
    };
    return ColorTags{entry("color_space"), entry("color_primaries"), entry("color_transfer")};
}

std::vector<std::string> ffmpegInputArguments(const std::string& path) {
    return {"-protocol_whitelist", "file", "-i", "file:" + path};
}

} // namespace ember::io
