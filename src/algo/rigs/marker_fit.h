#pragma once

#include "algo/rigs/skeleton.h"
#include "core/result.h"

/// Fits the built-in figure to markers, in metres with Y up.
namespace ember {

/// The joint of the figure whose bone a marker of this name usually rides on; empty if unknown.
std::string boneForMarker(std::string_view marker);

struct MarkerTrail {
    std::string name;
    std::string joint;
    std::vector<std::optional<glm::dvec3>> positions; ///< For each frame.
};

struct MarkerFit {
    double scale = 1; ///< Of the figure. The postures are in its own, unscaled space.
    std::vector<Posture> postures;
    double error = 0; ///< Root mean square, in metres.
};

/// Sizes the figure, then in turn poses it on every frame and moves each marker's place on its bone
/// to where it is seen on average.
Result<MarkerFit> fitToMarkers(const std::vector<MarkerTrail>& trails);

} // namespace ember
