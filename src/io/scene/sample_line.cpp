#include "io/scene/sample_line.h"

#include "io/json/json_numbers.h"
#include "io/json/json_text.h"

#include <ostream>

namespace ember::io {
namespace {

void writeInstances(std::ostream& out, const sim::InstanceBatch& instances) {
    out << ',' << jsonString(instances.name) << ":[";
    for (std::size_t i = 0; i < instances.count(); ++i)
        out << (i == 0 ? "{" : ",{") << instanceFields(instances, i) << '}';
    out << ']';
}

} // namespace

void writeSampleLine(std::ostream& out, const sim::Frame& frame, bool summary) {
    out << fmt::format(R"({{"time":{},"hash":"{:016x}","objects":{{)", toSeconds(frame.time),
                       sim::hashOf(frame));
    for (const sim::FrameObject& object : frame.objects) {
        out << fmt::format(R"({}{}:{{"kind":{},{})", &object == frame.objects.data() ? "" : ",",
                           jsonString(object.id), jsonString(object.kind), poseFields(object.pose));
        out << skeletonFields(object, !summary);
        if (object.instances) {
            out << fmt::format(R"(,"count":{})", object.instances->count());
            if (!summary)
                writeInstances(out, *object.instances);
        }
        out << '}';
    }
    out << "}}\n";
}

std::string poseFields(const sim::Pose& pose) {
    return fmt::format(R"("position":{},"orientation":{},"scale":{})", jsonArray(pose.position()),
                       jsonArray(geometry::toComponents(pose.orientation)),
                       jsonArray(pose.scale()));
}

std::string skeletonFields(const sim::FrameObject& object, bool withJoints) {
    if (object.skeletons.empty())
        return {};
    const sim::SkeletonInstance& skeleton = object.skeletons.front();
    const std::string state = sim::currentStateOf(skeleton.stateHistory);
    std::string fields = R"(,"state":)" + (state.empty() ? "null" : jsonString(state));
    if (!withJoints)
        return fields;

    const std::vector<glm::dmat4> matrices = skeleton.jointMatrices();
    for (std::size_t i = 0; i < matrices.size(); ++i)
        fields += fmt::format("{}{}:{}", i == 0 ? R"(,"joints":{)" : ",",
                              jsonString(skeleton.rig->skeleton.joints[i].name),
                              jsonArray(glm::dvec3(matrices[i][3])));
    return fields + '}';
}

std::string instanceFields(const sim::InstanceBatch& instances, std::size_t index) {
    const std::string label =
        instances.labels.empty()
            ? ""
            : fmt::format(R"(,"{}":{})", instances.labelKey, jsonString(instances.labels[index]));
    const bool needsDoubles = !instances.positionRemainders.empty() &&
                              instances.positionRemainders[index] != glm::vec3(0);
    return fmt::format(R"("id":{},"position":{},"velocity":{},"age":{}{})", instances.ids[index],
                       needsDoubles ? jsonArray(instances.exactPosition(index))
                                    : jsonArray(instances.positions[index]),
                       jsonArray(instances.velocities[index]), jsonNumber(instances.ages[index]),
                       label);
}

} // namespace ember::io
