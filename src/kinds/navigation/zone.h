#pragma once

#include <glm/glm.hpp>

namespace ember {

/// The settings of a zone: a tagged volume that can change the cost of paths, or block them.
struct ZoneSettings {
    enum class Form { Box, Ball };

    Form form = Form::Box;
    glm::dvec3 extent{2};
    double cost = 1;
    bool barred = false;
};

} // namespace ember
