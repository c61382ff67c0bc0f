#include "kinds/flocks/flock.h"

#include "kinds/flocks/flock_state.h"
#include "kinds/flocks/targets.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// What is amiss with a behaviour's target, if anything.
std::optional<std::string> doubtAbout(const Document& document, const Conduct& conduct) {
    using enum Conduct::Type;
    const Object* target = document.follow(conduct.target);
    const std::string kind = target ? target->kind().key : "";
    const bool hasTagged = !objectsTagged(document, conduct.tag).empty();
    const auto unless = [](bool isFine, const char* doubt) {
        return isFine ? std::nullopt : std::optional<std::string>(doubt);
    };
    switch (conduct.type) {
    case Wander:
    case AvoidObstacles:
    case AvoidAgents:
    case FollowWall:
        return std::nullopt;
    case FollowPath:
        return unless(kind == "path", "its target must be a path");
    case FormShape:
        return unless(kind == "path" || kind == "shape", "its target must be a shape or a path");
    case StayContained:
        return unless(!target || kind == "shape", "its target must be a shape, or none");
    case FollowFlow:
        return unless(!target || behaviourOf(*target).provides(*target, Capability::Force),
                      "its target must be a force, or none for all forces");
    case Interpose:
        return unless(target && hasTagged, "it needs a target, and a tag for the other side");
    default:
        return unless(target || hasTagged, "it has no target, and no object has its tag");
    }
}

class FlockBehaviour : public Behaviour {
public:
    bool feels(const Object& object, Capability capability) const override {
        const auto& flock = object.stored<Flock>();
        if (capability == Capability::Collider)
            return flock.collides;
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

    /// It never repeats, so a loop need not wait for it to.
    Ticks memory(const Document& /*document*/, const Object& /*object*/) const override {
        return 0;
    }

    std::vector<ObjectId> watches(const Document& document, const Object& object) const override {
        std::vector<ObjectId> ids;
        for (const Conduct& conduct : object.stored<Flock>().behaviours) {
            for (const Object* tagged : objectsTagged(document, conduct.tag))
                ids.push_back(tagged->id);
        }
        return ids;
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

} // namespace

const Kind& flockKind() {
    static const Kind kind =
        makeKind<Flock>("flock", "Birds, fish or a crowd that steer themselves.", flockProperties())
            .doing<FlockBehaviour>()
            .offering({{"Flock", "flock", startingBirds(), {0, 2.5, 0}}});
    return kind;
}

} // namespace ember
