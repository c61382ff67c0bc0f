#pragma once

#include "io/pack/pack.h"
#include "tests/support/scenes.h"

#include <emberline.h>

namespace ember::test {

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

/// A game that plays one effect through the C API, and destroys what it makes.
class Game {
public:
    /// Throws if the pack does not load.
    explicit Game(const model::DocumentPtr& document, const EmberContextOptions& options = {});

    EmberContext* context() const { return context_.get(); }
    EmberEffect* effect() const { return effect_.get(); }
    std::string error() const { return emberContextError(context()); }

    EmberInstance* spawn(std::uint32_t seed = 0, std::uint32_t flags = 0);

    /// Updates every instance at 60 frames a second, and calls `beforeEach` with the time that each
    /// update will reach.
    void play(double seconds, const std::function<void(double)>& beforeEach = {});

    /// Every instance, from 10 m along Z.
    const EmberDrawData& draw();

    void throwUnlessOk(EmberStatus status) const;

private:
    Owned<EmberContext> context_{nullptr, emberContextDestroy};
    Owned<EmberEffect> effect_{nullptr, emberEffectDestroy};
    Owned<EmberDrawList> drawList_{nullptr, emberDrawListDestroy};
    std::vector<Owned<EmberInstance>> owned_;
    std::vector<EmberInstance*> instances_;
    int frames_ = 0;
};

/// Throws if the instance has no such object.
EmberObject objectOf(EmberInstance* instance, const std::string& id = "e");
std::vector<glm::vec3> positionsOf(EmberInstance* instance, const std::string& id = "e");

EmberStatus setTransform(EmberInstance* instance, const glm::mat4& transform);
glm::mat4 translation(const glm::vec3& offset);

} // namespace ember::test
