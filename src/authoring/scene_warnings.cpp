#include "authoring/scene_warnings.h"

#include "authoring/names.h"
#include "core/text.h"
#include "model/spawn_cycles.h"

#include <fmt/format.h>

namespace ember {
namespace {

void addWarnings(const AuthoringRegistry& registry, const Document& document, const Object& object,
                 std::optional<std::size_t> index, std::vector<Fault>& warnings) {
    for (const auto& [slot, key] : assetsOf(object)) {
        const std::string& problem = document.assets().at(key).problem;
        if (problem.empty())
            continue;
        const Property& property = slot.property();
        warnings.push_back(
            {index, slot.path(),
             property.isOption(key.path)
                 ? "the built-in font " + problem
                 : fmt::format("{} {}{}", key.path, problem,
                               suggestion(split(key.path, '/').back(), property.options))});
    }
    for (const auto& [path, cause] : registry.of(object).doubts(document, object))
        warnings.push_back({index, path, cause});
    for (const auto& [path, cause] : doubtsAboutTexts(registry, document, object))
        warnings.push_back({index, path, cause});
}

} // namespace

std::vector<Fault> findWarnings(const AuthoringRegistry& registry, const Document& document) {
    std::vector<Fault> warnings = findSpawnCycles(document);
    addWarnings(registry, document, document.scene(), std::nullopt, warnings);
    for (std::size_t i = 0; i < document.objects().size(); ++i)
        addWarnings(registry, document, *document.objects()[i], i, warnings);
    return warnings;
}

} // namespace ember
