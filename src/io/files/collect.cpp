#include "io/files/collect.h"

#include "core/utf8_path.h"
#include "io/files/file_reference.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "io/files/staged_files.h"

#include <QFile>
#include <fmt/format.h>

#include <deque>
#include <set>

namespace ember::io {
namespace {

namespace fs = std::filesystem;

bool haveSameContents(const fs::path& a, const fs::path& b) {
    constexpr qint64 blockBytes = 1 << 20;
    QFile first(a);
    QFile second(b);
    bool same = first.open(QIODevice::ReadOnly) && second.open(QIODevice::ReadOnly) &&
                first.size() == second.size();
    for (qint64 compared = 0; same && compared < first.size(); compared += blockBytes)
        same = first.read(blockBytes) == second.read(blockBytes);
    return same;
}

/// Names that differ only in case are one file on Windows, where the folder may be opened.
struct LessIgnoringCase {
    bool operator()(const fs::path& a, const fs::path& b) const {
        return QString::fromStdString(pathToUtf8(a))
                   .compare(QString::fromStdString(pathToUtf8(b)), Qt::CaseInsensitive) < 0;
    }
};

/// Chooses where each file is copied. The files of one reference keep their names and relative
/// paths; if a name is taken, they all go into a numbered folder.
class AssetCollector {
public:
    explicit AssetCollector(fs::path folder) : folder_(std::move(folder)) {}

    /// Returns the new reference, or nothing if the file is missing.
    std::optional<std::string> planCopies(const std::string& reference) {
        std::vector<fs::path> files;
        std::ranges::transform(resolveReferenceWithDependencies(reference),
                               std::back_inserter(files), pathFromUtf8);
        if (files.empty())
            return std::nullopt;

        fs::path root = pathFromUtf8(reference).parent_path();
        for (const fs::path& file : files) {
            while (pathToUtf8(file.lexically_relative(root)).starts_with("../"))
                root = root.parent_path();
        }
        // A texture on another drive has no relative path. Its model looks for it by name too.
        const auto placeOf = [&](const fs::path& file) {
            return file.root_name() == root.root_name()
                       ? file.lexically_relative(root)
                       : pathFromUtf8(reference).lexically_relative(root).replace_filename(
                             file.filename());
        };
        fs::path destination = folder_;
        const auto isTaken = [&](const fs::path& file) {
            return conflictsWith(destination / placeOf(file), file);
        };
        for (int number = 2; std::any_of(files.begin(), files.end(), isTaken); ++number)
            destination = folder_ / std::to_string(number);
        for (const fs::path& file : files)
            copies_.emplace(destination / placeOf(file), file);
        return pathToUtf8(destination / placeOf(pathFromUtf8(reference)));
    }

    /// A path for the copy of a source scene, which no other file has.
    std::string reserveScene(const std::string& original) {
        const fs::path name = pathFromUtf8(original).filename();
        fs::path copy = folder_ / name;
        for (int number = 2;
             fileExists(pathToUtf8(copy)) || copies_.contains(copy) || !scenes_.insert(copy).second;
             ++number)
            copy = folder_ / std::to_string(number) / name;
        return pathToUtf8(copy);
    }

    Result<> copyInto(StagedFiles& staging) const {
        for (const auto& [copy, original] : copies_) {
            const Result<std::string> tempPath = staging.reserve(pathToUtf8(copy));
            if (!tempPath)
                return tempPath.error();
            const std::string source = pathToUtf8(original);
            if (source.starts_with(':')) {
                const Result<std::string> bytes = readFile(source, maxAssetBytes);
                if (const Result<> written = bytes ? writeFile(*tempPath, *bytes) : bytes.error();
                    !written)
                    return written.error();
                continue;
            }
            // MinGW's standard library cannot copy over a file.
            std::error_code error;
            fs::remove(pathFromUtf8(*tempPath), error);
            if (fs::copy_file(original, pathFromUtf8(*tempPath), error); error)
                return Error{source, {}, "cannot be copied: " + error.message()};
        }
        return {};
    }

private:
    /// Whether the path `copy` already holds, or is planned to hold, a file other than `original`.
    bool conflictsWith(const fs::path& copy, const fs::path& original) const {
        if (const auto planned = copies_.find(copy); planned != copies_.end())
            return planned->second != original;
        return fileExists(pathToUtf8(copy)) && !haveSameContents(copy, original);
    }

    fs::path folder_;
    std::map<fs::path, fs::path, LessIgnoringCase> copies_;
    std::set<fs::path, LessIgnoringCase> scenes_;
};

/// Points a scene's files, and those of its sources, at their copies.
class SceneCollector {
public:
    SceneCollector(const fs::path& folder, const model::KindRegistry& kinds)
        : files_(folder), kinds_(kinds) {}

    Result<std::vector<std::string>> collect(const model::Document& document,
                                             const std::string& scenePath) {
        StagedFiles staging;
        for (pending_.emplace_back(document, scenePath); !pending_.empty(); pending_.pop_front()) {
            auto& [scene, path] = pending_.front();
            const auto relinkObject = [this](model::Object& object) { relink(object); };
            scene.modify(model::sceneId, relinkObject);
            for (const model::ObjectPtr& object : std::vector(scene.objects()))
                scene.modify(object->id, relinkObject);

            const Result<std::string> text = encodeScene(scene, path);
            if (const Result<> written = text ? staging.write(path, *text) : text.error(); !written)
                return written.error();
        }

        Result<> done = files_.copyInto(staging);
        if (done)
            done = staging.commit();
        if (!done)
            return done.error();
        return std::vector(warnings_.begin(), warnings_.end());
    }

private:
    void relink(model::Object& object) {
        for (const model::PropertyPath& propertyPath :
             model::propertyPathsOfType(object, model::ValueType::File)) {
            const model::Property& property = propertyPath.property();
            const std::string reference = object.value(propertyPath).as<std::string>();
            if (!property.namesFile(reference))
                continue;
            const std::string path = resolvePathCase(reference);
            if (const std::optional<std::string> moved = property.media == model::MediaType::Scene
                                                             ? planSource(path)
                                                             : files_.planCopies(path))
                object.setValue(propertyPath, *moved);
            else
                warnings_.insert(reference + " is missing, so it was not collected");
        }
    }

    /// A source that cannot be read as a scene is copied as it is.
    std::optional<std::string> planSource(const std::string& path) {
        const std::string original =
            folderOf(path) + '/' + pathToUtf8(pathFromUtf8(path).filename());
        if (const auto planned = sources_.find(original); planned != sources_.end())
            return planned->second;
        Result<model::Document> source = loadScene(path, kinds_);
        if (!source)
            return files_.planCopies(path);
        pending_.emplace_back(std::move(*source), files_.reserveScene(path));
        return sources_[original] = pending_.back().second;
    }

    AssetCollector files_;
    const model::KindRegistry& kinds_;
    std::deque<std::pair<model::Document, std::string>>
        pending_; ///< Each scene, and its copy's path.
    std::map<std::string, std::string> sources_;
    std::set<std::string> warnings_;
};

} // namespace

Result<std::vector<std::string>> collectScene(const model::Document& document,
                                              const model::KindRegistry& kinds,
                                              const std::string& scenePath,
                                              const std::string& filesFolder) {
    if (fileExists(scenePath))
        return Error{scenePath, {}, "exists already; choose another folder"};

    return SceneCollector(pathFromUtf8(folderOf(scenePath)) / pathFromUtf8(filesFolder), kinds)
        .collect(document, scenePath);
}

} // namespace ember::io
