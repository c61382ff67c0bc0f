#include "kinds/fluids/compressed_grid.h"

#include <blosc.h>

namespace ember::fluids {
namespace {

/// Blosc groups the bytes of the values by their place, which makes floats compressible.
template <class Value>
std::vector<char> compressField(const Field<Value>& field) {
    const std::size_t bytes = std::span(field).size_bytes();
    Buffer<char> packed(bytes + BLOSC_MAX_OVERHEAD);
    const int size = blosc_compress_ctx(5, BLOSC_SHUFFLE, sizeof(Value), bytes, field.data(),
                                        packed.data(), packed.size(), BLOSC_BLOSCLZ_COMPNAME, 0, 1);
    if (size <= 0)
        throw std::bad_alloc();
    return {packed.begin(), packed.begin() + size};
}

template <class Value>
void decompressField(const std::vector<char>& packed, std::size_t count, Field<Value>& field) {
    field.resize(count);
    if (count > 0 &&
        blosc_decompress_ctx(packed.data(), field.data(), count * sizeof(Value), 1) < 0)
        throw std::bad_alloc();
}

} // namespace

CompressedGrid::CompressedGrid(const FluidGrid& grid)
    : withoutFields_{grid.tiles, {}, {}, grid.ambientVelocity, grid.maxSpeed, grid.totalSmoke},
      contents_(compressField(grid.contents)) {
    std::ranges::transform(grid.velocity, velocity_.begin(), compressField<float>);
}

FluidGrid CompressedGrid::decompress() const {
    FluidGrid grid = withoutFields_;
    decompressField(contents_, grid.tiles.cellCount(), grid.contents);
    for (std::size_t axis = 0; axis < velocity_.size(); ++axis)
        decompressField(velocity_.at(axis), grid.tiles.cellCount(), grid.velocity.at(axis));
    return grid;
}

std::size_t CompressedGrid::bytes() const {
    return withoutFields_.bytes() + contents_.size() + velocity_[0].size() + velocity_[1].size() +
           velocity_[2].size();
}

} // namespace ember::fluids
