#include "kinds/physics/physics.h"

#include "kinds/physics/joint.h"
#include "kinds/physics/rigid_body_state.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

namespace ember::physics {
namespace {

class RigidBodyBehaviour : public sim::PoseSimulator,
                           public sim::InfluenceProvider,
                           public sim::SurfaceProvider,
                           public sim::WaterDisplacer {
public:
    bool provides(const model::Object& object, sim::InfluenceType influence) const override {
        const auto& settings = object.stored<RigidBodySettings>();
        return influence == sim::InfluenceType::Collider && settings.collides &&
               settings.isSingle();
    }
    bool receives(const model::Object& /*object*/, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Force ||
               influence == sim::InfluenceType::Collider || influence == sim::InfluenceType::Water;
    }
    bool canReach(const model::Document& /*document*/, const model::Object& provider,
                  const model::Object& receiver) const override {
        return &provider.kind() != &receiver.kind();
    }

    void addInfluences(const model::Document& document, const model::Object& object,
                       Interval interval, sim::Influences& influences) const override {
        const sim::SimulatedPose* simulatedPose = sim::simulatedPoseOf(document, object.id);
        const auto settings = object.settingsAt<RigidBodySettings>(interval.middle());

        // A broken body's collider is scaled to zero, so that the other colliders keep their
        // indices.
        const double colliderScale =
            simulatedPose && simulatedPose->later.firstEventTimes.contains("break") ? 0 : 1;
        const auto transformAt = [&](Ticks time) {
            return glm::scale(sim::rigidPose(document, object, time).matrix,
                              settings.extent * colliderScale);
        };
        const collision::ObstacleShape shape{collision::ObstacleShape::Type::Mesh,
                                             transformAt(interval.begin),
                                             transformAt(interval.end),
                                             {},
                                             unitMeshOfBody(document, settings)};
        influences.colliders.push_back({shape, settings.restitution, settings.friction, object.id});
    }

    std::unique_ptr<sim::State> createState() const override {
        return std::make_unique<RigidBodyState>();
    }
    void advanceAll(std::span<sim::State* const> states,
                    std::span<const sim::Step> steps) const override {
        // Each isolated group has a world of its own.
        std::map<model::ObjectId, std::pair<std::vector<sim::State*>, std::vector<sim::Step>>>
            worlds;
        for (std::size_t i = 0; i < states.size(); ++i) {
            const model::Object* isolation = steps[i].document.isolationRootOf(steps[i].object);
            auto& [ownStates, ownSteps] = worlds[isolation ? isolation->id : model::ObjectId()];
            ownStates.push_back(states[i]);
            ownSteps.push_back(steps[i]);
        }
        for (const auto& [id, world] : worlds)
            RigidBodyState::advanceAll(world.first, world.second);
    }

    /// Every body watches the one with the lowest id, which joins all of them into one physics
    /// world. That body watches the joints and directed outcomes.
    std::vector<model::ObjectId> watchedObjects(const model::Document& document,
                                                const model::Object& object) const override {
        model::ObjectId first = object.id;
        std::vector<model::ObjectId> helpers;
        for (const model::ObjectPtr& other : document.objects()) {
            if (&other->kind() == &rigidBodyKind() && other->id < first)
                first = other->id;
            else if (&other->kind() == &jointKind() || &other->kind() == &outcomeKind())
                helpers.push_back(other->id);
        }
        return first == object.id ? helpers : std::vector{first};
    }

    sim::Surface surface(const sim::EvalContext& context) const override {
        const auto& settings = context.object.stored<RigidBodySettings>();
        return sim::Surface{
            unitMeshOfBody(context.document, settings),
            glm::scale(sim::worldPose(context.document, context.object, context.time).matrix,
                       settings.extent)};
    }

    std::vector<std::string> sendableEventNames(const model::Document& /*document*/,
                                                const model::Object& /*object*/) const override {
        return {"impact", "break"};
    }
};

std::vector<model::ObjectTemplate> rigidBodyTemplates() {
    using ShapeType = RigidBodySettings::ShapeType;
    RigidBodySettings crate;
    crate.extent = glm::dvec3(0.6);
    crate.color = {0.8, 0.58, 0.34, 1};
    crate.mass = 60;
    RigidBodySettings ball = crate;
    ball.mass = 20;
    ball.shapeType = ShapeType::Sphere;
    ball.color = {0.9, 0.3, 0.25, 1};
    ball.restitution = 0.9;
    ball.impactSquash = 0.04;
    RigidBodySettings wall = crate;
    wall.extent = {0.5, 0.25, 0.25};
    wall.copies = {5, 6, 1};
    wall.gap = {0.015, 0, 0};
    wall.stagger = 0.35;
    wall.randomShade = 0.35;
    wall.mass = 10;
    wall.color = {0.72, 0.34, 0.24, 1};
    RigidBodySettings die = crate;
    die.shapeType = ShapeType::Die;
    die.mass = 1;
    die.extent = glm::dvec3(0.3);
    die.color = {0.95, 0.93, 0.88, 1};
    die.velocity = {2, 0, 0};
    die.angularVelocity = {200, 100, -400};
    RigidBodySettings vase;
    vase.shapeType = ShapeType::Model;
    vase.mesh = "vase";
    vase.extent = {0.55, 0.8, 0.55};
    vase.color = {0.2, 0.42, 0.75, 1};
    vase.gloss = 1;
    vase.breakMode = RigidBodySettings::BreakMode::OnImpact;
    return {{"Rigid body", "body", crate, {0, 2, 0}, {20, 0, 30}},
            {"Bouncing ball", "body", ball, {0, 2.5, 0}},
            {"Brick wall", "bricks", wall, {0, 0.125, 0}},
            {"Brittle vase", "shards", vase, {0, 2, 0}, {0, 0, 25}},
            {"Die", "dice", die, {-1.5, 1, 0}}};
}

} // namespace

const model::Kind& rigidBodyKind() {
    static const model::Kind kind =
        model::makeKind<RigidBodySettings>(
            "body",
            "A rigid body that falls, tumbles and can fracture. It needs "
            "gravity, and a floor that collides.",
            rigidBodyProperties())
            .withBehaviour<RigidBodyBehaviour>()
            .withRoles({model::ObjectRole::RigidBody, model::ObjectRole::EventSender,
                        model::ObjectRole::Surface})
            .withTemplates(rigidBodyTemplates(), "Physics");
    return kind;
}

} // namespace ember::physics
