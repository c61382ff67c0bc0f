#include "authoring/remedies.h"
#include "kinds/physics/authoring/hairdressing.h"
#include "kinds/physics/authoring/physics_authoring.h"
#include "kinds/physics/physics.h"
#include "kinds/physics/soft.h"

namespace ember {
namespace {

class SoftAuthoring : public Authoring {
public:
    Outline guide(const Moment& moment, const FrameObject& /*shown*/) const override {
        const auto& soft = moment.object.stored<Soft>();
        return soft.form == Soft::Form::Hair ? sphereOutline(soft.scalp)
               : soft.form == Soft::Form::Rope
                   ? Outline{{{0, 0, 0}, {0, -soft.length, 0}}}
                   : boxOutline(soft.extent *
                                glm::dvec3(1, 1, soft.form == Soft::Form::Jelly ? 1 : 0));
    }

    void explain(const Moment& moment, Insight& insight) const override {
        const auto& soft = moment.object.stored<Soft>();
        if (soft.form == Soft::Form::Hair)
            return;
        const Weave weave(soft);
        const glm::dmat4 placing = rigidPose(moment.document, moment.object, moment.time).matrix;
        Outline marks;
        for (std::size_t i = 0; i < weave.points.size(); ++i) {
            const auto holdsIt = [&](const Soft::Pin& pin) { return weave.isIn(pin.part, i); };
            if (std::any_of(soft.pins.begin(), soft.pins.end(), holdsIt))
                append(marks, boxOutline(glm::dvec3(0.02)),
                       transformPoint(placing, weave.points[i]));
        }
        if (!marks.empty())
            insight.marks.push_back({"Pinned points at rest", markColor(4), marks});
    }

    std::vector<Advice> advice(const Document& document, const Object& object) const override {
        const auto& soft = object.stored<Soft>();
        const bool isHair = soft.form == Soft::Form::Hair;
        return adviceAmong({adviceOnFalling(document, object, !isHair && soft.pins.empty()),
                            isHair ? adviceOnHair(registry(), document, object) : std::nullopt});
    }
};

} // namespace

void registerSoftAuthoring(AuthoringRegistry& registry) {
    registry.add<SoftAuthoring>(softKind());
}

} // namespace ember
