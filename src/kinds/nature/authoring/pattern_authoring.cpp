#include "kinds/nature/authoring/nature_authoring.h"
#include "kinds/nature/nature.h"

namespace ember::nature {
namespace {

/// Renders a preview. The slice is offset from the centre of the wood's rings, so that the grain
/// shows.
image::Image renderPatternPreview(const noise::ProceduralTexture& pattern) {
    constexpr int side = 132;
    image::Image image{side, side, {}};
    for (int i = 0; i < side * side; ++i) {
        const glm::dvec2 position = (glm::dvec2(i % side, i / side) + 0.5) / double{side} - 0.5;
        const glm::vec4 color =
            glm::mix(pattern.darkColor, pattern.lightColor,
                     static_cast<float>(pattern.valueAt({position.x, -position.y, 0.3})));
        image.pixels.emplace_back(glm::round(
            255.0 * glm::dvec4(image::linearToSrgb(color.r), image::linearToSrgb(color.g),
                               image::linearToSrgb(color.b), color.a)));
    }
    return image;
}

class PatternAuthoring : public authoring::Authoring {
public:
    void addOverlay(const sim::EvalContext& context, sim::DebugOverlay& overlay) const override {
        overlay.image = std::make_shared<const image::Image>(renderPatternPreview(
            sim::capabilityOf<sim::PatternProvider>(context.object)->pattern(context)));
        overlay.caption = "A square metre";
    }
};

} // namespace

void registerPatternAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<PatternAuthoring>(patternKind());
}

} // namespace ember::nature
