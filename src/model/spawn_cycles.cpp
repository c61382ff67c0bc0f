#include "model/spawn_cycles.h"

#include "core/text.h"

#include <fmt/format.h>

namespace ember::model {
namespace {

struct SpawnEdge {
    std::size_t to;
    std::size_t owner; ///< The object that holds the reference.
    std::string path;
};

/// The edges, by the index of their source object.
std::map<std::size_t, std::vector<SpawnEdge>> spawnEdgesOf(const Document& document) {
    std::map<std::size_t, std::vector<SpawnEdge>> edges;
    for (std::size_t i = 0; i < document.objects().size(); ++i) {
        const Object& object = *document.objects()[i];
        for (const PropertyPath& propertyPath : propertyPathsOfType(object, ValueType::Reference)) {
            const SpawnDirection direction = propertyPath.property().spawnDirection;
            const Object* target =
                direction == SpawnDirection::None
                    ? nullptr
                    : document.findReferenced(object.value(propertyPath).as<std::string>());
            if (!target)
                continue;
            const std::size_t other = document.indexOf(target->id);
            edges[direction == SpawnDirection::ToTarget ? i : other].push_back(
                {direction == SpawnDirection::ToTarget ? other : i, i, propertyPath.path()});
        }
    }
    return edges;
}

/// The stack of a depth-first search: each object, and how many of its edges have been followed.
using SearchPath = std::vector<std::pair<std::size_t, std::size_t>>;

SceneIssue describeSpawnCycle(const SpawnEdge& edge, const SearchPath& path,
                              const Document& document) {
    constexpr std::size_t maxNamedObjects = 12;
    std::vector<std::string> ids;
    for (auto step = std::ranges::find(path, edge.to, &SearchPath::value_type::first);
         step != path.end() && ids.size() <= maxNamedObjects; ++step)
        ids.push_back(ids.size() < maxNamedObjects ? inQuotes(document.objects()[step->first]->id)
                                                   : "…");
    return {edge.owner, edge.path,
            fmt::format("particles spawn more of themselves in a cycle, {} → {}, so they never die "
                        "out and may multiply; remove one link",
                        fmt::join(ids, " → "), ids.front())};
}

} // namespace

std::vector<SceneIssue> findSpawnCycles(const Document& document) {
    enum class Visit { Unvisited, OnPath, Done };
    const auto edges = spawnEdgesOf(document);
    std::vector<Visit> visits(document.objects().size(), Visit::Unvisited);
    std::vector<SceneIssue> cycles;
    for (const auto& root : edges) {
        SearchPath path;
        if (visits[root.first] == Visit::Unvisited)
            path.emplace_back(root.first, 0);
        while (!path.empty()) {
            const auto [object, followed] = path.back();
            const auto outgoing = edges.find(object);
            if (outgoing == edges.end() || followed == outgoing->second.size()) {
                visits[object] = Visit::Done;
                path.pop_back();
                continue;
            }
            visits[object] = Visit::OnPath;
            const SpawnEdge& edge = outgoing->second[path.back().second++];
            if (visits[edge.to] == Visit::OnPath)
                cycles.push_back(describeSpawnCycle(edge, path, document));
            else if (visits[edge.to] == Visit::Unvisited)
                path.emplace_back(edge.to, 0);
        }
    }
    return cycles;
}

} // namespace ember::model
