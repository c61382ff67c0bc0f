#pragma once

#include "tests/support/scenes.h"

namespace ember::test {

inline const sim::SkeletonInstance& skeletonInstanceOf(const sim::Frame& frame,
                                                       const model::ObjectId& id = "e") {
    return frame.find(id)->skeletons.at(0);
}

/// The joint's matrix in world space.
inline glm::dmat4 jointMatrix(const sim::Frame& frame, const std::string& joint,
                              const model::ObjectId& id = "e") {
    const sim::SkeletonInstance& skeleton = skeletonInstanceOf(frame, id);
    return skeleton.jointMatrices().at(skeleton.rig->skeleton.find(joint).value());
}

inline glm::dvec3 jointPosition(const sim::Frame& frame, const std::string& joint,
                                const model::ObjectId& id = "e") {
    return jointMatrix(frame, joint, id)[3];
}

/// The maximum distance between corresponding joints of two skeleton instances.
inline double maxJointDistance(const sim::SkeletonInstance& a, const sim::SkeletonInstance& b) {
    const std::vector<glm::dmat4> these = a.jointMatrices();
    const std::vector<glm::dmat4> those = b.jointMatrices();
    double maxDistance = 0;
    for (std::size_t i = 0; i < these.size(); ++i)
        maxDistance = std::max(maxDistance, glm::distance(these[i][3], those.at(i)[3]));
    return maxDistance;
}

} // namespace ember::test
