#include "algo/rigid_bodies/fracture.h"

#include "algo/geometry/rotation.h"
#include "core/hash.h"
#include "core/parallel.h"

#include <voro++/voro++.hh>

#include <algorithm>
#include <map>
#include <utility>

namespace ember::rigid_bodies {
namespace {

struct FacetVertex {
    glm::dvec3 position;
    glm::dvec3 normal;
    glm::dvec2 uv{0};
};

/// A planar convex polygon.
using Facet = std::vector<FacetVertex>;

/// A bounding plane of a Voronoi cell. Its normal points outwards.
struct CellPlane {
    glm::dvec3 point;
    glm::dvec3 normal;

    double signedDistance(const glm::dvec3& position) const {
        return glm::dot(position - point, normal);
    }
};

/// Clips a facet to the inside of every plane except `skipped`, which the facet may lie in.
Facet clipFacet(Facet facet, std::span<const CellPlane> planes,
                const CellPlane* skipped = nullptr) {
    Facet kept;
    for (const CellPlane& plane : planes) {
        if (&plane == skipped)
            continue;
        kept.clear();
        for (std::size_t i = 0; i < facet.size(); ++i) {
            const FacetVertex& from = facet[i];
            const FacetVertex& to = facet[(i + 1) % facet.size()];
            const double here = plane.signedDistance(from.position);
            const double there = plane.signedDistance(to.position);
            if (here < 0)
                kept.push_back(from);
            if ((here < 0) != (there < 0))
                kept.push_back({glm::mix(from.position, to.position, here / (here - there)),
                                glm::mix(from.normal, to.normal, here / (here - there)),
                                glm::mix(from.uv, to.uv, here / (here - there))});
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
    CrossSection(const geometry::Mesh& mesh, const CellPlane& plane)
        : plane_(plane), across_(geometry::perpendicularTo(plane.normal)),
          up_(glm::cross(plane.normal, across_)) {
        for (std::size_t i = 0; i < mesh.triangleCount(); ++i)
            addEdgeOf(mesh.triangle(i));
        fill();
    }

    std::vector<Facet> facets;

private:
    void addEdgeOf(const geometry::Triangle& corners) {
        std::array<glm::dvec2, 2> crossings{};
        for (std::size_t i = 0; i < 3; ++i) {
            const double here = plane_.signedDistance(corners[i]);
            const double there = plane_.signedDistance(corners[(i + 1) % 3]);
            if ((here < 0) == (there < 0))
                continue;
            const glm::dvec3 offset =
                glm::mix(corners[i], corners[(i + 1) % 3], here / (here - there)) - plane_.point;
            crossings[here < 0 ? 0 : 1] = {glm::dot(offset, across_), glm::dot(offset, up_)};
        }
        if (const auto [a, b] = crossings; a.y != b.y)
            edges_.push_back(a.y < b.y ? SectionEdge{a, b, 1} : SectionEdge{b, a, -1});
    }

    /// Fills the section with trapezoids between pairs of edges. This needs no edge loops, so holes
    /// and islands need no special handling.
    void fill() {
        constexpr double epsilon = 1e-10;
        std::vector<double> heights;
        for (const SectionEdge& edge : edges_)
            heights.insert(heights.end(), {edge.low.y, edge.high.y});
        std::sort(heights.begin(), heights.end());

        std::map<std::pair<std::size_t, std::size_t>, glm::dvec2> trapezoids;
        for (std::size_t i = 1; i < heights.size(); ++i) {
            if (heights[i] - heights[i - 1] < epsilon)
                continue;
            for (const auto& sides : spansAt((heights[i - 1] + heights[i]) / 2)) {
                const auto [open, isNew] =
                    trapezoids.try_emplace(sides, heights[i - 1], heights[i]);
                if (!isNew && heights[i - 1] - open->second.y > 100 * epsilon)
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
            return FacetVertex{plane_.point + across_ * edges_[edge].xAt(y) + up_ * y,
                               plane_.normal};
        };
        facets.push_back({at(sides.first, heights.x), at(sides.second, heights.x),
                          at(sides.second, heights.y), at(sides.first, heights.y)});
    }

    CellPlane plane_;
    glm::dvec3 across_;
    glm::dvec3 up_;
    std::vector<SectionEdge> edges_;
};

/// For each site, the sites whose Voronoi cells touch its cell.
std::vector<std::vector<int>> voronoiNeighbours(std::span<const glm::dvec3> sites,
                                                const geometry::Bounds& bounds) {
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

void addTetrahedron(const geometry::Triangle& face, VolumeProperties& sums) {
    const double volume = glm::dot(face[0], glm::cross(face[1], face[2])) / 6;
    sums.volume += volume;
    sums.centroid += (face[0] + face[1] + face[2]) * (volume / 4);
}

VolumeProperties volumePropertiesFromSums(const VolumeProperties& sums) {
    return {sums.volume, sums.volume != 0 ? sums.centroid / sums.volume : glm::dvec3(0)};
}

void addFacet(const Facet& facet, geometry::Mesh& mesh, VolumeProperties& sums) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t i = 0; i < facet.size(); ++i) {
        mesh.vertices.push_back({facet[i].position, facet[i].normal});
        mesh.uvs.emplace_back(facet[i].uv);
        if (i < 2)
            continue;
        mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
        addTetrahedron({facet[0].position, facet[i - 1].position, facet[i].position}, sums);
    }
}

/// A shard is the mesh's surface inside the planes, plus the part of each plane inside the mesh.
Shard buildShard(const geometry::Mesh& mesh, std::span<const CellPlane> planes) {
    Shard shard;
    for (std::size_t i = 0; i < mesh.triangleCount(); ++i) {
        const geometry::Triangle corners = mesh.triangle(i);
        const auto excludes = [&](const CellPlane& plane) {
            return std::min({plane.signedDistance(corners[0]), plane.signedDistance(corners[1]),
                             plane.signedDistance(corners[2])}) >= 0;
        };
        if (std::any_of(planes.begin(), planes.end(), excludes))
            continue;
        Facet facet;
        for (std::size_t k = 0; k < 3; ++k) {
            const std::uint32_t vertex = mesh.indices[3 * i + k];
            facet.push_back({corners[k], mesh.vertices[vertex].normal,
                             mesh.uvs.empty() ? glm::vec2(0) : mesh.uvs[vertex]});
        }
        addFacet(clipFacet(std::move(facet), planes), shard.exterior, shard.volumeProperties);
    }
    for (const CellPlane& plane : planes) {
        for (Facet& facet : CrossSection(mesh, plane).facets)
            addFacet(clipFacet(std::move(facet), planes, &plane), shard.interior,
                     shard.volumeProperties);
    }
    shard.interior.uvs.clear();
    if (mesh.uvs.empty())
        shard.exterior.uvs.clear();
    shard.volumeProperties = volumePropertiesFromSums(shard.volumeProperties);
    return shard;
}

} // namespace

VolumeProperties computeVolumeProperties(const geometry::Mesh& mesh) {
    VolumeProperties sums;
    for (std::size_t i = 0; i < mesh.triangleCount(); ++i)
        addTetrahedron(mesh.triangle(i), sums);
    return volumePropertiesFromSums(sums);
}

/// A ray cast inwards from a surface point stays inside the mesh until it next hits the surface.
std::vector<glm::dvec3> sampleFractureSites(const geometry::Mesh& mesh, std::size_t count,
                                            const glm::dvec3& focus, int tries,
                                            std::uint64_t seed) {
    std::vector<double> areas{0};
    for (std::size_t i = 0; i < mesh.triangleCount(); ++i)
        areas.push_back(areas.back() + glm::length(geometry::areaVectorOf(mesh.triangle(i))));
    const auto nextRandom = [&seed] { return hashToUnitInterval(seed = hashCombine(seed, 1)); };
    const double epsilon = 1e-5 * geometry::computeBounds(mesh).radius();

    std::vector<glm::dvec3> sites;
    while (areas.back() > 0 && sites.size() < count) {
        geometry::Ray best{glm::dvec3(1e18), {}};
        for (int attempt = 0; attempt < tries; ++attempt) {
            const auto face =
                std::upper_bound(areas.begin() + 1, areas.end() - 1, nextRandom() * areas.back());
            const geometry::Triangle corners = mesh.triangle(face - areas.begin() - 1);
            const double towards = std::sqrt(nextRandom());
            const glm::dvec3 point =
                glm::mix(corners[0], glm::mix(corners[1], corners[2], nextRandom()), towards);
            if (glm::distance(point, focus) < glm::distance(best.origin, focus))
                best = {point, -geometry::normalizeOr(geometry::areaVectorOf(corners), {0, 1, 0})};
        }
        const double depth =
            geometry::intersectMesh({best.at(epsilon), best.direction}, mesh, glm::dmat4(1))
                .value_or(0);
        sites.push_back(best.at(epsilon + depth * nextRandom() / 2));
    }
    return sites;
}

std::vector<Shard> voronoiFracture(const geometry::Mesh& mesh, std::span<const glm::dvec3> sites) {
    const std::vector<std::vector<int>> neighbours =
        voronoiNeighbours(sites, geometry::computeBounds(mesh));
    std::vector<Shard> shards(sites.size());
    forEachChunk(sites.size(), 1, [&](Chunk chunk) {
        const glm::dvec3& site = sites[chunk.index];
        std::vector<CellPlane> planes;
        for (const int other : neighbours[chunk.index])
            planes.push_back({(site + sites[other]) / 2.0,
                              geometry::normalizeOr(sites[other] - site, {0, 1, 0})});
        shards[chunk.index] = buildShard(mesh, planes);
    });
    std::erase_if(shards, [](const Shard& shard) { return !(shard.volumeProperties.volume > 0); });
    return shards;
}

} // namespace ember::rigid_bodies
