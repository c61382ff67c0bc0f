#pragma once

#include "sim/behaviour.h"

namespace ember {

const Kind& dragKind();
const Kind& gravityKind();

/// What every force has in common.
class ForceBehaviour : public Behaviour {
public:
    bool provides(const Object& /*object*/, Capability capability) const override {
        return capability == Capability::Force;
    }
};

} // namespace ember
