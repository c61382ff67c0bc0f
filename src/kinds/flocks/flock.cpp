#include "kinds/flocks/flock.h"

#include "kinds/flocks/flock_state.h"
#include "kinds/flocks/instinct_steering.h"

#include <fmt/format.h>

namespace ember::flocks {
namespace {

class FlockBehaviour : public sim::Behaviour, public sim::EventSender, public sim::SurfaceReader {
public:
    std::vector<std::string> sendableEventNames(const model::Document& document,
                                                const model::Object& object) const override {
        const std::set<std::string> events =
            machineReferencesOf(document, object.stored<Flock>()).sentEvents;
        return {events.begin(), events.end()};
    }

    std::vector<model::ObjectId> surfaceSourcesOf(const model::Document& document,
                                                  const model::Object& object) const override {
        return perchObjectsOf(document, object.stored<Flock>());
    }

    bool receives(const model::Object& object, sim::InfluenceType influence) const override {
        const auto& flock = object.stored<Flock>();
        if (influence == sim::InfluenceType::Collider)
            return flock.collides || flock.senses.canBeBlocked() || flock.navigates();
        if (influence == sim::InfluenceType::Sound)
            return !flock.machine.empty();
        if (influence == sim::InfluenceType::Zone ||
            influence == sim::InfluenceType::NavigationMesh)
            return flock.navigates();
        return influence == sim::InfluenceType::Force &&
               std::any_of(flock.behaviours.begin(), flock.behaviours.end(),
                           [](const SteeringBehaviour& each) {
                               return each.type == SteeringBehaviour::Type::FollowFlow &&
                                      each.target.empty();
                           });
    }

    std::unique_ptr<sim::State> createState() const override {
        return std::make_unique<FlockState>();
    }
    Ticks prewarmTime(const model::Object& object) const override {
        return toTicks(object.stored<Flock>().prewarm);
    }

    std::vector<model::ObjectId> watchedObjects(const model::Document& document,
                                                const model::Object& object) const override {
        std::vector<model::ObjectId> ids =
            machineReferencesOf(document, object.stored<Flock>()).referencedObjects(document);
        for (const SteeringBehaviour& behaviour : object.stored<Flock>().behaviours) {
            for (const model::Object* tagged : ai::findTargetObjects(document, {}, behaviour.tag))
                ids.push_back(tagged->id);
        }
        for (const model::Object* subject : perceptionTargetsOf(document, object))
            ids.push_back(subject->id);
        return ids;
    }

    ExtraDependencies extraDependencies(const model::Document& /*document*/,
                                        const model::Object& object) const override {
        return object.stored<Flock>().heroCount() > 0 ? ExtraDependencies{{object.id, "size"}}
                                                      : ExtraDependencies();
    }
};

Flock birdFlockTemplate() {
    Flock flock;
    flock.count = 150;
    flock.spawnExtent = {8, 3, 8};
    flock.prewarm = 4;
    flock.minSpeed = 2;
    flock.maxSpeed = 3.5;
    flock.maxForce = 7;
    flock.maxClimb = 30;
    flock.speedVariation = 0.1;
    flock.separation = {1.2, 0.6, 360};
    flock.alignment = {0.6, 1, 300};
    flock.cohesion = {0.5, 1.5, 300};
    flock.behaviours = {{SteeringBehaviour::Type::AvoidObstacles, 3, {}, {}},
                        {SteeringBehaviour::Type::StayContained, 1, {}, {}},
                        {SteeringBehaviour::Type::Wander, 0.3, {}, {}}};
    flock.lookAhead = 0.7;
    flock.size = {0.2, 0.26};
    flock.color = {0.9, 0.9, 0.94, 1};
    flock.cycleLength = 0.9;
    return flock;
}

Flock heroFishTemplate() {
    Flock flock;
    flock.count = 1;
    flock.spawnExtent = {8, 2, 8};
    flock.prewarm = 2;
    flock.medium = Flock::Medium::Water;
    flock.minSpeed = 0.5;
    flock.maxSpeed = 1.1;
    flock.maxClimb = 25;
    flock.behaviours = {{SteeringBehaviour::Type::StayContained, 1}};
    flock.lookAhead = 2;
    flock.senses.mode = ai::Senses::Mode::LineOfSight;
    flock.instincts.enabled = true;
    flock.heroes = 1;
    flock.radius = 0.25;
    flock.model = "fish";
    flock.size = {1.2, 1.2};
    flock.color = {0.95, 0.5, 0.2, 1};
    return flock;
}

std::vector<model::ObjectTemplate> flockTemplates() {
    return {{"Flock", "flock", birdFlockTemplate(), {0, 2.5, 0}},
            {"Hero fish", "fish", heroFishTemplate(), {0, 1.5, 0}}};
}

} // namespace

const model::Kind& flockKind() {
    static const model::Kind kind =
        model::makeKind<Flock>(
            "flock", "A group of self-steering agents (boids), such as birds, fish or a crowd.",
            flockProperties())
            .withBehaviour<FlockBehaviour>()
            .withRoles({model::ObjectRole::Crowd})
            .withTemplates(flockTemplates);
    return kind;
}

} // namespace ember::flocks
