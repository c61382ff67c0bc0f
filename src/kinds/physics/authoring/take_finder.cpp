#include "kinds/physics/authoring/take_finder.h"

#include "core/portable_math.h"
#include "core/random.h"
#include "sim/instance.h"

#include <fmt/format.h>

#include <set>

namespace ember::physics {
namespace {

constexpr std::size_t perturbedImpactCount = 6;
constexpr double previewSamplesPerSecond = 30;

/// A trial whose error is worse by this much is accepted about one time in three.
constexpr double temperature = 0.3;

/// A chain that finds nothing in this many attempts restarts from a random take.
constexpr std::int64_t attemptsPerChain = 250;

/// The goals must hold for this long before their deadline, so that a body cannot meet them in
/// passing.
constexpr Ticks settlingTicks = ticksPerSecond * 3 / 10;

class TakeFinder {
public:
    TakeFinder(const model::DocumentPtr& document, model::ObjectId id,
               const authoring::ProgressCallback& onProgress)
        : document_(*document), id_(std::move(id)),
          outcome_(document->at(id_).stored<OutcomeSettings>()), onProgress_(onProgress),
          randomState_(KeyedRandom(document->seed(), id_, outcome_.seed).key()) {
        for (const OutcomeSettings::Goal& goal : outcome_.goals) {
            if (!goal.body.empty())
                bodies_.insert(goal.body);
        }

        // Emitters and 2D objects do not affect the bodies, and would take most of the simulation
        // time.
        model::ObjectIds irrelevant;
        for (const model::ObjectPtr& object : document->objects()) {
            if ((object->kind().hasRole(model::ObjectRole::Emitter) || object->kind().is2d) &&
                model::withDescendants(*document, {object->id}).size() == 1)
                irrelevant.push_back(object->id);
            if (const auto* other = std::any_cast<OutcomeSettings>(&object->settings);
                other && (object->id == id_ || !other->take.empty()))
                outcomes_.push_back(*other);
        }
        model::removeObjects(document_, irrelevant);
    }

    Result<std::vector<authoring::SettingsSearchResult>> find() {
        if (bodies_.empty())
            return Error{{}, {}, "no goal names a body"};
        const auto dice =
            std::ranges::count(outcome_.goals, OutcomeSettings::Goal::Type::CountsToTotal,
                               &OutcomeSettings::Goal::type);
        if (dice > 0 && (outcome_.total < dice || outcome_.total > 6 * dice))
            return Error{{}, {}, fmt::format("the total must be from {} to {}", dice, 6 * dice)};
        std::vector<authoring::SettingsSearchResult> found;
        Trial current;
        for (std::int64_t since = 0; attempts_ < outcome_.maxAttempts &&
                                     std::ssize(found) < outcome_.takeCount && !isCancelled_;
             ++attempts_) {
            const bool startsAfresh = since++ % attemptsPerChain == 0;
            Trial trial = simulateTake(startsAfresh ? randomTake() : mutateTake(current.take));
            if (trial.error == 0) {
                found.push_back(proposalOf(trial, found.size() + 1));
                foundFraction_ =
                    static_cast<double>(found.size()) / static_cast<double>(outcome_.takeCount);
                since = 0;
            } else if (startsAfresh ||
                       nextRandom() < portable::exp(std::min(0.0, (current.error - trial.error) /
                                                                      temperature))) {
                current = std::move(trial);
            }
        }
        if (isCancelled_ || found.empty())
            return Error{{},
                         {},
                         isCancelled_ ? "it was cancelled"
                                      : fmt::format("none of {} throws met the goals; allow larger "
                                                    "changes, a later deadline or more attempts",
                                                    attempts_)};
        return found;
    }

private:
    struct Trial {
        std::vector<Perturbation> take;
        double error = model::maxPropertyValue;
        geometry::Polylines paths{};
    };

    double nextRandom() { return hashToUnitInterval(randomState_ = hashCombine(randomState_, 1)); }

    /// A uniformly random point in a ball.
    glm::dvec3 randomInBall(double radius) {
        const double height = nextRandom();
        const glm::dvec3 direction = geometry::pointOnCap({0, 1, 0}, 180, height, nextRandom());
        return direction * (radius * portable::pow(nextRandom(), 1.0 / 3));
    }

    /// Takes a random step, scaled from the whole ball down to a hundredth of it, unless the step
    /// would leave the ball. The proposal is symmetric, so only the error biases the chain.
    void mutateVector(glm::dvec3& vector, double radius) {
        const double scale = portable::pow(0.01, nextRandom());
        const glm::dvec3 moved =
            glm::round((vector + randomInBall(2 * radius * scale)) * 1e4) / 1e4 + 0.0;
        vector = glm::length(moved) <= radius ? moved : vector;
    }

    std::vector<Perturbation> randomTake() {
        const auto roundedRandom = [this](double radius) {
            return glm::trunc(randomInBall(radius) * 1e4) / 1e4 + 0.0;
        };
        std::vector<Perturbation> take;
        for (const model::ObjectId& body : bodies_) {
            Perturbation& perturbation =
                take.emplace_back(Perturbation{body, roundedRandom(outcome_.maxVelocityChange),
                                               roundedRandom(outcome_.maxSpinChange)});
            while (outcome_.maxNormalTilt > 0 &&
                   perturbation.impactTilts.size() < perturbedImpactCount)
                perturbation.impactTilts.push_back({roundedRandom(outcome_.maxNormalTilt)});
        }
        return take;
    }

    /// Mutates either one body's throw, or one of its impacts together with all the later ones.
    std::vector<Perturbation> mutateTake(std::vector<Perturbation> take) {
        Perturbation& perturbation =
            take[static_cast<std::size_t>(nextRandom() * static_cast<double>(take.size()))];
        const bool altersThrow =
            perturbation.impactTilts.empty() ||
            (outcome_.maxVelocityChange + outcome_.maxSpinChange > 0 && nextRandom() < 0.7);
        if (altersThrow) {
            mutateVector(perturbation.velocity, outcome_.maxVelocityChange);
            mutateVector(perturbation.angularVelocity, outcome_.maxSpinChange);
        }
        for (auto i = altersThrow ? perturbation.impactTilts.size()
                                  : static_cast<std::size_t>(3 * nextRandom());
             i < perturbation.impactTilts.size(); ++i)
            mutateVector(perturbation.impactTilts[i].tilt, outcome_.maxNormalTilt);
        return take;
    }

    Trial simulateTake(std::vector<Perturbation> take) {
        model::Document document = document_;
        document.modify(
            id_, [&](model::Object& object) { object.stored<OutcomeSettings>().take = take; });
        sim::Instance instance(sim::compile(model::publish(document)));
        sim::Frame frame;
        const Rate steps = document.stepRate();
        const std::int64_t last = steps.nearestIndex(
            toTicks(std::ranges::max(outcomes_, {}, &OutcomeSettings::time).time));
        const std::int64_t stride =
            std::max<std::int64_t>(std::llround(steps.perSecond() / previewSamplesPerSecond), 1);
        const auto isCancelled = [this] {
            isCancelled_ = isCancelled_ ||
                           !onProgress_(std::max(foundFraction_,
                                                 static_cast<double>(attempts_) /
                                                     static_cast<double>(outcome_.maxAttempts)));
            return isCancelled_;
        };

        Trial trial{std::move(take), 0, geometry::Polylines(bodies_.size())};
        for (std::int64_t step = last % stride; step <= last; step += stride) {
            if (!instance.advanceTo(steps.timeOf(step), isCancelled))
                return {};
            const model::DocumentPtr posed = instance.writeFrame(frame);
            auto path = trial.paths.begin();
            for (const model::ObjectId& body : bodies_)
                path++->push_back(frame.find(body)->pose.position());
            double error = 0;
            for (const OutcomeSettings& each : outcomes_) {
                const Ticks early = steps.snap(toTicks(each.time)) - frame.time;
                error += early >= 0 && early <= settlingTicks
                             ? goalErrorOf(each, *posed, frame.time)
                             : 0;
            }
            trial.error = std::max(trial.error, error);
        }
        return trial;
    }

    authoring::SettingsSearchResult proposalOf(const Trial& trial, std::size_t number) const {
        double maxChange = 0;
        for (const Perturbation& perturbation : trial.take)
            maxChange = std::max(maxChange, glm::length(perturbation.velocity));
        geometry::Polylines preview = trial.paths;
        auto path = trial.paths.begin();
        for (const model::ObjectId& body : bodies_)
            geometry::appendPolylines(
                preview,
                {geometry::circlePolyline(
                    {0, 1, 0}, document_.at(body).stored<RigidBodySettings>().extent.x / 2)},
                path++->back());
        return {fmt::format("Take {}: thrown within {:.2f} m/s", number, maxChange),
                std::move(preview), [take = trial.take](model::Object& object) {
                    object.stored<OutcomeSettings>().take = take;
                }};
    }

    model::Document document_;
    model::ObjectId id_;
    OutcomeSettings outcome_;
    std::vector<OutcomeSettings> outcomes_; ///< This outcome and those with takes to preserve.
    const authoring::ProgressCallback& onProgress_;
    std::uint64_t randomState_;
    std::set<model::ObjectId> bodies_;
    std::int64_t attempts_ = 0;
    double foundFraction_ = 0;
    bool isCancelled_ = false;
};

} // namespace

Result<std::vector<authoring::SettingsSearchResult>>
findTakes(const model::DocumentPtr& document, const model::ObjectId& id,
          const authoring::ProgressCallback& onProgress) {
    return TakeFinder(document, id, onProgress).find();
}

} // namespace ember::physics
