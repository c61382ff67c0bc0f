#include "kinds/footage/authoring/tracking.h"

#include "algo/matchmove/point_tracker.h"

#include <fmt/format.h>

namespace ember::footage {
namespace {

/// A detected point that is tracked for fewer frames than this is discarded.
constexpr std::size_t minDetectedTrackFrames = 8;
constexpr std::size_t maxDetectedTracks = 1000;

using TrackPath = std::map<std::int64_t, glm::dvec2>;

/// Runs a `PointTracker` through a shot, and records its points' paths in the tracks' space.
class ShotTracker {
public:
    explicit ShotTracker(const TrackedShot& shot)
        : shot_(shot),
          points_(static_cast<int>(shot.tracker->stored<TrackerSettings>().patternSize)) {}

    Result<> advanceTo(std::int64_t frame) {
        const Result<image::ImagePtr> image = shot_.imageAtFrame(frame);
        if (!image)
            return image.error();
        frame_ = frame;
        imageCentre_ = glm::dvec2((*image)->width, (*image)->height) / 2.0;
        scale_ = glm::dvec2(1, -1) * shot_.pixelsPerUnit(**image);
        points_.advance(**image);
        activeCount = 0;
        for (std::size_t i = 0; i < paths.size(); ++i) {
            if (const std::optional<glm::dvec2> pixel = points_.positionOf(i)) {
                paths[i][frame] = (*pixel - imageCentre_) / scale_;
                ++activeCount;
            }
        }
        return {};
    }

    void add(const glm::dvec2& position) {
        points_.add(imageCentre_ + position * scale_);
        paths.push_back({{frame_, position}});
        ++activeCount;
    }

    void addCorners(int count) {
        for (const glm::dvec2& pixel : points_.findCorners(count))
            add((pixel - imageCentre_) / scale_);
    }

    std::vector<TrackPath> paths;
    int activeCount = 0;

private:
    const TrackedShot& shot_;
    matchmove::PointTracker points_;
    std::int64_t frame_ = 0;
    glm::dvec2 imageCentre_{0};
    glm::dvec2 scale_{1};
};

} // namespace

Result<> detectAndTrackFeatures(model::Document& document, const model::ObjectId& tracker,
                                const authoring::OperationContext& context) {
    const model::Document before = document;
    const Result<TrackedShot> shot = TrackedShot::of(before, before.at(tracker));
    if (!shot)
        return shot.error();
    const auto wanted = static_cast<int>(shot->tracker->stored<TrackerSettings>().trackCount);
    const std::int64_t frames = before.settings().frameCount();
    ShotTracker shotTracker(*shot);
    for (std::int64_t frame = 0; frame < frames && context.onProgress(static_cast<double>(frame) /
                                                                      static_cast<double>(frames));
         ++frame) {
        if (const Result<> advanced = shotTracker.advanceTo(frame); !advanced)
            return advanced.error();
        if (5 * shotTracker.activeCount < 4 * wanted &&
            shotTracker.paths.size() < maxDetectedTracks)
            shotTracker.addCorners(wanted - shotTracker.activeCount);
    }
    std::erase_if(shotTracker.paths, [&](const TrackPath& path) {
        return path.size() < std::min<std::size_t>(minDetectedTrackFrames, frames);
    });
    if (shotTracker.paths.empty())
        return Error{{}, {}, "the footage has no detail that could be followed"};
    for (const TrackPath& path : shotTracker.paths)
        addTrack(document, tracker, path);
    return {};
}

Result<> trackFromPlayhead(model::Document& document, const model::ObjectId& track,
                           const authoring::OperationContext& context, int direction) {
    const Result<TrackedShot> shot = TrackedShot::of(document, document.at(track));
    if (!shot)
        return shot.error();
    const Rate rate = document.settings().frameRate();
    const std::int64_t first = rate.nearestIndex(context.time);
    const std::int64_t last =
        direction > 0 ? std::max(document.settings().frameCount() - 1, first) : 0;
    ShotTracker shotTracker(*shot);
    for (std::int64_t frame = first;
         direction * (last - frame) >= 0 && (frame == first || shotTracker.activeCount > 0) &&
         context.onProgress(static_cast<double>(frame - first) /
                            static_cast<double>(last - first + direction));
         frame += direction) {
        if (const Result<> advanced = shotTracker.advanceTo(frame); !advanced)
            return advanced.error();
        if (frame == first)
            shotTracker.add(document.at(track).transformAt(rate.timeOf(first)).position);
    }
    if (shotTracker.paths.empty() || shotTracker.paths.front().size() < 2)
        return Error{{},
                     {},
                     fmt::format("it cannot be followed from frame {}; put it on a corner, or "
                                 "change the tracker's pattern",
                                 first)};
    const TrackPath& path = shotTracker.paths.front();
    document.modify(track, [&](model::Object& object) {
        keyTrack(object, rate, path, {path.begin()->first, path.rbegin()->first});
    });
    return {};
}

} // namespace ember::footage
