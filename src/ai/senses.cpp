#include "ai/senses.h"

namespace ember::ai {
namespace {

bool hasViewCone(const Senses& senses) {
    return senses.isLimited();
}

bool usesAttention(const Senses& senses) {
    return senses.isLimited() && !senses.interests.empty();
}

} // namespace

model::table::PropertyTable<Senses> sensesTable() {
    using namespace model::table;
    return {
        choice("mode", &Senses::mode, {"everything", "view", "line_of_sight", "vision"})
            .structural()
            .optionLabels({{"view", "View cone"}})
            .keywords("perception, sight, occlusion")
            .help("Which targets an agent perceives. Everything is all of them, View cone is those "
                  "in its field of view, Line of sight also excludes those behind colliders, and "
                  "Vision is those that appear in a small image rendered from its eye."),
        number("distance", &Senses::distance)
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .when(hasViewCone)
            .label("View distance")
            .keywords("sight radius, range")
            .help("How far an agent can see."),
        number("angle", &Senses::angle)
            .unit("°")
            .within(1, 360)
            .dragStep(1)
            .keyable()
            .when(hasViewCone)
            .label("Field of view")
            .keywords("angle, FOV, peripheral vision")
            .help("The full angle of an agent's view cone, centred on its gaze."),
        list("interests", &Senses::interests, "interest",
             {nameOf(model::NameCategory::Tag, "tag", &Senses::Interest::tag)
                  .allowsAnyName()
                  .entryTitle()
                  .help("The tag of the objects that attract the agent's attention."),
              number("weight", &Senses::Interest::weight)
                  .within(0, 100)
                  .keyable()
                  .help("How strongly these objects attract attention, relative to the other "
                        "interests.")})
            .when(hasViewCone)
            .keywords("attention, look at")
            .help("The objects that an agent turns to look at. With nothing of interest in sight, "
                  "it looks ahead."),
        number("nearness", &Senses::proximityWeight)
            .within(0, 100)
            .keyable()
            .when(usesAttention)
            .label("Proximity weight")
            .keywords("nearness")
            .help("How much more attention a target attracts when it is near."),
        number("motion", &Senses::motionWeight)
            .within(0, 100)
            .keyable()
            .when(usesAttention)
            .label("Motion weight")
            .help("How much more attention a target attracts when it is moving."),
        number("gaze_rate", &Senses::gazeRate)
            .unit("°/s")
            .within(0, 36'000)
            .dragStep(1)
            .when(usesAttention)
            .label("Gaze turn speed")
            .keywords("gaze rate")
            .help("How fast an agent's gaze turns."),
        number("gaze_limit", &Senses::gazeLimit)
            .unit("°")
            .within(0, 180)
            .dragStep(1)
            .when(usesAttention)
            .help("How far from straight ahead an agent's gaze can turn."),
    };
}

} // namespace ember::ai
