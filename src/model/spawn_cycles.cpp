#include "model/spawn_cycles.h"

#include "core/text.h"

#include <fmt/format.h>

namespace ember {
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
        for (const Slot& slot : slotsOfType(object, ValueType::Reference)) {
            const Spawning way = slot.property().spawning;
            const Object* target = way == Spawning::None
                                       ? nullptr
                                       : document.follow(object.value(slot).as<std::string>());
            if (!target)
                continue;
            const std::size_t other = document.indexOf(target->id);
            edges[way == Spawning::ToTarget ? i : other].push_back(
                {way == Spawning::ToTarget ? other : i, i, slot.path()});
        }
    }
    return edges;
}

/// The stack of a depth-first search: each object, and how many of its edges have been followed.
using SearchPath = std::vector<std::pair<std::size_t, std::size_t>>;

Fault cycleClosedBy(const SpawnEdge& edge, const SearchPath& path, const Document& document) {
    constexpr std::size_t mostNamed = 12;
    std::vector<std::string> ids;
    for (auto step = std::ranges::find(path, edge.to, &SearchPath::value_type::first);
         step != path.end() && ids.size() <= mostNamed; ++step)
        ids.push_back(ids.size() < mostNamed ? inQuotes(document.objects()[step->first]->id) : "…");
    return {edge.owner, edge.path,
            fmt::format("particles spawn more of themselves in a cycle, {} → {}, so they never die "
                        "out and may multiply; remove one link",
                        fmt::join(ids, " → "), ids.front())};
}

} // namespace

std::vector<Fault> findSpawnCycles(const Document& document) {
    enum class Visit { Never, OnPath, Done };
    const auto edges = spawnEdgesOf(document);
    std::vector<Visit> visits(document.objects().size(), Visit::Never);
    std::vector<Fault> cycles;
    for (const auto& root : edges) {
        SearchPath path;
        if (visits[root.first] == Visit::Never)
            path.emplace_back(root.first, 0);
        while (!path.empty()) {
            const auto [object, followed] = path.back();
            const auto leaving = edges.find(object);
            if (leaving == edges.end() || followed == leaving->second.size()) {
                visits[object] = Visit::Done;
                path.pop_back();
                continue;
            }
            visits[object] = Visit::OnPath;
            const SpawnEdge& edge = leaving->second[path.back().second++];
            if (visits[edge.to] == Visit::OnPath)
                cycles.push_back(cycleClosedBy(edge, path, document));
            else if (visits[edge.to] == Visit::Never)
                path.emplace_back(edge.to, 0);
        }
    }
    return cycles;
}

} // namespace ember
