#include "kinds/physics/directed_outcome.h"

#include "kinds/physics/physics.h"
#include "model/property_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::physics {
namespace {

using GoalType = OutcomeSettings::Goal::Type;

/// The cosine of the largest tilt at which a die still counts as showing a face.
constexpr double minDieFaceCosine = 0.99;

template <GoalType Wanted>
bool hasGoalType(const OutcomeSettings::Goal& goal) {
    return goal.type == Wanted;
}

bool hasTotal(const OutcomeSettings& outcome) {
    return std::any_of(outcome.goals.begin(), outcome.goals.end(),
                       hasGoalType<GoalType::CountsToTotal>);
}

/// Checks at the outcome's time whether the chosen take still meets the goals.
class OutcomeState : public sim::State {
public:
    std::unique_ptr<sim::State> clone() const override {
        return std::make_unique<OutcomeState>(*this);
    }
    std::size_t bytes() const override { return sizeof *this; }

    void advance(const sim::Step& step) override {
        const auto& outcome = step.object.stored<OutcomeSettings>();
        if (step.until == step.interval.end &&
            step.index == step.document.stepRate().nearestIndex(toTicks(outcome.time)))
            hasMissed_ = goalErrorOf(outcome, step.document, step.until) > 0;
    }

    void present(const sim::StateContext& context, sim::FrameObject& frameObject) const override {
        if (hasMissed_)
            frameObject.warnings.emplace_back(
                context.object.stored<OutcomeSettings>().take.empty()
                    ? "has not come about; find a take for it"
                    : "has a take that no longer ends as it should; find another");
    }

private:
    bool hasMissed_ = false;
};

class OutcomeBehaviour : public sim::Behaviour {
public:
    std::unique_ptr<sim::State> createState() const override {
        return std::make_unique<OutcomeState>();
    }
};

model::Properties outcomeProperties() {
    using namespace model::table;
    using Own = OutcomeSettings;
    using Goal = OutcomeSettings::Goal;
    return properties<Own>({
        list("goals", &Own::goals, "goal",
             PropertyTable<Goal>{
                 choice("type", &Goal::type, {"shows", "counts", "ends_at"})
                     .optionLabels({{"shows", "Shows face"},
                                    {"counts", "Counts to total"},
                                    {"ends_at", "Ends at target"}})
                     .help("The goal is that a die shows a face, that a die counts towards the "
                           "Dice total, or that a body ends near a target."),
                 reference("body", &Goal::body, model::ObjectRole::RigidBody)
                     .help("The rigid body that must meet the goal. The search may alter its throw "
                           "and its impacts."),
                 integer("face", &Goal::face)
                     .within(1, 6)
                     .dragStep(0.03)
                     .when(hasGoalType<GoalType::ShowsFace>)
                     .help("The face that must end on top. For a body that is not a die, 1 is its "
                           "+Y side and 6 is its −Y side."),
                 reference("target", &Goal::target)
                     .when(hasGoalType<GoalType::EndsAt>)
                     .help("The body must end near this object's origin."),
                 number("distance", &Goal::distance)
                     .label("Tolerance")
                     .unit("m")
                     .atLeast(0.001)
                     .dragStep(0.002)
                     .when(hasGoalType<GoalType::EndsAt>)
                     .keywords("distance, radius")
                     .help("The farthest that the body may end from the target."),
             })
            .section("Goals")
            .keywords("constraints, art direct")
            .help("The results that the simulation must produce. All of them must be met."),
        integer("total", &Own::total)
            .label("Dice total")
            .within(1, 6000)
            .dragStep(0.05)
            .when(hasTotal)
            .help("The sum that the dice with a Counts to total goal must show."),
        number("time", &Own::time)
            .label("Deadline")
            .unit("s")
            .within(0, 600)
            .isTime()
            .keywords("time")
            .help("The time by which the goals must be met. They must have held for the 0.3 s "
                  "before it."),

        number("speed_play", &Own::maxVelocityChange)
            .section("Allowed changes")
            .label("Velocity change")
            .unit("m/s")
            .within(0, 1000)
            .keywords("throw, tolerance")
            .help("The most that the search may change a body's initial velocity."),
        number("spin_play", &Own::maxSpinChange)
            .label("Spin change")
            .unit("°/s")
            .within(0, 20'000)
            .dragStep(1)
            .keywords("angular velocity, tolerance")
            .help("The most that the search may change a body's initial spin."),
        number("normal_play", &Own::maxNormalTilt)
            .label("Surface tilt")
            .unit("°")
            .within(0, 45)
            .dragStep(0.1)
            .keywords("surfaces, tolerance")
            .help("The most that the search may tilt the contact normal at each of a body's first "
                  "six impacts."),

        integer("takes", &Own::takeCount)
            .section("Search")
            .within(1, 8)
            .dragStep(0.03)
            .keywords("results, variations")
            .help("The number of solutions that the search offers."),
        integer("tries", &Own::maxAttempts)
            .label("Max attempts")
            .within(1, 1'000'000)
            .dragStep(10)
            .keywords("tries, iterations")
            .help("The number of throws to simulate before the search gives up."),
        seed("seed", &Own::seed)
            .keywords("random")
            .help("Change the seed to find different takes."),
        list("take", &Own::take, "nudge",
             PropertyTable<Perturbation>{
                 reference("body", &Perturbation::body, model::ObjectRole::RigidBody)
                     .help("The rigid body that this entry alters."),
                 vector("velocity", &Perturbation::velocity)
                     .unit("m/s")
                     .within(-1000, 1000)
                     .help("The velocity that is added to the body's throw."),
                 vector("spin", &Perturbation::angularVelocity)
                     .unit("°/s")
                     .within(-20'000, 20'000)
                     .help("The angular velocity that is added to the body's throw."),
                 list("bumps", &Perturbation::impactTilts, "bump",
                      PropertyTable<Perturbation::ImpactTilt>{
                          vector("tilt", &Perturbation::ImpactTilt::tilt)
                              .unit("°")
                              .within(-45, 45)
                              .help("The rotation vector by which the contact normal is tilted.")})
                     .label("Impacts")
                     .keywords("bumps")
                     .help("One tilt for each of the body's first impacts."),
             })
            .graphEdited()
            .help("The changes made by the take that you chose. The search fills them in."),
    });
}

} // namespace

Perturbation perturbationFor(const model::Document& document, const model::ObjectId& body) {
    std::map<model::ObjectId, const Perturbation*> found;
    for (const model::ObjectPtr& object : document.objects()) {
        const auto* outcome = std::any_cast<OutcomeSettings>(&object->settings);
        for (const Perturbation& perturbation : outcome
                                                    ? std::span<const Perturbation>(outcome->take)
                                                    : std::span<const Perturbation>()) {
            if (perturbation.body == body)
                found.emplace(object->id, &perturbation);
        }
    }
    return found.empty() ? Perturbation() : *found.begin()->second;
}

double goalErrorOf(const OutcomeSettings& outcome, const model::Document& posed, Ticks time) {
    double error = 0;
    std::int64_t total = 0;
    for (const OutcomeSettings::Goal& goal : outcome.goals) {
        const model::Object* body = posed.findReferenced(goal.body);
        if (!body)
            continue;
        const sim::Pose pose = sim::rigidPose(posed, *body, time);
        const auto [face, flatness] = dieTopFace(pose.orientation);
        total += goal.type == GoalType::CountsToTotal ? face : 0;
        if (goal.type != GoalType::EndsAt) {
            error += flatness < minDieFaceCosine ||
                             (goal.type == GoalType::ShowsFace && face != goal.face)
                         ? 1
                         : 0;
        } else if (const model::Object* target = posed.findReferenced(goal.target)) {
            const double gap =
                glm::distance(pose.position(), sim::rigidPose(posed, *target, time).position());
            error += std::max(0.0, gap / goal.distance - 1);
        }
    }
    return error +
           (hasTotal(outcome) ? static_cast<double>(std::abs(total - outcome.total)) / 3 : 0);
}

const model::Kind& outcomeKind() {
    static const model::Kind kind =
        model::makeKind<OutcomeSettings>(
            "outcome",
            "Sets how rigid bodies must end up, such as the faces that dice show, "
            "and searches for plausible throws that get there.",
            outcomeProperties())
            .withBehaviour<OutcomeBehaviour>()
            .withoutTransform()
            .withTemplates(
                {{"Directed outcome", "outcome", OutcomeSettings{.goals = {{}}, .take = {}}}},
                "Physics");
    return kind;
}

} // namespace ember::physics
