#include "io/sample_line.h"

#include "io/json_numbers.h"
#include "io/json_text.h"

#include <ostream>

namespace ember {
namespace {

void writeMembers(std::ostream& out, const Population& population) {
    out << ',' << jsonString(population.name) << ":[";
    for (std::size_t i = 0; i < population.count(); ++i)
        out << (i == 0 ? "{" : ",{") << memberFields(population, i) << '}';
    out << ']';
}

} // namespace

void writeSampleLine(std::ostream& out, const Frame& frame, bool summary) {
    out << fmt::format(R"({{"time":{},"hash":"{:016x}","objects":{{)", toSeconds(frame.time),
                       hashOf(frame));
    for (const FrameObject& object : frame.objects) {
        out << fmt::format(R"({}{}:{{"kind":{},{})", &object == frame.objects.data() ? "" : ",",
                           jsonString(object.id), jsonString(object.kind), poseFields(object.pose));
        if (object.population) {
            out << fmt::format(R"(,"count":{})", object.population->count());
            if (!summary)
                writeMembers(out, *object.population);
        }
        out << '}';
    }
    out << "}}\n";
}

std::string poseFields(const Pose& pose) {
    return fmt::format(R"("position":{},"orientation":{},"scale":{})", jsonList(pose.position()),
                       jsonList(toComponents(pose.orientation)), jsonList(pose.scale()));
}

std::string memberFields(const Population& many, std::size_t index) {
    return fmt::format(R"("id":{},"position":{},"velocity":{},"age":{})", many.ids[index],
                       jsonList(many.positions[index]), jsonList(many.velocities[index]),
                       jsonNumber(many.ages[index]));
}

} // namespace ember
