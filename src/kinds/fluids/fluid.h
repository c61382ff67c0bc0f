#pragma once

#include "algo/curves/life_curve.h"
#include "model/kind.h"
#include "model/object.h"

namespace ember::fluids {

/// An object, or a ball, that gives off gas. `fluid_properties.cpp` describes each member.
struct FluidSource {
    model::ObjectId object{};
    glm::dvec3 position{0};
    double radius = 0.2;
    double thickness = 0.02;
    double fuel = 0;
    double heat = 0;
    double smoke = 0;
    double expansion = 0;
    glm::dvec3 velocity{0};
    double inheritVelocity = 1;
    double noise = 0.7;
    double noiseSize = 0.15;
    double noiseRate = 3;
};

/// An emitter whose particles the gas carries.
struct CarriedEmitter {
    model::ObjectId emitter{};
    double drag = 6;
};

/// Which sides of the box are walls.
struct ClosedSides {
    bool left = false;
    bool right = false;
    bool bottom = false;
    bool top = false;
    bool back = false;
    bool front = false;

    /// The lower and the upper side, for each axis in turn.
    std::array<bool, 6> all() const { return {left, right, bottom, top, back, front}; }
};

enum class FlameColors { BlackBody, Gradient };

/// The settings that change only how a fluid is drawn.
struct FluidAppearance {
    double density = 8;
    image::Color smokeColor{0.6, 0.6, 0.6, 1};
    double smokeThreshold = 0;
    double selfShadow = 1;
    double ambientOcclusion = 1;
    bool castsShadow = true;

    FlameColors flameColors = FlameColors::BlackBody;
    double temperature = 2400;
    curves::Gradient flameGradient;
    image::Color flameTint{1};
    double emissive = 4;
    double flameThreshold = 0.3;
    double flameSoftness = 0.15;
    double flameDensity = 6;
    double fireScattering = 1;
    double firelight = 1;

    double detail = 0;
    double detailSize = 2;
    double detailPeriod = 0.3;
    double edgeFade = 0.12;
    std::int64_t toonSteps = 0;
};

/// A box of gas, centred on its object.
struct Fluid : FluidAppearance {
    glm::dvec3 extent{2};
    std::int64_t resolution = 64;
    bool isFlat = false;
    ClosedSides closed;
    bool collides = true;

    double start = 0;
    double duration = 0; ///< 0 has no end.
    double prewarm = 0;
    std::vector<FluidSource> sources;
    std::vector<CarriedEmitter> carries;

    double ignition = 0;
    double burnRate = 4;
    double heatYield = 2;
    double smokeYield = 0.3;
    double expansion = 0.5;
    double cooling = 1;
    double radiativeCooling = 4;
    double dissipation = 0.5;

    double buoyancy = 5;
    double smokeWeight = 0;
    double drag = 0;
    double vorticity = 4;
    double turbulence = 2;
    double turbulenceSize = 0.25;
    double turbulenceRate = 2;
    std::int64_t seed = 0;

    /// When its sources emit. Only a fluid that starts with the scene is prewarmed.
    Interval emissionWindow() const {
        return {toTicks(start > 0 ? start : -prewarm),
                duration > 0 ? toTicks(start) + toTicks(duration) : distantFuture};
    }
};

model::Properties fluidProperties();
const model::Kind& fluidKind();

} // namespace ember::fluids
