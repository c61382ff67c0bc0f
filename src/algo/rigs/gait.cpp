#include "algo/rigs/gait.h"

#include "algo/rigs/humanoid_map.h"

namespace ember::rigs {
namespace {

constexpr int gaitSamples = 96;

/// A foot comes within this fraction of the body's height of the lowest foot.
constexpr double maxFootHeight = 0.1;

/// A foot moves at least this fraction of the body's height, which a root or a control does not.
constexpr double minFootTravel = 0.1;

/// A foot is down in this lowest fraction of its own rise.
constexpr double stanceRise = 0.2;

/// Earlier words are likelier.
std::string findClipNamedLike(const std::vector<std::string>& names,
                              const std::vector<std::string>& words) {
    std::optional<std::tuple<std::size_t, std::ptrdiff_t, std::string>> best;
    for (const std::string& name : names) {
        std::vector<std::string> own = splitIntoWords(name);
        std::erase(own, "");
        std::erase_if(own, [](const std::string& word) {
            return word == "forward" || word == "loop" || word == "cycle";
        });
        const auto word = std::ranges::find_first_of(words, own);
        const std::tuple rank(own.size(), word - words.begin(), name);
        if (word != words.end() && (!best || rank < *best))
            best = rank;
    }
    return best ? std::get<2>(*best) : std::string();
}

/// The horizontal movements of the feet between samples, while they are down.
std::vector<glm::dvec3> findStanceSlides(const std::vector<std::vector<glm::dvec3>>& paths) {
    geometry::Bounds body;
    std::vector<geometry::Bounds> ranges(paths.size());
    for (std::size_t joint = 0; joint < paths.size(); ++joint) {
        for (const glm::dvec3& point : paths[joint])
            ranges[joint].add(point);
        body.add(ranges[joint]);
    }
    const double height = body.max.y - body.min.y;
    const auto steps = [&](const geometry::Bounds& range) {
        return glm::length(geometry::horizontalPart(range.max - range.min)) >
               minFootTravel * height;
    };
    double ground = body.max.y;
    for (const geometry::Bounds& range : ranges)
        ground = steps(range) ? std::min(ground, range.min.y) : ground;

    std::vector<glm::dvec3> slides;
    for (std::size_t joint = 0; joint < paths.size(); ++joint) {
        if (!steps(ranges[joint]) || ranges[joint].min.y > ground + maxFootHeight * height)
            continue;
        const std::vector<glm::dvec3>& path = paths[joint];
        const double ceiling = glm::mix(ranges[joint].min.y, ranges[joint].max.y, stanceRise);
        for (std::size_t i = 1; i < path.size(); ++i) {
            if (std::max(path[i - 1].y, path[i].y) <= ceiling)
                slides.push_back(geometry::horizontalPart(path[i] - path[i - 1]));
        }
    }
    return slides;
}

} // namespace

GaitClips guessGaitClips(const std::vector<std::string>& clipNames) {
    return {findClipNamedLike(clipNames, {"idle", "idling", "stand", "standing", "survey",
                                          "breathe", "breathing"}),
            findClipNamedLike(clipNames, {"walk", "walking", "walkcycle"}),
            findClipNamedLike(clipNames, {"run", "running", "runcycle", "jog", "jogging", "gallop",
                                          "sprint", "trot"})};
}

glm::dvec3 measureGroundVelocity(const Rig& rig, const Clip& clip, const glm::dmat4& rigToObject) {
    if (!(clip.duration > 0))
        return glm::dvec3(0);
    std::vector<std::vector<glm::dvec3>> paths(rig.skeleton.joints.size());
    for (int sample = 0; sample <= gaitSamples; ++sample) {
        SkeletonPose pose = rig.restPose();
        clip.apply(clip.duration * sample / gaitSamples, pose);
        const std::vector<glm::dmat4> matrices = rig.skeleton.modelMatrices(pose);
        for (std::size_t joint = 0; joint < paths.size(); ++joint)
            paths[joint].emplace_back(rigToObject * matrices[joint][3]);
    }

    const std::vector<glm::dvec3> slides = findStanceSlides(paths);
    glm::dvec3 sum(0);
    for (const glm::dvec3& slide : slides)
        sum += slide;
    if (glm::length(sum) < 1e-12)
        return glm::dvec3(0);

    // The median ignores the moments at which a foot is low but has not yet been planted.
    const glm::dvec3 backwards = glm::normalize(sum);
    std::vector<double> distances;
    for (const glm::dvec3& slide : slides) {
        if (glm::dot(slide, backwards) > 0)
            distances.push_back(glm::dot(slide, backwards));
    }
    if (distances.empty()) // The pose is not finite.
        return glm::dvec3(0);
    std::ranges::sort(distances);
    return -backwards * (distances[distances.size() / 2] * gaitSamples / clip.duration);
}

} // namespace ember::rigs
