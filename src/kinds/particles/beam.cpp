#include "kinds/particles/beam.h"

#include "algo/noise/noise.h"
#include "core/portable_math.h"
#include "model/settings_view.h"
#include "sim/behaviour.h"

#include <algorithm>

namespace ember::particles {
namespace {

enum class BeamRandom { Noise, BranchPlace, BranchHeight, BranchAzimuth, BranchLength };

/// The main line of a beam, or one of its branches.
struct BeamLine {
    glm::dvec3 from;
    glm::dvec3 to;
    std::uint64_t id;
    bool isBranch = false;
};

/// The shape of a beam at one time.
class BeamShape {
public:
    BeamShape(const Beam& beam, const sim::EvalContext& context)
        : beam_(beam), random_(context.document.seed(), context.object.id, beam.seed),
          phase_(cyclePhaseAt(context.time, beam.noiseSpeed, context.document.loop())) {
        const CyclePhase strikes =
            cyclePhaseAt(context.time, beam.strikeRate, context.document.loop()).withWholePeriod();
        const double strike = std::floor(strikes.cycles + 1e-9);
        strike_ = std::llround(strikes.period > 0 ? glm::mod(strike, strikes.period) : strike);
    }

    /// Each strike has other ids, and so other noise and branches.
    BeamLine strand(const glm::dvec3& from, const glm::dvec3& to, std::int64_t index) const {
        return {from, to, hashCombine(mixBits(strike_ + 1), index)};
    }

    /// Where along its parent a branch leaves, and its line.
    std::pair<double, BeamLine> branch(const BeamLine& parent, std::int64_t index) const {
        const std::uint64_t id = hashCombine(parent.id, index + 1);
        const double place = std::lerp(0.1, 0.85, random_.uniform(id, BeamRandom::BranchPlace));
        const glm::dvec3 span = parent.to - parent.from;
        const glm::dvec3 direction =
            geometry::pointOnCap(geometry::normalizeOr(span, {0, 1, 0}), 55,
                                 random_.uniform(id, BeamRandom::BranchHeight),
                                 random_.uniform(id, BeamRandom::BranchAzimuth));
        const double length = glm::length(span) * beam_.branchLength *
                              std::lerp(0.4, 1.0, random_.uniform(id, BeamRandom::BranchLength));
        const glm::dvec3 from = pointOn(parent, place);
        return {place, {from, from + direction * length, id, true}};
    }

    /// The noise dies away at both ends, so that they stay attached.
    glm::dvec3 pointOn(const BeamLine& line, double along) const {
        const double bow = 4 * along * (1 - along);
        const glm::dvec3 point = glm::mix(line.from, line.to, along) +
                                 glm::dvec3(0, line.isBranch ? 0 : beam_.arch * bow, 0);
        if (beam_.noise == 0)
            return point;

        const glm::dvec3 ahead = geometry::normalizeOr(line.to - line.from, {0, 1, 0});
        const glm::dvec3 side = geometry::perpendicularTo(ahead);
        const double distance = along * glm::distance(line.from, line.to) / beam_.noiseSize;
        const std::uint64_t seed = random_.bits(line.id, BeamRandom::Noise);
        const glm::dvec3 offset =
            side * noiseAt(distance, seed) + glm::cross(ahead, side) * noiseAt(distance, seed + 1);
        return point + offset * (2 * beam_.noise * std::min(1.0, 2 * bow));
    }

private:
    /// In a loop, time runs round a circle through the noise.
    double noiseAt(double distance, std::uint64_t seed) const {
        glm::dvec2 time(phase_.cycles, 0);
        if (phase_.period > 0) {
            const portable::SinCos angle = portable::sinCosTurns(phase_.cycles / phase_.period);
            time = glm::dvec2(angle.sin, angle.cos) * (phase_.period / (2 * portable::pi));
        }
        return noise::fractalNoise(glm::dvec3(distance, time) + 0.37, seed, 4, 0.6);
    }

    const Beam& beam_;
    KeyedRandom random_;
    CyclePhase phase_;
    std::uint64_t strike_ = 0;
};

/// `place` is where along the main line this one begins.
void addBeamLine(const Beam& beam, const BeamShape& shape, const BeamLine& line, double place,
                 RibbonBuilder& builder) {
    const double reach =
        line.isBranch ? std::clamp((beam.reach - place) / (1 - place), 0.0, 1.0) : beam.reach;
    const std::int64_t segments = line.isBranch ? beam.segments / 3 + 1 : beam.segments;
    for (std::int64_t i = 0; reach > 0 && i <= segments; ++i) {
        const double v = static_cast<double>(i) / static_cast<double>(segments);
        const double along = line.isBranch ? place : v;
        const double width = beam.width * std::max(0.0, beam.widthAlong.min.at(along)) *
                             (line.isBranch ? 0.6 * (1 - v) : 1);
        const glm::vec4 color = beam.colorAt(along, beam.color);
        builder.add({shape.pointOn(line, v * reach), static_cast<float>(width), color,
                     static_cast<float>(v)},
                    {line.id, 0, v, color.a});
    }
    builder.endRibbon();
}

class BeamBehaviour : public sim::Behaviour {
public:
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        const model::SettingsView<Beam> settings(context.object, context.time);
        const Beam& beam = settings.get();
        const model::Object* target = context.document.findReferenced(beam.target);
        const glm::dvec3 to = target ? sim::worldPivot(context.document, *target, context.time)
                                     : geometry::transformPoint(frameObject.pose.matrix, beam.end);

        const BeamShape shape(beam, context);
        frameObject.ribbons = buildRibbons(beam, context, [&](RibbonBuilder& builder) {
            for (std::int64_t strand = 0;
                 beam.color.a > 0 && beam.width > 0 && strand < beam.strands; ++strand) {
                const BeamLine line = shape.strand(frameObject.pose.position(), to, strand);
                addBeamLine(beam, shape, line, 0, builder);
                for (std::int64_t i = 0; i < beam.branches; ++i) {
                    const auto [place, branch] = shape.branch(line, i);
                    addBeamLine(beam, shape, branch, place, builder);
                }
            }
        });
        frameObject.ribbons->isMirrored = glm::determinant(frameObject.pose.matrix) < 0;
    }
};

bool hasNoBeamTarget(const Beam& beam) {
    return beam.target.empty();
}

bool hasBeamBranches(const Beam& beam) {
    return beam.branches > 0;
}

model::Properties beamProperties() {
    using namespace model::table;
    model::Properties all = withRibbonLook<Beam>({
        reference("target", &Beam::target)
            .section("Beam")
            .appearanceOnly()
            .keywords("end, destination")
            .help("The object that the beam ends at."),
        vector("end", &Beam::end)
            .unit("m")
            .keyable()
            .when(hasNoBeamTarget)
            .appearanceOnly()
            .help("Where the beam ends if it has no target, in its own space."),
        number("reach", &Beam::reach)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .appearanceOnly()
            .keywords("progress, grow, length")
            .help("The fraction of its length that is drawn. Key it to shoot the beam out."),
        number("width", &Beam::width)
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .keyable()
            .appearanceOnly()
            .keywords("thickness")
            .help("The width of the beam."),
        curve("width_along", &Beam::widthAlong)
            .label("Width along length")
            .over("length")
            .atLeast(0)
            .appearanceOnly()
            .keywords("taper")
            .help("Multiplies the width from the start to the end."),
    });
    const model::Properties shape = properties<Beam>({
        number("noise", &Beam::noise)
            .section("Noise and branches")
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .keyable()
            .appearanceOnly()
            .keywords("jitter, lightning, amplitude")
            .help("How far it wanders from a straight line."),
        number("noise_size", &Beam::noiseSize)
            .unit("m")
            .atLeast(0.001)
            .appearanceOnly()
            .keywords("frequency, wavelength")
            .help("The length of the largest bends."),
        number("noise_speed", &Beam::noiseSpeed)
            .unit("/s")
            .within(0, 1000)
            .isFrequency()
            .appearanceOnly()
            .help("How quickly the bends change."),
        number("strike_rate", &Beam::strikeRate)
            .unit("/s")
            .within(0, 1000)
            .isFrequency()
            .appearanceOnly()
            .keywords("flicker")
            .help("How often it jumps to a new shape, as lightning does. At 0 it never jumps."),
        number("arch", &Beam::arch)
            .unit("m")
            .keyable()
            .appearanceOnly()
            .keywords("sag, curve")
            .help("Raises the middle or, below 0, lets it sag."),
        integer("strands", &Beam::strands)
            .within(1, 16)
            .appearanceOnly()
            .keywords("count")
            .help("The number of beams between the two ends, each with its own noise."),
        integer("branches", &Beam::branches)
            .within(0, 32)
            .appearanceOnly()
            .keywords("forks")
            .help("The number of branches on each strand."),
        number("branch_length", &Beam::branchLength)
            .within(0, 2)
            .dragStep(0.005)
            .keyable()
            .when(hasBeamBranches)
            .appearanceOnly()
            .help("The length of the longest branch, as a fraction of the beam's."),
        integer("segments", &Beam::segments)
            .within(1, 256)
            .appearanceOnly()
            .keywords("resolution")
            .help("The number of straight pieces in a strand. Fewer make lightning more angular."),
        seed("seed", &Beam::seed)
            .label("Random seed")
            .appearanceOnly()
            .help("Picks other noise and branches."),
    });
    all.insert(all.end() - 1, shape.begin(), shape.end());
    return all;
}

Beam laserTemplate() {
    Beam beam;
    beam.color = {0.3, 0.7, 1, 1};
    beam.emissive = 3;
    return beam;
}

Beam lightningTemplate() {
    Beam beam = laserTemplate();
    beam.width = 0.15;
    beam.noise = 0.35;
    beam.strikeRate = 8;
    beam.branches = 4;
    return beam;
}

std::vector<model::ObjectTemplate> beamTemplates() {
    return {{"Beam", "beam", laserTemplate(), {0, 1, 0}},
            {"Lightning", "beam", lightningTemplate(), {0, 1, 0}}};
}

} // namespace

const model::Kind& beamKind() {
    static const model::Kind kind =
        model::makeKind<Beam>(
            "beam",
            "A textured strip from this object to another, for lasers, tethers and lightning.",
            beamProperties())
            .withBehaviour<BeamBehaviour>()
            .withTemplates(beamTemplates);
    return kind;
}

} // namespace ember::particles
