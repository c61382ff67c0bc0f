#include "ai/senses.h"

namespace ember {
namespace {

bool hasEyes(const Senses& senses) {
    return senses.isLimited();
}

bool paysAttention(const Senses& senses) {
    return senses.isLimited() && !senses.interests.empty();
}

} // namespace

table::Lines<Senses> senseLines() {
    using namespace table;
    return {
        choice("mode", &Senses::mode, {"everything", "view", "line_of_sight", "vision"})
            .structural()
            .help(
                "Which targets it knows of: all; those in its cone of view; those of them that no "
                "collider hides; or those that show in a small picture from its eye."),
        number("distance", &Senses::distance)
            .unit("m")
            .atLeast(0.001)
            .keyable()
            .when(hasEyes)
            .help("How far it sees."),
        number("angle", &Senses::angle)
            .unit("°")
            .within(1, 360)
            .dragStep(1)
            .keyable()
            .when(hasEyes)
            .help("The whole width of its view, about its gaze."),
        list("interests", &Senses::interests, "interest",
             {nameOf(Named::Tag, "tag", &Senses::Interest::tag)
                  .suggests()
                  .titles()
                  .help("Of the objects that catch its eye."),
              number("weight", &Senses::Interest::weight)
                  .within(0, 100)
                  .keyable()
                  .help("How much they do, against its other interests.")})
            .when(hasEyes)
            .help("What it turns its gaze to. With nothing of interest in sight it looks ahead."),
        number("nearness", &Senses::nearness)
            .within(0, 100)
            .keyable()
            .when(paysAttention)
            .help("How much more interesting a thing is for being near."),
        number("motion", &Senses::motion)
            .within(0, 100)
            .keyable()
            .when(paysAttention)
            .help("How much more interesting a thing is for moving."),
        number("gaze_rate", &Senses::gazeRate)
            .unit("°/s")
            .within(0, 36'000)
            .dragStep(1)
            .when(paysAttention)
            .help("How fast its gaze turns."),
        number("gaze_limit", &Senses::gazeLimit)
            .unit("°")
            .within(0, 180)
            .dragStep(1)
            .when(paysAttention)
            .help("How far from straight ahead its gaze can turn."),
    };
}

} // namespace ember
