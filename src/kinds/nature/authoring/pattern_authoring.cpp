#include "kinds/nature/authoring/nature_authoring.h"
#include "kinds/nature/nature.h"

namespace ember {
namespace {

/// Renders a preview. The slice is offset from the centre of the wood's rings, so that the grain
/// shows.
Image sampleOf(const Pattern& pattern) {
    constexpr int side = 132;
    Image image{side, side, {}};
    for (int i = 0; i < side * side; ++i) {
        const glm::dvec2 place = (glm::dvec2(i % side, i / side) + 0.5) / double{side} - 0.5;
        const glm::vec4 light =
            glm::mix(pattern.dark, pattern.pale,
                     static_cast<float>(pattern.shadeAt({place.x, -place.y, 0.3})));
        image.pixels.emplace_back(
            glm::round(255.0 * glm::dvec4(linearToSrgb(light.r), linearToSrgb(light.g),
                                          linearToSrgb(light.b), light.a)));
    }
    return image;
}

class PatternAuthoring : public Authoring {
public:
    void explain(const Moment& moment, Insight& insight) const override {
        insight.picture = std::make_shared<const Image>(
            sampleOf(capabilityOf<PatternProvider>(moment.object)->pattern(moment)));
        insight.caption = "A square metre";
    }
};

} // namespace

void registerPatternAuthoring(AuthoringRegistry& registry) {
    registry.add<PatternAuthoring>(patternKind());
}

} // namespace ember
