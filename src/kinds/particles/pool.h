#pragma once

#include "algo/flight.h"
#include "core/time.h"

#include <array>
#include <vector>

namespace ember {

/// One particle, taken out of its pool.
struct Particle {
    std::uint64_t id = 0;
    Motion motion;
    Ticks birth = 0;
    Ticks death = 0; ///< It is alive from `birth` up to, but not at, this time.
    std::uint32_t bounces = 0;
};

/// An emitter's living particles as a structure of arrays, in order of arrival. The arrays keep
/// their capacity, so a steady effect allocates nothing.
struct Pool {
    static constexpr std::size_t bytesPerParticle =
        6 * sizeof(float) + sizeof(std::uint64_t) + 2 * sizeof(Ticks) + sizeof(std::uint32_t);

    std::array<std::vector<float>, 3> position;
    std::array<std::vector<float>, 3> velocity;
    std::vector<std::uint64_t> id;
    std::vector<Ticks> birth;
    std::vector<Ticks> death;
    std::vector<std::uint32_t> bounces;

    std::size_t size() const { return id.size(); }

    Particle get(std::size_t index) const;
    void set(std::size_t index, const Particle& particle);
    void add(const Particle& particle);

    /// Removes those dead by `time`, keeping the order of the rest. Returns the next death.
    Ticks removeDead(Ticks time);

private:
    template <class Visit>
    void forEachArray(Visit visit);
};

} // namespace ember
