#include "kinds/physics/physics.h"

#include "kinds/physics/body_state.h"
#include "kinds/physics/joint.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

namespace ember {
namespace {

class BodyBehaviour : public Behaviour,
                      public InfluenceProvider,
                      public PoseSimulator,
                      public SurfaceProvider,
                      public WaterDisplacer {
public:
    bool provides(const Object& object, Influence influence) const override {
        const auto& settings = object.stored<BodySettings>();
        return influence == Influence::Collider && settings.collides && settings.copyCount() == 1;
    }
    bool feels(const Object& /*object*/, Influence influence) const override {
        return influence == Influence::Force || influence == Influence::Collider ||
               influence == Influence::Water;
    }
    bool reaches(const Document& /*document*/, const Object& provider,
                 const Object& feeler) const override {
        return &provider.kind() != &feeler.kind();
    }

    void contribute(const Document& document, const Object& object, Interval interval,
                    Surroundings& surroundings) const override {
        const Performance* performance = performanceOf(document, object.id);
        const auto settings = object.settingsAt<BodySettings>(interval.middle());

        // A broken body's collider is scaled to zero, so that the other colliders keep their
        // indices.
        const double presence = performance && performance->later.cues.contains("break") ? 0 : 1;
        const auto placingAt = [&](Ticks time) {
            return glm::scale(rigidPose(document, object, time).matrix, settings.extent * presence);
        };
        const ObstacleShape shape{ObstacleShape::Form::Mesh,
                                  placingAt(interval.begin),
                                  placingAt(interval.end),
                                  {},
                                  meshOfBody(document, settings)};
        surroundings.colliders.push_back(
            {shape, settings.restitution, settings.friction, object.id});
    }

    std::unique_ptr<State> start() const override { return std::make_unique<BodyState>(); }
    void advanceAll(std::span<State* const> states, std::span<const Step> steps) const override {
        // Each isolated group has a world of its own.
        std::map<ObjectId, std::pair<std::vector<State*>, std::vector<Step>>> worlds;
        for (std::size_t i = 0; i < states.size(); ++i) {
            const Object* isolation = steps[i].document.isolationOf(steps[i].object);
            auto& [ownStates, ownSteps] = worlds[isolation ? isolation->id : ObjectId()];
            ownStates.push_back(states[i]);
            ownSteps.push_back(steps[i]);
        }
        for (const auto& [id, world] : worlds)
            BodyState::advanceAll(world.first, world.second);
    }

    /// Every body watches the one with the lowest id, which joins all of them into one physics
    /// world. That body watches the joints and directed outcomes.
    std::vector<ObjectId> watches(const Document& document, const Object& object) const override {
        ObjectId first = object.id;
        std::vector<ObjectId> helpers;
        for (const ObjectPtr& other : document.objects()) {
            if (&other->kind() == &bodyKind() && other->id < first)
                first = other->id;
            else if (&other->kind() == &jointKind() || &other->kind() == &outcomeKind())
                helpers.push_back(other->id);
        }
        return first == object.id ? helpers : std::vector{first};
    }

    Surface body(const Moment& moment) const override {
        const auto& settings = moment.object.stored<BodySettings>();
        return Surface{meshOfBody(moment.document, settings),
                       glm::scale(worldPose(moment.document, moment.object, moment.time).matrix,
                                  settings.extent)};
    }

    std::vector<std::string> sentEvents(const Document& /*document*/,
                                        const Object& /*object*/) const override {
        return {"impact", "break"};
    }
};

std::vector<Starter> bodyStarters() {
    using Form = BodySettings::Form;
    BodySettings crate;
    crate.extent = glm::dvec3(0.6);
    crate.color = {0.8, 0.58, 0.34, 1};
    crate.mass = 60;
    BodySettings ball = crate;
    ball.mass = 20;
    ball.form = Form::Sphere;
    ball.color = {0.9, 0.3, 0.25, 1};
    ball.restitution = 0.9;
    ball.give = 0.04;
    BodySettings wall = crate;
    wall.extent = {0.5, 0.25, 0.25};
    wall.copies = {5, 6, 1};
    wall.gap = {0.015, 0, 0};
    wall.stagger = 0.35;
    wall.variety = 0.35;
    wall.mass = 10;
    wall.color = {0.72, 0.34, 0.24, 1};
    BodySettings die = crate;
    die.form = Form::Die;
    die.mass = 1;
    die.extent = glm::dvec3(0.3);
    die.color = {0.95, 0.93, 0.88, 1};
    die.velocity = {2, 0, 0};
    die.spin = {200, 100, -400};
    BodySettings vase;
    vase.form = Form::Model;
    vase.mesh = "vase";
    vase.extent = {0.55, 0.8, 0.55};
    vase.color = {0.2, 0.42, 0.75, 1};
    vase.gloss = 1;
    vase.breaks = BodySettings::Breaks::OnImpact;
    return {{"Rigid body", "body", crate, {0, 2, 0}, {20, 0, 30}},
            {"Bouncing ball", "body", ball, {0, 2.5, 0}},
            {"Brick wall", "bricks", wall, {0, 0.125, 0}},
            {"Brittle vase", "shards", vase, {0, 2, 0}, {0, 0, 25}},
            {"Die", "dice", die, {-1.5, 1, 0}}};
}

} // namespace

const Kind& bodyKind() {
    static const Kind kind =
        makeKind<BodySettings>("body",
                               "A rigid body that falls, tumbles and can fracture. It needs "
                               "gravity, and a floor that collides.",
                               bodyProperties())
            .doing<BodyBehaviour>()
            .withRoles({ObjectRole::RigidBody, ObjectRole::EventSender})
            .offering(bodyStarters(), "Physics");
    return kind;
}

} // namespace ember
