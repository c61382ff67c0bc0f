#include "algo/matchmove/point_tracker.h"

#include "core/parallel.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace ember {
namespace {

constexpr double leastLikeness = 0.85;

/// The maximum distance, in pixels, between the optical flow result and the affine match.
constexpr double mostDisagreement = 2;

/// The reference patch is captured again when the correlation falls below the first limit, or when
/// the patch has grown or shrunk by the second.
constexpr double staleLikeness = 0.93;
constexpr double staleStretch = 1.35;

/// OpenCV's origin is the centre of the first pixel.
cv::Point2f toOpenCv(const glm::dvec2& place) {
    return {static_cast<float>(place.x - 0.5), static_cast<float>(place.y - 0.5)};
}

glm::dvec2 fromOpenCv(const cv::Point2f& place) {
    return {place.x + 0.5, place.y + 0.5};
}

} // namespace

struct FollowedPoint {
    cv::Point2f place;
    cv::Mat look{}; ///< The reference patch. Empty once the point is lost.
    cv::Matx22f stretch = cv::Matx22f::eye();

    void takeLook(const cv::Mat& grey, int pattern) {
        cv::getRectSubPix(grey, {pattern, pattern}, place, look, CV_32F);
        stretch = cv::Matx22f::eye();
    }

    /// Matches the reference patch near `guess`. Returns false if there is no good match.
    bool moveTo(const cv::Point2f& guess, const cv::Mat& grey) {
        const int pattern = look.cols;
        const cv::Rect2f inside(cv::Point2f(1, 1) * (pattern / 2.0),
                                cv::Size2f(grey.size() - look.size()));
        if (!inside.contains(guess))
            return false;
        const cv::Rect near =
            cv::Rect(cv::Point(guess) - cv::Point(pattern, pattern), look.size() * 2) &
            cv::Rect({}, grey.size());
        cv::Mat window;
        grey(near).convertTo(window, CV_32F);

        const cv::Vec2f middle = cv::Vec2f::all(static_cast<float>(pattern - 1) / 2);
        const cv::Vec2f shift = cv::Vec2f(guess - cv::Point2f(near.tl())) - stretch * middle;
        cv::Matx23f warp(stretch(0, 0), stretch(0, 1), shift[0], stretch(1, 0), stretch(1, 1),
                         shift[1]);
        double likeness = 0;
        try {
            likeness = cv::findTransformECC(
                look, window, warp, cv::MOTION_AFFINE,
                {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 20, 1e-5}, cv::noArray(), 1);
        } catch (const cv::Exception&) {
            return false; // The match did not converge.
        }
        stretch = warp.get_minor<2, 2>(0, 0);
        place = cv::Point2f(warp * cv::Vec3f(middle[0], middle[1], 1)) + cv::Point2f(near.tl());
        if (!(likeness > leastLikeness && cv::norm(place - guess) < mostDisagreement))
            return false;
        const double area = cv::determinant(stretch);
        if (likeness < staleLikeness || std::max(area, 1 / area) > staleStretch * staleStretch)
            takeLook(grey, pattern);
        return true;
    }
};

struct PointTracker::Own {
    int pattern;
    cv::Mat grey{};
    std::vector<FollowedPoint> points{};
};

PointTracker::PointTracker(int pattern) : own_(std::make_unique<Own>(Own{pattern | 1})) {}
PointTracker::~PointTracker() = default;

void PointTracker::show(const Image& picture) {
    cv::Mat grey;
    cv::cvtColor(cv::Mat(picture.height, picture.width, CV_8UC4,
                         const_cast<glm::u8vec4*>(picture.pixels.data())),
                 grey, cv::COLOR_RGBA2GRAY);
    std::vector<FollowedPoint*> live;
    std::vector<cv::Point2f> before;
    for (FollowedPoint& point : own_->points) {
        if (grey.size() != own_->grey.size())
            point.look.release();
        if (point.look.empty())
            continue;
        live.push_back(&point);
        before.push_back(point.place);
    }

    std::vector<cv::Point2f> guesses;
    std::vector<std::uint8_t> found;
    if (!live.empty())
        cv::calcOpticalFlowPyrLK(own_->grey, grey, before, guesses, found, cv::noArray(),
                                 {own_->pattern, own_->pattern}, 4);
    forEachChunk(live.size(), 1, [&](Chunk chunk) {
        if (found[chunk.index] == 0 || !live[chunk.index]->moveTo(guesses[chunk.index], grey))
            live[chunk.index]->look.release();
    });
    own_->grey = grey;
}

std::vector<glm::dvec2> PointTracker::findCorners(int count) const {
    const cv::Mat& grey = own_->grey;
    const int margin = own_->pattern;
    if (count <= 0 || std::min(grey.cols, grey.rows) <= 2 * margin)
        return {};
    const int spacing = std::max(grey.rows / 12, 4);
    cv::Mat allowed = cv::Mat::zeros(grey.size(), CV_8U);
    allowed(cv::Rect(margin, margin, grey.cols - 2 * margin, grey.rows - 2 * margin)).setTo(255);
    for (const FollowedPoint& point : own_->points) {
        if (!point.look.empty())
            cv::circle(allowed, point.place, spacing, 0, cv::FILLED);
    }

    std::vector<cv::Point2f> corners;
    cv::goodFeaturesToTrack(grey, corners, count, 0.02, spacing, allowed, 7);
    std::vector<glm::dvec2> places(corners.size());
    std::transform(corners.begin(), corners.end(), places.begin(), fromOpenCv);
    return places;
}

void PointTracker::add(const glm::dvec2& place) {
    FollowedPoint& point = own_->points.emplace_back(FollowedPoint{toOpenCv(place)});
    if (cv::Rect2f({}, cv::Size2f(own_->grey.size())).contains(point.place))
        point.takeLook(own_->grey, own_->pattern);
}

std::optional<glm::dvec2> PointTracker::placeOf(std::size_t point) const {
    const FollowedPoint& followed = own_->points[point];
    return followed.look.empty() ? std::nullopt : std::optional(fromOpenCv(followed.place));
}

} // namespace ember
