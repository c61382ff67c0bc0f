#include "io/files/staging.h"

#include "io/files/files.h"

#include <QRandomGenerator>
#include <fmt/format.h>

#include <filesystem>
#include <fstream>

namespace ember {
namespace {

Error unwritable(const std::string& path, const std::error_code& error) {
    return {path, {}, "cannot be written: " + error.message()};
}

} // namespace

Staging::~Staging() {
    std::error_code ignored;
    for (const Entry& entry : entries_)
        std::filesystem::remove(entry.hidden, ignored);
}

Result<std::string> Staging::reserve(const std::string& path) {
    const std::string folder = folderOf(path);
    std::error_code error;
    if (std::filesystem::create_directories(folder, error); error)
        return Error{path, {}, "cannot be written: its folder cannot be made: " + error.message()};
    if (std::filesystem::is_directory(path, error))
        return Error{path, {}, "cannot be written: it is a folder"};
    if (error == std::errc::filename_too_long)
        return unwritable(path, error);

    const std::string hidden =
        fmt::format("{}/.emberline-{:016x}.part", folder, QRandomGenerator::system()->generate64());
    if (!std::ofstream(hidden))
        return writeFailure(path);
    entries_.push_back({hidden, path});
    return hidden;
}

Result<> Staging::write(const std::string& path, std::string_view bytes) {
    const Result<std::string> hidden = reserve(path);
    if (!hidden)
        return hidden.error();
    std::ofstream file(*hidden, std::ios::binary);
    file << bytes;
    file.close();
    return file ? Result<>() : writeFailure(path);
}

Result<> Staging::link(const std::string& path, const std::string& original) {
    const Result<std::string> hidden = reserve(path);
    if (!hidden)
        return hidden.error();

    std::error_code error;
    const std::filesystem::path target = std::filesystem::canonical(original, error);
    std::filesystem::remove(*hidden, error);
    if (std::filesystem::create_hard_link(target, *hidden, error); error)
        std::filesystem::copy_file(target, *hidden, error);
    return error ? unwritable(path, error) : Result<>();
}

Result<> Staging::commit() {
    for (; !entries_.empty(); entries_.pop_back()) {
        std::error_code error;
        if (std::filesystem::rename(entries_.back().hidden, entries_.back().path, error); error)
            return unwritable(entries_.back().path, error);
    }
    return {};
}

Result<> writeWhole(const std::string& path, std::string_view bytes) {
    Staging staging;
    const Result<> written = staging.write(path, bytes);
    return written ? staging.commit() : written;
}

Error writeFailure(const std::string& path) {
    return unwritable(path, {errno, std::generic_category()});
}

} // namespace ember
