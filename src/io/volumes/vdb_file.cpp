#include "io/volumes/vdb_file.h"

#include "algo/volumes/volume_detail.h"

#ifdef EMBERLINE_OPENVDB
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <openvdb/io/Archive.h>
#include <openvdb/openvdb.h>

#include <sstream>
#endif

namespace ember::io {

#ifdef EMBERLINE_OPENVDB
namespace {

/// OpenVDB's own stream writer leaves out the offsets that let a reader load one grid at a time.
class SeekableArchive : public openvdb::io::Archive {
public:
    std::string encode(const openvdb::GridCPtrVec& grids) const {
        std::ostringstream stream(std::ios::binary);
        write(stream, grids, true);
        return std::move(stream).str();
    }
};

/// The grids of all frames share one lattice, on which OpenVDB's voxels are centred.
template <class Grid, class ValueOf>
typename Grid::Ptr makeGrid(const std::string& name, const volumes::Volume& volume,
                            ValueOf valueOf) {
    typename Grid::Ptr grid = Grid::create();
    grid->setName(name);
    grid->setCreator("Emberline");
    if (volume.empty())
        return grid;

    const glm::ivec3 first = glm::floor(volume.bounds.min / volume.cellSize() + 0.25);
    const glm::dmat4 toWorld = glm::translate(volume.cellsToWorld(), 0.5 - glm::dvec3(first));
    grid->setTransform(
        openvdb::math::Transform::createLinearTransform(openvdb::Mat4d(glm::value_ptr(toWorld))));
    auto voxels = grid->getAccessor();
    volumes::forEachVoxel(
        volume.size, 0, volume.size.z, [&](const glm::ivec3& cell, std::size_t i) {
            if (const auto value = valueOf(i); value != grid->background())
                voxels.setValue({first.x + cell.x, first.y + cell.y, first.z + cell.z}, value);
        });
    return grid;
}

void addGrids(const std::string& prefix, const volumes::Volume& source,
              openvdb::GridCPtrVec& grids) {
    const volumes::Volume volume = source.detail && !source.empty()
                                       ? volumes::withDetail(source, volumes::maxDetailedCells)
                                       : source;
    const auto addFog = [&](const char* name, const std::function<float(std::size_t)>& valueOf) {
        const openvdb::FloatGrid::Ptr grid =
            makeGrid<openvdb::FloatGrid>(prefix + name, volume, valueOf);
        grid->setGridClass(openvdb::GRID_FOG_VOLUME);
        grids.push_back(grid);
    };
    const auto perMetre = static_cast<float>(1 / geometry::uniformScaleOf(volume.toWorld));
    addFog("density", [&](std::size_t i) { return volume.extinction[i] * perMetre; });
    if (!source.detail)
        return;

    addFog("temperature", [&](std::size_t i) { return volume.heat[i]; });
    addFog("flame", [&](std::size_t i) {
        return volume.hasFlames() ? volume.shading.flameAt(volume.heat[i]).a : 0;
    });
    const openvdb::Vec3SGrid::Ptr velocity =
        makeGrid<openvdb::Vec3SGrid>(prefix + "velocity", source, [&](std::size_t i) {
            const glm::vec3 inWorld = glm::mat3(source.toWorld) * source.velocities[i];
            return source.extinction[i] + source.heat[i] > 0
                       ? openvdb::Vec3s(inWorld.x, inWorld.y, inWorld.z)
                       : openvdb::Vec3s(0.0F);
        });
    velocity->setVectorType(openvdb::VEC_CONTRAVARIANT_RELATIVE);
    grids.push_back(velocity);
}

} // namespace

Result<std::string> encodeVdb(const std::vector<NamedVolume>& volumes) {
    try {
        openvdb::initialize();
        openvdb::GridCPtrVec grids;
        for (const auto& [prefix, volume] : volumes)
            addGrids(prefix, volume ? *volume : volumes::Volume(), grids);
        return SeekableArchive().encode(grids);
    } catch (const openvdb::Exception& failure) {
        return Error{{}, {}, std::string("cannot be written as OpenVDB: ") + failure.what()};
    }
}
#else
Result<std::string> encodeVdb(const std::vector<NamedVolume>& /*volumes*/) {
    return Error{{}, {}, "cannot be written, since this build has no OpenVDB"};
}
#endif

} // namespace ember::io
