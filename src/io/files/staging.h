#pragma once

#include "core/result.h"

#include <string_view>
#include <vector>

namespace ember {

/// Files that take their names together, and only once all are whole. Until then they are hidden
/// beside where they will go, and they are removed if it comes to nothing.
class Staging {
public:
    Staging() = default;
    ~Staging();
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    /// Makes the folder and an empty file, and gives the absolute path to write to for now.
    Result<std::string> reserve(const std::string& path);
    Result<> write(const std::string& path, std::string_view bytes);
    /// Stages a copy of `original`, as a hard link where the file system allows.
    Result<> link(const std::string& path, const std::string& original);

    Result<> commit();

private:
    struct Entry {
        std::string hidden;
        std::string path;
    };

    std::vector<Entry> entries_;
};

/// One file, and its folder if need be.
Result<> writeWhole(const std::string& path, std::string_view bytes);

/// Says why `path` cannot be written, going by `errno`.
Error writeFailure(const std::string& path);

} // namespace ember
