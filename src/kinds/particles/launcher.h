#pragma once

#include "core/random.h"
#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"
#include "sim/pose.h"

namespace ember {

/// Makes a particle from its id and birth time alone, reading the emitter's settings and pose at
/// that exact time. So a fast emitter lays an even stream, and one that jumps leaves no streak.
class Launcher {
public:
    Launcher(const Document& document, const Object& object);

    /// A particle set off by another starts from that `parent`, not from the emitter.
    Particle launch(std::uint64_t id, Ticks birth, const Motion* parent = nullptr);

private:
    void moveTo(Ticks time);
    glm::dvec3 startingPoint(std::uint64_t id) const;

    const Document& document_;
    const Object& object_;
    KeyedRandom random_;
    bool moves_;
    bool isKeyed_;

    std::optional<Ticks> time_;
    Emitter emitter_;
    Pose pose_;
};

} // namespace ember
