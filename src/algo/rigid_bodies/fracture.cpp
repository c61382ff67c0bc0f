#include "algo/rigid_bodies/fracture.h"

#include "algo/geometry/rotation.h"
#include "core/hash.h"
#include "core/parallel.h"

#include <voro++/voro++.hh>

#include <algorithm>
#include <map>
#include <utility>

namespace ember {
namespace {

struct Corner {
    glm::dvec3 position;
    glm::dvec3 normal;
};

/// A planar convex polygon.
using Facet = std::vector<Corner>;

/// A bounding plane of a Voronoi cell. Its normal points outwards.
struct CellWall {
    glm::dvec3 point;
    glm::dvec3 normal;

    double heightOf(const glm::dvec3& place) const { return glm::dot(place - point, normal); }
};

/// Clips a facet to the inside of every plane except `skipped`, which the facet may lie in.
Facet clipped(Facet facet, std::span<const CellWall> walls, const CellWall* own = nullptr) {
    Facet kept;
    for (const CellWall& wall : walls) {
        if (&wall == own)
            continue;
        kept.clear();
        for (std::size_t i = 0; i < facet.size(); ++i) {
            const Corner& from = facet[i];
            const Corner& to = facet[(i + 1) % facet.size()];
            const double here = wall.heightOf(from.position);
            const double there = wall.heightOf(to.position);
            if (here < 0)
                kept.push_back(from);
            if ((here < 0) != (there < 0))
                kept.push_back({glm::mix(from.position, to.position, here / (here - there)),
                                glm::mix(from.normal, to.normal, here / (here - there))});
        }
        std::swap(facet, kept);
    }
    return facet;
}

/// An edge of a cross-section, in its plane, from its lower end to its upper.
struct SectionEdge {
    glm::dvec2 low;
    glm::dvec2 high;
    int winding;

    double xAt(double y) const { return glm::mix(low.x, high.x, (y - low.y) / (high.y - low.y)); }
};

/// The filled intersection of a plane and a mesh.
class CrossSection {
public:
    CrossSection(const Mesh& mesh, const CellWall& wall)
        : wall_(wall), across_(perpendicularTo(wall.normal)),
          up_(glm::cross(wall.normal, across_)) {
        for (std::size_t i = 0; i < mesh.triangleCount(); ++i)
            addEdgeOf(mesh.triangle(i));
        fill();
    }

    std::vector<Facet> facets;

private:
    void addEdgeOf(const Triangle& corners) {
        std::array<glm::dvec2, 2> crossings{};
        for (std::size_t i = 0; i < 3; ++i) {
            const double here = wall_.heightOf(corners[i]);
            const double there = wall_.heightOf(corners[(i + 1) % 3]);
            if ((here < 0) == (there < 0))
                continue;
            const glm::dvec3 offset =
                glm::mix(corners[i], corners[(i + 1) % 3], here / (here - there)) - wall_.point;
            crossings[here < 0 ? 0 : 1] = {glm::dot(offset, across_), glm::dot(offset, up_)};
        }
        if (const auto [a, b] = crossings; a.y != b.y)
            edges_.push_back(a.y < b.y ? SectionEdge{a, b, 1} : SectionEdge{b, a, -1});
    }

    /// Fills the section with trapezoids between pairs of edges. This needs no edge loops, so holes
    /// and islands need no special handling.
    void fill() {
        constexpr double hair = 1e-10;
        std::vector<double> heights;
        for (const SectionEdge& edge : edges_)
            heights.insert(heights.end(), {edge.low.y, edge.high.y});
        std::sort(heights.begin(), heights.end());

        std::map<std::pair<std::size_t, std::size_t>, glm::dvec2> trapezoids;
        for (std::size_t i = 1; i < heights.size(); ++i) {
            if (heights[i] - heights[i - 1] < hair)
                continue;
            for (const auto& sides : spansAt((heights[i - 1] + heights[i]) / 2)) {
                const auto [open, isNew] =
                    trapezoids.try_emplace(sides, heights[i - 1], heights[i]);
                if (!isNew && heights[i - 1] - open->second.y > 100 * hair)
                    addTrapezoid(sides, std::exchange(open->second, {heights[i - 1], heights[i]}));
                open->second.y = heights[i];
            }
        }
        for (const auto& [sides, extent] : trapezoids)
            addTrapezoid(sides, extent);
    }

    /// The left and right edges of each interior span of the scanline at `y`.
    std::vector<std::pair<std::size_t, std::size_t>> spansAt(double y) const {
        std::vector<std::pair<double, std::size_t>> crossed;
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            if (edges_[i].low.y < y && y < edges_[i].high.y)
                crossed.emplace_back(edges_[i].xAt(y), i);
        }
        std::sort(crossed.begin(), crossed.end());
        std::vector<std::pair<std::size_t, std::size_t>> spans;
        int winding = 0;
        for (std::size_t i = 1; i < crossed.size(); ++i) {
            winding += edges_[crossed[i - 1].second].winding;
            if (winding != 0)
                spans.emplace_back(crossed[i - 1].second, crossed[i].second);
        }
        return spans;
    }

    void addTrapezoid(std::pair<std::size_t, std::size_t> sides, glm::dvec2 heights) {
        const auto at = [&](std::size_t edge, double y) {
            return Corner{wall_.point + across_ * edges_[edge].xAt(y) + up_ * y, wall_.normal};
        };
        facets.push_back({at(sides.first, heights.x), at(sides.second, heights.x),
                          at(sides.second, heights.y), at(sides.first, heights.y)});
    }

    CellWall wall_;
    glm::dvec3 across_;
    glm::dvec3 up_;
    std::vector<SectionEdge> edges_;
};

/// For each site, the sites whose Voronoi cells touch its cell.
std::vector<std::vector<int>> neighboursAmong(std::span<const glm::dvec3> sites,
                                              const Bounds& bounds) {
    voro::container box(-1, 1, -1, 1, -1, 1, 3, 3, 3, false, false, false, 8);
    for (int i = 0; i < std::ssize(sites); ++i) {
        const glm::dvec3 site = (sites[i] - bounds.centre()) / (1.01 * bounds.radius());
        box.put(i, site.x, site.y, site.z);
    }
    std::vector<std::vector<int>> neighbours(sites.size());
    voro::c_loop_all loop(box);
    for (bool more = loop.start(); more; more = loop.inc()) {
        if (voro::voronoicell_neighbor cell; box.compute_cell(cell, loop))
            cell.neighbors(neighbours[loop.pid()]);
        std::erase_if(neighbours[loop.pid()], [](int other) { return other < 0; });
    }
    return neighbours;
}

void addTetrahedron(const Triangle& face, Bulk& sums) {
    const double volume = glm::dot(face[0], glm::cross(face[1], face[2])) / 6;
    sums.volume += volume;
    sums.centre += (face[0] + face[1] + face[2]) * (volume / 4);
}

Bulk fromSums(const Bulk& sums) {
    return {sums.volume, sums.volume != 0 ? sums.centre / sums.volume : glm::dvec3(0)};
}

void addFacet(const Facet& facet, Mesh& mesh, Bulk& sums) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t i = 0; i < facet.size(); ++i) {
        mesh.vertices.push_back({facet[i].position, facet[i].normal});
        if (i < 2)
            continue;
        mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
        addTetrahedron({facet[0].position, facet[i - 1].position, facet[i].position}, sums);
    }
}

/// A shard is the mesh's surface inside the planes, plus the part of each plane inside the mesh.
Shard shardOf(const Mesh& mesh, std::span<const CellWall> walls) {
    Shard shard;
    for (std::size_t i = 0; i < mesh.triangleCount(); ++i) {
        const Triangle corners = mesh.triangle(i);
        const auto shutsOut = [&](const CellWall& wall) {
            return std::min({wall.heightOf(corners[0]), wall.heightOf(corners[1]),
                             wall.heightOf(corners[2])}) >= 0;
        };
        if (std::any_of(walls.begin(), walls.end(), shutsOut))
            continue;
        Facet facet;
        for (std::size_t k = 0; k < 3; ++k)
            facet.push_back({corners[k], mesh.vertices[mesh.indices[3 * i + k]].normal});
        addFacet(clipped(std::move(facet), walls), shard.outside, shard.bulk);
    }
    for (const CellWall& wall : walls) {
        for (Facet& facet : CrossSection(mesh, wall).facets)
            addFacet(clipped(std::move(facet), walls, &wall), shard.inside, shard.bulk);
    }
    shard.bulk = fromSums(shard.bulk);
    return shard;
}

} // namespace

Bulk bulkOf(const Mesh& mesh) {
    Bulk sums;
    for (std::size_t i = 0; i < mesh.triangleCount(); ++i)
        addTetrahedron(mesh.triangle(i), sums);
    return fromSums(sums);
}

/// A ray cast inwards from a surface point stays inside the mesh until it next hits the surface.
std::vector<glm::dvec3> sitesIn(const Mesh& mesh, std::size_t count, const glm::dvec3& focus,
                                int tries, std::uint64_t seed) {
    std::vector<double> areas{0};
    for (std::size_t i = 0; i < mesh.triangleCount(); ++i)
        areas.push_back(areas.back() + glm::length(areaVectorOf(mesh.triangle(i))));
    const auto share = [&seed] { return unitInterval(seed = combine(seed, 1)); };
    const double hair = 1e-5 * boxRound(mesh).radius();

    std::vector<glm::dvec3> sites;
    while (areas.back() > 0 && sites.size() < count) {
        Ray best{glm::dvec3(1e18), {}};
        for (int attempt = 0; attempt < tries; ++attempt) {
            const auto face =
                std::upper_bound(areas.begin() + 1, areas.end() - 1, share() * areas.back());
            const Triangle corners = mesh.triangle(face - areas.begin() - 1);
            const double towards = std::sqrt(share());
            const glm::dvec3 point =
                glm::mix(corners[0], glm::mix(corners[1], corners[2], share()), towards);
            if (glm::distance(point, focus) < glm::distance(best.origin, focus))
                best = {point, -directionOf(areaVectorOf(corners), {0, 1, 0})};
        }
        const double depth =
            hitMesh({best.at(hair), best.direction}, mesh, glm::dmat4(1)).value_or(0);
        sites.push_back(best.at(hair + depth * share() / 2));
    }
    return sites;
}

std::vector<Shard> shatter(const Mesh& mesh, std::span<const glm::dvec3> sites) {
    const std::vector<std::vector<int>> neighbours = neighboursAmong(sites, boxRound(mesh));
    std::vector<Shard> shards(sites.size());
    forEachChunk(sites.size(), 1, [&](Chunk chunk) {
        const glm::dvec3& site = sites[chunk.index];
        std::vector<CellWall> walls;
        for (const int other : neighbours[chunk.index])
            walls.push_back(
                {(site + sites[other]) / 2.0, directionOf(sites[other] - site, {0, 1, 0})});
        shards[chunk.index] = shardOf(mesh, walls);
    });
    std::erase_if(shards, [](const Shard& shard) { return !(shard.bulk.volume > 0); });
    return shards;
}

} // namespace ember
