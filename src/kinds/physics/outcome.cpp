#include "kinds/physics/outcome.h"

#include "kinds/physics/physics.h"
#include "model/property_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

using GoalType = Directive::Goal::Type;

/// The cosine of the largest tilt at which a die still counts as showing a face.
constexpr double flatEnough = 0.99;

template <GoalType Wanted>
bool aimsAt(const Directive::Goal& goal) {
    return goal.type == Wanted;
}

bool hasTotal(const Directive& directive) {
    return std::any_of(directive.goals.begin(), directive.goals.end(), aimsAt<GoalType::Counts>);
}

/// Checks at the outcome's time whether the chosen take still meets the goals.
class OutcomeState : public State {
public:
    std::unique_ptr<State> clone() const override { return std::make_unique<OutcomeState>(*this); }
    std::size_t bytes() const override { return sizeof *this; }

    void advance(const Step& step) override {
        const auto& directive = step.object.stored<Directive>();
        if (step.until == step.whole.end &&
            step.index == step.document.steps().nearestIndex(toTicks(directive.time)))
            hasMissed_ = missOf(directive, step.document, step.until) > 0;
    }

    void present(const Moment& moment, FrameObject& shown) const override {
        if (hasMissed_)
            shown.warnings.emplace_back(
                moment.object.stored<Directive>().take.empty()
                    ? "has not come about; find a take for it"
                    : "has a take that no longer ends as it should; find another");
    }

private:
    bool hasMissed_ = false;
};

class OutcomeBehaviour : public Behaviour {
public:
    std::unique_ptr<State> start() const override { return std::make_unique<OutcomeState>(); }
};

Properties outcomeProperties() {
    using namespace table;
    using Own = Directive;
    using Goal = Directive::Goal;
    return properties<Own>({
        list("goals", &Own::goals, "goal",
             Lines<Goal>{
                 choice("type", &Goal::type, {"shows", "counts", "ends_at"})
                     .optionLabels({{"shows", "Shows face"},
                                    {"counts", "Counts to total"},
                                    {"ends_at", "Ends at target"}})
                     .help("The goal is that a die shows a face, that a die counts towards the "
                           "Dice total, or that a body ends near a target."),
                 reference("body", &Goal::body, ObjectRole::RigidBody)
                     .help("The rigid body that must meet the goal. The search may alter its throw "
                           "and its impacts."),
                 integer("face", &Goal::face)
                     .within(1, 6)
                     .dragStep(0.03)
                     .when(aimsAt<GoalType::Shows>)
                     .help("The face that must end on top. For a body that is not a die, 1 is its "
                           "+Y side and 6 is its −Y side."),
                 reference("target", &Goal::target)
                     .when(aimsAt<GoalType::EndsAt>)
                     .help("The body must end near this object's origin."),
                 number("distance", &Goal::distance)
                     .label("Tolerance")
                     .unit("m")
                     .atLeast(0.001)
                     .dragStep(0.002)
                     .when(aimsAt<GoalType::EndsAt>)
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

        number("speed_play", &Own::speedPlay)
            .section("Allowed changes")
            .label("Velocity change")
            .unit("m/s")
            .within(0, 1000)
            .keywords("throw, tolerance")
            .help("The most that the search may change a body's initial velocity."),
        number("spin_play", &Own::spinPlay)
            .label("Spin change")
            .unit("°/s")
            .within(0, 20'000)
            .dragStep(1)
            .keywords("angular velocity, tolerance")
            .help("The most that the search may change a body's initial spin."),
        number("normal_play", &Own::normalPlay)
            .label("Surface tilt")
            .unit("°")
            .within(0, 45)
            .dragStep(0.1)
            .keywords("surfaces, tolerance")
            .help("The most that the search may tilt the contact normal at each of a body's first "
                  "six impacts."),

        integer("takes", &Own::takes)
            .section("Search")
            .within(1, 8)
            .dragStep(0.03)
            .keywords("results, variations")
            .help("The number of solutions that the search offers."),
        integer("tries", &Own::tries)
            .label("Max attempts")
            .within(1, 1'000'000)
            .dragStep(10)
            .keywords("tries, iterations")
            .help("The number of throws to simulate before the search gives up."),
        seed("seed", &Own::seed)
            .keywords("random")
            .help("Change the seed to find different takes."),
        list("take", &Own::take, "nudge",
             Lines<Nudge>{
                 reference("body", &Nudge::body, ObjectRole::RigidBody)
                     .help("The rigid body that this entry alters."),
                 vector("velocity", &Nudge::velocity)
                     .unit("m/s")
                     .within(-1000, 1000)
                     .help("The velocity that is added to the body's throw."),
                 vector("spin", &Nudge::spin)
                     .unit("°/s")
                     .within(-20'000, 20'000)
                     .help("The angular velocity that is added to the body's throw."),
                 list("bumps", &Nudge::bumps, "bump",
                      Lines<Nudge::Bump>{
                          vector("tilt", &Nudge::Bump::tilt)
                              .unit("°")
                              .within(-45, 45)
                              .help("The rotation vector by which the contact normal is tilted.")})
                     .label("Impacts")
                     .keywords("bumps")
                     .help("One tilt for each of the body's first impacts."),
             })
            .drawn()
            .help("The changes made by the take that you chose. The search fills them in."),
    });
}

} // namespace

Nudge nudgeFor(const Document& document, const ObjectId& body) {
    std::map<ObjectId, const Nudge*> found;
    for (const ObjectPtr& object : document.objects()) {
        const auto* directive = std::any_cast<Directive>(&object->settings);
        for (const Nudge& nudge :
             directive ? std::span<const Nudge>(directive->take) : std::span<const Nudge>()) {
            if (nudge.body == body)
                found.emplace(object->id, &nudge);
        }
    }
    return found.empty() ? Nudge() : *found.begin()->second;
}

double missOf(const Directive& directive, const Document& staged, Ticks time) {
    double miss = 0;
    std::int64_t total = 0;
    for (const Directive::Goal& goal : directive.goals) {
        const Object* body = staged.follow(goal.body);
        if (!body)
            continue;
        const Pose pose = rigidPose(staged, *body, time);
        const auto [face, flatness] = topFaceOf(pose.orientation);
        total += goal.type == GoalType::Counts ? face : 0;
        if (goal.type != GoalType::EndsAt) {
            miss += flatness < flatEnough || (goal.type == GoalType::Shows && face != goal.face)
                        ? 1
                        : 0;
        } else if (const Object* target = staged.follow(goal.target)) {
            const double gap =
                glm::distance(pose.position(), rigidPose(staged, *target, time).position());
            miss += std::max(0.0, gap / goal.distance - 1);
        }
    }
    return miss +
           (hasTotal(directive) ? static_cast<double>(std::abs(total - directive.total)) / 3 : 0);
}

const Kind& outcomeKind() {
    static const Kind kind =
        makeKind<Directive>("outcome",
                            "Sets how rigid bodies must end up, such as the faces that dice show, "
                            "and searches for plausible throws that get there.",
                            outcomeProperties())
            .doing<OutcomeBehaviour>()
            .withoutPlace()
            .offering({{"Directed outcome", "outcome", Directive{.goals = {{}}, .take = {}}}},
                      "Physics");
    return kind;
}

} // namespace ember
