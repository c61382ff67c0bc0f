#include "io/scene/sample_line.h"

#include "io/json/json_numbers.h"
#include "io/json/json_text.h"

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
        out << puppetFields(object, !summary);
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

std::string puppetFields(const FrameObject& object, bool withJoints) {
    if (object.puppets.empty())
        return {};
    const Puppet& puppet = object.puppets.front();
    const std::string state = stateIn(puppet.journal);
    std::string fields = R"(,"state":)" + (state.empty() ? "null" : jsonString(state));
    if (!withJoints)
        return fields;

    const std::vector<glm::dmat4> matrices = puppet.matrices();
    for (std::size_t i = 0; i < matrices.size(); ++i)
        fields += fmt::format("{}{}:{}", i == 0 ? R"(,"joints":{)" : ",",
                              jsonString(puppet.rig->skeleton.joints[i].name),
                              jsonList(glm::dvec3(matrices[i][3])));
    return fields + '}';
}

std::string memberFields(const Population& many, std::size_t index) {
    const std::string label = many.labels.empty() ? ""
                                                  : fmt::format(R"(,"{}":{})", many.labelKey,
                                                                jsonString(many.labels[index]));
    const bool needsDoubles = !many.remainders.empty() && many.remainders[index] != glm::vec3(0);
    return fmt::format(R"("id":{},"position":{},"velocity":{},"age":{}{})", many.ids[index],
                       needsDoubles ? jsonList(many.exactPosition(index))
                                    : jsonList(many.positions[index]),
                       jsonList(many.velocities[index]), jsonNumber(many.ages[index]), label);
}

} // namespace ember
