#pragma once

#include "algo/curves/easing.h"
#include "core/time.h"

#include <glm/glm.hpp>

#include <optional>
#include <span>

namespace ember {

enum class HandleType { AutoClamped, Automatic, Aligned, Free };

/// What a curve does beyond its first or last key.
enum class End { Hold, Linear, Loop, LoopOffset, PingPong };

/// As in files, in the enumerators' order.
const std::vector<std::string>& handleTypeNames();
const std::vector<std::string>& endNames();

/// An offset from a key: seconds, then value.
using Handle = glm::dvec2;

constexpr double largestHandle = 1e9;

struct Key {
    Ticks time = 0;
    glm::dvec4 value{0};           ///< A number is in `x`; colours and quaternions use all four.
    Interpolation interpolation{}; ///< Towards the next key.
    EasingShape easing{};
    HandleType handleType = HandleType::AutoClamped;

    /// Only aligned and free keys have these. A missing one is automatic and clamped.
    std::optional<Handle> in{};
    std::optional<Handle> out{};

    bool operator==(const Key&) const = default;
};

struct Ends {
    End before = End::Hold;
    End after = End::Hold;

    /// Whether the last key is followed by the first, so that tangents must match at the seam.
    bool joinsSeam() const;
    bool operator==(const Ends&) const = default;
};

/// A time brought inside the span of a curve's keys.
struct WrappedTime {
    Ticks time = 0;
    std::int64_t cycle = 0; ///< Which repeat of a looping curve it is in.
    double offsets = 0;     ///< How often to add the change from the first key to the last.
    double beyond = 0;      ///< Seconds to continue straight on; negative before the first key.
};

WrappedTime wrap(Ticks time, Interval span, Ends ends);

/// The last key at or before `time`, or the first key. `keys` is sorted and not empty.
std::size_t keyIndexAt(std::span<const Key> keys, Ticks time);

} // namespace ember
