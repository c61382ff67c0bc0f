#pragma once

#include "tests/support/scenes.h"

namespace ember::test {

inline const Puppet& puppetOf(const Frame& frame, const ObjectId& id = "e") {
    return frame.find(id)->puppets.at(0);
}

/// The joint's matrix in world space.
inline glm::dmat4 jointMatrix(const Frame& frame, const std::string& joint,
                              const ObjectId& id = "e") {
    const Puppet& puppet = puppetOf(frame, id);
    return puppet.matrices().at(puppet.rig->skeleton.find(joint).value());
}

inline glm::dvec3 jointOf(const Frame& frame, const std::string& joint, const ObjectId& id = "e") {
    return jointMatrix(frame, joint, id)[3];
}

/// The maximum distance between corresponding joints of two skeleton instances.
inline double gapBetween(const Puppet& a, const Puppet& b) {
    const std::vector<glm::dmat4> these = a.matrices();
    const std::vector<glm::dmat4> those = b.matrices();
    double most = 0;
    for (std::size_t i = 0; i < these.size(); ++i)
        most = std::max(most, glm::distance(these[i][3], those.at(i)[3]));
    return most;
}

} // namespace ember::test
