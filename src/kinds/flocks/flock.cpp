#include "kinds/flocks/flock.h"

#include "kinds/flocks/flock_state.h"
#include "kinds/flocks/minds.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// What is amiss with a behaviour's target, if anything.
std::optional<std::string> doubtAbout(const Document& document, const Conduct& conduct) {
    using enum Conduct::Type;
    const Object* target = document.follow(conduct.target);
    const auto hasRoute = [&] {
        return target && !behaviourOf(*target).route(*target, 0).points.empty();
    };
    const auto hasBody = [&] {
        return target && behaviourOf(*target).body({document, *target, 0});
    };
    const bool hasTagged = !objectsMeant(document, {}, conduct.tag).empty();
    const auto unless = [&](bool isFine, const char* need) {
        const std::string name = labelFor(conductNames()[static_cast<std::size_t>(conduct.type)]);
        return isFine ? std::nullopt : std::optional(fmt::format("{} needs {}", name, need));
    };
    switch (conduct.type) {
    case Wander:
    case AvoidObstacles:
    case AvoidAgents:
    case FollowWall:
        return std::nullopt;
    case FollowPath:
        return unless(hasRoute(), "a path with points as its target");
    case FormShape:
        return unless(hasRoute() || hasBody(), "a shape or a path as its target");
    case StayContained:
        return unless(!target || hasBody(), "a shape as its target, or none");
    case FollowFlow:
        return unless(!target || behaviourOf(*target).provides(*target, Capability::Force),
                      "a force as its target, or none for all forces");
    case Interpose:
        return unless(target && hasTagged, "a target, and a tag for the other side");
    case Navigate:
        if (target || hasTagged)
            return lackOfNavigation(document);
        [[fallthrough]];
    default:
        return unless(target || hasTagged, "a target, or a tag that some object has");
    }
}

class FlockBehaviour : public Behaviour {
public:
    bool feels(const Object& object, Capability capability) const override {
        const auto& flock = object.stored<Flock>();
        if (capability == Capability::Collider)
            return flock.collides || flock.senses.canBeBlocked() || flock.navigates();
        if (capability == Capability::Zone || capability == Capability::Navigation)
            return flock.navigates();
        return capability == Capability::Force &&
               std::any_of(flock.behaviours.begin(), flock.behaviours.end(),
                           [](const Conduct& each) {
                               return each.type == Conduct::Type::FollowFlow && each.target.empty();
                           });
    }

    std::unique_ptr<State> start() const override { return std::make_unique<FlockState>(); }
    Ticks preRoll(const Object& object) const override {
        return toTicks(object.stored<Flock>().preRoll);
    }

    std::vector<ObjectId> watches(const Document& document, const Object& object) const override {
        std::vector<ObjectId> ids;
        for (const Conduct& conduct : object.stored<Flock>().behaviours) {
            for (const Object* tagged : objectsMeant(document, {}, conduct.tag))
                ids.push_back(tagged->id);
        }
        for (const Object* subject : subjectsOf(document, object))
            ids.push_back(subject->id);
        return ids;
    }

    Borrowed borrows(const Document& /*document*/, const Object& object) const override {
        return object.stored<Flock>().heroCount() > 0 ? Borrowed{{object.id, "size"}} : Borrowed();
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        shown.guide = boxOutline(moment.object.settingsAt<Flock>(moment.time).extent);
    }

    Doubts doubts(const Document& document, const Object& object) const override {
        Doubts all;
        const std::vector<Conduct>& stack = object.stored<Flock>().behaviours;
        for (std::size_t i = 0; i < stack.size(); ++i) {
            if (const std::optional<std::string> doubt = doubtAbout(document, stack[i]))
                all.emplace_back(fmt::format("behaviours.{}", i), *doubt);
            else if (stack[i].type == Conduct::Type::Navigate && !object.stored<Flock>().walks())
                all.emplace_back(fmt::format("behaviours.{}", i),
                                 "paths lie on the ground, so set the medium to ground");
        }
        return all;
    }
};

Flock startingBirds() {
    Flock flock;
    flock.count = 150;
    flock.extent = {8, 3, 8};
    flock.preRoll = 4;
    flock.minSpeed = 2;
    flock.maxSpeed = 3.5;
    flock.maxForce = 7;
    flock.maxClimb = 30;
    flock.variation = 0.1;
    flock.separation = {1.2, 0.6, 360};
    flock.alignment = {0.6, 1, 300};
    flock.cohesion = {0.5, 1.5, 300};
    flock.behaviours = {{Conduct::Type::AvoidObstacles, 3, {}, {}},
                        {Conduct::Type::StayContained, 1, {}, {}},
                        {Conduct::Type::Wander, 0.3, {}, {}}};
    flock.lookAhead = 0.7;
    flock.size = {0.2, 0.26};
    flock.color = {0.9, 0.9, 0.94, 1};
    flock.cycleLength = 0.9;
    return flock;
}

Flock startingHero() {
    Flock flock;
    flock.count = 1;
    flock.extent = {8, 2, 8};
    flock.preRoll = 2;
    flock.medium = Flock::Medium::Water;
    flock.minSpeed = 0.5;
    flock.maxSpeed = 1.1;
    flock.maxClimb = 25;
    flock.behaviours = {{Conduct::Type::StayContained, 1}};
    flock.lookAhead = 2;
    flock.senses.mode = Senses::Mode::LineOfSight;
    flock.instincts.enabled = true;
    flock.heroes = 1;
    flock.radius = 0.25;
    flock.model = "fish";
    flock.size = {1.2, 1.2};
    flock.color = {0.95, 0.5, 0.2, 1};
    return flock;
}

} // namespace

const Kind& flockKind() {
    static const Kind kind =
        makeKind<Flock>("flock", "Birds, fish or a crowd that steer themselves.", flockProperties())
            .doing<FlockBehaviour>()
            .offering({{"Flock", "flock", startingBirds(), {0, 2.5, 0}},
                       {"Hero fish", "fish", startingHero(), {0, 1.5, 0}}});
    return kind;
}

} // namespace ember
