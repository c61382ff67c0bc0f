#include "sim/resolve.h"

#include "sim/capabilities.h"
#include "sim/driver_binding.h"

#include <algorithm>

namespace ember::sim {

model::DocumentPtr resolveDocument(model::DocumentPtr document) {
    if (document->resolution())
        return document;

    bool hasDrivers = !document->scene().drivers.empty();
    std::vector<const SourcePlayer*> players;
    const model::Kind* lastKind = nullptr;
    for (const model::ObjectPtr& object : document->objects()) {
        hasDrivers |= !object->drivers.empty();
        if (std::exchange(lastKind, &object->kind()) == &object->kind())
            continue;
        if (const auto* player = capabilityOf<SourcePlayer>(*object);
            player && std::ranges::count(players, player) == 0)
            players.push_back(player);
    }
    if (!hasDrivers && players.empty())
        return document;

    model::Document resolved = *document;
    std::vector<model::SceneIssue> errors = bindDrivers(resolved);
    for (const SourcePlayer* player : players)
        player->resolveSources(document, resolved, errors);
    resolved.setResolution(std::make_shared<const model::Resolution>(
        model::Resolution{std::move(document), std::move(errors)}));
    return model::publish(std::move(resolved));
}

std::vector<model::SceneIssue> resolutionErrorsOf(const model::Document& document) {
    return document.resolution() ? document.resolution()->errors : std::vector<model::SceneIssue>();
}

} // namespace ember::sim
