#include "kinds/particles/looks.h"

namespace ember {
namespace {

/// Far enough below the largest half float that many particles can be blended additively.
constexpr double brightestLight = 4096;

bool hasKeyedLook(const Object& object) {
    return std::any_of(object.channels().begin(), object.channels().end(), [](const auto& entry) {
        const Property& property = entry.second.slot.root();
        return property.part == Part::Settings && property.affects == Affects::Look;
    });
}

} // namespace

Looks::Looks(const Document& document, const Object& object)
    : object_(object), draws_(document, object), emitter_(object.stored<Emitter>()),
      isKeyed_(hasKeyedLook(object)) {
    if (emitter_.colorVariety.isLevel() && emitter_.colorOverLife.isLevel() &&
        emitter_.colorBySpeed.isLevel())
        levelTint_ = emitter_.colorVariety.min.at(0) * emitter_.colorOverLife.min.at(0) *
                     emitter_.colorBySpeed.min.at(0);
}

void Looks::turnTo(const Particle& particle, Ticks time, const glm::dvec3& worldVelocity) {
    if (!birth_ || (isKeyed_ && birth_ != particle.birth)) {
        const Color before = emitter_.color;
        object_.moveSettingsTo(particle.birth, emitter_);
        if (!birth_ || emitter_.color != before)
            birthColor_ = toLinear(emitter_.color);
        birth_ = particle.birth;
    }
    particle_ = &particle;
    age_ = toSeconds(time - particle.birth);
    life_ = particle.lifeAt(time);
    if (!emitter_.sizeBySpeed.isLevel() || !emitter_.colorBySpeed.isLevel())
        pace_ = glm::length(worldVelocity) / emitter_.topSpeed;
}

glm::vec4 Looks::tint() const {
    if (levelTint_)
        return birthColor_ * glm::vec4(particle_->tint, 1) * *levelTint_;

    const auto between = [this] { return static_cast<float>(draw(Draw::Red)); };
    const auto betweenEach = [&] {
        return emitter_.varyChannels
                   ? glm::vec4(between(), draw(Draw::Green), draw(Draw::Blue), draw(Draw::Alpha))
                   : glm::vec4(between());
    };
    const double variety = emitter_.colorVariety.isLevel() ? 0 : draw(Draw::Variety);
    return birthColor_ * glm::vec4(particle_->tint, 1) *
           emitter_.colorVariety.at(variety, between) *
           emitter_.colorOverLife.at(life_, betweenEach) * emitter_.colorBySpeed.at(pace_, between);
}

glm::vec4 Looks::color() const {
    const glm::vec4 straight = tint();
    const auto share = [](double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); };
    const float alpha = straight.a * share(overLife(emitter_.opacityOverLife, Draw::Opacity));
    const auto brightness = static_cast<float>(
        std::clamp(emitter_.brightness * overLife(emitter_.brightnessOverLife, Draw::Brightness),
                   0.0, brightestLight));
    const float cover =
        emitter_.canGlow() ? 1 - share(overLife(emitter_.glowOverLife, Draw::Glow)) : 1;
    return glm::vec4(glm::vec3(straight) * brightness, cover) * alpha;
}

float Looks::size() const {
    const double size = draws_.within(emitter_.size, particle_->id, Draw::Size) *
                        std::max(0.0, overLife(emitter_.sizeOverLife, Draw::SizeCurve)) *
                        draws_.along(emitter_.sizeBySpeed, pace_, particle_->id, Draw::SizeCurve);
    return static_cast<float>(std::clamp(size, 0.0, largestNumber));
}

double Looks::angle() const {
    const double start = draws_.within(emitter_.angle, particle_->id, Draw::Angle);
    if (emitter_.spin == Range{})
        return start;

    const double lifetime = toSeconds(particle_->death - particle_->birth);
    const double share = std::min<double>(age_, particle_->contacts.landedAge) / lifetime;
    const Profile& curves = emitter_.spinOverLife;
    double turned = curves.min.integralTo(share);
    if (curves.max)
        turned += (curves.max->integralTo(share) - turned) * draw(Draw::SpinCurve);
    return start + draws_.within(emitter_.spin, particle_->id, Draw::Spin) * turned * lifetime;
}

glm::quat Looks::orientation(const glm::dquat& axes, const glm::dvec3& heading) const {
    const auto about = [](const glm::dvec3& axis, double degrees) {
        return fromRotationVector(axis * glm::radians(degrees));
    };
    const glm::dvec3 up(0, 1, 0);
    const bool isModel = emitter_.draw == Drawing::Model;
    switch (emitter_.facing) {
    case Facing::Axis:
        return axes * about(up, angle());
    case Facing::Flat:
        return axes * about(up, angle()) * about({1, 0, 0}, isModel ? 0 : -90);
    case Facing::Velocity: {
        const glm::dvec3 ahead = directionOf(heading, axes * up);
        return facing(ahead, up) * about({1, 0, 0}, -90) * about(up, angle());
    }
    default:
        const glm::dvec3 axis = pointOnCap(up, 180, draw(Draw::AxisHeight), draw(Draw::AxisTurn));
        return about(axis, angle() + 360 * draw(Draw::Tilt)) * about(perpendicularTo(axis), 90);
    }
}

float Looks::frameOf(int frames) const {
    double frame = std::floor(draw(Draw::FlipbookFrame) * frames);
    if (emitter_.play == FlipbookPlay::Loop)
        frame = glm::mod(frame + age_ * emitter_.frameRate, static_cast<double>(frames));
    else if (emitter_.play == FlipbookPlay::OverLife)
        frame = life_ * (emitter_.blendFrames ? frames - 1 : frames);
    return static_cast<float>(emitter_.blendFrames ? frame : std::floor(frame));
}

} // namespace ember
