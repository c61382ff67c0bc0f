#include "kinds/physics/authoring/take_finder.h"

#include "core/portable_math.h"
#include "core/random.h"
#include "sim/instance.h"

#include <fmt/format.h>

#include <set>

namespace ember {
namespace {

constexpr std::size_t bumpsAltered = 6;
constexpr double ghostsPerSecond = 30;

/// A trial whose error is worse by this much is accepted about one time in three.
constexpr double temperature = 0.3;

/// A chain that finds nothing in this many attempts restarts from a random take.
constexpr std::int64_t patienceInTries = 250;

/// The goals must hold for this long before their deadline, so that a body cannot meet them in
/// passing.
constexpr Ticks settlingTicks = ticksPerSecond * 3 / 10;

class TakeFinder {
public:
    TakeFinder(const DocumentPtr& document, ObjectId id, const GoOn& goOn)
        : document_(*document), id_(std::move(id)),
          directive_(document->at(id_).stored<Directive>()), goOn_(goOn),
          draws_(KeyedRandom(document->settings().seed, id_, directive_.seed).key()) {
        for (const Directive::Goal& goal : directive_.goals) {
            if (!goal.body.empty())
                bodies_.insert(goal.body);
        }

        // Emitters and 2D objects do not affect the bodies, and would take most of the simulation
        // time.
        ObjectIds idle;
        for (const ObjectPtr& object : document->objects()) {
            if ((object->kind().hasRole(ObjectRole::Emitter) || object->kind().isFlat) &&
                withDescendants(*document, {object->id}).size() == 1)
                idle.push_back(object->id);
            if (const auto* other = std::any_cast<Directive>(&object->settings);
                other && (object->id == id_ || !other->take.empty()))
                directives_.push_back(*other);
        }
        removeObjects(document_, idle);
    }

    Result<std::vector<Proposal>> find() {
        if (bodies_.empty())
            return Error{{}, {}, "no goal names a body"};
        const auto dice = std::ranges::count(directive_.goals, Directive::Goal::Type::Counts,
                                             &Directive::Goal::type);
        if (dice > 0 && (directive_.total < dice || directive_.total > 6 * dice))
            return Error{{}, {}, fmt::format("the total must be from {} to {}", dice, 6 * dice)};
        std::vector<Proposal> found;
        Trial current;
        for (std::int64_t since = 0;
             tried_ < directive_.tries && std::ssize(found) < directive_.takes && !isCancelled_;
             ++tried_) {
            const bool startsAfresh = since++ % patienceInTries == 0;
            Trial trial = run(startsAfresh ? anyTake() : varied(current.take));
            if (trial.miss == 0) {
                found.push_back(proposalOf(trial, found.size() + 1));
                foundShare_ =
                    static_cast<double>(found.size()) / static_cast<double>(directive_.takes);
                since = 0;
            } else if (startsAfresh ||
                       share() < portable::exp(
                                     std::min(0.0, (current.miss - trial.miss) / temperature))) {
                current = std::move(trial);
            }
        }
        if (isCancelled_ || found.empty())
            return Error{{},
                         {},
                         isCancelled_ ? "it was cancelled"
                                      : fmt::format("none of {} throws met the goals; allow larger "
                                                    "changes, a later deadline or more attempts",
                                                    tried_)};
        return found;
    }

private:
    struct Trial {
        std::vector<Nudge> take;
        double miss = largestNumber;
        Outline paths{};
    };

    double share() { return unitInterval(draws_ = combine(draws_, 1)); }

    /// A uniformly random point in a ball.
    glm::dvec3 within(double radius) {
        const double height = share();
        const glm::dvec3 direction = pointOnCap({0, 1, 0}, 180, height, share());
        return direction * (radius * portable::pow(share(), 1.0 / 3));
    }

    /// Takes a random step, scaled from the whole ball down to a hundredth of it, unless the step
    /// would leave the ball. The proposal is symmetric, so only the error biases the chain.
    void shake(glm::dvec3& vector, double radius) {
        const double scale = portable::pow(0.01, share());
        const glm::dvec3 moved =
            glm::round((vector + within(2 * radius * scale)) * 1e4) / 1e4 + 0.0;
        vector = glm::length(moved) <= radius ? moved : vector;
    }

    std::vector<Nudge> anyTake() {
        const auto tidy = [this](double radius) {
            return glm::trunc(within(radius) * 1e4) / 1e4 + 0.0;
        };
        std::vector<Nudge> take;
        for (const ObjectId& body : bodies_) {
            Nudge& nudge = take.emplace_back(
                Nudge{body, tidy(directive_.speedPlay), tidy(directive_.spinPlay)});
            while (directive_.normalPlay > 0 && nudge.bumps.size() < bumpsAltered)
                nudge.bumps.push_back({tidy(directive_.normalPlay)});
        }
        return take;
    }

    /// Mutates either one body's throw, or one of its impacts together with all the later ones.
    std::vector<Nudge> varied(std::vector<Nudge> take) {
        Nudge& nudge = take[static_cast<std::size_t>(share() * static_cast<double>(take.size()))];
        const bool altersThrow = nudge.bumps.empty() ||
                                 (directive_.speedPlay + directive_.spinPlay > 0 && share() < 0.7);
        if (altersThrow) {
            shake(nudge.velocity, directive_.speedPlay);
            shake(nudge.spin, directive_.spinPlay);
        }
        for (auto i = altersThrow ? nudge.bumps.size() : static_cast<std::size_t>(3 * share());
             i < nudge.bumps.size(); ++i)
            shake(nudge.bumps[i].tilt, directive_.normalPlay);
        return take;
    }

    Trial run(std::vector<Nudge> take) {
        Document document = document_;
        document.modify(id_, [&](Object& object) { object.stored<Directive>().take = take; });
        Instance instance(compile(publish(document)));
        Frame frame;
        const Rate steps = document.steps();
        const std::int64_t last =
            steps.nearestIndex(toTicks(std::ranges::max(directives_, {}, &Directive::time).time));
        const std::int64_t stride =
            std::max<std::int64_t>(std::llround(steps.perSecond() / ghostsPerSecond), 1);
        const auto isCancelled = [this] {
            isCancelled_ = isCancelled_ ||
                           !goOn_(std::max(foundShare_, static_cast<double>(tried_) /
                                                            static_cast<double>(directive_.tries)));
            return isCancelled_;
        };

        Trial trial{std::move(take), 0, Outline(bodies_.size())};
        for (std::int64_t step = last % stride; step <= last; step += stride) {
            if (!instance.advanceTo(steps.timeOf(step), isCancelled))
                return {};
            const DocumentPtr posed = instance.writeFrame(frame);
            auto path = trial.paths.begin();
            for (const ObjectId& body : bodies_)
                path++->push_back(frame.find(body)->pose.position());
            double miss = 0;
            for (const Directive& each : directives_) {
                const Ticks early = steps.snap(toTicks(each.time)) - frame.time;
                miss += early >= 0 && early <= settlingTicks ? missOf(each, *posed, frame.time) : 0;
            }
            trial.miss = std::max(trial.miss, miss);
        }
        return trial;
    }

    Proposal proposalOf(const Trial& trial, std::size_t number) const {
        double most = 0;
        for (const Nudge& nudge : trial.take)
            most = std::max(most, glm::length(nudge.velocity));
        Outline ghost = trial.paths;
        auto path = trial.paths.begin();
        for (const ObjectId& body : bodies_)
            append(
                ghost,
                {circleOutline({0, 1, 0}, document_.at(body).stored<BodySettings>().extent.x / 2)},
                path++->back());
        return {fmt::format("Take {}: thrown within {:.2f} m/s", number, most), std::move(ghost),
                [take = trial.take](Object& object) { object.stored<Directive>().take = take; }};
    }

    Document document_;
    ObjectId id_;
    Directive directive_;
    std::vector<Directive> directives_; ///< This outcome and those with takes to preserve.
    const GoOn& goOn_;
    std::uint64_t draws_;
    std::set<ObjectId> bodies_;
    std::int64_t tried_ = 0;
    double foundShare_ = 0;
    bool isCancelled_ = false;
};

} // namespace

Result<std::vector<Proposal>> findTakes(const DocumentPtr& document, const ObjectId& id,
                                        const GoOn& goOn) {
    return TakeFinder(document, id, goOn).find();
}

} // namespace ember
