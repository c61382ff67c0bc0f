#pragma once

#include <glm/glm.hpp>

#include <array>

/// Bodies are integrated in batches that fit the L1 cache, with one array per coordinate, so that
/// plain loops over them are vectorised.
namespace ember {

constexpr std::size_t batchSize = 256;

/// One float per body. It is aligned to a cache line, so that no SIMD load straddles two lines.
struct alignas(64) Lane : std::array<float, batchSize> {};

/// Whether Highway has chosen a target with eight lanes or more.
bool hasWideLanes();

#ifdef __x86_64__
template <class Work>
[[gnu::flatten, gnu::target("avx2")]] void withAvx2(const Work& work) {
    work();
}
#endif

/// Runs `work`, and everything that can be inlined into it, with the widest available SIMD. Fused
/// multiply-add is not used, so results are bit-identical.
template <class Work>
void widely(const Work& work) {
#ifdef __x86_64__
    if (hasWideLanes())
        return withAvx2(work);
#endif
    work();
}

/// One vector per body, stored as a structure of arrays.
struct Lanes3 {
    std::array<Lane, 3> axes;

    Lane& operator[](int axis) { return axes[axis]; }
    const Lane& operator[](int axis) const { return axes[axis]; }

    glm::vec3 at(std::size_t i) const { return {axes[0][i], axes[1][i], axes[2][i]}; }
    void set(std::size_t i, const glm::vec3& value) {
        axes[0][i] = value.x;
        axes[1][i] = value.y;
        axes[2][i] = value.z;
    }
};

/// The positions and velocities of a batch of bodies. Only the first `count` entries are valid.
struct Motions {
    std::size_t count;
    Lanes3 position;
    Lanes3 velocity;
};

/// The forces on a batch of bodies: v′ = `acceleration` − (`drag` + `quadraticDrag` × |v|) × v.
/// Drag is kept separate so that it can be solved exactly, which is stable however strong it is.
struct Pulls {
    Lanes3 push;
    Lane drag;
    bool hasQuadraticDrag = false; ///< If false, `quadraticDrag` is undefined.
    Lane quadraticDrag;
};

} // namespace ember
