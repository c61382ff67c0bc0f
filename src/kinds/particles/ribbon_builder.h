#pragma once

#include "kinds/particles/material_evaluator.h"

namespace ember::particles {

/// Collects the points of ribbons, with what their material reads from each.
class RibbonBuilder {
public:
    /// The particle, or the whole ribbon, that a point belongs to.
    struct Owner {
        std::uint64_t id = 0;
        Ticks birth = 0; ///< When its textures began to scroll.
        double lifeFraction = 0;
        float opacity = 1;
    };

    /// With no `evaluator`, the ribbons have the plain material. The texture repeats every
    /// `tileLength` metres, or is stretched if that is 0.
    RibbonBuilder(sim::BillboardMaterial material, const MaterialEvaluator* evaluator,
                  const KeyedRandom& random, double tileLength);

    /// Adds the next point, from the head.
    void add(const sim::Ribbons::Point& point, const Owner& owner);
    void endRibbon();

    sim::Ribbons take() { return std::move(ribbons_); }

private:
    sim::Ribbons ribbons_;
    const MaterialEvaluator* evaluator_;
    KeyedRandom random_;
    double tileLength_;
    std::optional<double> distance_; ///< From the head to the last point, once there is one.
};

} // namespace ember::particles
