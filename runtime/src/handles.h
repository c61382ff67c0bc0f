#pragma once

#include "context.h"
#include "runtime/player.h"

/// What the C API's opaque types hold. Each vector backs an array that the game reads.
struct EmberEffect {
    EmberContext& context;
    std::shared_ptr<const ember::runtime::Effect> effect;
    std::vector<EmberParameter> parameters{};
    EmberEffectInfo info{};
};

struct EmberInstance {
    EmberContext& context;
    ember::runtime::Player player;
    std::vector<EmberEvent> events{};
    std::vector<EmberObject> objects{};
};

struct EmberColliderMesh {
    EmberContext& context;
    ember::geometry::MeshPtr mesh;
};

namespace ember::runtime {

/// Copies a vector's components to a C array.
template <class Vector, class Number>
void copyComponents(const Vector& vector, Number* numbers) {
    for (int i = 0; i < Vector::length(); ++i)
        numbers[i] = static_cast<Number>(vector[i]);
}

/// The floats of an array of vectors; null if it is empty.
template <class Array>
const float* floatsOf(const Array& array) {
    return array.empty() ? nullptr : reinterpret_cast<const float*>(array.data());
}

/// Runs work that simulates. If it throws, the state is unfinished, so the instance restarts.
template <class Work>
decltype(auto) restartingOnFailure(EmberInstance& instance, Work work) {
    try {
        return work();
    } catch (...) {
        instance.player.restart();
        throw;
    }
}

inline const sim::Frame& frameOf(EmberInstance& instance) {
    return restartingOnFailure(instance,
                               [&]() -> const sim::Frame& { return instance.player.frame(); });
}

} // namespace ember::runtime
