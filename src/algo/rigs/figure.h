#pragma once

#include "algo/rigs/ik.h"
#include "algo/rigs/rig.h"

/// The built-in figure. It is 1.8 m tall, stands on the origin and faces −Z. At rest no joint is
/// turned, so a positive turn about X swings a limb forwards.
namespace ember {

/// "figure", and "extra", which is the same with fewer triangles.
const std::vector<std::string>& builtInRigNames();

/// Null if there is none of that name.
RigPtr builtInRig(std::string_view name);

const Skeleton& figureSkeleton();
std::vector<Clip> figureClips();

/// How far a person can turn each of its joints.
IkProblem::Limits figureLimitsOf(std::string_view joint);

} // namespace ember
