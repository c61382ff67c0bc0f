#pragma once

#include "algo/rigs/ik.h"
#include "algo/rigs/rig.h"

/// The built-in humanoid figure. It is 1.8 m tall, stands on the origin and faces −Z. No joint is
/// rotated at rest, so a positive rotation about X swings a limb forwards.
namespace ember::rigs {

/// The names are "figure" and "extra", which is the same rig with fewer triangles.
const std::vector<std::string>& builtInRigNames();

/// Returns null if no built-in rig has that name.
RigPtr builtInRig(std::string_view name);

const Skeleton& figureSkeleton();
std::vector<Clip> figureClips();

/// The human range of motion of one of the figure's joints.
IkProblem::Limits figureJointLimits(std::string_view joint);

} // namespace ember::rigs
