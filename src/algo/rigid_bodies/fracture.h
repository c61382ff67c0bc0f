#pragma once

#include "algo/geometry/mesh.h"

#include <span>

/// Voronoi fracture. Meshes must be closed, and may be concave or hollow.
namespace ember {

/// The volume that a mesh encloses, and its centroid.
struct Bulk {
    double volume = 0;
    glm::dvec3 centre{0};
};

Bulk bulkOf(const Mesh& mesh);

/// One piece of a fractured mesh.
struct Shard {
    Mesh outside; ///< The faces from the original surface.
    Mesh inside;  ///< The faces that the fracture created.
    Bulk bulk;
};

/// Samples points inside a mesh. Each is the nearest to `focus` of `tries` candidates, so more
/// tries cluster the points more tightly.
std::vector<glm::dvec3> sitesIn(const Mesh& mesh, std::size_t count, const glm::dvec3& focus,
                                int tries, std::uint64_t seed);

/// Cuts out the part of the mesh in each site's Voronoi cell. Empty cells are omitted.
std::vector<Shard> shatter(const Mesh& mesh, std::span<const glm::dvec3> sites);

} // namespace ember
