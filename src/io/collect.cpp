#include "io/collect.h"

#include "io/files.h"
#include "io/footage_file.h"
#include "io/gltf_companions.h"
#include "io/scene_file.h"
#include "io/staging.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

namespace ember {
namespace {

namespace fs = std::filesystem;

/// Every file that a reference stands for; none if it is missing.
std::vector<fs::path> filesBehind(const std::string& reference) {
    std::vector<fs::path> files;
    const Result<std::string> gltf =
        isGltfFile(reference) ? readFile(reference, largestAssetBytes) : std::string();
    for (const std::string& file : companionsOf(reference, gltf ? *gltf : "")) {
        if (std::error_code ignored; fs::is_regular_file(file, ignored))
            files.emplace_back(file);
    }
    for (const std::string& file : filesOfFootage(reference))
        files.emplace_back(file);
    return files;
}

/// Chooses where each file goes. Those of one reference keep their names and their places
/// relative to one another; if a name is taken, they go into a numbered folder.
class Gatherer {
public:
    explicit Gatherer(fs::path folder) : folder_(std::move(folder)) {}

    /// The new reference; nothing if the file is missing.
    std::optional<std::string> place(const std::string& reference) {
        const std::vector<fs::path> files = filesBehind(reference);
        if (files.empty())
            return std::nullopt;

        fs::path root = fs::path(reference).parent_path();
        for (const fs::path& file : files) {
            while (*file.lexically_relative(root).begin() == "..")
                root = root.parent_path();
        }
        fs::path home = folder_;
        const auto isTaken = [&](const fs::path& file) {
            return holdsAnother(home / file.lexically_relative(root), file);
        };
        for (int number = 2; std::any_of(files.begin(), files.end(), isTaken); ++number)
            home = folder_ / std::to_string(number);
        for (const fs::path& file : files)
            copies_.emplace(home / file.lexically_relative(root), file);
        return (home / fs::path(reference).lexically_relative(root)).string();
    }

    Result<> copyInto(Staging& staging) const {
        for (const auto& [copy, original] : copies_) {
            const Result<std::string> hidden = staging.reserve(copy);
            if (!hidden)
                return hidden.error();
            std::error_code error;
            if (original.string().starts_with(':')) {
                const Result<std::string> bytes = readFile(original, largestAssetBytes);
                if (const Result<> written = bytes ? writeFile(*hidden, *bytes) : bytes.error();
                    !written)
                    return written.error();
                continue;
            }
            if (fs::copy_file(original, *hidden, fs::copy_options::overwrite_existing, error);
                error)
                return Error{original, {}, "cannot be copied: " + error.message()};
        }
        return {};
    }

private:
    /// Whether `copy` is to be, or already is, a file with other contents than `original`.
    bool holdsAnother(const fs::path& copy, const fs::path& original) const {
        if (const auto planned = copies_.find(copy); planned != copies_.end())
            return planned->second != original;
        const Result<std::string> there = readFile(copy, largestAssetBytes);
        const Result<std::string> wanted = there ? readFile(original, largestAssetBytes) : there;
        return there && (!wanted || *there != *wanted);
    }

    fs::path folder_;
    std::map<fs::path, fs::path> copies_;
};

} // namespace

Result<std::vector<std::string>> collectScene(const Document& document,
                                              const std::string& scenePath) {
    if (fileExists(scenePath))
        return Error{scenePath, {}, "exists already; choose another folder"};

    const std::string folder = folderOf(scenePath);
    Gatherer gatherer(fs::path(folder) / "files");
    std::set<std::string> warnings;
    const auto relink = [&](Object& object) {
        for (const Slot& slot : slotsOfType(object, ValueType::File)) {
            const std::string reference = object.value(slot).as<std::string>();
            if (slot.property().isOption(reference))
                continue;
            if (const std::optional<std::string> moved = gatherer.place(matchCase(reference)))
                object.setValue(slot, *moved);
            else
                warnings.insert(reference + " is missing, so it was not collected");
        }
    };

    Document collected = document;
    collected.modify(sceneId, relink);
    for (const ObjectPtr& object : document.objects())
        collected.modify(object->id, relink);

    Staging staging;
    Result<> done = staging.write(scenePath, writeScene(collected, folder));
    if (done)
        done = gatherer.copyInto(staging);
    if (done)
        done = staging.commit();
    if (!done)
        return done.error();
    return std::vector(warnings.begin(), warnings.end());
}

} // namespace ember
