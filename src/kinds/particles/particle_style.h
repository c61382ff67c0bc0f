#pragma once

#include "kinds/particles/emitter.h"
#include "sim/eval_context.h"
#include "sim/frame.h"

namespace ember::particles {

/// An emitter's style at one time, without its effect material or generated mesh.
class ParticleLook {
public:
    /// `emitter` holds the settings at the context's time.
    ParticleLook(const Emitter& emitter, const sim::EvalContext& context);

    /// Gives a batch, which may have been used before, this style and arrays for `count` particles.
    /// The caller must fill those.
    void prepare(sim::InstanceBatch& instances, std::size_t count) const;

    /// Whether it uses any of a batch's optional arrays.
    bool hasOptionalArrays() const {
        return hasAngles_ || hasOrientations_ || hasScales_ || hasHeadings_ || hasFrames_;
    }

private:
    void chooseRotationsAndScales(const Emitter& emitter, const model::Object& object);

    sim::InstanceStyle style_;
    bool hasAngles_ = false;
    bool hasOrientations_ = false;
    bool hasScales_ = false;
    bool hasHeadings_ = false;
    bool hasFrames_ = false;
};

} // namespace ember::particles
