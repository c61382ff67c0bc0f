#include "kinds/particles/appearance_evaluator.h"

namespace ember::particles {
namespace {

bool hasKeyedLook(const model::Object& object) {
    return std::any_of(object.channels().begin(), object.channels().end(), [](const auto& entry) {
        const model::Property& property = entry.second.propertyPath.root();
        return property.part == model::ObjectPart::Settings &&
               property.affects == model::Affects::Appearance;
    });
}

} // namespace

AppearanceEvaluator::AppearanceEvaluator(const model::Document& document,
                                         const model::Object& object)
    : AppearanceEvaluator(object, {document, object},
                          image::toLinear(object.stored<Emitter>().color)) {}

AppearanceEvaluator::AppearanceEvaluator(const model::Object& object, const ParticleRandom& random,
                                         const glm::vec4& storedColor)
    : random_(random), settings_(object), emitter_(settings_.get()), isKeyed_(hasKeyedLook(object)),
      birthColor_(storedColor) {
    if (emitter_.randomColor.isConstant() && emitter_.colorOverLife.isConstant() &&
        emitter_.colorBySpeed.isConstant())
        constantTint_ = emitter_.randomColor.min.at(0) * emitter_.colorOverLife.min.at(0) *
                        emitter_.colorBySpeed.min.at(0);
}

void AppearanceEvaluator::seekBirth(Ticks birth) {
    if (birth_ && (!isKeyed_ || birth_ == birth))
        return;
    const image::Color before = emitter_.color;
    settings_.seek(birth);
    if (emitter_.color != before)
        birthColor_ = image::toLinear(emitter_.color);
    birth_ = birth;
}

void AppearanceEvaluator::setParticle(const Particle& particle, Ticks time,
                                      const glm::dvec3& worldVelocity) {
    seekBirth(particle.birth);
    particle_ = &particle;
    age_ = toSeconds(time - particle.birth);
    lifeFraction_ = particle.lifeFractionAt(time);
    if (!emitter_.sizeBySpeed.isConstant() || !emitter_.colorBySpeed.isConstant())
        speedFraction_ = glm::length(worldVelocity) / emitter_.topSpeed;
}

glm::vec4 AppearanceEvaluator::tint() const {
    if (constantTint_)
        return birthColor_ * glm::vec4(particle_->tint, 1) * *constantTint_;

    const auto blendFactor = [this] {
        return static_cast<float>(sampleUniform(RandomChannel::Red));
    };
    const auto channelBlendFactors = [&] {
        return emitter_.varyChannels ? glm::vec4(blendFactor(), sampleUniform(RandomChannel::Green),
                                                 sampleUniform(RandomChannel::Blue),
                                                 sampleUniform(RandomChannel::Alpha))
                                     : glm::vec4(blendFactor());
    };
    const double gradientPosition =
        emitter_.randomColor.isConstant() ? 0 : sampleUniform(RandomChannel::RandomColor);
    return birthColor_ * glm::vec4(particle_->tint, 1) *
           emitter_.randomColor.at(gradientPosition, blendFactor) *
           emitter_.colorOverLife.at(lifeFraction_, channelBlendFactors) *
           emitter_.colorBySpeed.at(speedFraction_, blendFactor);
}

glm::vec4 AppearanceEvaluator::color() const {
    const glm::vec4 straight = tint();
    const auto saturate = [](double value) {
        return static_cast<float>(std::clamp(value, 0.0, 1.0));
    };
    const float alpha =
        straight.a * saturate(overLife(emitter_.opacityOverLife, RandomChannel::Opacity));
    const auto emissive = static_cast<float>(
        std::clamp(emitter_.emissive * overLife(emitter_.emissiveOverLife, RandomChannel::Emissive),
                   0.0, maxParticleEmissive));
    const float coverage =
        emitter_.canFadeToAdditive()
            ? 1 - saturate(overLife(emitter_.additiveOverLife, RandomChannel::Additive))
            : 1;
    return glm::vec4(glm::vec3(straight) * emissive, coverage) * alpha;
}

float AppearanceEvaluator::opacity() const {
    return tint().a * static_cast<float>(std::clamp(
                          overLife(emitter_.opacityOverLife, RandomChannel::Opacity), 0.0, 1.0));
}

glm::vec3 AppearanceEvaluator::axisScales() const {
    return glm::max(glm::dvec3(overLife(emitter_.sizeXOverLife, RandomChannel::SizeX),
                               overLife(emitter_.sizeYOverLife, RandomChannel::SizeY),
                               overLife(emitter_.sizeZOverLife, RandomChannel::SizeZ)),
                    0.0);
}

float AppearanceEvaluator::size() const {
    const double size = random_.sampleRange(emitter_.size, particle_->id, RandomChannel::Size) *
                        std::max(0.0, overLife(emitter_.sizeOverLife, RandomChannel::SizeCurve)) *
                        random_.sampleCurve(emitter_.sizeBySpeed, speedFraction_, particle_->id,
                                            RandomChannel::SizeCurve);
    return static_cast<float>(std::clamp(size, 0.0, model::maxPropertyValue));
}

double AppearanceEvaluator::angle() const {
    const double start = random_.sampleRange(emitter_.angle, particle_->id, RandomChannel::Angle);
    if (emitter_.spin == model::Range{})
        return start;

    const double lifetime = toSeconds(particle_->death - particle_->birth);
    const double fraction = std::min<double>(age_, particle_->contacts.landedAge) / lifetime;
    const curves::LifeCurve& curves = emitter_.spinOverLife;
    double spinIntegral = curves.min.integralTo(fraction);
    if (curves.max)
        spinIntegral += (curves.max->integralTo(fraction) - spinIntegral) *
                        sampleUniform(RandomChannel::SpinCurve);
    return start + random_.sampleRange(emitter_.spin, particle_->id, RandomChannel::Spin) *
                       spinIntegral * lifetime;
}

glm::quat AppearanceEvaluator::orientation(const glm::dquat& emitterRotation,
                                           const glm::dvec3& heading) const {
    const auto degreesAbout = [&](const model::Range& start, const curves::LifeCurve& curve,
                                  RandomChannel channel) {
        return random_.sampleRange(start, particle_->id, channel) + overLife(curve, channel);
    };
    const glm::dvec3 degrees(
        degreesAbout(emitter_.rotationX, emitter_.rotationXOverLife, RandomChannel::RotationX),
        degreesAbout(emitter_.rotationY, emitter_.rotationYOverLife, RandomChannel::RotationY),
        degreesAbout(emitter_.rotationZ, emitter_.rotationZOverLife, RandomChannel::RotationZ));
    const glm::dquat aligned = alignedOrientation(
        emitter_.alignsToNormal
            ? geometry::fromToRotation({0, 1, 0}, particle_->up) * emitterRotation
            : emitterRotation,
        heading);
    return degrees == glm::dvec3(0) ? aligned : aligned * geometry::fromEulerDegrees(degrees);
}

glm::dquat AppearanceEvaluator::alignedOrientation(const glm::dquat& emitterRotation,
                                                   const glm::dvec3& heading) const {
    const auto about = [](const glm::dvec3& axis, double degrees) {
        return geometry::fromRotationVector(axis * glm::radians(degrees));
    };
    const glm::dvec3 up(0, 1, 0);
    switch (emitter_.resolvedAlignment()) {
    case Alignment::Camera:
        return about({0, 0, 1}, angle());
    case Alignment::Axis:
        return emitterRotation * about(up, angle());
    case Alignment::Horizontal:
        return emitterRotation * about(up, angle()) *
               about({1, 0, 0}, emitter_.hasFlatParticles() ? -90 : 0);
    case Alignment::Velocity: {
        const glm::dvec3 ahead = geometry::normalizeOr(heading, emitterRotation * up);
        return curves::lookRotation(ahead, up) * about({1, 0, 0}, -90) * about(up, angle());
    }
    default:
        const glm::dvec3 axis =
            geometry::pointOnCap(up, 180, sampleUniform(RandomChannel::AxisHeight),
                                 sampleUniform(RandomChannel::AxisAzimuth));
        return about(axis, angle() + 360 * sampleUniform(RandomChannel::Tilt)) *
               about(geometry::perpendicularTo(axis), 90);
    }
}

float AppearanceEvaluator::flipbookFrame(int frames) const {
    double frame = std::floor(sampleUniform(RandomChannel::FlipbookFrame) * frames);
    if (emitter_.flipbookMode == FlipbookMode::Loop)
        frame = glm::mod(frame + age_ * emitter_.frameRate, static_cast<double>(frames));
    else if (emitter_.flipbookMode == FlipbookMode::OverLife)
        frame = lifeFraction_ * (emitter_.blendFrames ? frames - 1 : frames);
    return static_cast<float>(emitter_.blendFrames ? frame : std::floor(frame));
}

bool rotatesOnThreeAxes(const model::Object& emitter) {
    const auto& stored = emitter.stored<Emitter>();
    const auto isUsed = [&](model::Range Emitter::*start, const curves::LifeCurve& curve) {
        return stored.*start != model::Range{} || !curve.staysAt(0) || emitter.isKeyed(start);
    };
    return isUsed(&Emitter::rotationX, stored.rotationXOverLife) ||
           isUsed(&Emitter::rotationY, stored.rotationYOverLife) ||
           isUsed(&Emitter::rotationZ, stored.rotationZOverLife);
}

} // namespace ember::particles
