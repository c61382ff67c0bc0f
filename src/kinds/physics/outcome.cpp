#include "kinds/physics/outcome.h"

#include "kinds/physics/physics.h"
#include "model/property_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

using GoalType = Directive::Goal::Type;

/// The cosine of the most that a die may be tilted and still be read.
constexpr double flatEnough = 0.99;

template <GoalType Wanted>
bool aimsAt(const Directive::Goal& goal) {
    return goal.type == Wanted;
}

bool hasTotal(const Directive& directive) {
    return std::any_of(directive.goals.begin(), directive.goals.end(), aimsAt<GoalType::Counts>);
}

/// Looks, when the time comes, whether the take still does what it was found for.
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
                     .help("A die shows a face, or counts towards the total; or a body ends at a "
                           "place."),
                 reference("body", &Goal::body, ObjectRole::RigidBody)
                     .help("Its throw and its impacts may be altered."),
                 integer("face", &Goal::face)
                     .within(1, 6)
                     .dragStep(0.03)
                     .when(aimsAt<GoalType::Shows>)
                     .help("For any other body, 1 is its +Y side and 6 its −Y."),
                 reference("target", &Goal::target)
                     .when(aimsAt<GoalType::EndsAt>)
                     .help("The place is this object's origin."),
                 number("distance", &Goal::distance)
                     .unit("m")
                     .atLeast(0.001)
                     .dragStep(0.002)
                     .when(aimsAt<GoalType::EndsAt>)
                     .help("How near it must be."),
             })
            .section("What must happen")
            .help("All must hold."),
        integer("total", &Own::total)
            .within(1, 6000)
            .dragStep(0.05)
            .when(hasTotal)
            .help("Of the dice that count."),
        number("time", &Own::time)
            .unit("s")
            .within(0, 600)
            .isTime()
            .help("By when. The goals must have held for 0.3 s."),

        number("speed_play", &Own::speedPlay)
            .section("What may be altered")
            .label("Throw")
            .unit("m/s")
            .within(0, 1000)
            .help("The most that a throw's velocity may be changed by."),
        number("spin_play", &Own::spinPlay)
            .label("Spin")
            .unit("°/s")
            .within(0, 20'000)
            .dragStep(1)
            .help("The same for its turning."),
        number("normal_play", &Own::normalPlay)
            .label("Surfaces")
            .unit("°")
            .within(0, 45)
            .dragStep(0.1)
            .help("The most that the surface may seem tilted at each of its first six impacts."),

        integer("takes", &Own::takes)
            .section("Search")
            .within(1, 8)
            .dragStep(0.03)
            .help("How many to offer."),
        integer("tries", &Own::tries)
            .within(1, 1'000'000)
            .dragStep(10)
            .help("How many throws to simulate before giving up."),
        seed("seed", &Own::seed).help("Change it for other takes."),
        list("take", &Own::take, "nudge",
             Lines<Nudge>{
                 reference("body", &Nudge::body, ObjectRole::RigidBody).help("Which it alters."),
                 vector("velocity", &Nudge::velocity)
                     .unit("m/s")
                     .within(-1000, 1000)
                     .help("Added to its throw."),
                 vector("spin", &Nudge::spin).unit("°/s").within(-20'000, 20'000).help("The same."),
                 list("bumps", &Nudge::bumps, "bump",
                      Lines<Nudge::Bump>{vector("tilt", &Nudge::Bump::tilt)
                                             .unit("°")
                                             .within(-45, 45)
                                             .help("A rotation vector for the surface.")})
                     .help("One for each of its first impacts."),
             })
            .drawn()
            .help("The take that was chosen."),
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
        makeKind<Directive>(
            "outcome", "Says how rigid bodies must end up, and finds plausible ways for them to.",
            outcomeProperties())
            .doing<OutcomeBehaviour>()
            .withoutPlace()
            .offering({{"Directed outcome", "outcome", Directive{.goals = {{}}, .take = {}}}},
                      "Physics");
    return kind;
}

} // namespace ember
