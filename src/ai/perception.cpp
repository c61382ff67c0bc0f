#include "ai/perception.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

/// The visible radius of a target that has no size of its own.
constexpr double markerSize = 0.25;

/// A new target must be this many times as interesting to take the gaze from the current one.
constexpr double attentionLoyalty = 1.3;

/// The speed in m/s that earns half of the motion weight.
constexpr double noticeableSpeed = 0.5;

constexpr std::size_t mostFellowsShown = 100;

constexpr Color coneColor{0.85, 0.87, 0.92, 0.55};
constexpr Color seenColor{1, 0.8, 0.35, 0.9};
constexpr Color attendedColor{1, 1, 1, 1};

Image pictureOf(const Retina& retina, const Percepts& subjects, double reach) {
    Image image{Retina::side, Retina::side, {}};
    for (const Retina::Pixel& pixel : retina.pixels) {
        using enum Retina::Pixel::Shows;
        const double light = 1 - 0.7 * pixel.depth / reach;
        glm::dvec3 color(0.13, 0.16, 0.22);
        if (pixel.shows == Subject)
            color = markColor(Hasher().text(subjects[pixel.id].owner->id).result());
        else if (pixel.shows == Scenery)
            color = glm::mix(glm::dvec3(0.6), glm::dvec3(markColor(pixel.id)), 0.15);
        image.pixels.emplace_back(255.0 * color * (pixel.shows == Nothing ? 1 : light),
                                  pixel.shows == Outside ? 0 : 255);
    }
    return image;
}

} // namespace

std::optional<Target> nearestOf(const Percepts& percepts, const Subjects& subjects) {
    const auto found = std::find_if(percepts.begin(), percepts.end(), [&](const Target& target) {
        return std::find(subjects.begin(), subjects.end(), target.owner) != subjects.end();
    });
    return found == percepts.end() ? std::nullopt : std::optional(*found);
}

Subjects interestsOf(const Document& document, const Senses& senses) {
    Subjects all;
    for (const Senses::Interest& interest : senses.interests) {
        const Subjects tagged = objectsMeant(document, {}, senses.isLimited() ? interest.tag : "");
        all.insert(all.end(), tagged.begin(), tagged.end());
    }
    return all;
}

Scenery sceneryOf(const std::vector<Collider>& colliders) {
    std::vector<ObstacleShape> shapes(colliders.size());
    std::transform(colliders.begin(), colliders.end(), shapes.begin(),
                   [](const Collider& collider) { return collider.shape; });
    return Scenery(shapes);
}

Perception::Perception(const Step& step, const Senses& senses, Subjects subjects)
    : step_(step), senses_(senses), cone_(senses.isLimited() ? senses.angle : 360,
                                          senses.isLimited() ? senses.distance : largestNumber),
      scenery_(sceneryOf(senses.canBeBlocked() ? step.surroundings.colliders
                                               : std::vector<Collider>())) {
    const Subjects interests = interestsOf(step.document, senses);
    std::ranges::copy_if(interests, std::back_inserter(subjects), [&](const Object* interest) {
        return step.document.mayAffect(*interest, step.object);
    });
    std::sort(subjects.begin(), subjects.end(),
              [](const Object* a, const Object* b) { return a->id < b->id; });
    subjects.erase(std::unique(subjects.begin(), subjects.end()), subjects.end());
    for (const Object* subject : subjects)
        subjects_.emplace_back(step, Subjects{subject});
}

Percepts Perception::perceive(const Eye& eye, std::uint64_t self) const {
    Percepts percepts = inView(eye, self);
    if (senses_.mode == Senses::Mode::LineOfSight) {
        std::erase_if(percepts, [&](const Target& target) {
            return scenery_.cast(eye.position, target.position, solidOf(target)).has_value();
        });
    } else if (senses_.mode == Senses::Mode::Vision && !percepts.empty()) {
        const std::vector<bool> shows = cone_.whichShow(eye, scenery_, sightablesOf(percepts));
        Percepts shown;
        for (std::size_t i = 0; i < percepts.size(); ++i) {
            if (shows[i] || percepts[i].surrounds)
                shown.push_back(percepts[i]);
        }
        return shown;
    }
    return percepts;
}

void Perception::attend(Attention& attention, const Eye& eye, const glm::dvec3& heading,
                        const Percepts& percepts, double seconds) const {
    const Target* best = nullptr;
    double most = 0;
    for (const Target& target : percepts) {
        const double salience = salienceOf(target, eye);
        const bool isHeld = salience > 0 && target.identity() == attention.subject;
        if (const double score = salience * (isHeld ? attentionLoyalty : 1); score > most) {
            best = &target;
            most = score;
        }
    }
    attention.subject = best ? best->identity() : 0;
    if (!best && attention.gaze == glm::vec3(0))
        return;

    const glm::dvec3 wanted =
        best ? directionOf(glm::dvec3(best->position) - eye.position, heading) : heading;
    const glm::dvec3 gaze = turnTowards(
        heading, turnTowards(eye.gaze, wanted, senses_.gazeRate * seconds), senses_.gazeLimit);
    attention.gaze = !best && gaze == heading ? glm::dvec3(0) : gaze;
}

void Perception::explain(const Eye& eye, std::uint64_t self, const Attention& attention,
                         Insight& insight) const {
    if (!senses_.isLimited())
        return;
    insight.marks.push_back({"View", coneColor, cone_.outline(eye)});

    Outline sightLines;
    std::optional<Insight::Mark> attended;
    for (const Target& target : perceive(eye, self)) {
        sightLines.push_back({eye.position, target.position});
        if (target.identity() == attention.subject)
            attended = {
                "Watching " + target.owner->displayName(), attendedColor, {sightLines.back()}};
    }
    insight.marks.push_back({subjects_.empty() ? "Has no target to look for"
                                               : fmt::format("Sees {}", sightLines.size()),
                             seenColor, sightLines});
    if (attended)
        insight.marks.push_back(*attended);

    // The image also shows the agent's neighbours, even if it is not looking for them.
    Percepts shown = inView(eye, self);
    for (const Target& fellow :
         Targets(step_, Subjects{&step_.object}).nearestFew(eye.position, mostFellowsShown)) {
        if (fellow.id != self && cone_.includes(eye, fellow.position))
            shown.push_back(fellow);
    }
    const Retina retina = cone_.render(eye, scenery_, sightablesOf(shown));
    const bool isBlank = std::ranges::all_of(retina.pixels, [](const Retina::Pixel& pixel) {
        return pixel.shows <= Retina::Pixel::Shows::Nothing;
    });
    insight.picture = std::make_shared<Image>(pictureOf(retina, shown, senses_.distance));
    insight.caption = isBlank ? "Nothing in sight" : "Through its eyes";
}

Percepts Perception::inView(const Eye& eye, std::uint64_t self) const {
    using Found = std::pair<float, Target>;
    const auto insert = [](std::vector<Found>& sorted, const Found& found) {
        const auto isNearer = [](const Found& a, const Found& b) { return a.first < b.first; };
        sorted.insert(std::upper_bound(sorted.begin(), sorted.end(), found, isNearer), found);
    };

    const double reach = senses_.isLimited() ? senses_.distance : largestNumber;
    std::vector<Found> all;
    for (const Targets& subject : subjects_) {
        std::vector<Found> nearest;
        auto squaredReach = static_cast<float>(reach * reach);
        subject.forEachWithin(eye.position, squaredReach, [&](const Target& target, float squared) {
            const bool isSelf = target.owner == &step_.object && target.id == self;
            if (isSelf || !(target.surrounds || cone_.includes(eye, target.position)))
                return;
            insert(nearest, {squared, target});
            if (nearest.size() >= mostPerSubject) {
                nearest.resize(mostPerSubject);
                squaredReach = nearest.back().first;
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

std::optional<std::size_t> Perception::solidOf(const Target& target) const {
    const std::vector<Collider>& colliders = step_.surroundings.colliders;
    for (std::size_t i = 0; senses_.canBeBlocked() && i < colliders.size(); ++i) {
        if (colliders[i].owner == target.owner->id)
            return i;
    }
    return std::nullopt;
}

std::vector<Sightable> Perception::sightablesOf(const Percepts& percepts) const {
    std::vector<Sightable> balls;
    for (const Target& target : percepts) {
        // A collider's corners extend beyond its radius. A zone does not block the view from inside
        // it.
        const std::optional<std::size_t> solid = solidOf(target);
        const double radius = target.radius > 0 ? target.radius : target.surrounds ? 0 : markerSize;
        balls.push_back({target.position, solid ? 2 * radius : radius, solid});
    }
    return balls;
}

double Perception::salienceOf(const Target& target, const Eye& eye) const {
    double interest = 0;
    for (const Senses::Interest& each : senses_.interests) {
        if (senses_.isLimited() && !target.surrounds && target.owner->hasTag(each.tag))
            interest = std::max(interest, each.weight);
    }
    const double nearness =
        1 - glm::distance(eye.position, glm::dvec3(target.position)) / senses_.distance;
    const double speed = glm::length(target.velocity);
    return interest *
           (1 + senses_.nearness * nearness + senses_.motion * speed / (speed + noticeableSpeed));
}

} // namespace ember
