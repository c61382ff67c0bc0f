#include "authoring/scene_warnings.h"

#include "authoring/names.h"
#include "core/text.h"
#include "model/spawn_cycles.h"
#include "sim/resolve.h"

#include <fmt/format.h>

namespace ember::authoring {
namespace {

void addWarnings(const AuthoringRegistry& registry, const model::Document& document,
                 const model::Object& object, std::optional<std::size_t> index,
                 std::vector<model::SceneIssue>& warnings) {
    for (const auto& [propertyPath, key] : model::requiredAssetsOf(object)) {
        // Files are read before drivers are applied, so one that only a driver selects is absent.
        const auto asset = document.assets().find(key);
        const std::string problem = asset != document.assets().end()
                                        ? asset->second.warning
                                        : "was not read, because a driver selects it or how it is "
                                          "read; set that value without a driver";
        if (problem.empty())
            continue;
        const model::Property& property = propertyPath.property();
        warnings.push_back(
            {index, propertyPath.path(),
             property.isOption(key.path)
                 ? "the built-in font " + problem
                 : fmt::format("{} {}{}", key.path, problem,
                               didYouMean(split(key.path, '/').back(), property.options)),
             key.media == model::MediaType::Scene});
    }
    for (const auto& [path, message] : registry.of(object).diagnostics(document, object))
        warnings.push_back({index, path, message});
    for (const auto& [path, message] : diagnoseNamesAndScripts(registry, document, object))
        warnings.push_back({index, path, message});
}

} // namespace

std::vector<model::SceneIssue> findSceneWarnings(const AuthoringRegistry& registry,
                                                 const model::Document& scene) {
    const model::DocumentPtr resolved = sim::resolveDocument(model::publish(scene));
    const model::Document& document = *resolved;
    std::vector<model::SceneIssue> warnings = sim::resolutionErrorsOf(document);
    std::ranges::move(model::findSpawnCycles(document), std::back_inserter(warnings));
    addWarnings(registry, document, document.scene(), std::nullopt, warnings);
    for (std::size_t i = 0; i < document.objects().size(); ++i)
        addWarnings(registry, document, *document.objects()[i], i, warnings);
    return warnings;
}

} // namespace ember::authoring
