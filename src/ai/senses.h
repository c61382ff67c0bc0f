#pragma once

#include "model/property_table.h"

namespace ember {

/// How an agent perceives its targets. `senses.cpp` documents each member.
struct Senses {
    enum class Mode { Everything, View, LineOfSight, Vision };

    struct Interest {
        std::string tag;
        double weight = 1;
    };

    Mode mode = Mode::Everything;
    double distance = 10;
    double angle = 300;
    std::vector<Interest> interests{};
    double nearness = 1;
    double motion = 1;
    double gazeRate = 360;
    double gazeLimit = 90;

    bool isLimited() const { return mode != Mode::Everything; }
    bool canBeBlocked() const { return mode >= Mode::LineOfSight; }
};

table::Lines<Senses> senseLines();

} // namespace ember
