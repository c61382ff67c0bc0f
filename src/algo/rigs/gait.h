#pragma once

#include "algo/rigs/rig.h"

namespace ember::rigs {

/// The clips that a character stands, walks and runs with. A name is empty if there is none.
struct GaitClips {
    std::string idle;
    std::string walk;
    std::string run;
};

/// Chooses by the words in the clips' names. The plainest name wins, so "Walk" beats "Walk back".
GaitClips guessGaitClips(const std::vector<std::string>& clipNames);

/// The velocity over the ground that a clip which stays in place stands for: the opposite of its
/// feet's while they are down. `rigToObject` must put Y up. It is zero if no joint steps.
glm::dvec3 measureGroundVelocity(const Rig& rig, const Clip& clip, const glm::dmat4& rigToObject);

} // namespace ember::rigs
