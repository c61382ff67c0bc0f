#pragma once

#include <glm/glm.hpp>

#include <array>

/// Bodies are moved in batches that fit the processor's nearest cache, with an array for each
/// coordinate, so that plain loops over them become SIMD.
namespace ember {

constexpr std::size_t batchSize = 256;

/// It starts on a cache line, so that no SIMD load straddles two.
struct alignas(64) Lane : std::array<float, batchSize> {};

/// Whether Highway has chosen a target with eight lanes or more.
bool hasWideLanes();

#ifdef __x86_64__
template <class Work>
[[gnu::flatten, gnu::target("avx2")]] void withAvx2(const Work& work) {
    work();
}
#endif

/// Does `work`, and all that can be inlined into it, with the widest SIMD there is. No multiply and
/// add are fused, so the bits are the same.
template <class Work>
void widely(const Work& work) {
#ifdef __x86_64__
    if (hasWideLanes())
        return withAvx2(work);
#endif
    work();
}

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

/// Only the first `count` of each lane mean anything.
struct Motions {
    std::size_t count;
    Lanes3 position;
    Lanes3 velocity;
};

/// A body accelerates by `push` − (`drag` + `quadraticDrag` × its speed) × its velocity. Drag is
/// kept apart so that it can be solved exactly, which is stable however strong it is.
struct Pulls {
    Lanes3 push;
    Lane drag;
    bool hasQuadraticDrag = false; ///< If not, that lane means nothing.
    Lane quadraticDrag;
};

} // namespace ember
