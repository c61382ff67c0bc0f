#include "algo/matchmove/camera_solver.h"

#include "algo/geometry/triangulation.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::matchmove {
namespace {

constexpr std::size_t minSharedTracks = 8;
constexpr std::size_t seedCameraCount = 6;

/// Depth can be recovered only if a rotation-only solve has at least this error, in pixels.
constexpr double minParallax = 0.8;
constexpr double pointTolerance = 3;

std::size_t countSharedTracks(const Observations& observations, std::size_t a, std::size_t b) {
    return std::ranges::count_if(
        observations[a], [&](const auto& entry) { return observations[b].contains(entry.first); });
}

/// A few frames starting at `first`, over which half of that frame's tracks survive. Empty if too
/// few tracks do.
std::vector<std::size_t> seedWindowFrom(const Observations& observations, std::size_t first) {
    std::size_t last = first;
    while (last + 1 < observations.size() &&
           countSharedTracks(observations, first, last + 1) >=
               std::max(minSharedTracks, observations[first].size() / 2))
        ++last;
    std::vector<std::size_t> frames;
    for (std::size_t i = 0, count = std::min(seedCameraCount, last - first + 1);
         count > 1 && i < count; ++i)
        frames.push_back(first + (last - first) * i / (count - 1));
    return frames;
}

/// Solves a window of frames, starting with every point on a plane that leans by `tilt`.
Reconstruction seedReconstruction(const Observations& observations,
                                  const std::vector<std::size_t>& window, double focalLength,
                                  const glm::dvec2& tilt,
                                  const Reconstruction::AdjustOptions& options) {
    Reconstruction reconstruction{&observations, focalLength, {{window.front(), {}}}};
    double reach = 1;
    for (const auto& entry : observations[window.front()])
        reach = std::max(reach, std::abs(glm::dot(entry.second, tilt)) / 0.7);
    for (const auto& [track, position] : observations[window.front()]) {
        if (observations[window.back()].contains(track))
            reconstruction.points[track] =
                glm::dvec3(position / focalLength, -1) / (1 + glm::dot(position, tilt) / reach);
    }
    for (std::size_t i = 1; i < window.size(); ++i)
        reconstruction.resect(window[i], reconstruction.cameras.rbegin()->second,
                              options.solvesPosition);
    reconstruction.bundleAdjust(options);
    return reconstruction;
}

double medianError(const Reconstruction& reconstruction) {
    std::vector<double> errors;
    for (const auto& entry : reconstruction.trackErrors())
        errors.push_back(entry.second);
    std::ranges::sort(errors);
    return errors.empty() ? 0 : errors[errors.size() / 2];
}

/// The error, in pixels, of the best fit to two frames by a camera that only rotates and zooms.
double tripodError(const Observations& observations, std::size_t a, std::size_t b,
                   double focalLength, bool solvesFocalLength) {
    const auto errorAt = [&](double zoom) {
        Observations pair{observations[a], observations[b]};
        for (auto& entry : pair[1])
            entry.second *= std::exp2(zoom);
        return medianError(
            seedReconstruction(pair, {0, 1}, focalLength, {}, {solvesFocalLength, false, 30}));
    };
    double low = -2;
    double high = 2;
    while (high - low > 1e-3) {
        const double middle = (low + high) / 2;
        const double nudge = (high - low) / 16;
        if (errorAt(middle - nudge) < errorAt(middle + nudge))
            high = middle + nudge;
        else
            low = middle - nudge;
    }
    return errorAt(low);
}

/// A camera that never rotates fits equally well at any focal length, with the scene stretched to
/// match. So this tests whether a different focal length makes the error worse.
bool isFocalLengthObservable(const Reconstruction& solved) {
    Reconstruction other = solved;
    other.focalLength *= 1.25;
    other.bundleAdjust({false});
    return medianError(other) > 1.03 * medianError(solved) + 0.002;
}

class CameraSolver {
public:
    CameraSolver(const Observations& observations, bool isFocalLengthKnown,
                 const std::function<bool(double)>& onProgress)
        : observations_(observations), solvesFocalLength_(!isFocalLengthKnown),
          onProgress_(onProgress), reconstruction_{&observations, 1} {}

    /// Solves the window of frames that a tripod camera fits worst. Ground, walls and the two
    /// interpretations of a plane are separate local minima, so several starting points are tried.
    Result<> seed(double focalLength) {
        std::vector<std::size_t> best;
        double parallax = 0;
        for (std::size_t first = 0; first < observations_.size();
             first += observations_.size() / 12 + 1) {
            const std::vector<std::size_t> window = seedWindowFrom(observations_, first);
            const double unexplained =
                window.empty()
                    ? -1
                    : medianError(seedReconstruction(observations_, window, focalLength, {},
                                                     {solvesFocalLength_, false, 30}));
            if (unexplained >= parallax)
                std::tie(best, parallax) = std::pair(window, unexplained);
        }
        if (best.empty())
            return Error{
                {},
                {},
                fmt::format("there are too few tracks; at least {} must last from frame to frame",
                            minSharedTracks)};

        double bestError = 1e18;
        for (const double zoom :
             solvesFocalLength_ ? std::vector{1.0, 0.55, 2.0} : std::vector{1.0}) {
            for (const glm::dvec2 tilt : {glm::dvec2(0, -1), {0, 0}, {1, 0}, {-1, 0}, {0, 1}}) {
                if (parallax < minParallax || !onProgress_(0.1))
                    break;
                Reconstruction trial = seedReconstruction(observations_, best, focalLength * zoom,
                                                          tilt, {solvesFocalLength_, true, 60});
                if (const double error = medianError(trial); error < bestError)
                    std::tie(reconstruction_, bestError) = std::pair(std::move(trial), error);
            }
        }
        if (parallax < 1.5 * bestError ||
            tripodError(observations_, best.front(), best.back(), focalLength, solvesFocalLength_) <
                1.5 * bestError)
            return Error{{},
                         {},
                         "the shot has no parallax: the camera stands still or only turns and "
                         "zooms, so depth cannot be solved"};
        return {};
    }

    /// Extends the solve from the seed in both directions, adding a camera every few frames.
    void extend() {
        const std::size_t stride = std::min<std::size_t>(observations_.size() / 40 + 1, 6);
        const std::size_t start = reconstruction_.cameras.begin()->first;
        std::vector<std::size_t> order;
        for (std::size_t frame = start; frame < observations_.size(); frame += stride)
            order.push_back(frame);
        for (std::size_t back = stride; back <= start; back += stride)
            order.push_back(start - back);
        std::size_t adjusted = reconstruction_.cameras.size();
        for (std::size_t i = 0;
             i < order.size() &&
             onProgress_(0.2 + 0.6 * static_cast<double>(i) / static_cast<double>(order.size()));
             ++i) {
            if (!registerFrame(order[i]))
                continue;
            addPointsSeenIn(order[i]);
            if (reconstruction_.cameras.size() > adjusted + 3 + adjusted / 6) {
                reconstruction_.bundleAdjust({solvesFocalLength_, true, 8});
                adjusted = reconstruction_.cameras.size();
            }
        }
    }

    Result<Reconstruction> finish() {
        for (int round = 0; round < 2 && onProgress_(0.8 + 0.1 * round); ++round) {
            reconstruction_.bundleAdjust({solvesFocalLength_});
            const double worst = std::max(3 * medianError(reconstruction_), 0.5);
            for (const auto& [track, error] : reconstruction_.trackErrors()) {
                if (error > worst)
                    reconstruction_.points.erase(track);
            }
        }
        reconstruction_.bundleAdjust({solvesFocalLength_});
        if (solvesFocalLength_ && onProgress_(0.93) && !isFocalLengthObservable(reconstruction_))
            return Error{{},
                         {},
                         "the camera hardly rotates, so its focal length cannot be solved; set its "
                         "field of view and tick Known lens"};

        // The tracks may cover only part of the shot, but that part must have no gaps.
        std::size_t end = observations_.size();
        while (observations_[end - 1].empty())
            --end;
        bool hasBegun = false;
        for (std::size_t frame = 0; frame < end && onProgress_(0.95); ++frame) {
            hasBegun = hasBegun || !observations_[frame].empty();
            if (hasBegun && !registerFrame(frame))
                return Error{{},
                             {},
                             fmt::format("frame {} has too few tracks that agree; {} are needed",
                                         frame, Reconstruction::minPoints)};
        }
        return reconstruction_;
    }

private:
    /// Solves a frame's camera, starting from the nearest solved frame.
    bool registerFrame(std::size_t frame) {
        auto nearest = reconstruction_.cameras.lower_bound(frame);
        if (nearest == reconstruction_.cameras.end() ||
            (nearest != reconstruction_.cameras.begin() &&
             frame - std::prev(nearest)->first < nearest->first - frame))
            --nearest;
        return nearest->first == frame || reconstruction_.resect(frame, nearest->second);
    }

    void addPointsSeenIn(std::size_t latest) {
        for (const auto& entry : observations_[latest]) {
            const std::size_t track = entry.first;
            if (reconstruction_.points.contains(track))
                continue;
            std::vector<geometry::CameraRay> lines;
            for (const auto& [frame, camera] : reconstruction_.cameras) {
                if (const auto position = observations_[frame].find(track);
                    position != observations_[frame].end())
                    lines.push_back({{camera.position,
                                      camera.orientation() *
                                          glm::normalize(glm::dvec3(position->second,
                                                                    -reconstruction_.focalLength))},
                                     reconstruction_.focalLength});
            }
            if (const std::optional<glm::dvec3> point =
                    geometry::triangulate(lines, pointTolerance))
                reconstruction_.points[track] = *point;
        }
    }

    const Observations& observations_;
    bool solvesFocalLength_;
    const std::function<bool(double)>& onProgress_;
    Reconstruction reconstruction_;
};

} // namespace

Result<Reconstruction> solveCamera(const Observations& observations, double focalLength,
                                   bool isFocalLengthKnown,
                                   const std::function<bool(double)>& onProgress) {
    CameraSolver solver(observations, isFocalLengthKnown, onProgress);
    if (const Result<> seed = solver.seed(focalLength); !seed)
        return seed.error();
    solver.extend();
    return solver.finish();
}

} // namespace ember::matchmove
