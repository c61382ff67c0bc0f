#pragma once

#include "algo/fluids/fluid_grid.h"

namespace ember::fluids {

/// A fluid's state, compressed without loss.
class CompressedGrid {
public:
    explicit CompressedGrid(const FluidGrid& grid);

    FluidGrid decompress() const;
    std::size_t bytes() const;

private:
    FluidGrid withoutFields_;
    std::array<std::vector<char>, 3> velocity_;
    std::vector<char> contents_;
};

} // namespace ember::fluids
