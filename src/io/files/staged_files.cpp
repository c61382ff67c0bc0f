#include "io/files/staged_files.h"

#include "core/os/file_system.h"
#include "core/utf8_path.h"
#include "io/files/files.h"

#include <QRandomGenerator>
#include <fmt/format.h>

#include <QFileInfo>
#include <fstream>

namespace ember::io {
namespace {

Error cannotWriteError(const std::string& path, const std::string& cause) {
    return {path, {}, "cannot be written: " + cause};
}

} // namespace

StagedFiles::~StagedFiles() {
    std::error_code ignored;
    for (const Entry& entry : entries_)
        std::filesystem::remove(pathFromUtf8(entry.tempPath), ignored);
}

Result<std::string> StagedFiles::reserve(const std::string& path) {
    if (const Result<> valid = validatePath(path); !valid)
        return cannotWriteError(path, valid.error().message);
    const std::string folder = folderOf(path);
    std::error_code error;
    if (std::filesystem::create_directories(pathFromUtf8(folder), error); error)
        return cannotWriteError(path, "its folder cannot be made: " + error.message());
    if (std::filesystem::is_directory(pathFromUtf8(path), error))
        return cannotWriteError(path, "it is a folder");

    const std::string tempPath =
        fmt::format("{}/.emberline-{:016x}.part", folder, QRandomGenerator::system()->generate64());
    if (!std::ofstream(pathFromUtf8(tempPath)))
        return writeErrorFromErrno(path);
    entries_.push_back({tempPath, path});
    return tempPath;
}

Result<> StagedFiles::write(const std::string& path, std::string_view bytes) {
    const Result<std::string> tempPath = reserve(path);
    if (!tempPath)
        return tempPath.error();
    std::ofstream file(pathFromUtf8(*tempPath), std::ios::binary);
    file << bytes;
    file.close();
    return file ? Result<>() : writeErrorFromErrno(path);
}

Result<> StagedFiles::linkOrCopy(const std::string& path, const std::string& original) {
    const Result<std::string> tempPath = reserve(path);
    if (!tempPath)
        return tempPath.error();

    std::error_code error;
    const std::filesystem::path target =
        QFileInfo(QString::fromStdString(original)).filesystemCanonicalFilePath();
    const std::filesystem::path link = pathFromUtf8(*tempPath);
    std::filesystem::remove(link, error);
    if (std::filesystem::create_hard_link(target, link, error); error)
        std::filesystem::copy_file(target, link, error);
    return error ? cannotWriteError(path, error.message()) : Result<>();
}

Result<> StagedFiles::commit() {
    for (; !entries_.empty(); entries_.pop_back()) {
        const Entry& entry = entries_.back();
        if (const Result<> replaced = replaceFile(entry.tempPath, entry.path); !replaced)
            return cannotWriteError(entry.path, replaced.error().message);
    }
    return {};
}

Result<> writeFileCreatingFolder(const std::string& path, std::string_view bytes) {
    StagedFiles staging;
    const Result<> written = staging.write(path, bytes);
    return written ? staging.commit() : written;
}

Error writeErrorFromErrno(const std::string& path) {
    return cannotWriteError(path, std::generic_category().message(errno));
}

} // namespace ember::io
