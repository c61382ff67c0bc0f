#include "algo/curves/key.h"

#include <algorithm>

namespace ember {

const std::vector<std::string>& handleTypeNames() {
    static const std::vector<std::string> names{"auto-clamped", "automatic", "aligned", "free"};
    return names;
}

const std::vector<std::string>& endNames() {
    static const std::vector<std::string> names{"hold", "linear", "loop", "loop-offset",
                                                "ping-pong"};
    return names;
}

bool Ends::joinsSeam() const {
    const auto loops = [](End end) { return end == End::Loop || end == End::LoopOffset; };
    return loops(before) || loops(after);
}

WrappedTime wrap(Ticks time, Interval span, Ends ends) {
    const Ticks nearest = std::clamp(time, span.begin, span.end);
    const End end = time < span.begin ? ends.before : ends.after;
    if (time == nearest || end == End::Hold)
        return {nearest};
    if (end == End::Linear || span.length() == 0)
        return {nearest, 0, 0, toSeconds(time - nearest)};

    // After the last key, a seam belongs to the cycle that it ends, as the last key itself does.
    const Ticks elapsed = time - span.begin;
    const std::int64_t cycle = floorDivide(elapsed - (time > span.end ? 1 : 0), span.length());
    const Ticks into = elapsed - cycle * span.length();
    if (end == End::PingPong)
        return {cycle % 2 == 0 ? span.begin + into : span.end - into};
    return {span.begin + into, cycle, end == End::LoopOffset ? static_cast<double>(cycle) : 0};
}

std::size_t keyIndexAt(std::span<const Key> keys, Ticks time) {
    const auto later = std::upper_bound(keys.begin() + 1, keys.end(), time,
                                        [](Ticks t, const Key& key) { return t < key.time; });
    return later - keys.begin() - 1;
}

} // namespace ember
