#include "kinds/forces/force.h"

namespace ember {
namespace {

bool hasVolume(const Falloff& falloff) {
    return falloff.volume != Falloff::Volume::Everywhere;
}

} // namespace

bool Force::reaches(const Document& document, const Object& force, const Object& feeler) const {
    const ObjectId& group = force.identity.parent;
    if (onlyInGroup && !group.empty() && !document.isWithin(feeler.id, group))
        return false;

    const std::vector<std::string>& tags = feeler.identity.tags;
    return onlyTags.empty() || std::find_first_of(tags.begin(), tags.end(), onlyTags.begin(),
                                                  onlyTags.end()) != tags.end();
}

table::Lines<Force> commonForceLines() {
    using namespace table;
    return {
        group(
            "falloff", &Force::falloff,
            {
                choice("volume", &Falloff::volume, {"everywhere", "sphere", "box", "cylinder"})
                    .label("Shape")
                    .keywords("bounds, region")
                    .help("The shape of the region where the force acts. It moves, rotates and "
                          "scales with the object."),
                vector("radii", &Falloff::radii)
                    .unit("m")
                    .atLeast(0)
                    .keyable()
                    .when(hasVolume)
                    .keywords("radius, size, range")
                    .help("The distance from the region's centre to its surface, along each axis."),
                number("softness", &Falloff::softness)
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

} // namespace ember
