#pragma once

#include <glm/glm.hpp>

namespace ember {

struct ZoneSettings {
    enum class Form { Box, Ball };

    Form form = Form::Box;
    glm::dvec3 extent{2};
    double cost = 1;
    bool barred = false;
};

} // namespace ember
