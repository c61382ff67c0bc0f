#pragma once

#include "core/random.h"
#include "kinds/particles/material.h"
#include "sim/eval_context.h"
#include "sim/frame.h"

namespace ember::particles {

/// Evaluates an object's material for one frame. Nothing of it is simulated.
class MaterialEvaluator {
public:
    /// `material` holds the settings at the context's time, and must outlive the evaluator. No
    /// particle was born before `earliestBirth`. If what it shades `isPermanent`, scrolling is sped
    /// up or slowed down to fit a loop.
    MaterialEvaluator(const Material& material, const sim::EvalContext& context,
                      Ticks earliestBirth, bool isPermanent);

    /// `repeats` says in which directions the surface joins itself or tiles.
    std::shared_ptr<const sim::EffectMaterial> build(glm::bvec2 repeats = glm::bvec2(false)) const;

    sim::MaterialInputs inputsFor(const KeyedRandom& random, std::uint64_t id, Ticks birth,
                                  double lifeFraction, float opacity) const;

    /// Makes a ribbon's texture repeat `tiles` times from its head to the point that is at `v`.
    void tileAlongRibbon(double v, double tiles, sim::MaterialInputs& inputs) const;

private:
    /// How far the main texture has scrolled by `time`, from an arbitrary start.
    glm::dvec2 scrolledBy(Ticks time) const;
    sim::TextureLayer layerOf(const std::string& texture, glm::dvec2 tiling, glm::dvec2 scroll,
                              glm::bvec2 repeats) const;
    image::ImagePtr imageOf(const std::string& texture) const;

    const Material& material_;
    const model::Assets& assets_;
    Ticks time_;
    std::optional<Loop> loopToFit_;
    glm::bvec2 isMainMoved_; ///< In U and V: whether the main texture tiles or scrolls.
    glm::dvec2 scrollGain_{1};

    /// For a keyed scroll: the distance at regular times, from `firstSample_` on.
    std::vector<glm::dvec2> distances_;
    std::int64_t firstSample_ = 0;
};

} // namespace ember::particles
