#include "kinds/footage/authoring/tracking.h"

#include "algo/matchmove/point_tracker.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// A detected point that is tracked for fewer frames than this is discarded.
constexpr std::size_t shortestFoundTrack = 8;
constexpr std::size_t mostFoundTracks = 1000;

using Trail2d = std::map<std::int64_t, glm::dvec2>;

/// Runs a `PointTracker` through a shot, and records its points' paths in the tracks' space.
class Follower {
public:
    explicit Follower(const TrackedShot& shot)
        : shot_(shot), points_(static_cast<int>(shot.tracker->stored<TrackerSettings>().pattern)) {}

    Result<> goTo(std::int64_t frame) {
        const Result<ImagePtr> picture = shot_.pictureOn(frame);
        if (!picture)
            return picture.error();
        frame_ = frame;
        middle_ = glm::dvec2((*picture)->width, (*picture)->height) / 2.0;
        scale_ = glm::dvec2(1, -1) * shot_.scaleOf(**picture);
        points_.show(**picture);
        live = 0;
        for (std::size_t i = 0; i < trails.size(); ++i) {
            if (const std::optional<glm::dvec2> pixel = points_.placeOf(i)) {
                trails[i][frame] = (*pixel - middle_) / scale_;
                ++live;
            }
        }
        return {};
    }

    void add(const glm::dvec2& place) {
        points_.add(middle_ + place * scale_);
        trails.push_back({{frame_, place}});
        ++live;
    }

    void addCorners(int count) {
        for (const glm::dvec2& pixel : points_.findCorners(count))
            add((pixel - middle_) / scale_);
    }

    std::vector<Trail2d> trails;
    int live = 0;

private:
    const TrackedShot& shot_;
    PointTracker points_;
    std::int64_t frame_ = 0;
    glm::dvec2 middle_{0};
    glm::dvec2 scale_{1};
};

} // namespace

Result<> findAndTrack(Document& document, const ObjectId& tracker, const Task& task) {
    const Document before = document;
    const Result<TrackedShot> shot = TrackedShot::of(before, before.at(tracker));
    if (!shot)
        return shot.error();
    const auto wanted = static_cast<int>(shot->tracker->stored<TrackerSettings>().count);
    const std::int64_t frames = before.settings().frameCount();
    Follower follower(*shot);
    for (std::int64_t frame = 0;
         frame < frames && task.goOn(static_cast<double>(frame) / static_cast<double>(frames));
         ++frame) {
        if (const Result<> shown = follower.goTo(frame); !shown)
            return shown.error();
        if (5 * follower.live < 4 * wanted && follower.trails.size() < mostFoundTracks)
            follower.addCorners(wanted - follower.live);
    }
    std::erase_if(follower.trails, [&](const Trail2d& trail) {
        return trail.size() < std::min<std::size_t>(shortestFoundTrack, frames);
    });
    if (follower.trails.empty())
        return Error{{}, {}, "the footage has no detail that could be followed"};
    for (const Trail2d& trail : follower.trails)
        addTrack(document, tracker, trail);
    return {};
}

Result<> trackOn(Document& document, const ObjectId& track, const Task& task, int way) {
    const Result<TrackedShot> shot = TrackedShot::of(document, document.at(track));
    if (!shot)
        return shot.error();
    const Rate rate = document.settings().frames();
    const std::int64_t first = rate.nearestIndex(task.time);
    const std::int64_t last = way > 0 ? std::max(document.settings().frameCount() - 1, first) : 0;
    Follower follower(*shot);
    for (std::int64_t frame = first;
         way * (last - frame) >= 0 && (frame == first || follower.live > 0) &&
         task.goOn(static_cast<double>(frame - first) / static_cast<double>(last - first + way));
         frame += way) {
        if (const Result<> shown = follower.goTo(frame); !shown)
            return shown.error();
        if (frame == first)
            follower.add(document.at(track).transformAt(rate.timeOf(first)).position);
    }
    if (follower.trails.empty() || follower.trails.front().size() < 2)
        return Error{{},
                     {},
                     fmt::format("it cannot be followed from frame {}; put it on a corner, or "
                                 "change the tracker's pattern",
                                 first)};
    const Trail2d& trail = follower.trails.front();
    document.modify(track, [&](Object& object) {
        keyTrack(object, rate, trail, {trail.begin()->first, trail.rbegin()->first});
    });
    return {};
}

} // namespace ember
