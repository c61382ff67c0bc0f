#pragma once

#include "algo/geometry/mesh.h"

#include <span>

/// Meshes here are closed, and may be concave or hollow.
namespace ember {

struct Bulk {
    double volume = 0;
    glm::dvec3 centre{0};
};

Bulk bulkOf(const Mesh& mesh);

struct Shard {
    Mesh outside; ///< What was the surface.
    Mesh inside;  ///< The broken faces.
    Bulk bulk;
};

/// Points inside a mesh. Each is the nearest to `focus` of so many `tries`, so more crowd round it.
std::vector<glm::dvec3> sitesIn(const Mesh& mesh, std::size_t count, const glm::dvec3& focus,
                                int tries, std::uint64_t seed);

/// The part of the mesh in each site's Voronoi cell, for those that have any.
std::vector<Shard> shatter(const Mesh& mesh, std::span<const glm::dvec3> sites);

} // namespace ember
