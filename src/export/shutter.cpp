#include "export/shutter.h"

#include "sim/scene_view.h"

namespace ember {
namespace {

/// The shutter interval is split into this many slices, and each is searched for one cut.
constexpr int searchedSlices = 8;

/// A camera that changes by more than this within one tick has cut.
constexpr double smallestJump = 1e-4;

double differenceOf(const View& a, const View& b) {
    const glm::dvec3 up(0, 1, 0);
    return glm::distance(a.position, b.position) + glm::distance(a.forward(), b.forward()) +
           glm::distance(a.orientation * up, b.orientation * up) +
           std::abs(a.lens.halfHeightAt(1) - b.lens.halfHeightAt(1));
}

/// The first tick after a cut. Bisection follows the faster half: motion shrinks with the
/// interval, and a jump does not.
std::optional<Ticks> cutWithin(const Document& document, Interval interval) {
    View first = cameraView(document, interval.begin).value();
    View last = cameraView(document, interval.end).value();
    while (interval.length() > 1 && differenceOf(first, last) > smallestJump) {
        const View middle = cameraView(document, interval.middle()).value();
        if (differenceOf(first, middle) > differenceOf(middle, last)) {
            interval.end = interval.middle();
            last = middle;
        } else {
            interval.begin = interval.middle();
            first = middle;
        }
    }
    return differenceOf(first, last) > smallestJump ? std::optional(interval.end) : std::nullopt;
}

} // namespace

Interval withinOneCut(const Document& document, Interval shutter, Ticks time) {
    Interval kept = shutter;
    for (int i = 0; i < searchedSlices && cameraView(document, time); ++i) {
        const std::optional<Ticks> cut = cutWithin(document, shutter.slice(i, searchedSlices));
        if (cut && *cut <= time)
            kept.begin = *cut;
        else if (cut)
            kept.end = std::min(kept.end, *cut - 1);
    }
    return kept;
}

} // namespace ember
