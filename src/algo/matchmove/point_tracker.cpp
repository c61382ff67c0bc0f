#include "algo/matchmove/point_tracker.h"

#include "core/parallel.h"

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

namespace ember::matchmove {
namespace {

constexpr double minPatchCorrelation = 0.85;

/// The maximum distance, in pixels, between the optical flow result and the affine match.
constexpr double maxTrackDisagreement = 2;

/// The reference patch is captured again when the correlation falls below the first limit, or when
/// the patch has grown or shrunk by the second.
constexpr double patchRefreshCorrelation = 0.93;
constexpr double patchRefreshScale = 1.35;

/// OpenCV's origin is the centre of the first pixel.
cv::Point2f toOpenCv(const glm::dvec2& position) {
    return {static_cast<float>(position.x - 0.5), static_cast<float>(position.y - 0.5)};
}

glm::dvec2 fromOpenCv(const cv::Point2f& position) {
    return {position.x + 0.5, position.y + 0.5};
}

} // namespace

struct TrackedPatch {
    cv::Point2f position;
    cv::Mat reference{}; ///< The reference patch. Empty once the point is lost.
    cv::Matx22f deformation = cv::Matx22f::eye();

    void captureReference(const cv::Mat& grey, int patternSize) {
        cv::getRectSubPix(grey, {patternSize, patternSize}, position, reference, CV_32F);
        deformation = cv::Matx22f::eye();
    }

    /// Matches the reference patch near `guess`. Returns false if there is no good match.
    bool refine(const cv::Point2f& guess, const cv::Mat& grey) {
        const int patternSize = reference.cols;
        const cv::Rect2f inside(cv::Point2f(1, 1) * (patternSize / 2.0),
                                cv::Size2f(grey.size() - reference.size()));
        if (!inside.contains(guess))
            return false;
        const cv::Rect searchArea =
            cv::Rect(cv::Point(guess) - cv::Point(patternSize, patternSize), reference.size() * 2) &
            cv::Rect({}, grey.size());
        cv::Mat window;
        grey(searchArea).convertTo(window, CV_32F);

        const cv::Vec2f middle = cv::Vec2f::all(static_cast<float>(patternSize - 1) / 2);
        const cv::Vec2f shift =
            cv::Vec2f(guess - cv::Point2f(searchArea.tl())) - deformation * middle;
        cv::Matx23f warp(deformation(0, 0), deformation(0, 1), shift[0], deformation(1, 0),
                         deformation(1, 1), shift[1]);
        double correlation = 0;
        try {
            correlation = cv::findTransformECC(
                reference, window, warp, cv::MOTION_AFFINE,
                {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 20, 1e-5}, cv::noArray(), 1);
        } catch (const cv::Exception&) {
            return false; // The match did not converge.
        }
        deformation = warp.get_minor<2, 2>(0, 0);
        position =
            cv::Point2f(warp * cv::Vec3f(middle[0], middle[1], 1)) + cv::Point2f(searchArea.tl());
        if (!(correlation > minPatchCorrelation &&
              cv::norm(position - guess) < maxTrackDisagreement))
            return false;
        const double area = cv::determinant(deformation);
        if (correlation < patchRefreshCorrelation ||
            std::max(area, 1 / area) > patchRefreshScale * patchRefreshScale)
            captureReference(grey, patternSize);
        return true;
    }
};

struct PointTracker::Impl {
    int patternSize;
    cv::Mat grey{};
    std::vector<TrackedPatch> points{};
};

PointTracker::PointTracker(int patternSize)
    : impl_(std::make_unique<Impl>(Impl{patternSize | 1})) {}
PointTracker::~PointTracker() = default;

void PointTracker::advance(const image::Image& image) {
    cv::Mat grey;
    cv::cvtColor(
        cv::Mat(image.height, image.width, CV_8UC4, const_cast<glm::u8vec4*>(image.pixels.data())),
        grey, cv::COLOR_RGBA2GRAY);
    std::vector<TrackedPatch*> live;
    std::vector<cv::Point2f> before;
    for (TrackedPatch& point : impl_->points) {
        if (grey.size() != impl_->grey.size())
            point.reference.release();
        if (point.reference.empty())
            continue;
        live.push_back(&point);
        before.push_back(point.position);
    }

    std::vector<cv::Point2f> guesses;
    std::vector<std::uint8_t> found;
    if (!live.empty())
        cv::calcOpticalFlowPyrLK(impl_->grey, grey, before, guesses, found, cv::noArray(),
                                 {impl_->patternSize, impl_->patternSize}, 4);
    forEachChunk(live.size(), 1, [&](Chunk chunk) {
        if (found[chunk.index] == 0 || !live[chunk.index]->refine(guesses[chunk.index], grey))
            live[chunk.index]->reference.release();
    });
    impl_->grey = grey;
}

std::vector<glm::dvec2> PointTracker::findCorners(int count) const {
    const cv::Mat& grey = impl_->grey;
    const int margin = impl_->patternSize;
    if (count <= 0 || std::min(grey.cols, grey.rows) <= 2 * margin)
        return {};
    const int spacing = std::max(grey.rows / 12, 4);
    cv::Mat allowed = cv::Mat::zeros(grey.size(), CV_8U);
    allowed(cv::Rect(margin, margin, grey.cols - 2 * margin, grey.rows - 2 * margin)).setTo(255);
    for (const TrackedPatch& point : impl_->points) {
        if (!point.reference.empty())
            cv::circle(allowed, point.position, spacing, 0, cv::FILLED);
    }

    std::vector<cv::Point2f> corners;
    cv::goodFeaturesToTrack(grey, corners, count, 0.02, spacing, allowed, 7);
    std::vector<glm::dvec2> positions(corners.size());
    std::transform(corners.begin(), corners.end(), positions.begin(), fromOpenCv);
    return positions;
}

void PointTracker::add(const glm::dvec2& position) {
    TrackedPatch& point = impl_->points.emplace_back(TrackedPatch{toOpenCv(position)});
    if (cv::Rect2f({}, cv::Size2f(impl_->grey.size())).contains(point.position))
        point.captureReference(impl_->grey, impl_->patternSize);
}

std::optional<glm::dvec2> PointTracker::positionOf(std::size_t point) const {
    const TrackedPatch& tracked = impl_->points[point];
    return tracked.reference.empty() ? std::nullopt : std::optional(fromOpenCv(tracked.position));
}

} // namespace ember::matchmove
