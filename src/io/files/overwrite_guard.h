#pragma once

#include "core/result.h"
#include "model/document.h"

#include <filesystem>
#include <set>

namespace ember::io {

/// Decides whether a file may be written. Every export and every save checks here first.
///
/// The guard compares file identity, so a different spelling, letter case or link is still caught.
class OverwriteGuard {
public:
    /// Protects every file that `document` refers to.
    explicit OverwriteGuard(const model::Document& document);

    /// An export may replace neither an input nor any scene.
    Result<> checkExport(const std::string& path) const;

    /// A scene may replace only a scene, or an empty file.
    Result<> checkSceneSave(const std::string& path) const;

private:
    /// Two paths to the same file have the same size and date, so few pairs need a full comparison.
    using SizeAndDate = std::pair<std::uintmax_t, std::filesystem::file_time_type>;

    static SizeAndDate sizeAndDateOf(const std::string& path);
    Result<> checkNotAnInput(const std::string& path) const;

    std::set<std::string> references_;
    std::multimap<SizeAndDate, std::string> inputs_;
};

/// Whether a file holds a scene, even one that is damaged or from a later release.
bool isSceneFile(const std::string& path);

} // namespace ember::io
