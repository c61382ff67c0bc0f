#include "io/ffmpeg.h"

#include "core/text.h"

#include <QProcess>
#include <fmt/format.h>

namespace ember {

Result<> startFfmpeg(QProcess& process, const std::vector<std::string>& arguments) {
    QStringList words{"-nostdin", "-loglevel", "error"};
    for (const std::string& argument : arguments)
        words.append(QString::fromStdString(argument));

    process.start("ffmpeg", words);
    if (!process.waitForStarted())
        return Error{{}, {}, "needs the ffmpeg program, which could not be started; install it"};
    return {};
}

Result<std::string> runFfmpeg(const std::vector<std::string>& arguments, int mostSeconds) {
    QProcess process;
    if (const Result<> started = startFfmpeg(process, arguments); !started)
        return started.error();
    if (!process.waitForFinished(mostSeconds * 1000)) {
        process.kill();
        process.waitForFinished();
        return Error{{}, {}, fmt::format("took ffmpeg more than {} s", mostSeconds)};
    }
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        const std::string said = process.readAllStandardError().trimmed().toStdString();
        return Error{{}, {}, "was refused by ffmpeg: " + split(said, '\n').back()};
    }
    return process.readAllStandardOutput().toStdString();
}

std::string colorMatrixOf(const std::string& path) {
    QProcess process;
    process.start("ffprobe", {"-loglevel", "error", "-protocol_whitelist", "file",
                              "-select_streams", "v:0", "-show_entries", "stream=color_space",
                              "-of", "csv=p=0", "file:" + QString::fromStdString(path)});
    process.waitForFinished();
    return process.readLine().split(',').front().trimmed().toStdString();
}

std::vector<std::string> ffmpegInput(const std::string& path) {
    return {"-protocol_whitelist", "file", "-i", "file:" + path};
}

} // namespace ember
