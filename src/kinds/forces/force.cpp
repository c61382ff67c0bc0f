#include "kinds/forces/force.h"

namespace ember::forces {
namespace {

bool hasVolume(const sim::Falloff& falloff) {
    return falloff.volume != sim::Falloff::Volume::Everywhere;
}

} // namespace

bool Force::reaches(const model::Document& document, const model::Object& force,
                    const model::Object& receiver) const {
    const model::ObjectId& group = force.identity.parent;
    if (onlyInGroup && !group.empty() && !document.isInSubtree(receiver.id, group))
        return false;

    const std::vector<std::string>& tags = receiver.identity.tags;
    return onlyTags.empty() || std::find_first_of(tags.begin(), tags.end(), onlyTags.begin(),
                                                  onlyTags.end()) != tags.end();
}

model::table::PropertyTable<Force> commonForceTable() {
    using namespace model::table;
    return {
        group(
            "falloff", &Force::falloff,
            {
                choice("volume", &sim::Falloff::volume, {"everywhere", "sphere", "box", "cylinder"})
                    .label("Shape")
                    .keywords("bounds, region")
                    .help("The shape of the region where the force acts. It moves, rotates and "
                          "scales with the object."),
                vector("radii", &sim::Falloff::radii)
                    .unit("m")
                    .atLeast(0)
                    .keyable()
                    .when(hasVolume)
                    .keywords("radius, size, range")
                    .help("The distance from the region's centre to its surface, along each axis."),
                number("softness", &sim::Falloff::softness)
                    .within(0, 1)
                    .dragStep(0.005)
                    .keyable()
                    .when(hasVolume)
                    .keywords("feather, attenuation")
                    .help("The outer fraction of the region, over which the force fades to zero. "
                          "At 0, the edge is hard."),
            })
            .section("Area of effect")
            .keywords("reach")
            .help("Limits the force to a region, and fades it towards the edge."),
        textList("only_tags", &Force::onlyTags, "tag")
            .label("Affect only tags")
            .structural()
            .keywords("filter, layer mask")
            .help("If any tags are listed, the force affects only objects that have one of them."),
        flag("only_in_group", &Force::onlyInGroup)
            .label("Affect only group")
            .structural()
            .keywords("filter, siblings, local")
            .help("Limits the force to its parent object and that object's descendants."),
    };
}

} // namespace ember::forces
