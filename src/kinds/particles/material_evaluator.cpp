#include "kinds/particles/material_evaluator.h"

#include "kinds/particles/emitter.h"

#include <algorithm>
#include <cmath>

namespace ember::particles {
namespace {

constexpr Ticks scrollSampleTicks = ticksPerSecond / 120;

/// Moving a texture right and up lowers U and raises V.
glm::vec2 toUvOffset(const glm::dvec2& shift) {
    return glm::dvec2(-shift.x, shift.y);
}

/// The factors that make each distance a whole number, and at least 1 unless it is 0.
glm::dvec2 gainToWholeRepeats(const glm::dvec2& distance) {
    const auto gain = [](double repeats) {
        return repeats < 1e-6 ? 1 : std::max(1.0, std::round(repeats)) / repeats;
    };
    return {gain(std::abs(distance.x)), gain(std::abs(distance.y))};
}

/// A texture that stays in place is clamped, so that its opposite edges do not mix.
sim::TextureWrap repeatOrClamp(bool repeats) {
    return repeats ? sim::TextureWrap::Repeat : sim::TextureWrap::Clamp;
}

} // namespace

MaterialEvaluator::MaterialEvaluator(const Material& material, const sim::EvalContext& context,
                                     Ticks earliestBirth, bool isPermanent)
    : material_(material), assets_(context.document.assets()), time_(context.time),
      loopToFit_(isPermanent ? context.document.loop() : std::nullopt) {
    const std::array tracks{context.object.track("material.scroll.x"),
                            context.object.track("material.scroll.y")};
    for (int axis = 0; axis < 2; ++axis)
        isMainMoved_[axis] =
            std::abs(material.tiling[axis]) > 1 || material.scroll[axis] != 0 || tracks.at(axis);

    const Interval period = loopToFit_ ? loopToFit_->period : Interval{time_, time_};
    if (tracks[0] || tracks[1]) {
        firstSample_ = floorDivide(std::min(earliestBirth, period.begin), scrollSampleTicks);
        distances_.emplace_back(0);
        for (Ticks time = firstSample_ * scrollSampleTicks; time <= std::max(time_, period.end);
             time += scrollSampleTicks) {
            glm::dvec2 speed = material.scroll;
            for (int axis = 0; axis < 2; ++axis)
                speed[axis] = tracks.at(axis)
                                  ? tracks.at(axis)->valueAt(time + scrollSampleTicks / 2).x
                                  : speed[axis];
            distances_.push_back(distances_.back() + speed * toSeconds(scrollSampleTicks));
        }
    }
    scrollGain_ = gainToWholeRepeats(scrolledBy(period.end) - scrolledBy(period.begin));
}

std::shared_ptr<const sim::EffectMaterial> MaterialEvaluator::build(glm::bvec2 repeats) const {
    const Material& from = material_;
    repeats = from.swapsUv ? glm::bvec2(repeats.y, repeats.x) : repeats;
    repeats.x = repeats.x || from.polar;

    sim::EffectMaterial made;
    made.tiling = from.tiling;
    const std::array offsetsOverLife{&from.offsetUOverLife, &from.offsetVOverLife};
    for (int axis = 0; axis < 2; ++axis) {
        const bool isShifted = from.offset[axis] != 0 || from.tiling[axis] < 0 ||
                               !offsetsOverLife.at(axis)->staysAt(0);
        made.wrap.at(axis) = from.wrap == MaterialWrap::Once
                                 ? sim::TextureWrap::Border
                                 : repeatOrClamp(repeats[axis] || isMainMoved_[axis] || isShifted);
    }
    made.polar = from.polar;
    made.swapsUv = from.swapsUv;
    made.smooth = from.filter == MaterialFilter::Smooth;
    made.twoSided = from.twoSided;
    made.writesDepth = from.writesDepth;

    made.second = layerOf(from.secondTexture, from.secondTiling, from.secondScroll, repeats);
    made.addsSecond = from.secondBlend == SecondTextureBlend::Add;
    made.secondStrength = static_cast<float>(from.secondStrength);
    made.mask = imageOf(from.maskTexture);
    made.distortion =
        layerOf(from.distortionTexture, from.distortionTiling, from.distortionScroll, repeats);

    made.erodes = from.erosion > 0 || !from.erosionOverLife.staysAt(0);
    made.erosion = layerOf(made.erodes ? from.erosionTexture : "", from.erosionTiling,
                           from.erosionScroll, repeats);
    made.erosionSoftness = static_cast<float>(from.erosionSoftness);
    made.edgeWidth = static_cast<float>(from.edgeWidth);
    made.edgeColor =
        image::toPremultipliedLinear(from.edgeColor) * static_cast<float>(from.edgeEmissive);

    const curves::ColorRamp& ramp = from.gradientMap.min;
    for (std::size_t i = 0; ramp != curves::ColorRamp() && i < sim::EffectMaterial::gradientSize;
         ++i)
        made.gradientMap.push_back(
            ramp.at(static_cast<double>(i) / (sim::EffectMaterial::gradientSize - 1)));

    made.gradientSetsAlpha = from.gradientSetsAlpha;

    made.fresnel = static_cast<float>(from.fresnel);
    made.fresnelPower = static_cast<float>(from.fresnelPower);
    made.intersectionWidth = static_cast<float>(from.intersectionWidth);
    made.intersectionColor = image::toPremultipliedLinear(from.intersectionColor) *
                             static_cast<float>(from.intersectionEmissive);
    made.normalMap = imageOf(from.normalMap);
    if (!from.sixWayA.empty() && !from.sixWayB.empty())
        made.sixWayMaps = {imageOf(from.sixWayA), imageOf(from.sixWayB)};
    made.sixWayColor = image::toPremultipliedLinear(from.sixWayColor);
    made.sixWayEmissive = static_cast<float>(from.sixWayEmissive);
    return std::make_shared<const sim::EffectMaterial>(std::move(made));
}

sim::MaterialInputs MaterialEvaluator::inputsFor(const KeyedRandom& random, std::uint64_t id,
                                                 Ticks birth, double lifeFraction,
                                                 float opacity) const {
    const auto overLife = [&](const curves::LifeCurve& curve, RandomChannel channel) {
        return curve.at(lifeFraction, [&] { return random.uniform(id, channel); });
    };
    const glm::dvec2 randomOffset =
        material_.randomOffset * glm::dvec2(random.uniform(id, RandomChannel::OffsetU),
                                            random.uniform(id, RandomChannel::OffsetV));

    glm::dvec2 shift = (scrolledBy(time_) - scrolledBy(birth)) * scrollGain_;
    if (material_.wrap == MaterialWrap::Repeat)
        shift = glm::fract(shift + randomOffset * glm::dvec2(isMainMoved_));
    shift +=
        material_.offset + glm::dvec2(overLife(material_.offsetUOverLife, RandomChannel::OffsetU),
                                      overLife(material_.offsetVOverLife, RandomChannel::OffsetV));

    const double erosion =
        material_.erosion + overLife(material_.erosionOverLife, RandomChannel::Erosion);
    return {toUvOffset(shift),
            randomOffset,
            static_cast<float>(toSeconds(time_ - birth)),
            static_cast<float>(std::clamp(erosion, 0.0, 1.0)),
            static_cast<float>(material_.distortion *
                               overLife(material_.distortionOverLife, RandomChannel::UvDistortion)),
            opacity};
}

void MaterialEvaluator::tileAlongRibbon(double v, double tiles, sim::MaterialInputs& inputs) const {
    if (material_.swapsUv)
        inputs.offset.x -= static_cast<float>((tiles - v) * material_.tiling.x);
    else
        inputs.offset.y += static_cast<float>((tiles - v) * material_.tiling.y);
}

glm::dvec2 MaterialEvaluator::scrolledBy(Ticks time) const {
    if (distances_.empty())
        return material_.scroll * toSeconds(time);
    const double sample =
        static_cast<double>(std::max<Ticks>(time - firstSample_ * scrollSampleTicks, 0)) /
        scrollSampleTicks;
    const std::size_t index = std::min(static_cast<std::size_t>(sample), distances_.size() - 2);
    return glm::mix(distances_[index], distances_[index + 1], sample - static_cast<double>(index));
}

sim::TextureLayer MaterialEvaluator::layerOf(const std::string& texture, glm::dvec2 tiling,
                                             glm::dvec2 scroll, glm::bvec2 repeats) const {
    if (loopToFit_)
        scroll *= gainToWholeRepeats(scroll * toSeconds(loopToFit_->period.length()));
    sim::TextureLayer layer{imageOf(texture), tiling, toUvOffset(scroll)};
    for (int axis = 0; axis < 2; ++axis)
        layer.wrap.at(axis) = repeatOrClamp(repeats[axis] || tiling[axis] < 0 || tiling[axis] > 1 ||
                                            scroll[axis] != 0 || material_.randomOffset[axis] > 0);
    return layer;
}

image::ImagePtr MaterialEvaluator::imageOf(const std::string& texture) const {
    return texture.empty()
               ? nullptr
               : model::resolveTexture(assets_, {model::MediaType::Image, texture}).sheet;
}

} // namespace ember::particles
