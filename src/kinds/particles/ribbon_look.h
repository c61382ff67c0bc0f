#pragma once

#include "kinds/particles/ribbon_builder.h"

namespace ember::particles {

/// The settings that beams and blade trails share. The table in `ribbon_look.cpp` describes each.
struct RibbonLook {
    image::Color color{1};
    double emissive = 1;
    curves::Gradient colorAlong;
    std::string texture = "beam";
    double tileLength = 0;
    sim::BlendMode blend = sim::BlendMode::Additive;
    double distortion = 0.05;
    double softParticleDistance = 0;
    double sortBias = 0;
    Material material;

    /// Premultiplied linear light.
    glm::vec4 colorAt(double along, const image::Color& base) const;
};

model::table::PropertyTable<RibbonLook> ribbonLookTable();

/// A kind's own properties, and then those of its look.
template <class Settings>
model::Properties withRibbonLook(model::table::PropertyTable<Settings> table) {
    for (model::table::PropertyBuilder<RibbonLook> line : ribbonLookTable())
        table.push_back(line.appearanceOnly().in<Settings>());
    return model::table::properties(table);
}

/// Builds ribbons with a look, whose textures scroll with the scene's time. `look` holds the
/// settings at the context's time.
sim::Ribbons buildRibbons(const RibbonLook& look, const sim::EvalContext& context,
                          const std::function<void(RibbonBuilder&)>& addPoints);

} // namespace ember::particles
