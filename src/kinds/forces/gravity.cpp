#include "kinds/forces/forces.h"

#include "model/property_table.h"

namespace ember {
namespace {

struct Gravity {
    glm::dvec3 acceleration{0, -9.81, 0};
};

class GravityBehaviour : public ForceBehaviour {
public:
    void contribute(const Document& /*document*/, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        surroundings.acceleration += object.settingsAt<Gravity>(interval.middle()).acceleration;
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        const glm::dvec3 pull = moment.object.settingsAt<Gravity>(moment.time).acceleration;
        shown.guide =
            arrowOutline(glm::conjugate(shown.pose.orientation) * directionOf(pull, glm::dvec3(0)));
    }
};

Properties gravityProperties() {
    using namespace table;
    return properties<Gravity>({
        vector("acceleration", &Gravity::acceleration)
            .section("Gravity")
            .unit("m/s²")
            .dragStep(0.05)
            .keyable()
            .help("In world axes, wherever the object is and however it is turned."),
    });
}

} // namespace

const Kind& gravityKind() {
    static const Kind kind =
        makeKind<Gravity>("gravity", "Pulls every particle the same way.", gravityProperties())
            .doing<GravityBehaviour>()
            .offering({{"Gravity", "gravity", Gravity{}, {-3, 2, 0}}});
    return kind;
}

} // namespace ember
