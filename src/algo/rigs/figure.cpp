#include "algo/rigs/figure.h"

#include "core/portable_math.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <map>

namespace ember::rigs {
namespace {

/// An elliptical cross-section of the body's right side, skinned to one or two joints.
struct LoftSection {
    glm::dvec3 centre;
    glm::dvec2 radii; ///< Along X, and perpendicular to X.
    std::string joint;
    std::string secondJoint{};
    float secondWeight = 0;
    glm::dvec2 morphScale{0}; ///< The fraction by which each morph enlarges the section.
};

/// Builds a skinned mesh by lofting cross-sections.
class LoftBuilder {
public:
    LoftBuilder(std::uint32_t sides, const glm::vec4& color)
        : sides_(sides), roundsCorners_(sides > 8) {
        const Skeleton& skeleton = figureSkeleton();
        const std::vector<glm::dmat4> matrices = skeleton.modelMatrices(skeleton.restPose());
        for (std::size_t i = 0; i < matrices.size(); ++i)
            part_.bones.push_back({i, glm::inverse(matrices[i])});
        part_.shapeKeys = {{0, {}}, {1, {}}};
        part_.material = materials::makeMatteMaterial(color);
    }

    /// The sections are horizontal and run upwards. With `upright`, they are vertical and run
    /// forwards.
    void addLoft(const std::vector<LoftSection>& sections, bool upright = false,
                 const std::string& side = {}) {
        const double mirror = side == "left" ? -1 : 1;
        const glm::dvec3 secondAxis = upright ? glm::dvec3(0, -1, 0) : glm::dvec3(0, 0, -1);
        std::vector<std::vector<LoftVertex>> rings;
        for (const LoftSection& section : sections) {
            std::vector<LoftVertex>& ring = rings.emplace_back();
            for (std::uint32_t i = 0; i < sides_; ++i) {
                const portable::SinCos angle = portable::sinCosTurns(0.25 + 1.0 * i / sides_);
                const glm::dvec3 out = glm::dvec3(section.radii.x * angle.cos, 0, 0) +
                                       secondAxis * (section.radii.y * angle.sin);
                ring.push_back(
                    loftVertexOn(section, section.centre * glm::dvec3(mirror, 1, 1), out, side));
            }
        }

        // Cutting each corner rounds the profile off.
        addRing(rings[0], rings[0], 0);
        for (std::size_t i = 1; i < rings.size(); ++i) {
            const bool isLast = i + 1 == rings.size();
            std::vector<float> fractions{isLast || !roundsCorners_ ? 1 : 1 - cornerCut};
            if (roundsCorners_ && i > 1)
                fractions.insert(fractions.begin(), cornerCut);
            for (const float fraction : fractions) {
                addRing(rings[i - 1], rings[i], fraction);
                geometry::bridgeLastRings(part_.mesh, sides_);
            }
        }
    }

    void addMirroredLofts(const std::vector<LoftSection>& sections, bool upright = false) {
        for (const char* side : {"left", "right"})
            addLoft(sections, upright, side);
    }

    SkinnedMesh finish() {
        smoothNormals(part_.mesh);
        return std::move(part_);
    }

private:
    static constexpr float cornerCut = 0.25F;

    /// A vertex of a cross-section.
    struct LoftVertex {
        glm::vec3 position;
        glm::u16vec2 bones;
        glm::vec2 weights;
        std::array<glm::vec3, 2> morphDeltas;
    };

    static LoftVertex loftVertexOn(const LoftSection& section, const glm::dvec3& centre,
                                   const glm::dvec3& out, const std::string& side) {
        const auto bone = [&](const std::string& name) {
            return figureSkeleton().find(name.starts_with('_') ? side + name : name).value_or(0);
        };
        return {centre + out,
                {bone(section.joint), bone(section.secondJoint)},
                {1 - section.secondWeight, section.secondWeight},
                {out * section.morphScale[0], out * section.morphScale[1]}};
    }

    /// Each bone appears at most once, as glTF requires.
    static SkinnedMesh::Influence influenceBetween(const LoftVertex& from, const LoftVertex& to,
                                                   float fraction) {
        std::map<std::uint16_t, float> weights;
        for (int i = 0; i < 2; ++i) {
            weights[from.bones[i]] += from.weights[i] * (1 - fraction);
            weights[to.bones[i]] += to.weights[i] * fraction;
        }
        std::erase_if(weights, [](const auto& entry) { return entry.second == 0; });
        SkinnedMesh::Influence influence;
        int next = 0;
        for (const auto& [bone, weight] : weights) {
            influence.bones[next] = bone;
            influence.weights[next++] = weight;
        }
        return influence;
    }

    void addRing(const std::vector<LoftVertex>& from, const std::vector<LoftVertex>& to,
                 float fraction) {
        for (std::size_t i = 0; i < sides_; ++i) {
            part_.mesh.vertices.push_back(
                {glm::mix(from[i].position, to[i].position, fraction), {}});
            part_.influences.push_back(influenceBetween(from[i], to[i], fraction));
            for (int morph = 0; morph < 2; ++morph)
                part_.shapeKeys[morph].deltas.push_back(
                    {glm::mix(from[i].morphDeltas[morph], to[i].morphDeltas[morph], fraction),
                     glm::vec3(0)});
        }
    }

    std::uint32_t sides_;
    bool roundsCorners_;
    SkinnedMesh part_;
};

SkinnedMesh buildFigureBody(std::uint32_t sides) {
    LoftBuilder body(sides, {1, 1, 1, 1});
    body.addLoft({{{0, 0.84, 0.005}, {0, 0}, "hips"},
                  {{0, 0.88, 0.005}, {0.13, 0.085}, "hips", {}, 0, {0.2, 0}},
                  {{0, 0.97, 0.005}, {0.158, 0.105}, "hips", {}, 0, {0.35, 0}},
                  {{0, 1.09, 0}, {0.128, 0.09}, "hips", "spine", 0.6F, {0.8, 0.05}},
                  {{0, 1.22, -0.005}, {0.148, 0.105}, "spine", "chest", 0.5F, {0.45, 0.2}},
                  {{0, 1.35, -0.008}, {0.178, 0.118}, "chest", {}, 0, {0.15, 0.3}},
                  {{0, 1.44, 0}, {0.175, 0.09}, "chest", {}, 0, {0.05, 0.25}},
                  {{0, 1.49, 0.008}, {0.07, 0.055}, "chest", {}, 0, {0.1, 0.4}},
                  {{0, 1.5, 0.008}, {0, 0}, "chest"}});
    body.addLoft({{{0, 1.555, -0.035}, {0, 0}, "head"},
                  {{0, 1.575, -0.025}, {0.048, 0.058}, "head"},
                  {{0, 1.63, -0.01}, {0.076, 0.09}, "head"},
                  {{0, 1.7, -0.002}, {0.086, 0.102}, "head"},
                  {{0, 1.76, 0}, {0.07, 0.084}, "head"},
                  {{0, 1.792, 0}, {0.036, 0.044}, "head"},
                  {{0, 1.8, 0}, {0, 0}, "head"}});
    body.addMirroredLofts(
        {{{0.24, 0.9, -0.01}, {0.026, 0.028}, "_forearm"},
         {{0.23, 1.07, 0.008}, {0.041, 0.042}, "_forearm", {}, 0, {0.15, 0.35}},
         {{0.225, 1.15, 0.015}, {0.037, 0.038}, "_forearm", "_upper_arm", 0.5F, {0.15, 0.2}},
         {{0.215, 1.25, 0.008}, {0.045, 0.049}, "_upper_arm", {}, 0, {0.2, 0.55}},
         {{0.2, 1.4, 0}, {0.058, 0.06}, "_upper_arm", {}, 0, {0.1, 0.45}},
         {{0.188, 1.46, 0}, {0.044, 0.048}, "_upper_arm", "chest", 0.3F, {0, 0.4}},
         {{0.175, 1.478, 0}, {0, 0}, "_upper_arm", "chest", 0.5F}});
    body.addMirroredLofts(
        {{{0.1, 0.12, 0.01}, {0.036, 0.04}, "_shin"},
         {{0.097, 0.38, 0.005}, {0.056, 0.062}, "_shin", {}, 0, {0.15, 0.25}},
         {{0.095, 0.51, -0.015}, {0.052, 0.056}, "_shin", "_thigh", 0.5F, {0.15, 0.1}},
         {{0.094, 0.62, -0.012}, {0.066, 0.072}, "_thigh", {}, 0, {0.2, 0.2}},
         {{0.088, 0.85, 0}, {0.084, 0.092}, "_thigh", {}, 0, {0.25, 0.2}},
         {{0.08, 0.96, 0.003}, {0.07, 0.08}, "_thigh", "hips", 0.6F, {0.25, 0}}});
    return body.finish();
}

/// The neck, visor, belt, gloves and boots.
SkinnedMesh buildFigureTrim(std::uint32_t sides) {
    LoftBuilder trim(sides, {0.07, 0.075, 0.09, 1});
    trim.addLoft({{{0, 1.47, 0.008}, {0.05, 0.048}, "chest", "neck", 0.5F},
                  {{0, 1.6, 0}, {0.04, 0.042}, "neck", "head", 0.5F}});
    trim.addLoft({{{0, 1.662, -0.03}, {0.06, 0.06}, "head"},
                  {{0, 1.672, -0.032}, {0.078, 0.078}, "head"},
                  {{0, 1.708, -0.032}, {0.079, 0.079}, "head"},
                  {{0, 1.718, -0.03}, {0.06, 0.06}, "head"}});
    trim.addLoft({{{0, 1.005, 0.004}, {0.156, 0.107}, "hips", "spine", 0.17F, {0.47, 0.01}},
                  {{0, 1.05, 0.002}, {0.145, 0.102}, "hips", "spine", 0.4F, {0.63, 0.03}}});
    trim.addMirroredLofts({{{0.238, 0.76, -0.015}, {0, 0}, "_hand"},
                           {{0.24, 0.785, -0.015}, {0.02, 0.036}, "_hand"},
                           {{0.241, 0.85, -0.014}, {0.028, 0.046}, "_hand"},
                           {{0.239, 0.93, -0.007}, {0.031, 0.033}, "_hand", "_forearm", 0.8F}});
    trim.addMirroredLofts({{{0.1, 0.05, 0.012}, {0.042, 0.05}, "_foot"},
                           {{0.1, 0.12, 0.01}, {0.042, 0.047}, "_foot", "_shin", 0.7F},
                           {{0.099, 0.2, 0.008}, {0.047, 0.052}, "_shin"}});
    trim.addMirroredLofts({{{0.1, 0.04, 0.075}, {0, 0}, "_foot"},
                           {{0.1, 0.042, 0.055}, {0.038, 0.04}, "_foot"},
                           {{0.1, 0.05, -0.03}, {0.046, 0.05}, "_foot"},
                           {{0.1, 0.031, -0.12}, {0.05, 0.031}, "_foot", "_toe", 0.5F},
                           {{0.1, 0.022, -0.18}, {0.036, 0.022}, "_toe"},
                           {{0.1, 0.02, -0.198}, {0, 0}, "_toe"}},
                          true);
    return trim.finish();
}

RigPtr buildFigureRig(std::uint32_t sides) {
    return std::make_shared<const Rig>(Rig{figureSkeleton(),
                                           {buildFigureBody(sides), buildFigureTrim(sides)},
                                           {{"stout"}, {"brawny"}},
                                           figureClips()});
}

} // namespace

const std::vector<std::string>& builtInRigNames() {
    static const std::vector<std::string> names{"figure", "extra"};
    return names;
}

RigPtr builtInRig(std::string_view name) {
    if (name != "figure" && name != "extra")
        return nullptr;
    static const RigPtr fine = buildFigureRig(20);
    static const RigPtr coarse = buildFigureRig(4);
    return name == "figure" ? fine : coarse;
}

const Skeleton& figureSkeleton() {
    static const Skeleton built = [] {
        Skeleton skeleton;
        std::vector<glm::dvec3> positions;
        const auto add = [&](const std::string& name, const std::string& parentName,
                             const glm::dvec3& position) {
            const std::optional<std::size_t> parent = skeleton.find(parentName);
            skeleton.add({name, parent, {parent ? position - positions[*parent] : position}});
            positions.push_back(position);
        };
        add("hips", "", {0, 0.97, 0});
        add("spine", "hips", {0, 1.08, 0});
        add("chest", "spine", {0, 1.25, 0});
        add("neck", "chest", {0, 1.49, 0.01});
        add("head", "neck", {0, 1.58, 0});
        skeleton.joints.back().tip = {0, 0.22, 0};
        for (const double x : {-1, 1}) {
            const std::string side = x < 0 ? "left_" : "right_";
            add(side + "upper_arm", "chest", {0.195 * x, 1.43, 0});
            add(side + "forearm", side + "upper_arm", {0.225 * x, 1.15, 0.015});
            add(side + "hand", side + "forearm", {0.24 * x, 0.9, -0.01});
            skeleton.joints.back().tip = {0, -0.14, 0};
            add(side + "thigh", "hips", {0.09 * x, 0.93, 0});
            add(side + "shin", side + "thigh", {0.095 * x, 0.51, -0.015});
            add(side + "foot", side + "shin", {0.1 * x, 0.085, 0.01});
            add(side + "toe", side + "foot", {0.1 * x, 0.025, -0.12});
            skeleton.joints.back().tip = {0, 0, -0.075};
        }
        return skeleton;
    }();
    return built;
}

IkProblem::Limits figureJointLimits(std::string_view joint) {
    if (joint.ends_with("shin"))
        return {{-150, 0, 0}, {5, 0, 0}};
    if (joint.ends_with("forearm"))
        return {{-8, 0, 0}, {150, 0, 0}};
    if (joint.ends_with("thigh"))
        return {{-45, -35, -60}, {130, 35, 60}};
    if (joint.ends_with("upper_arm"))
        return {{-180, -80, -180}, {180, 80, 180}};
    return {{-55, -40, -35}, {45, 40, 35}};
}

} // namespace ember::rigs
