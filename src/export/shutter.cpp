#include "export/shutter.h"

#include "sim/camera_framing.h"

namespace ember::exports {
namespace {

/// The shutter interval is split into this many slices, and each is searched for one cut.
constexpr int cutSearchSlices = 8;

/// A camera that changes by more than this within one tick has cut.
constexpr double minCutDifference = 1e-4;

double cameraDifference(const sim::View& a, const sim::View& b) {
    const glm::dvec3 up(0, 1, 0);
    return glm::distance(a.position, b.position) + glm::distance(a.forward(), b.forward()) +
           glm::distance(a.orientation * up, b.orientation * up) +
           std::abs(a.lens.halfHeightAt(1) - b.lens.halfHeightAt(1));
}

/// The first tick after a cut. Bisection follows the faster half: motion shrinks with the
/// interval, and a jump does not.
std::optional<Ticks> findCameraCut(const model::Document& document, Interval interval) {
    sim::View first = sim::cameraView(document, interval.begin).value();
    sim::View last = sim::cameraView(document, interval.end).value();
    while (interval.length() > 1 && cameraDifference(first, last) > minCutDifference) {
        const sim::View middle = sim::cameraView(document, interval.middle()).value();
        if (cameraDifference(first, middle) > cameraDifference(middle, last)) {
            interval.end = interval.middle();
            last = middle;
        } else {
            interval.begin = interval.middle();
            first = middle;
        }
    }
    return cameraDifference(first, last) > minCutDifference ? std::optional(interval.end)
                                                            : std::nullopt;
}

} // namespace

Interval clipShutterToCuts(const model::Document& document, Interval shutter, Ticks time) {
    Interval clipped = shutter;
    const Ticks repeat = document.loop() ? time - document.loop()->wrap(time) : 0;
    for (const model::Cut& cut : document.settings().cuts) {
        if (const Ticks at = document.settings().timeOf(cut) + repeat; at <= time)
            clipped.begin = std::max(clipped.begin, at);
        else
            clipped.end = std::min(clipped.end, at - 1);
    }
    shutter = clipped;
    for (int i = 0; i < cutSearchSlices && sim::cameraView(document, time); ++i) {
        const std::optional<Ticks> cut = findCameraCut(document, shutter.slice(i, cutSearchSlices));
        if (cut && *cut <= time)
            clipped.begin = *cut;
        else if (cut)
            clipped.end = std::min(clipped.end, *cut - 1);
    }
    return clipped;
}

} // namespace ember::exports
