#include "kinds/forces/force.h"

namespace ember {
namespace {

bool hasVolume(const Falloff& falloff) {
    return falloff.volume != Falloff::Volume::Everywhere;
}

Outline volumeOutline(Falloff::Volume volume, const glm::dvec3& radii) {
    if (volume == Falloff::Volume::Box)
        return boxOutline(2.0 * radii);
    Outline lines = volume == Falloff::Volume::Sphere ? sphereOutline(1) : cylinderOutline(1, 2);
    for (Polyline& line : lines) {
        for (glm::dvec3& point : line)
            point *= radii;
    }
    return lines;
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

Outline Force::falloffOutline() const {
    if (isEverywhere())
        return {};
    Outline lines = volumeOutline(falloff.volume, falloff.radii);
    if (falloff.softness > 0 && falloff.softness < 1)
        append(lines, volumeOutline(falloff.volume, falloff.radii * (1 - falloff.softness)));
    return lines;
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

Outline radialArrows(double radius, bool inwards) {
    Outline lines;
    for (int side = 0; side < 6; ++side) {
        glm::dvec3 outward(0);
        outward[side / 2] = side % 2 == 0 ? radius : -radius;
        append(lines, inwards ? arrowOutline(-0.6 * outward) : arrowOutline(0.6 * outward),
               inwards ? outward : 0.4 * outward);
    }
    return lines;
}

} // namespace ember
