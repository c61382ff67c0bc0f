#pragma once

#include "core/result.h"

#include <string_view>
#include <vector>

namespace ember::io {

/// A set of files that get their final names together, once all are complete. Until `commit`, they
/// are hidden temporary files in their target folders, and the destructor removes them.
class StagedFiles {
public:
    StagedFiles() = default;
    ~StagedFiles();
    StagedFiles(const StagedFiles&) = delete;
    StagedFiles& operator=(const StagedFiles&) = delete;

    /// Creates the folder and an empty temporary file for `path`, and returns the temporary file's
    /// absolute path.
    Result<std::string> reserve(const std::string& path);
    Result<> write(const std::string& path, std::string_view bytes);
    /// Stages a copy of `original`, as a hard link where the file system allows.
    Result<> linkOrCopy(const std::string& path, const std::string& original);

    Result<> commit();

private:
    struct Entry {
        std::string tempPath;
        std::string path;
    };

    std::vector<Entry> entries_;
};

/// Stages and commits a single file, creating its folder if necessary.
Result<> writeFileCreatingFolder(const std::string& path, std::string_view bytes);

/// Builds the error for a failed write to `path` from `errno`.
Error writeErrorFromErrno(const std::string& path);

} // namespace ember::io
