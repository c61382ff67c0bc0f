#pragma once

#include "model/property_table.h"

namespace ember::ai {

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
    double proximityWeight = 1;
    double motionWeight = 1;
    double gazeRate = 360;
    double gazeLimit = 90;

    bool isLimited() const { return mode != Mode::Everything; }
    bool canBeBlocked() const { return mode >= Mode::LineOfSight; }
};

model::table::PropertyTable<Senses> sensesTable();

} // namespace ember::ai
