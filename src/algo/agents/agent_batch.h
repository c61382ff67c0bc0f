#pragma once

#include <glm/glm.hpp>

#include <array>

/// Agents are steered in small batches, with one array per coordinate, for SIMD.
namespace ember::agents {

constexpr std::size_t agentBatchSize = 32;

/// SIMD code uses at most this many lanes.
constexpr std::size_t agentLanes = 8;

/// One float per agent, padded so that a whole vector can be read or written at any agent.
struct alignas(32) FloatColumn : std::array<float, agentBatchSize + agentLanes> {};

/// One vector per agent.
struct Vec3Column : std::array<FloatColumn, 3> {
    glm::vec3 get(std::size_t i) const { return {(*this)[0][i], (*this)[1][i], (*this)[2][i]}; }
    void set(std::size_t i, const glm::vec3& value) {
        (*this)[0][i] = value.x;
        (*this)[1][i] = value.y;
        (*this)[2][i] = value.z;
    }
};

} // namespace ember::agents
