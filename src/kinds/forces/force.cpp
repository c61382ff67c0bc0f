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
                    .help("It moves, turns and scales with the object."),
                vector("radii", &Falloff::radii)
                    .unit("m")
                    .atLeast(0)
                    .keyable()
                    .when(hasVolume)
                    .help("From its middle to its surface, along each axis."),
                number("softness", &Falloff::softness)
                    .within(0, 1)
                    .dragStep(0.005)
                    .keyable()
                    .when(hasVolume)
                    .help("The outer share of the volume, over which the force fades to nothing."),
            })
            .section("Reach")
            .help("The volume that the force keeps to."),
        textList("only_tags", &Force::onlyTags, "tag")
            .structural()
            .help("If any are listed, it acts only on objects that have one of these tags."),
        flag("only_in_group", &Force::onlyInGroup)
            .structural()
            .help("Whether it acts only on its parent and on what lies under that."),
    };
}

} // namespace ember
