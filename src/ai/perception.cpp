#include "ai/perception.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::ai {
namespace {

/// The visible radius of a target that has no size of its own.
constexpr double defaultTargetRadius = 0.25;

/// A new target must be this many times as interesting to take the gaze from the current one.
constexpr double attentionHysteresis = 1.3;

/// The speed in m/s that earns half of the motion weight.
constexpr double noticeableSpeed = 0.5;

constexpr std::size_t maxNeighboursShown = 100;

constexpr image::Color coneColor{0.85, 0.87, 0.92, 0.55};
constexpr image::Color seenColor{1, 0.8, 0.35, 0.9};
constexpr image::Color attendedColor{1, 1, 1, 1};

image::Image retinaImageOf(const agents::Retina& retina, const Percepts& subjects, double range) {
    image::Image image{agents::Retina::resolution, agents::Retina::resolution, {}};
    for (const agents::Retina::Pixel& pixel : retina.pixels) {
        using enum agents::Retina::Pixel::Content;
        const double light = 1 - 0.7 * pixel.depth / range;
        glm::dvec3 color(0.13, 0.16, 0.22);
        if (pixel.content == Target)
            color = sim::markColor(Hasher().text(subjects[pixel.id].owner->id).result());
        else if (pixel.content == Occluder)
            color = glm::mix(glm::dvec3(0.6), glm::dvec3(sim::markColor(pixel.id)), 0.15);
        image.pixels.emplace_back(255.0 * color * (pixel.content == Background ? 1 : light),
                                  pixel.content == Outside ? 0 : 255);
    }
    return image;
}

} // namespace

std::optional<Target> nearestPerceptOf(const Percepts& percepts, const TargetObjects& subjects) {
    const auto found = std::find_if(percepts.begin(), percepts.end(), [&](const Target& target) {
        return std::find(subjects.begin(), subjects.end(), target.owner) != subjects.end();
    });
    return found == percepts.end() ? std::nullopt : std::optional(*found);
}

TargetObjects interestsOf(const model::Document& document, const Senses& senses) {
    TargetObjects all;
    for (const Senses::Interest& interest : senses.interests) {
        const TargetObjects tagged =
            findTargetObjects(document, {}, senses.isLimited() ? interest.tag : "");
        all.insert(all.end(), tagged.begin(), tagged.end());
    }
    return all;
}

collision::Occluders buildOccluders(const std::vector<sim::Collider>& colliders) {
    std::vector<collision::ObstacleShape> shapes(colliders.size());
    std::transform(colliders.begin(), colliders.end(), shapes.begin(),
                   [](const sim::Collider& collider) { return collider.shape; });
    return collision::Occluders(shapes);
}

Perception::Perception(const sim::Step& step, const Senses& senses, TargetObjects subjects)
    : step_(step), senses_(senses),
      cone_(senses.isLimited() ? senses.angle : 360,
            senses.isLimited() ? senses.distance : model::maxPropertyValue),
      occluders_(buildOccluders(senses.canBeBlocked() ? step.influences.colliders
                                                      : std::vector<sim::Collider>())) {
    const TargetObjects interests = interestsOf(step.document, senses);
    std::ranges::copy_if(interests, std::back_inserter(subjects),
                         [&](const model::Object* interest) {
                             return step.document.mayAffect(*interest, step.object);
                         });
    std::sort(subjects.begin(), subjects.end(),
              [](const model::Object* a, const model::Object* b) { return a->id < b->id; });
    subjects.erase(std::unique(subjects.begin(), subjects.end()), subjects.end());
    for (const model::Object* subject : subjects)
        subjects_.emplace_back(step, TargetObjects{subject});
}

Percepts Perception::perceive(const agents::Viewpoint& viewpoint, std::uint64_t self) const {
    Percepts percepts = findInViewCone(viewpoint, self);
    if (senses_.mode == Senses::Mode::LineOfSight) {
        std::erase_if(percepts, [&](const Target& target) {
            return occluders_.raycast(viewpoint.position, target.position, occluderIndexOf(target))
                .has_value();
        });
    } else if (senses_.mode == Senses::Mode::Vision && !percepts.empty()) {
        const std::vector<bool> isVisible =
            cone_.findVisibleTargets(viewpoint, occluders_, visionTargetsOf(percepts));
        Percepts visible;
        for (std::size_t i = 0; i < percepts.size(); ++i) {
            if (isVisible[i] || percepts[i].containsQuery)
                visible.push_back(percepts[i]);
        }
        return visible;
    }
    return percepts;
}

void Perception::updateAttention(Attention& attention, const agents::Viewpoint& viewpoint,
                                 const glm::dvec3& heading, const Percepts& percepts,
                                 double seconds) const {
    const Target* best = nullptr;
    double bestScore = 0;
    for (const Target& target : percepts) {
        const double salience = salienceOf(target, viewpoint);
        const bool isHeld = salience > 0 && target.identity() == attention.targetIdentity;
        if (const double score = salience * (isHeld ? attentionHysteresis : 1); score > bestScore) {
            best = &target;
            bestScore = score;
        }
    }
    attention.targetIdentity = best ? best->identity() : 0;
    if (!best && attention.gaze == glm::vec3(0))
        return;

    const glm::dvec3 desired =
        best ? geometry::normalizeOr(glm::dvec3(best->position) - viewpoint.position, heading)
             : heading;
    const glm::dvec3 gaze = geometry::rotateTowards(
        heading, geometry::rotateTowards(viewpoint.forward, desired, senses_.gazeRate * seconds),
        senses_.gazeLimit);
    attention.gaze = !best && gaze == heading ? glm::dvec3(0) : gaze;
}

void Perception::addOverlay(const agents::Viewpoint& viewpoint, std::uint64_t self,
                            const Attention& attention, sim::DebugOverlay& overlay) const {
    if (!senses_.isLimited())
        return;
    overlay.marks.push_back({"View", coneColor, cone_.wireframe(viewpoint)});

    geometry::Polylines sightLines;
    std::optional<sim::DebugOverlay::Mark> attended;
    for (const Target& target : perceive(viewpoint, self)) {
        sightLines.push_back({viewpoint.position, target.position});
        if (target.identity() == attention.targetIdentity)
            attended = {
                "Watching " + target.owner->displayName(), attendedColor, {sightLines.back()}};
    }
    overlay.marks.push_back({subjects_.empty() ? "Has no target to look for"
                                               : fmt::format("Sees {}", sightLines.size()),
                             seenColor, sightLines});
    if (attended)
        overlay.marks.push_back(*attended);

    // The image also shows the agent's neighbours, even if it is not looking for them.
    Percepts visible = findInViewCone(viewpoint, self);
    for (const Target& neighbour : TargetSet(step_, TargetObjects{&step_.object})
                                       .nearestN(viewpoint.position, maxNeighboursShown)) {
        if (neighbour.id != self && cone_.contains(viewpoint, neighbour.position))
            visible.push_back(neighbour);
    }
    const agents::Retina retina = cone_.render(viewpoint, occluders_, visionTargetsOf(visible));
    const bool isBlank = std::ranges::all_of(retina.pixels, [](const agents::Retina::Pixel& pixel) {
        return pixel.content <= agents::Retina::Pixel::Content::Background;
    });
    overlay.image =
        std::make_shared<image::Image>(retinaImageOf(retina, visible, senses_.distance));
    overlay.caption = isBlank ? "Nothing in sight" : "Through its eyes";
}

Percepts Perception::findInViewCone(const agents::Viewpoint& viewpoint, std::uint64_t self) const {
    using Found = std::pair<float, Target>;
    const auto insert = [](std::vector<Found>& sorted, const Found& found) {
        const auto isNearer = [](const Found& a, const Found& b) { return a.first < b.first; };
        sorted.insert(std::upper_bound(sorted.begin(), sorted.end(), found, isNearer), found);
    };

    const double range = senses_.isLimited() ? senses_.distance : model::maxPropertyValue;
    std::vector<Found> all;
    for (const TargetSet& subject : subjects_) {
        std::vector<Found> nearest;
        auto squaredRange = static_cast<float>(range * range);
        subject.forEachWithin(
            viewpoint.position, squaredRange, [&](const Target& target, float squared) {
                const bool isSelf = target.owner == &step_.object && target.id == self;
                if (isSelf || !(target.containsQuery || cone_.contains(viewpoint, target.position)))
                    return;
                insert(nearest, {squared, target});
                if (nearest.size() >= maxPerceptsPerObject) {
                    nearest.resize(maxPerceptsPerObject);
                    squaredRange = nearest.back().first;
                }
            });
        for (const Found& found : nearest)
            insert(all, found);
    }

    Percepts percepts(all.size());
    std::transform(all.begin(), all.end(), percepts.begin(),
                   [](const Found& found) { return found.second; });
    return percepts;
}

std::optional<std::size_t> Perception::occluderIndexOf(const Target& target) const {
    const std::vector<sim::Collider>& colliders = step_.influences.colliders;
    for (std::size_t i = 0; senses_.canBeBlocked() && i < colliders.size(); ++i) {
        if (colliders[i].owner == target.owner->id)
            return i;
    }
    return std::nullopt;
}

std::vector<agents::VisionTarget> Perception::visionTargetsOf(const Percepts& percepts) const {
    std::vector<agents::VisionTarget> spheres;
    for (const Target& target : percepts) {
        // A collider's corners extend beyond its radius. A zone does not block the view from inside
        // it.
        const std::optional<std::size_t> occluder = occluderIndexOf(target);
        const double radius = target.radius > 0      ? target.radius
                              : target.containsQuery ? 0
                                                     : defaultTargetRadius;
        spheres.push_back({target.position, occluder ? 2 * radius : radius, occluder});
    }
    return spheres;
}

double Perception::salienceOf(const Target& target, const agents::Viewpoint& viewpoint) const {
    double interest = 0;
    for (const Senses::Interest& each : senses_.interests) {
        if (senses_.isLimited() && !target.containsQuery && target.owner->hasTag(each.tag))
            interest = std::max(interest, each.weight);
    }
    const double nearness =
        1 - glm::distance(viewpoint.position, glm::dvec3(target.position)) / senses_.distance;
    const double speed = glm::length(target.velocity);
    return interest * (1 + senses_.proximityWeight * nearness +
                       senses_.motionWeight * speed / (speed + noticeableSpeed));
}

} // namespace ember::ai
