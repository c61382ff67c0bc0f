#include "kinds/particles/ribbon_builder.h"

namespace ember::particles {

RibbonBuilder::RibbonBuilder(sim::BillboardMaterial material, const MaterialEvaluator* evaluator,
                             const KeyedRandom& random, double tileLength)
    : ribbons_{{}, {}, std::move(material)}, evaluator_(evaluator), random_(random),
      tileLength_(tileLength) {
    ribbons_.material.effect = evaluator ? evaluator->build({false, tileLength > 0}) : nullptr;
}

void RibbonBuilder::add(const sim::Ribbons::Point& point, const Owner& owner) {
    if (evaluator_) {
        constexpr double minTileLength = 1e-4;
        sim::MaterialInputs inputs = evaluator_->inputsFor(random_, owner.id, owner.birth,
                                                           owner.lifeFraction, owner.opacity);
        distance_ =
            distance_ ? *distance_ + glm::distance(ribbons_.points.back().position, point.position)
                      : 0;
        if (tileLength_ > 0)
            evaluator_->tileAlongRibbon(point.v, *distance_ / std::max(tileLength_, minTileLength),
                                        inputs);
        ribbons_.materialInputs.push_back(inputs);
    }
    ribbons_.points.push_back(point);
}

void RibbonBuilder::endRibbon() {
    ribbons_.endRibbon();
    distance_.reset();
}

} // namespace ember::particles
