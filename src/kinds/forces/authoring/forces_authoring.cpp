#include "kinds/forces/authoring/forces_authoring.h"

#include "authoring/quick_fixes.h"
#include "core/portable_math.h"
#include "core/text.h"
#include "kinds/forces/authoring/force_authoring.h"
#include "kinds/forces/force_settings.h"
#include "sim/constraints.h"

namespace ember::forces {
namespace {

/// Arrows from all six sides to the origin, or away from it.
geometry::Polylines radialArrows(double radius, bool inwards) {
    geometry::Polylines lines;
    for (int side = 0; side < 6; ++side) {
        glm::dvec3 outward(0);
        outward[side / 2] = side % 2 == 0 ? radius : -radius;
        geometry::appendPolylines(lines,
                                  inwards ? geometry::wireArrow(-0.6 * outward)
                                          : geometry::wireArrow(0.6 * outward),
                                  inwards ? outward : 0.4 * outward);
    }
    return lines;
}

/// Three wavy lines with the wavelength of the noise.
geometry::Polylines noiseWireframe(double size) {
    constexpr int segments = 32;
    geometry::Polylines lines(3);
    for (int i = 0; i < 3 * (segments + 1); ++i) {
        const int row = i / (segments + 1);
        const double fraction = 1.0 * (i % (segments + 1)) / segments;
        const double height = 0.12 * portable::sinCosTurns(fraction + 0.2 * row).sin;
        lines[row].push_back(glm::dvec3(2 * fraction - 1, height + 0.3 * (row - 1), 0) * size);
    }
    return lines;
}

class GravityAuthoring : public ForceAuthoring<Gravity> {
    geometry::Polylines forceGuide(const Gravity& gravity,
                                   const sim::EvalContext& context) const override {
        const glm::dquat rotation =
            sim::rigidPose(context.document, context.object, context.time).orientation;
        return geometry::wireArrow(glm::conjugate(rotation) *
                                   geometry::normalizeOr(gravity.acceleration, glm::dvec3(0)));
    }
};

class DragAuthoring : public ForceAuthoring<Drag> {
    geometry::Polylines forceGuide(const Drag& /*drag*/,
                                   const sim::EvalContext& /*context*/) const override {
        geometry::Polylines lines;
        for (const double x : {-0.4, -0.1, 0.1, 0.22})
            geometry::appendPolylines(lines, {geometry::circlePolyline({1, 0, 0}, 0.3)}, {x, 0, 0});
        return lines;
    }
};

class WindAuthoring : public ForceAuthoring<Wind> {
    geometry::Polylines forceGuide(const Wind& wind,
                                   const sim::EvalContext& /*context*/) const override {
        const glm::dvec3 heading = geometry::normalizeOr(wind.velocity, {1, 0, 0});
        geometry::Polylines lines = geometry::wireArrow(wind.velocity);
        lines.push_back(geometry::circlePolyline(heading, 0.4));
        for (const double side : {-0.4, 0.4})
            geometry::appendPolylines(lines, geometry::wireArrow(wind.velocity / 2.0),
                                      geometry::perpendicularTo(heading) * side);
        return lines;
    }

    std::vector<authoring::Handle> forceHandles(const Wind& wind) const override {
        return {{"velocity", wind.velocity}};
    }
};

class WindGridAuthoring : public ForceAuthoring<WindGrid> {
    geometry::Polylines forceGuide(const WindGrid& grid,
                                   const sim::EvalContext& context) const override {
        constexpr int maxArrowsAcross = 5;
        const auto cells = static_cast<int>(grid.cells);
        const int arrows = std::min(cells + 1, maxArrowsAcross);
        const KeyedRandom random(context.document.seed(), context.object.id, grid.seed);
        const auto winds = windGridVelocities(grid, context, random.key());

        geometry::Polylines lines = geometry::wireBox(grid.extent);
        for (int i = 0; i < arrows * arrows * arrows; ++i) {
            const glm::dvec3 fraction =
                glm::dvec3(i % arrows, i / arrows % arrows, i / arrows / arrows) / (arrows - 1.0);
            const glm::dvec3 wind = trilinear(winds, cells, fraction * static_cast<double>(cells));
            geometry::appendPolylines(lines, geometry::wireArrow(wind * 0.15),
                                      (fraction - 0.5) * grid.extent);
        }
        return lines;
    }
};

class TurbulenceAuthoring : public ForceAuthoring<Turbulence> {
    geometry::Polylines forceGuide(const Turbulence& turbulence,
                                   const sim::EvalContext& /*context*/) const override {
        return noiseWireframe(turbulence.size);
    }
};

class PotentialAuthoring : public ForceAuthoring<Potential> {
    geometry::Polylines forceGuide(const Potential& potential,
                                   const sim::EvalContext& /*context*/) const override {
        return {geometry::circlePolyline({0, 1, 0}, potential.size / 2),
                geometry::circlePolyline({0, 1, 0}, potential.size),
                noiseWireframe(potential.size)[1]};
    }
};

class AttractorAuthoring : public ForceAuthoring<Attractor> {
    geometry::Polylines forceGuide(const Attractor& attractor,
                                   const sim::EvalContext& /*context*/) const override {
        geometry::Polylines lines = radialArrows(0.8, attractor.strength >= 0);
        if (attractor.radius > 0)
            geometry::appendPolylines(lines, geometry::wireSphere(attractor.radius));
        return lines;
    }
};

class VortexAuthoring : public ForceAuthoring<Vortex> {
    geometry::Polylines forceGuide(const Vortex& vortex,
                                   const sim::EvalContext& /*context*/) const override {
        constexpr int segments = 96;
        const double turns = vortex.strength < 0 ? -3 : 3;
        geometry::Polyline spiral;
        for (int i = 0; i <= segments; ++i) {
            const double fraction = 1.0 * i / segments;
            const portable::SinCos angle = portable::sinCosTurns(turns * fraction);
            const double radius = 0.25 + 0.6 * fraction;
            spiral.emplace_back(radius * angle.sin, 1.2 * fraction - 0.6, radius * angle.cos);
        }
        geometry::Polylines lines{spiral, {{0, -0.8, 0}, {0, 0.8, 0}}};
        geometry::appendPolylines(lines, geometry::wireArrow({turns / 6, 0, 0}), spiral.back());
        return lines;
    }
};

class SpringAuthoring : public ForceAuthoring<Spring> {
    geometry::Polylines forceGuide(const Spring& spring,
                                   const sim::EvalContext& /*context*/) const override {
        constexpr int segments = 80;
        geometry::Polylines lines(1);
        for (int i = 0; i <= segments; ++i) {
            const portable::SinCos angle = portable::sinCosTurns(5.0 * i / segments);
            lines[0].emplace_back(0.15 * angle.sin, -0.8 * i / segments, 0.15 * angle.cos);
        }
        if (spring.restLength > 0)
            geometry::appendPolylines(lines, geometry::wireSphere(spring.restLength));
        return lines;
    }
};

class PathForceAuthoring : public ForceAuthoring<PathForce> {
    geometry::Polylines forceGuide(const PathForce& force,
                                   const sim::EvalContext& context) const override {
        constexpr int arrows = 8;
        const model::Object* path = context.document.findReferenced(force.path);
        const auto worldToLocal = geometry::tryInverse(
            sim::worldPose(context.document, context.object, context.time).matrix);
        if (!path || !worldToLocal)
            return {};

        const sim::WorldPath route(context.document, *path, context.time);
        geometry::Polylines lines;
        for (int i = 0; i < arrows; ++i) {
            const curves::Spline::Sample sample = route.at(route.length() * i / arrows);
            const glm::dvec3 ahead = sample.tangent() * (force.speed < 0 ? -0.5 : 0.5);
            geometry::appendPolylines(lines, geometry::wireArrow(glm::dmat3(*worldToLocal) * ahead),
                                      geometry::transformPoint(*worldToLocal, sample.position));
        }
        return lines;
    }

    model::Diagnostics diagnostics(const model::Document& /*document*/,
                                   const model::Object& object) const override {
        if (object.stored<PathForce>().path.empty())
            return {{"path", "no path is chosen, so the force has no effect"}};
        return {};
    }
};

class GatherAuthoring : public ForceAuthoring<Gather> {
    geometry::Polylines forceGuide(const Gather& gather,
                                   const sim::EvalContext& context) const override {
        return hasPlanarTarget(gather)
                   ? sim::PointSource::guide(context.document, gather, gather.pointSourceType())
                   : radialArrows(0.5, true);
    }

    std::vector<authoring::QuickFix> quickFixes(const model::Document& document,
                                                const model::Object& object) const override {
        if (object.stored<Gather>().target != Gather::Target::Image)
            return {};
        for (const model::ObjectPtr& other : document.objects()) {
            const auto* setup = registry().toolOf<authoring::EmitterSetup>(other->kind());
            const authoring::ValuesByPath values =
                setup ? setup->colorSourceValues(*other, object.id) : authoring::ValuesByPath();
            if (!values.empty() && sim::actsOn(document, object, *other, sim::InfluenceType::Force))
                return {{"The particles of " + inQuotes(other->displayName()) +
                             " take the image's shape, but not its colours.",
                         authoring::makeSetValuesOperation("Give them its colours", other->id,
                                                           values)}};
        }
        return {};
    }

    model::Diagnostics diagnostics(const model::Document& /*document*/,
                                   const model::Object& object) const override {
        return authoring::diagnosePointSource(object.stored<Gather>(),
                                              object.stored<Gather>().pointSourceType());
    }
};

class GravitationAuthoring : public ForceAuthoring<Gravitation> {
    geometry::Polylines forceGuide(const Gravitation& /*gravitation*/,
                                   const sim::EvalContext& /*context*/) const override {
        geometry::Polylines lines;
        for (const double side : {-1.0, 1.0}) {
            geometry::appendPolylines(lines, geometry::wireSphere(0.12), {0.7 * side, 0, 0});
            geometry::appendPolylines(lines, geometry::wireArrow({-0.35 * side, 0, 0}),
                                      {0.58 * side, 0, 0});
        }
        return lines;
    }
};

} // namespace

void registerForcesAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<GravityAuthoring>(gravityKind());
    registry.add<DragAuthoring>(dragKind());
    registry.add<WindAuthoring>(windKind());
    registry.add<WindGridAuthoring>(windGridKind());
    registry.add<TurbulenceAuthoring>(turbulenceKind());
    registry.add<PotentialAuthoring>(potentialKind());
    registry.add<AttractorAuthoring>(attractorKind());
    registry.add<VortexAuthoring>(vortexKind());
    registry.add<SpringAuthoring>(springKind());
    registry.add<PathForceAuthoring>(pathForceKind());
    registry.add<GatherAuthoring>(gatherKind());
    registry.add<GravitationAuthoring>(gravitationKind());
}

} // namespace ember::forces
