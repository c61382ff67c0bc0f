#include "io/sample_line.h"

#include "io/json_text.h"

#include <fmt/format.h>

#include <ostream>

namespace ember {
namespace {

/// JSON has no infinity, and minus zero only distracts.
template <class Number>
std::string numberText(Number number) {
    return std::isfinite(number) ? fmt::format("{}", number + Number{0}) : "null";
}

template <class Vector>
std::string listText(const Vector& vector) {
    std::string text;
    for (int i = 0; i < Vector::length(); ++i) {
        text += i == 0 ? '[' : ',';
        text += numberText(vector[i]);
    }
    return text + ']';
}

void writeMembers(std::ostream& out, const Population& population) {
    out << ',' << jsonString(population.name) << ":[";
    for (std::size_t i = 0; i < population.count(); ++i) {
        out << fmt::format(R"({}{{"id":{},"position":{},"velocity":{},"age":{}}})",
                           i == 0 ? "" : ",", population.ids[i], listText(population.positions[i]),
                           listText(population.velocities[i]), numberText(population.ages[i]));
    }
    out << ']';
}

} // namespace

void writeSampleLine(std::ostream& out, const Frame& frame, bool summary) {
    out << fmt::format(R"({{"time":{},"hash":"{:016x}","objects":{{)", toSeconds(frame.time),
                       hashOf(frame));
    for (const FrameObject& object : frame.objects) {
        out << fmt::format(R"({}{}:{{"kind":{},"position":{},"orientation":{},"scale":{})",
                           &object == frame.objects.data() ? "" : ",", jsonString(object.id),
                           jsonString(object.kind), listText(object.pose.position()),
                           listText(toComponents(object.pose.orientation)),
                           listText(object.pose.scale()));
        if (object.population) {
            out << fmt::format(R"(,"count":{})", object.population->count());
            if (!summary)
                writeMembers(out, *object.population);
        }
        out << '}';
    }
    out << "}}\n";
}

} // namespace ember
