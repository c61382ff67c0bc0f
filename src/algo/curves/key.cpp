#include "algo/curves/key.h"

#include <algorithm>

namespace ember::curves {

const std::vector<std::string>& handleTypeNames() {
    static const std::vector<std::string> names{"auto-clamped", "automatic", "vector", "aligned",
                                                "free"};
    return names;
}

const std::vector<std::string>& extrapolationModeNames() {
    static const std::vector<std::string> names{"hold", "linear", "loop", "loop-offset",
                                                "ping-pong"};
    return names;
}

bool Extrapolation::isCyclic() const {
    const auto loops = [](ExtrapolationMode end) {
        return end == ExtrapolationMode::Loop || end == ExtrapolationMode::LoopOffset;
    };
    return loops(before) || loops(after);
}

WrappedTime wrapTime(Ticks time, Interval span, Extrapolation extrapolation) {
    const Ticks nearest = std::clamp(time, span.begin, span.end);
    const ExtrapolationMode mode = time < span.begin ? extrapolation.before : extrapolation.after;
    if (time == nearest || mode == ExtrapolationMode::Hold)
        return {nearest};
    if (mode == ExtrapolationMode::Linear || span.length() == 0)
        return {nearest, 0, 0, toSeconds(time - nearest)};

    // After the last key, a seam belongs to the cycle that it ends, as the last key itself does.
    const Ticks elapsed = time - span.begin;
    const std::int64_t cycle = floorDivide(elapsed - (time > span.end ? 1 : 0), span.length());
    const Ticks timeInCycle = elapsed - cycle * span.length();
    if (mode == ExtrapolationMode::PingPong)
        return {cycle % 2 == 0 ? span.begin + timeInCycle : span.end - timeInCycle};
    return {span.begin + timeInCycle, cycle,
            mode == ExtrapolationMode::LoopOffset ? static_cast<double>(cycle) : 0};
}

} // namespace ember::curves
