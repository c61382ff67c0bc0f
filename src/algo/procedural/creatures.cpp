#include "algo/procedural/creatures.h"

#include "algo/geometry/rotation.h"
#include "core/portable_math.h"

#include <algorithm>
#include <map>

namespace ember::procedural {
namespace {

constexpr int posesPerCycle = 16;

double sineOfTurns(double turns) {
    return portable::sinCosTurns(turns).sin;
}

/// Builds a creature out of tubes and flat fins.
class CreatureMeshBuilder {
public:
    /// A cross-section of a tube: its centre, half width and half depth.
    struct Slice {
        glm::dvec3 centre;
        glm::dvec2 radii;
    };

    /// The tube's width lies along X.
    void addTube(const std::vector<Slice>& slices, std::uint32_t sides = 6) {
        const glm::dvec3 across(1, 0, 0);
        for (std::size_t i = 0; i < slices.size(); ++i) {
            const Slice& before = slices[i > 0 ? i - 1 : 0];
            const Slice& after = slices[std::min(i + 1, slices.size() - 1)];
            const glm::dvec3 run = after.centre - before.centre;
            const glm::dvec3 deep = geometry::normalizeOr(glm::cross(run, across), {0, 1, 0});
            const glm::dvec3 taper = run * ((before.radii.x - after.radii.x) / glm::dot(run, run));
            for (std::uint32_t side = 0; side < sides; ++side) {
                const portable::SinCos angle = portable::sinCosTurns(1.0 * side / sides);
                const glm::dvec2 reach = slices[i].radii * glm::dvec2(angle.cos, angle.sin);
                mesh_.vertices.push_back(
                    {slices[i].centre + across * reach.x + deep * reach.y,
                     glm::normalize(across * angle.cos + deep * angle.sin + taper)});
            }
            if (i > 0)
                geometry::bridgeLastRings(mesh_, sides);
        }
    }

    /// A double-sided triangle fan from the first corner.
    void addFin(const std::vector<glm::dvec3>& corners) {
        for (std::size_t i = 2; i < corners.size(); ++i) {
            const geometry::Triangle triangle{corners[0], corners[i - 1], corners[i]};
            for (const glm::dvec3& corner : triangle) {
                mesh_.indices.push_back(static_cast<std::uint32_t>(mesh_.vertices.size()));
                mesh_.vertices.push_back(
                    {corner, geometry::normalizeOr(geometry::areaVectorOf(triangle), {0, 1, 0})});
            }
        }
    }

    /// Adds a two-bone limb. `swing` is the angle forwards from straight down, and `bend` is the
    /// angle at the middle joint, both in turns.
    void addLimb(const glm::dvec3& root, double length, double radius, double swing, double bend) {
        const auto bone = [&](double turns) {
            const portable::SinCos angle = portable::sinCosTurns(turns);
            return glm::dvec3(0, -angle.cos, -angle.sin) * (length / 2);
        };
        const glm::dvec3 joint = root + bone(swing);
        const glm::dvec3 tip = joint + bone(swing + bend);
        addTube({{root + glm::dvec3(0, radius, 0), {0, 0}},
                 {root, glm::dvec2(radius)},
                 {joint, glm::dvec2(0.8 * radius)},
                 {tip, glm::dvec2(0.6 * radius)}},
                5);
    }

    /// The knee lifts while the leg swings forwards.
    void addLeg(const glm::dvec3& hip, double radius, double phase) {
        addLimb(hip, hip.y, radius, 0.065 * sineOfTurns(phase),
                -0.13 * std::max(0.0, sineOfTurns(phase + 0.3)));
    }

    /// Turns everything so far about X.
    void pitch(double degrees) {
        const glm::quat rotation = geometry::fromEulerDegrees({degrees, 0, 0});
        for (geometry::Vertex& vertex : mesh_.vertices)
            vertex = {rotation * vertex.position, rotation * vertex.normal};
    }

    geometry::Mesh finish() { return std::move(mesh_); }

private:
    geometry::Mesh mesh_;
};

geometry::Mesh buildBirdMesh(double phase) {
    CreatureMeshBuilder bird;
    bird.addTube({{{0, 0.02, -0.42}, {0, 0}},
                  {{0, 0.03, -0.3}, {0.05, 0.05}},
                  {{0, 0, -0.08}, {0.09, 0.085}},
                  {{0, 0.01, 0.25}, {0.025, 0.02}}},
                 5);
    bird.addFin({{0, 0.01, 0.15}, {-0.13, 0.01, 0.5}, {0, 0.01, 0.44}, {0.13, 0.01, 0.5}});

    // The hand follows the arm a little late.
    const portable::SinCos arm = portable::sinCosTurns(0.02 + 0.11 * sineOfTurns(phase));
    const portable::SinCos hand = portable::sinCosTurns(0.15 * sineOfTurns(phase - 0.14));
    for (const double side : {-1, 1}) {
        const glm::dvec3 wrist = 0.36 * glm::dvec3(side * arm.cos, arm.sin, 0);
        const glm::dvec3 tip = wrist + 0.46 * glm::dvec3(side * hand.cos, hand.sin, 0);
        const auto at = [](const glm::dvec3& point, double z) {
            return point + glm::dvec3(0, 0.03, z);
        };
        bird.addFin({at(wrist, -0.24), at(tip, 0.1), at(wrist, 0.06), at({}, 0.12), at({}, -0.18)});
    }
    return bird.finish();
}

/// At a `fold` of 0 the bird glides, and at 1 it stands upright with its wings along its sides.
geometry::Mesh buildFoldingBirdMesh(double fold) {
    CreatureMeshBuilder bird;
    const auto between = [=](const glm::dvec3& spread, const glm::dvec3& folded) {
        return glm::mix(spread, folded, fold);
    };
    const double plump = 1 + 0.45 * fold;
    bird.addTube({{between({0, 0.02, -0.42}, {0, -0.02, -0.43}), {0, 0}},
                  {between({0, 0.025, -0.36}, {0, 0.015, -0.35}), {0.025, 0.025}},
                  {between({0, 0.03, -0.3}, {0, 0.04, -0.29}), glm::dvec2(0.05 * plump)},
                  {{0, 0.02, -0.2}, glm::dvec2(0.068)},
                  {{0, 0, -0.06}, glm::dvec2(0.09, 0.085) * plump},
                  {{0, 0.01, 0.25}, {0.025, 0.02}}},
                 6);
    const double tail = 0.13 - 0.08 * fold;
    bird.addFin({{0, 0.01, 0.15}, {-tail, 0.01, 0.5}, {0, 0.01, 0.44}, {tail, 0.01, 0.5}});
    for (const double side : {-1, 1}) {
        const glm::dvec3 mirror(side, 1, 1);
        bird.addFin({between({0.35, 0.09, -0.24}, {0.135, 0.02, -0.14}) * mirror,
                     between({0.8, 0.07, 0.1}, {0.03, 0.05, 0.36}) * mirror,
                     between({0.35, 0.09, 0.06}, {0.12, -0.04, 0.04}) * mirror,
                     between({0, 0.03, 0.12}, {0, 0.09, 0.12}) * mirror,
                     between({0, 0.03, -0.18}, {0.03, 0.125, -0.1}) * mirror});
    }
    if (fold == 0)
        return bird.finish();

    bird.pitch(32 * fold);
    for (const double side : {-1, 1})
        bird.addTube({{{0.04 * side, -0.08, 0}, glm::dvec2(0.016)},
                      {{0.04 * side, -0.08 - 0.2 * fold, 0}, glm::dvec2(0.009)}},
                     4);
    return bird.finish();
}

geometry::Mesh buildFishMesh(double phase) {
    // A wave runs down the body and grows towards the tail.
    const auto spine = [&](double z, double y = 0) {
        const double back = z + 0.5;
        return glm::dvec3((0.015 + 0.11 * back * back) * sineOfTurns(phase - 0.8 * back), y, z);
    };
    CreatureMeshBuilder fish;
    fish.addTube({{spine(-0.5), {0, 0}},
                  {spine(-0.4), {0.04, 0.06}},
                  {spine(-0.2), {0.07, 0.12}},
                  {spine(0.05), {0.055, 0.095}},
                  {spine(0.32), {0.012, 0.025}}});
    fish.addFin({spine(0.28), spine(0.52, 0.18), spine(0.43), spine(0.5, -0.14)});
    fish.addFin({spine(-0.18, 0.09), spine(0, 0.24), spine(0.02, 0.07)});
    for (const double side : {-1, 1})
        fish.addFin({spine(-0.28, -0.03), spine(-0.08, -0.1) + glm::dvec3(0.2 * side, 0, 0),
                     spine(-0.14, -0.04)});
    return fish.finish();
}

geometry::Mesh buildInsectMesh(double phase) {
    CreatureMeshBuilder insect;
    insect.addTube({{{0, 0, -0.4}, {0, 0}},
                    {{0, 0, -0.25}, {0.09, 0.09}},
                    {{0, 0, -0.05}, {0.06, 0.06}},
                    {{0, -0.02, 0.15}, {0.1, 0.1}},
                    {{0, -0.05, 0.45}, {0, 0}}},
                   5);
    const portable::SinCos beat = portable::sinCosTurns(0.06 + 0.15 * sineOfTurns(phase));
    for (const double side : {-1, 1}) {
        const auto at = [&](double out, double z) {
            return glm::dvec3(side * beat.cos * out, 0.04 + beat.sin * out, z);
        };
        insect.addFin({at(0, -0.15), at(0.45, -0.42), at(0.72, -0.3), at(0.55, 0.02),
                       at(0.45, 0.28), at(0.15, 0.3)});
    }
    return insect.finish();
}

geometry::Mesh buildWalkerMesh(double phase) {
    CreatureMeshBuilder walker;
    const double bob = 0.008 * sineOfTurns(2 * phase + 0.25);
    const auto level = [&](double y, double width, double depth) {
        return CreatureMeshBuilder::Slice{{0, y + bob, 0}, {width, depth}};
    };
    walker.addTube({level(0.44, 0, 0), level(0.5, 0.095, 0.06), level(0.62, 0.08, 0.055),
                    level(0.79, 0.115, 0.065), level(0.84, 0.03, 0.03), level(0.865, 0.03, 0.035),
                    level(0.92, 0.058, 0.064), level(0.975, 0.045, 0.05), level(1, 0, 0)},
                   8);
    for (const double side : {-1, 1}) {
        const double sidePhase = phase + side / 4;
        walker.addLeg({0.052 * side, 0.48, 0}, 0.048, sidePhase);
        walker.addLimb({0.135 * side, 0.78 + bob, 0}, 0.34, 0.031, -0.06 * sineOfTurns(sidePhase),
                       0.06);
    }
    return walker.finish();
}

geometry::Mesh buildGrazerMesh(double phase) {
    CreatureMeshBuilder grazer;
    const double nod = 0.012 * sineOfTurns(2 * phase);
    grazer.addTube({{{0, 0.62 + nod, -0.62}, {0, 0}},
                    {{0, 0.64 + nod, -0.59}, {0.032, 0.032}},
                    {{0, 0.71 + nod, -0.45}, {0.055, 0.065}},
                    {{0, 0.61, -0.34}, {0.055, 0.08}},
                    {{0, 0.49, -0.2}, {0.12, 0.14}},
                    {{0, 0.48, 0.22}, {0.125, 0.13}},
                    {{0, 0.5, 0.36}, {0.075, 0.085}},
                    {{0, 0.52, 0.4}, {0, 0}}},
                   8);
    for (const double side : {-1, 1}) {
        grazer.addLeg({0.075 * side, 0.43, -0.2}, 0.04, phase + side / 4);
        grazer.addLeg({0.075 * side, 0.43, 0.27}, 0.048, phase - side / 4);
        grazer.addFin({{0.02 * side, 0.75 + nod, -0.47},
                       {0.11 * side, 0.92 + nod, -0.33},
                       {0.04 * side, 0.74 + nod, -0.42}});
    }
    return grazer.finish();
}

} // namespace

geometry::Mesh buildFishAlongSpine(const std::function<glm::dvec3(double)>& spine) {
    // The fraction along the spine, then the half width and half depth.
    constexpr std::array<glm::dvec3, 11> profile{{{0, 0, 0},
                                                  {0.03, 0.022, 0.022},
                                                  {0.09, 0.048, 0.05},
                                                  {0.18, 0.068, 0.08},
                                                  {0.3, 0.076, 0.1},
                                                  {0.42, 0.072, 0.098},
                                                  {0.54, 0.058, 0.08},
                                                  {0.66, 0.04, 0.056},
                                                  {0.76, 0.024, 0.034},
                                                  {0.84, 0.012, 0.022},
                                                  {0.9, 0, 0}}};
    const auto at = [&](double fraction, double up = 0, double out = 0) {
        return spine(fraction) + glm::dvec3(out, up, 0);
    };
    std::vector<CreatureMeshBuilder::Slice> slices(profile.size());
    std::transform(profile.begin(), profile.end(), slices.begin(), [&](const glm::dvec3& slice) {
        return CreatureMeshBuilder::Slice{at(slice.x), {slice.y, slice.z}};
    });

    CreatureMeshBuilder fish;
    fish.addTube(slices, 14);
    fish.addFin(
        {at(0.82), at(0.9, 0.11), at(1.02, 0.2), at(0.94, 0.02), at(0.99, -0.13), at(0.89, -0.07)});
    fish.addFin({at(0.32, 0.08), at(0.41, 0.19), at(0.5, 0.23), at(0.48, 0.13), at(0.53, 0.06)});
    fish.addFin({at(0.67, 0.04), at(0.75, 0.085), at(0.75, 0.02)});
    fish.addFin({at(0.62, -0.05), at(0.71, -0.1), at(0.7, -0.03)});
    for (const double side : {-1, 1})
        fish.addFin({at(0.22, -0.04, 0.05 * side), at(0.33, -0.09, 0.19 * side),
                     at(0.43, -0.12, 0.25 * side), at(0.34, -0.05, 0.05 * side)});
    return fish.finish();
}

const std::vector<std::string>& creatureNames() {
    static const std::vector<std::string> names{"bird", "fish", "insect", "walker", "grazer"};
    return names;
}

const std::vector<geometry::MeshPtr>& creatureCycle(std::string_view name) {
    static const std::vector<std::vector<geometry::MeshPtr>> cycles = [] {
        std::vector<std::vector<geometry::MeshPtr>> all;
        for (const auto buildMesh :
             {buildBirdMesh, buildFishMesh, buildInsectMesh, buildWalkerMesh, buildGrazerMesh}) {
            std::vector<geometry::MeshPtr>& cycle = all.emplace_back(posesPerCycle);
            for (int pose = 0; pose < posesPerCycle; ++pose)
                cycle[pose] =
                    std::make_shared<const geometry::Mesh>(buildMesh(1.0 * pose / posesPerCycle));
        }
        all.emplace_back();
        return all;
    }();
    const std::vector<std::string>& names = creatureNames();
    return cycles[std::find(names.begin(), names.end(), name) - names.begin()];
}

const std::vector<geometry::MeshPtr>& creatureFolding(std::string_view name) {
    static const std::map<std::string_view, std::vector<geometry::MeshPtr>> all = [] {
        constexpr int steps = 5;
        std::map<std::string_view, std::vector<geometry::MeshPtr>> made{{"", {}}};
        for (int step = 0; step <= steps; ++step) {
            const double fold = 1.0 * step / steps;
            made["bird"].push_back(
                std::make_shared<const geometry::Mesh>(buildFoldingBirdMesh(fold)));
            made["insect"].push_back(
                std::make_shared<const geometry::Mesh>(buildInsectMesh(0.3 * fold - 0.05)));
        }
        return made;
    }();
    return all.at(all.contains(name) ? name : "");
}

} // namespace ember::procedural
