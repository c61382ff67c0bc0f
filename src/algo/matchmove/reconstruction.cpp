#include "algo/matchmove/reconstruction.h"

#include <ceres/autodiff_cost_function.h>
#include <ceres/loss_function.h>
#include <ceres/problem.h>
#include <ceres/rotation.h>
#include <ceres/solver.h>

namespace ember::matchmove {
namespace {

struct ReprojectionCost {
    glm::dvec2 observed;

    template <class T>
    bool operator()(const T* rotation, const T* position, const T* point, const T* focalLength,
                    T* residual) const {
        const std::array<T, 3> offset{point[0] - position[0], point[1] - position[1],
                                      point[2] - position[2]};
        std::array<T, 3> inCamera{};
        ceres::AngleAxisRotatePoint(rotation, offset.data(), inCamera.data());
        residual[0] = *focalLength * inCamera[0] / -inCamera[2] - observed.x;
        residual[1] = *focalLength * inCamera[1] / -inCamera[2] - observed.y;
        return inCamera[2] < 0.0 && *focalLength > 0.0;
    }
};

/// Returns nothing if the point is behind the camera.
std::optional<double> squaredReprojectionError(const Reconstruction::CameraPose& camera,
                                               const glm::dvec3& point, double focalLength,
                                               const glm::dvec2& observed) {
    glm::dvec2 residual;
    if (!ReprojectionCost{observed}(&camera.rotation.x, &camera.position.x, &point.x, &focalLength,
                                    &residual.x))
        return std::nullopt;
    return glm::dot(residual, residual);
}

/// Adds a residual for each point that the frame sees, and returns those points' parameter blocks.
std::vector<double*> addObservations(Reconstruction& reconstruction, std::size_t frame,
                                     Reconstruction::CameraPose& camera, ceres::Problem& problem) {
    std::vector<double*> added;
    for (const auto& [track, observed] : (*reconstruction.observations)[frame]) {
        const auto point = reconstruction.points.find(track);
        if (point == reconstruction.points.end() ||
            !squaredReprojectionError(camera, point->second, reconstruction.focalLength, observed))
            continue;
        added.push_back(&point->second.x);
        problem.AddResidualBlock(new ceres::AutoDiffCostFunction<ReprojectionCost, 2, 3, 3, 3, 1>(
                                     new ReprojectionCost{observed}),
                                 new ceres::HuberLoss(1), &camera.rotation.x, &camera.position.x,
                                 added.back(), &reconstruction.focalLength);
    }
    return added;
}

void holdConstant(ceres::Problem& problem, double* block) {
    if (problem.HasParameterBlock(block))
        problem.SetParameterBlockConstant(block);
}

void solveCeresProblem(ceres::Problem& problem, ceres::LinearSolverType solver, int iterations) {
// Ceres retries a failed step with a shorter one, so its warnings are not worth printing.
#ifdef GOOGLE_STRIP_LOG // Defined by glog, but not by the miniglog that can replace it.
    [[maybe_unused]] static const int quiet = FLAGS_minloglevel = google::GLOG_FATAL;
#endif
    ceres::Solver::Options options;
    options.linear_solver_type = solver;
    options.max_num_iterations = iterations;
    options.function_tolerance = 1e-7;
    options.logging_type = ceres::SILENT;
    ceres::Solver::Summary summary;
    ceres::Solve(options, &problem, &summary);
}

/// For each track, the sum of squared errors in X and the number of observations in Y.
std::map<std::size_t, glm::dvec2> squaredErrorsByTrack(const Reconstruction& reconstruction) {
    constexpr double behindCameraPenalty = 1e4;
    std::map<std::size_t, glm::dvec2> sums;
    for (const auto& [frame, camera] : reconstruction.cameras) {
        for (const auto& [track, observed] : (*reconstruction.observations)[frame]) {
            if (const auto point = reconstruction.points.find(track);
                point != reconstruction.points.end())
                sums.try_emplace(track, 0).first->second +=
                    glm::dvec2(squaredReprojectionError(camera, point->second,
                                                        reconstruction.focalLength, observed)
                                   .value_or(behindCameraPenalty),
                               1);
        }
    }
    return sums;
}

} // namespace

void Reconstruction::bundleAdjust(const AdjustOptions& options) {
    ceres::Problem problem;
    for (auto& [frame, camera] : cameras) {
        addObservations(*this, frame, camera, problem);
        if (!options.solvesPosition)
            holdConstant(problem, &camera.position.x);
    }
    holdConstant(problem, &cameras.begin()->second.rotation.x);
    holdConstant(problem, &cameras.begin()->second.position.x);
    if (!options.solvesFocalLength)
        holdConstant(problem, &focalLength);
    solveCeresProblem(problem, cameras.size() > 100 ? ceres::SPARSE_SCHUR : ceres::DENSE_SCHUR,
                      options.iterations);
}

bool Reconstruction::resect(std::size_t frame, CameraPose guess, bool solvesPosition) {
    ceres::Problem problem;
    const std::vector<double*> known = addObservations(*this, frame, guess, problem);
    if (known.size() < minPoints)
        return false;
    for (double* block : known)
        holdConstant(problem, block);
    holdConstant(problem, &focalLength);
    if (!solvesPosition)
        holdConstant(problem, &guess.position.x);
    solveCeresProblem(problem, ceres::DENSE_NORMAL_CHOLESKY, 30);
    cameras[frame] = guess;
    return true;
}

std::map<std::size_t, double> Reconstruction::trackErrors() const {
    std::map<std::size_t, double> all;
    for (const auto& [track, sums] : squaredErrorsByTrack(*this))
        all[track] = std::sqrt(sums.x / sums.y);
    return all;
}

double Reconstruction::rmsError() const {
    glm::dvec2 total(0);
    for (const auto& [track, sums] : squaredErrorsByTrack(*this))
        total += sums;
    return std::sqrt(total.x / std::max(total.y, 1.0));
}

} // namespace ember::matchmove
