#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember {

/// How a particle looks, worked out from its id, age and speed rather than stored, so that editing
/// the look simulates nothing again. Keyed settings are read at its birth. One serves one thread.
class Looks {
public:
    Looks(const Document& document, const Object& object);

    /// Chooses the particle and the time that the rest speak of. It must stay alive meanwhile.
    void turnTo(const Particle& particle, Ticks time, const glm::dvec3& worldVelocity);

    /// Linear light with straight alpha, before opacity and brightness: what a child inherits.
    glm::vec4 tint() const;

    /// Premultiplied linear light.
    glm::vec4 color() const;
    float size() const;

    /// Degrees.
    double angle() const;

    /// `axes` are the emitter's.
    glm::quat orientation(const glm::dquat& axes, const glm::dvec3& heading) const;
    float frameOf(int frames) const;

private:
    double draw(Draw purpose) const { return draws_.uniform(particle_->id, purpose); }
    double overLife(const Profile& profile, Draw purpose) const {
        return draws_.along(profile, life_, particle_->id, purpose);
    }

    const Object& object_;
    Draws draws_;
    Emitter emitter_;
    bool isKeyed_;
    std::optional<Ticks> birth_;
    glm::vec4 birthColor_{1};
    std::optional<glm::vec4> levelTint_; ///< Of its three gradients, if none of them varies.

    const Particle* particle_ = nullptr;
    double age_ = 0;
    double life_ = 0;
    double pace_ = 0; ///< Its speed over the top speed.
};

} // namespace ember
