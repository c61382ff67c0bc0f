#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <array>
#include <cstring>

/// Bodies are integrated in batches that fit the L1 cache, with one array per coordinate, so that
/// plain loops over them are vectorised.
namespace ember::dynamics {

constexpr std::size_t batchSize = 256;

/// One float per body. It is aligned to a cache line, so that no SIMD load straddles two lines.
struct alignas(64) FloatBatch : std::array<float, batchSize> {
    void fillFirst(std::size_t count, float value) { std::fill_n(begin(), count, value); }
};

#if defined(__x86_64__) && !defined(HWY_COMPILE_ONLY_STATIC)
/// Whether Highway's target has eight lanes or more. Asking it costs as much as a short loop, so
/// the answer is kept. A test that changes the target must update it.
bool detectWideSimd();
extern bool hasWideSimd;

template <class Work>
[[gnu::flatten, gnu::target("avx2")]] void withAvx2(const Work& work) {
    work();
}
#endif

/// Runs `work`, and everything that can be inlined into it, with the widest available SIMD. Fused
/// multiply-add is not used, so results are bit-identical.
template <class Work>
void withSimd(const Work& work) {
#if defined(__x86_64__) && !defined(HWY_COMPILE_ONLY_STATIC)
    if (hasWideSimd)
        return withAvx2(work);
#endif
    work();
}

/// Four floats in one SIMD register, for colours.
using Float4 [[gnu::vector_size(16)]] = float;

inline Float4 loadFloat4(const glm::vec4& from) {
    Float4 value;
    std::memcpy(&value, &from, sizeof value);
    return value;
}

inline void storeFloat4(Float4 value, glm::vec4& to) {
    std::memcpy(static_cast<void*>(&to), &value, sizeof value);
}

/// One vector per body, stored as a structure of arrays.
struct Vec3Batch {
    std::array<FloatBatch, 3> axes;

    FloatBatch& operator[](int axis) { return axes[axis]; }
    const FloatBatch& operator[](int axis) const { return axes[axis]; }

    glm::vec3 at(std::size_t i) const { return {axes[0][i], axes[1][i], axes[2][i]}; }
    void set(std::size_t i, const glm::vec3& value) {
        axes[0][i] = value.x;
        axes[1][i] = value.y;
        axes[2][i] = value.z;
    }
};

/// The positions and velocities of a batch of bodies. Only the first `count` entries are valid.
struct KinematicBatch {
    std::size_t count;
    Vec3Batch position;
    Vec3Batch velocity;
};

/// The forces on a batch of bodies: v′ = `acceleration` − (`drag` + `quadraticDrag` × |v|) × v.
/// Drag is kept separate so that it can be solved exactly, which is stable however strong it is.
struct ForceBatch {
    Vec3Batch acceleration;
    FloatBatch drag;
    bool hasQuadraticDrag = false; ///< If false, `quadraticDrag` is undefined.
    FloatBatch quadraticDrag;
};

} // namespace ember::dynamics
