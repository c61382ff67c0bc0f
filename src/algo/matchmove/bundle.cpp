#include "algo/matchmove/bundle.h"

#include <ceres/autodiff_cost_function.h>
#include <ceres/loss_function.h>
#include <ceres/problem.h>
#include <ceres/rotation.h>
#include <ceres/solver.h>

namespace ember {
namespace {

struct Reprojection {
    glm::dvec2 seen;

    template <class T>
    bool operator()(const T* turn, const T* position, const T* point, const T* focal,
                    T* miss) const {
        const std::array<T, 3> offset{point[0] - position[0], point[1] - position[1],
                                      point[2] - position[2]};
        std::array<T, 3> inEye{};
        ceres::AngleAxisRotatePoint(turn, offset.data(), inEye.data());
        miss[0] = *focal * inEye[0] / -inEye[2] - seen.x;
        miss[1] = *focal * inEye[1] / -inEye[2] - seen.y;
        return inEye[2] < 0.0 && *focal > 0.0;
    }
};

/// Returns nothing if the point is behind the camera.
std::optional<double> squaredMiss(const Bundle::Eye& eye, const glm::dvec3& point, double focal,
                                  const glm::dvec2& seen) {
    glm::dvec2 miss;
    if (!Reprojection{seen}(&eye.turn.x, &eye.position.x, &point.x, &focal, &miss.x))
        return std::nullopt;
    return glm::dot(miss, miss);
}

/// Adds a residual for each point that the frame sees, and returns those points' parameter blocks.
std::vector<double*> addSightings(Bundle& bundle, std::size_t frame, Bundle::Eye& eye,
                                  ceres::Problem& problem) {
    std::vector<double*> added;
    for (const auto& [track, seen] : (*bundle.seen)[frame]) {
        const auto point = bundle.points.find(track);
        if (point == bundle.points.end() || !squaredMiss(eye, point->second, bundle.focal, seen))
            continue;
        added.push_back(&point->second.x);
        problem.AddResidualBlock(
            new ceres::AutoDiffCostFunction<Reprojection, 2, 3, 3, 3, 1>(new Reprojection{seen}),
            new ceres::HuberLoss(1), &eye.turn.x, &eye.position.x, added.back(), &bundle.focal);
    }
    return added;
}

void holdStill(ceres::Problem& problem, double* block) {
    if (problem.HasParameterBlock(block))
        problem.SetParameterBlockConstant(block);
}

void minimise(ceres::Problem& problem, ceres::LinearSolverType solver, int rounds) {
    // Ceres retries a failed step with a shorter one, so its warnings are not worth printing.
    [[maybe_unused]] static const int quiet = FLAGS_minloglevel = google::GLOG_FATAL;
    ceres::Solver::Options options;
    options.linear_solver_type = solver;
    options.max_num_iterations = rounds;
    options.function_tolerance = 1e-7;
    options.logging_type = ceres::SILENT;
    ceres::Solver::Summary summary;
    ceres::Solve(options, &problem, &summary);
}

/// For each track, the sum of squared errors in X and the number of observations in Y.
std::map<std::size_t, glm::dvec2> missesIn(const Bundle& bundle) {
    constexpr double behind = 1e4;
    std::map<std::size_t, glm::dvec2> sums;
    for (const auto& [frame, eye] : bundle.eyes) {
        for (const auto& [track, seen] : (*bundle.seen)[frame]) {
            if (const auto point = bundle.points.find(track); point != bundle.points.end())
                sums.try_emplace(track, 0).first->second += glm::dvec2(
                    squaredMiss(eye, point->second, bundle.focal, seen).value_or(behind), 1);
        }
    }
    return sums;
}

} // namespace

void Bundle::adjust(const Freedom& freedom) {
    ceres::Problem problem;
    for (auto& [frame, eye] : eyes) {
        addSightings(*this, frame, eye, problem);
        if (!freedom.travel)
            holdStill(problem, &eye.position.x);
    }
    holdStill(problem, &eyes.begin()->second.turn.x);
    holdStill(problem, &eyes.begin()->second.position.x);
    if (!freedom.lens)
        holdStill(problem, &focal);
    minimise(problem, eyes.size() > 100 ? ceres::SPARSE_SCHUR : ceres::DENSE_SCHUR, freedom.rounds);
}

bool Bundle::resect(std::size_t frame, Eye guess, bool travels) {
    ceres::Problem problem;
    const std::vector<double*> known = addSightings(*this, frame, guess, problem);
    if (known.size() < fewestPoints)
        return false;
    for (double* block : known)
        holdStill(problem, block);
    holdStill(problem, &focal);
    if (!travels)
        holdStill(problem, &guess.position.x);
    minimise(problem, ceres::DENSE_NORMAL_CHOLESKY, 30);
    eyes[frame] = guess;
    return true;
}

std::map<std::size_t, double> Bundle::errors() const {
    std::map<std::size_t, double> all;
    for (const auto& [track, sums] : missesIn(*this))
        all[track] = std::sqrt(sums.x / sums.y);
    return all;
}

double Bundle::error() const {
    glm::dvec2 total(0);
    for (const auto& [track, sums] : missesIn(*this))
        total += sums;
    return std::sqrt(total.x / std::max(total.y, 1.0));
}

} // namespace ember
