#include "kinds/flocks/flock.h"

#include "kinds/flocks/flock_state.h"
#include "kinds/flocks/minds.h"

#include <fmt/format.h>

namespace ember {
namespace {

class FlockBehaviour : public Behaviour {
public:
    bool feels(const Object& object, Influence influence) const override {
        const auto& flock = object.stored<Flock>();
        if (influence == Influence::Collider)
            return flock.collides || flock.senses.canBeBlocked() || flock.navigates();
        if (influence == Influence::Zone || influence == Influence::Navigation)
            return flock.navigates();
        return influence == Influence::Force &&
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
        makeKind<Flock>("flock",
                        "A group of self-steering agents (boids), such as birds, fish or a crowd.",
                        flockProperties())
            .doing<FlockBehaviour>()
            .withRoles({ObjectRole::Crowd})
            .offering({{"Flock", "flock", startingBirds(), {0, 2.5, 0}},
                       {"Hero fish", "fish", startingHero(), {0, 1.5, 0}}});
    return kind;
}

} // namespace ember
