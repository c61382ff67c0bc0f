#include "kinds/basics/authoring/basics_authoring.h"
#include "kinds/basics/basics.h"

namespace ember::basics {
namespace {

class LightAuthoring : public authoring::Authoring {
public:
    geometry::Polylines guide(const sim::EvalContext& /*context*/,
                              const sim::FrameObject& frameObject) const override {
        if (const std::optional<sim::SpotCone>& cone = frameObject.light.value().cone) {
            constexpr double length = 1.5;
            const double radius = length * std::sin(glm::radians(cone->outer));
            const glm::dvec3 middle(0, 0, -length * std::cos(glm::radians(cone->outer)));
            geometry::Polylines lines{geometry::circlePolyline({0, 0, 1}, radius)};
            for (glm::dvec3& point : lines.front())
                point += middle;
            for (const glm::dvec3& side : {glm::dvec3(radius, 0, 0), glm::dvec3(0, radius, 0)})
                lines.push_back({middle - side, glm::dvec3(0), middle + side});
            return lines;
        }
        if (!frameObject.light.value().directional)
            return geometry::wireSphere(0.15);
        geometry::Polylines lines = geometry::wireArrow({0, 0, -1.5});
        lines.push_back(geometry::circlePolyline({0, 0, 1}, 0.25));
        return lines;
    }
};

} // namespace

void registerLightAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<LightAuthoring>(lightKind());
}

} // namespace ember::basics
