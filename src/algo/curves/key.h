#pragma once

#include "algo/curves/easing.h"
#include "core/time.h"

#include <glm/glm.hpp>

#include <optional>
#include <span>

namespace ember::curves {

/// How a key's tangent handles are computed or constrained.
enum class HandleType {
    AutoClamped,
    Automatic,
    Vector, ///< Each handle points at the neighbouring key, which makes a corner.
    Aligned,
    Free
};

/// What a curve does beyond its first or last key.
enum class ExtrapolationMode { Hold, Linear, Loop, LoopOffset, PingPong };

/// The names used in files, in the enumerators' order.
const std::vector<std::string>& handleTypeNames();
const std::vector<std::string>& extrapolationModeNames();

/// A tangent handle, as an offset from its key: `x` in seconds and `y` in value.
using TangentHandle = glm::dvec2;

constexpr double maxHandleExtent = 1e9;

/// A keyframe: a value at a time, and how to interpolate from it.
struct Key {
    Ticks time = 0;
    glm::dvec4 value{0};           ///< A number is in `x`; colours and quaternions use all four.
    Interpolation interpolation{}; ///< Towards the next key.
    EasingParameters easing{};
    HandleType handleType = HandleType::AutoClamped;

    /// Only aligned and free keys store handles. A missing handle is automatic and clamped.
    std::optional<TangentHandle> in{};
    std::optional<TangentHandle> out{};

    bool operator==(const Key&) const = default;
};

/// The extrapolation modes before a curve's first key and after its last.
struct Extrapolation {
    ExtrapolationMode before = ExtrapolationMode::Hold;
    ExtrapolationMode after = ExtrapolationMode::Hold;

    /// Whether the last key is followed by the first, so that tangents must match at the seam.
    bool isCyclic() const;
    bool operator==(const Extrapolation&) const = default;
};

/// A time mapped into the span of a curve's keys.
struct WrappedTime {
    Ticks time = 0;
    std::int64_t cycle = 0;  ///< Which repeat of a looping curve it is in.
    double offsetCycles = 0; ///< How many times to add the change from the first key to the last.
    double extrapolatedSeconds = 0; ///< Linear extrapolation; negative before the first key.
};

WrappedTime wrapTime(Ticks time, Interval span, Extrapolation extrapolation);

} // namespace ember::curves
