#include "kinds/forces/authoring/forces_authoring.h"

#include "authoring/remedies.h"
#include "core/portable_math.h"
#include "core/text.h"
#include "kinds/forces/authoring/force_authoring.h"
#include "kinds/forces/force_settings.h"
#include "sim/constraints.h"

namespace ember {
namespace {

/// Arrows from all six sides to the origin, or away from it.
Outline radialArrows(double radius, bool inwards) {
    Outline lines;
    for (int side = 0; side < 6; ++side) {
        glm::dvec3 outward(0);
        outward[side / 2] = side % 2 == 0 ? radius : -radius;
        append(lines, inwards ? arrowOutline(-0.6 * outward) : arrowOutline(0.6 * outward),
               inwards ? outward : 0.4 * outward);
    }
    return lines;
}

/// Three wavy lines with the wavelength of the noise.
Outline wavyOutline(double size) {
    constexpr int pieces = 32;
    Outline lines(3);
    for (int i = 0; i < 3 * (pieces + 1); ++i) {
        const int row = i / (pieces + 1);
        const double share = 1.0 * (i % (pieces + 1)) / pieces;
        const double height = 0.12 * portable::sinCosTurns(share + 0.2 * row).sin;
        lines[row].push_back(glm::dvec3(2 * share - 1, height + 0.3 * (row - 1), 0) * size);
    }
    return lines;
}

class GravityAuthoring : public ForceAuthoring<Gravity> {
    Outline gizmo(const Gravity& gravity, const Moment& moment) const override {
        const glm::dquat turn = rigidPose(moment.document, moment.object, moment.time).orientation;
        return arrowOutline(glm::conjugate(turn) *
                            directionOf(gravity.acceleration, glm::dvec3(0)));
    }
};

class DragAuthoring : public ForceAuthoring<Drag> {
    Outline gizmo(const Drag& /*drag*/, const Moment& /*moment*/) const override {
        Outline lines;
        for (const double x : {-0.4, -0.1, 0.1, 0.22})
            append(lines, {circleOutline({1, 0, 0}, 0.3)}, {x, 0, 0});
        return lines;
    }
};

class WindAuthoring : public ForceAuthoring<Wind> {
    Outline gizmo(const Wind& wind, const Moment& /*moment*/) const override {
        const glm::dvec3 heading = directionOf(wind.velocity, {1, 0, 0});
        Outline lines = arrowOutline(wind.velocity);
        lines.push_back(circleOutline(heading, 0.4));
        for (const double side : {-0.4, 0.4})
            append(lines, arrowOutline(wind.velocity / 2.0), perpendicularTo(heading) * side);
        return lines;
    }

    std::vector<Control> handles(const Wind& wind) const override {
        return {{"velocity", wind.velocity}};
    }
};

class WindGridAuthoring : public ForceAuthoring<WindGrid> {
    Outline gizmo(const WindGrid& grid, const Moment& moment) const override {
        constexpr int mostArrowsAcross = 5;
        const auto cells = static_cast<int>(grid.cells);
        const int arrows = std::min(cells + 1, mostArrowsAcross);
        const KeyedRandom random(moment.document.settings().seed, moment.object.id, grid.seed);
        const auto winds = windsAtCorners(grid, moment, random.key());

        Outline lines = boxOutline(grid.extent);
        for (int i = 0; i < arrows * arrows * arrows; ++i) {
            const glm::dvec3 share =
                glm::dvec3(i % arrows, i / arrows % arrows, i / arrows / arrows) / (arrows - 1.0);
            const glm::dvec3 wind = trilinear(winds, cells, share * static_cast<double>(cells));
            append(lines, arrowOutline(wind * 0.15), (share - 0.5) * grid.extent);
        }
        return lines;
    }
};

class TurbulenceAuthoring : public ForceAuthoring<Turbulence> {
    Outline gizmo(const Turbulence& turbulence, const Moment& /*moment*/) const override {
        return wavyOutline(turbulence.size);
    }
};

class PotentialAuthoring : public ForceAuthoring<Potential> {
    Outline gizmo(const Potential& potential, const Moment& /*moment*/) const override {
        return {circleOutline({0, 1, 0}, potential.size / 2),
                circleOutline({0, 1, 0}, potential.size), wavyOutline(potential.size)[1]};
    }
};

class AttractorAuthoring : public ForceAuthoring<Attractor> {
    Outline gizmo(const Attractor& attractor, const Moment& /*moment*/) const override {
        Outline lines = radialArrows(0.8, attractor.strength >= 0);
        if (attractor.radius > 0)
            append(lines, sphereOutline(attractor.radius));
        return lines;
    }
};

class VortexAuthoring : public ForceAuthoring<Vortex> {
    Outline gizmo(const Vortex& vortex, const Moment& /*moment*/) const override {
        constexpr int pieces = 96;
        const double turns = vortex.strength < 0 ? -3 : 3;
        Polyline spiral;
        for (int i = 0; i <= pieces; ++i) {
            const double share = 1.0 * i / pieces;
            const portable::SinCos angle = portable::sinCosTurns(turns * share);
            const double radius = 0.25 + 0.6 * share;
            spiral.emplace_back(radius * angle.sin, 1.2 * share - 0.6, radius * angle.cos);
        }
        Outline lines{spiral, {{0, -0.8, 0}, {0, 0.8, 0}}};
        append(lines, arrowOutline({turns / 6, 0, 0}), spiral.back());
        return lines;
    }
};

class SpringAuthoring : public ForceAuthoring<Spring> {
    Outline gizmo(const Spring& spring, const Moment& /*moment*/) const override {
        constexpr int pieces = 80;
        Outline lines(1);
        for (int i = 0; i <= pieces; ++i) {
            const portable::SinCos angle = portable::sinCosTurns(5.0 * i / pieces);
            lines[0].emplace_back(0.15 * angle.sin, -0.8 * i / pieces, 0.15 * angle.cos);
        }
        if (spring.restLength > 0)
            append(lines, sphereOutline(spring.restLength));
        return lines;
    }
};

class PathForceAuthoring : public ForceAuthoring<PathForce> {
    Outline gizmo(const PathForce& force, const Moment& moment) const override {
        constexpr int arrows = 8;
        const Object* path = moment.document.follow(force.path);
        const auto toOwn = inverseOf(worldPose(moment.document, moment.object, moment.time).matrix);
        if (!path || !toOwn)
            return {};

        const Route route(moment.document, *path, moment.time);
        Outline lines;
        for (int i = 0; i < arrows; ++i) {
            const Spline::Place place = route.at(route.length() * i / arrows);
            const glm::dvec3 ahead = place.tangent() * (force.speed < 0 ? -0.5 : 0.5);
            append(lines, arrowOutline(glm::dmat3(*toOwn) * ahead),
                   transformPoint(*toOwn, place.position));
        }
        return lines;
    }

    Diagnostics doubts(const Document& /*document*/, const Object& object) const override {
        if (object.stored<PathForce>().path.empty())
            return {{"path", "no path is chosen, so the force has no effect"}};
        return {};
    }
};

class GatherAuthoring : public ForceAuthoring<Gather> {
    Outline gizmo(const Gather& gather, const Moment& moment) const override {
        return gathersFlat(gather) ? Source::outline(moment.document, gather, gather.form())
                                   : radialArrows(0.5, true);
    }

    std::vector<Advice> advice(const Document& document, const Object& object) const override {
        if (object.stored<Gather>().onto != Gather::Onto::Picture)
            return {};
        for (const ObjectPtr& other : document.objects()) {
            const auto* setup = registry().toolOf<EmitterSetup>(other->kind());
            const ValuesByPath values = setup ? setup->toBeDyed(*other, object.id) : ValuesByPath();
            if (!values.empty() && actsOn(document, object, *other, Influence::Force))
                return {{"The particles of " + inQuotes(other->displayName()) +
                             " take the image's shape, but not its colours.",
                         settingOf("Give them its colours", other->id, values)}};
        }
        return {};
    }

    Diagnostics doubts(const Document& /*document*/, const Object& object) const override {
        return doubtsAboutSource(object.stored<Gather>(), object.stored<Gather>().form());
    }
};

class GravitationAuthoring : public ForceAuthoring<Gravitation> {
    Outline gizmo(const Gravitation& /*gravitation*/, const Moment& /*moment*/) const override {
        Outline lines;
        for (const double side : {-1.0, 1.0}) {
            append(lines, sphereOutline(0.12), {0.7 * side, 0, 0});
            append(lines, arrowOutline({-0.35 * side, 0, 0}), {0.58 * side, 0, 0});
        }
        return lines;
    }
};

} // namespace

void registerForcesAuthoring(AuthoringRegistry& registry) {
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

} // namespace ember
