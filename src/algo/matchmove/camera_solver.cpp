#include "algo/matchmove/camera_solver.h"

#include "algo/geometry/triangulation.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

constexpr std::size_t fewestTracks = 8;
constexpr std::size_t seedEyes = 6;

/// Depth can be recovered only if a rotation-only solve has at least this error, in pixels.
constexpr double leastParallax = 0.8;
constexpr double pointTolerance = 3;

std::size_t sharedTracks(const Sightings& seen, std::size_t a, std::size_t b) {
    return std::ranges::count_if(seen[a],
                                 [&](const auto& entry) { return seen[b].contains(entry.first); });
}

/// A few frames starting at `first`, over which half of that frame's tracks survive. Empty if too
/// few tracks do.
std::vector<std::size_t> windowFrom(const Sightings& seen, std::size_t first) {
    std::size_t last = first;
    while (last + 1 < seen.size() &&
           sharedTracks(seen, first, last + 1) >= std::max(fewestTracks, seen[first].size() / 2))
        ++last;
    std::vector<std::size_t> frames;
    for (std::size_t i = 0, count = std::min(seedEyes, last - first + 1); count > 1 && i < count;
         ++i)
        frames.push_back(first + (last - first) * i / (count - 1));
    return frames;
}

/// Solves a window of frames, starting with every point on a plane that leans by `tilt`.
Bundle seeded(const Sightings& seen, const std::vector<std::size_t>& window, double focal,
              const glm::dvec2& tilt, const Bundle::Freedom& freedom) {
    Bundle bundle{&seen, focal, {{window.front(), {}}}};
    double reach = 1;
    for (const auto& entry : seen[window.front()])
        reach = std::max(reach, std::abs(glm::dot(entry.second, tilt)) / 0.7);
    for (const auto& [track, place] : seen[window.front()]) {
        if (seen[window.back()].contains(track))
            bundle.points[track] =
                glm::dvec3(place / focal, -1) / (1 + glm::dot(place, tilt) / reach);
    }
    for (std::size_t i = 1; i < window.size(); ++i)
        bundle.resect(window[i], bundle.eyes.rbegin()->second, freedom.travel);
    bundle.adjust(freedom);
    return bundle;
}

double medianError(const Bundle& bundle) {
    std::vector<double> errors;
    for (const auto& entry : bundle.errors())
        errors.push_back(entry.second);
    std::ranges::sort(errors);
    return errors.empty() ? 0 : errors[errors.size() / 2];
}

/// The error, in pixels, of the best fit to two frames by a camera that only rotates and zooms.
double missOfTripod(const Sightings& seen, std::size_t a, std::size_t b, double focal,
                    bool solvesLens) {
    const auto missAt = [&](double zoom) {
        Sightings pair{seen[a], seen[b]};
        for (auto& entry : pair[1])
            entry.second *= std::exp2(zoom);
        return medianError(seeded(pair, {0, 1}, focal, {}, {solvesLens, false, 30}));
    };
    double low = -2;
    double high = 2;
    while (high - low > 1e-3) {
        const double middle = (low + high) / 2;
        const double nudge = (high - low) / 16;
        if (missAt(middle - nudge) < missAt(middle + nudge))
            high = middle + nudge;
        else
            low = middle - nudge;
    }
    return missAt(low);
}

/// A camera that never rotates fits equally well at any focal length, with the scene stretched to
/// match. So this tests whether a different focal length makes the error worse.
bool tellsItsLens(const Bundle& solved) {
    Bundle other = solved;
    other.focal *= 1.25;
    other.adjust({false});
    return medianError(other) > 1.03 * medianError(solved) + 0.002;
}

class CameraSolver {
public:
    CameraSolver(const Sightings& seen, bool isLensKnown, const std::function<bool(double)>& goOn)
        : seen_(seen), solvesLens_(!isLensKnown), goOn_(goOn), bundle_{&seen, 1} {}

    /// Solves the window of frames that a tripod camera fits worst. Ground, walls and the two
    /// interpretations of a plane are separate local minima, so several starting points are tried.
    Result<> seed(double focal) {
        std::vector<std::size_t> best;
        double parallax = 0;
        for (std::size_t first = 0; first < seen_.size(); first += seen_.size() / 12 + 1) {
            const std::vector<std::size_t> window = windowFrom(seen_, first);
            const double unexplained =
                window.empty()
                    ? -1
                    : medianError(seeded(seen_, window, focal, {}, {solvesLens_, false, 30}));
            if (unexplained >= parallax)
                std::tie(best, parallax) = std::pair(window, unexplained);
        }
        if (best.empty())
            return Error{
                {},
                {},
                fmt::format("there are too few tracks; at least {} must last from frame to frame",
                            fewestTracks)};

        double least = 1e18;
        for (const double zoom : solvesLens_ ? std::vector{1.0, 0.55, 2.0} : std::vector{1.0}) {
            for (const glm::dvec2 tilt : {glm::dvec2(0, -1), {0, 0}, {1, 0}, {-1, 0}, {0, 1}}) {
                if (parallax < leastParallax || !goOn_(0.1))
                    break;
                Bundle trial = seeded(seen_, best, focal * zoom, tilt, {solvesLens_, true, 60});
                if (const double error = medianError(trial); error < least)
                    std::tie(bundle_, least) = std::pair(std::move(trial), error);
            }
        }
        if (parallax < 1.5 * least ||
            missOfTripod(seen_, best.front(), best.back(), focal, solvesLens_) < 1.5 * least)
            return Error{{},
                         {},
                         "the shot has no parallax: the camera stands still or only turns and "
                         "zooms, so depth cannot be solved"};
        return {};
    }

    /// Extends the solve from the seed in both directions, adding a camera every few frames.
    void spread() {
        const std::size_t stride = std::min<std::size_t>(seen_.size() / 40 + 1, 6);
        const std::size_t start = bundle_.eyes.begin()->first;
        std::vector<std::size_t> order;
        for (std::size_t frame = start; frame < seen_.size(); frame += stride)
            order.push_back(frame);
        for (std::size_t back = stride; back <= start; back += stride)
            order.push_back(start - back);
        std::size_t adjusted = bundle_.eyes.size();
        for (std::size_t i = 0;
             i < order.size() &&
             goOn_(0.2 + 0.6 * static_cast<double>(i) / static_cast<double>(order.size()));
             ++i) {
            if (!place(order[i]))
                continue;
            addPointsSeenIn(order[i]);
            if (bundle_.eyes.size() > adjusted + 3 + adjusted / 6) {
                bundle_.adjust({solvesLens_, true, 8});
                adjusted = bundle_.eyes.size();
            }
        }
    }

    Result<Bundle> finish() {
        for (int round = 0; round < 2 && goOn_(0.8 + 0.1 * round); ++round) {
            bundle_.adjust({solvesLens_});
            const double worst = std::max(3 * medianError(bundle_), 0.5);
            for (const auto& [track, error] : bundle_.errors()) {
                if (error > worst)
                    bundle_.points.erase(track);
            }
        }
        bundle_.adjust({solvesLens_});
        if (solvesLens_ && goOn_(0.93) && !tellsItsLens(bundle_))
            return Error{{},
                         {},
                         "the camera hardly rotates, so its focal length cannot be solved; set its "
                         "field of view and tick Knows lens"};

        // The tracks may cover only part of the shot, but that part must have no gaps.
        std::size_t end = seen_.size();
        while (seen_[end - 1].empty())
            --end;
        bool hasBegun = false;
        for (std::size_t frame = 0; frame < end && goOn_(0.95); ++frame) {
            hasBegun = hasBegun || !seen_[frame].empty();
            if (hasBegun && !place(frame))
                return Error{{},
                             {},
                             fmt::format("frame {} has too few tracks that agree; {} are needed",
                                         frame, Bundle::fewestPoints)};
        }
        return bundle_;
    }

private:
    /// Solves a frame's camera, starting from the nearest solved frame.
    bool place(std::size_t frame) {
        auto near = bundle_.eyes.lower_bound(frame);
        if (near == bundle_.eyes.end() ||
            (near != bundle_.eyes.begin() && frame - std::prev(near)->first < near->first - frame))
            --near;
        return near->first == frame || bundle_.resect(frame, near->second);
    }

    void addPointsSeenIn(std::size_t latest) {
        for (const auto& entry : seen_[latest]) {
            const std::size_t track = entry.first;
            if (bundle_.points.contains(track))
                continue;
            std::vector<SightLine> lines;
            for (const auto& [frame, eye] : bundle_.eyes) {
                if (const auto place = seen_[frame].find(track); place != seen_[frame].end())
                    lines.push_back(
                        {{eye.position, eye.orientation() * glm::normalize(glm::dvec3(
                                                                place->second, -bundle_.focal))},
                         bundle_.focal});
            }
            if (const std::optional<glm::dvec3> point = triangulate(lines, pointTolerance))
                bundle_.points[track] = *point;
        }
    }

    const Sightings& seen_;
    bool solvesLens_;
    const std::function<bool(double)>& goOn_;
    Bundle bundle_;
};

} // namespace

Result<Bundle> solveCamera(const Sightings& seen, double focal, bool isLensKnown,
                           const std::function<bool(double)>& goOn) {
    CameraSolver solver(seen, isLensKnown, goOn);
    if (const Result<> seed = solver.seed(focal); !seed)
        return seed.error();
    solver.spread();
    return solver.finish();
}

} // namespace ember
