#pragma once

#include "algo/geometry/mesh.h"

#include <span>

/// Voronoi fracture. Meshes must be closed, and may be concave or hollow.
namespace ember::rigid_bodies {

/// The volume that a mesh encloses, and its centroid.
struct VolumeProperties {
    double volume = 0;
    glm::dvec3 centroid{0};
};

VolumeProperties computeVolumeProperties(const geometry::Mesh& mesh);

/// One piece of a fractured mesh.
struct Shard {
    geometry::Mesh exterior; ///< The faces from the original surface.
    geometry::Mesh interior; ///< The faces that the fracture created.
    VolumeProperties volumeProperties;
};

/// Samples points inside a mesh. Each is the nearest to `focus` of `tries` candidates, so more
/// tries cluster the points more tightly.
std::vector<glm::dvec3> sampleFractureSites(const geometry::Mesh& mesh, std::size_t count,
                                            const glm::dvec3& focus, int tries, std::uint64_t seed);

/// Cuts out the part of the mesh in each site's Voronoi cell. Empty cells are omitted.
std::vector<Shard> voronoiFracture(const geometry::Mesh& mesh, std::span<const glm::dvec3> sites);

} // namespace ember::rigid_bodies
