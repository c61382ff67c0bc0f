#include "sim/trajectory.h"

#include "sim/capabilities.h"
#include "sim/pose.h"

namespace ember::sim {
namespace {

/// At 10 m/s round a 2 m radius, these chords are 0.002% shorter than the arc.
constexpr Ticks trajectorySampleTicks = ticksPerSecond / 240;

} // namespace

std::set<model::ObjectId> Trajectory::poseInputsOf(const model::Document& document,
                                                   const model::ObjectId& id) {
    std::set<model::ObjectId> found;
    std::vector<model::ObjectId> pending{id};
    while (!pending.empty()) {
        const model::Object* object = document.findReferenced(pending.back());
        pending.pop_back();
        if (!object || !found.insert(object->id).second)
            continue;
        for (const model::PropertyPath& reference :
             model::propertyPathsOfType(*object, model::ValueType::Reference)) {
            if (reference.root().part != model::ObjectPart::Settings)
                pending.push_back(object->value(reference).as<std::string>());
        }
        if (document.isAnchoredTo2d(*object))
            std::ranges::copy(document.settings().cameras(), std::back_inserter(pending));
    }
    return found;
}

bool Trajectory::dependsOn(const model::ObjectId& id, const model::Object& input,
                           const model::Property& property) {
    if (property.part == model::ObjectPart::Settings)
        return input.id != id && (capabilityOf<PathProvider>(input) || input.kind().is2d ||
                                  input.kind().hasRole(model::ObjectRole::Camera));
    if (property.part == model::ObjectPart::Identity)
        return property.type == model::ValueType::Reference;

    // So a wheel can be turned by the distance that it has itself travelled.
    static const std::set<std::string> aboutThePivot{"rotation", "orientation", "scale", "shear",
                                                     "squash"};
    return input.id != id || !aboutThePivot.contains(property.key);
}

glm::dvec3 Trajectory::positionAt(Ticks time) const {
    return worldPivot(document_, document_.at(id_), time);
}

double Trajectory::distanceAt(Ticks time) const {
    if (time <= 0 || (!placement_ && !poseCanMove(document_, document_.at(id_))))
        return 0;

    time = std::min(time, toTicks(maxSceneSeconds));
    const std::int64_t sample = time / trajectorySampleTicks;
    const double remainder = chordOver({sample * trajectorySampleTicks, time});
    const std::lock_guard lock(mutex_);
    for (std::int64_t next = std::ssize(distances_); next <= sample; ++next)
        distances_.push_back(distances_.back() + chordOver({(next - 1) * trajectorySampleTicks,
                                                            next * trajectorySampleTicks}));
    return distances_[sample] + remainder;
}

Ticks Trajectory::firstDifference(const Trajectory& other) const {
    if (id_ != other.id_ || document_.objects().size() != other.document_.objects().size())
        return distantPast;

    Ticks first = distantFuture;
    for (const model::ObjectPtr& input : document_.objects()) {
        const model::Object* same = other.document_.find(input->id);
        if (!same || &same->kind() != &input->kind())
            return distantPast;
        first = std::min(
            first, model::firstDifference(*input, *same, [&](const model::Property& property) {
                return dependsOn(id_, *input, property);
            }));
    }
    return first == distantFuture ? first : first - poseLookAhead;
}

double Trajectory::chordOver(Interval interval) const {
    const glm::dvec3 begin = positionAt(interval.begin);
    const glm::dvec3 end = positionAt(interval.end);
    if (begin != end && teleportsWithin(document_, document_.at(id_), interval))
        return 0;
    if (!placement_)
        return glm::distance(begin, end);

    const auto carried = [&](Ticks time, const glm::dvec3& point) {
        return geometry::transformPoint(placement_(time), point);
    };
    const std::optional<glm::dmat4> toScene = geometry::tryInverse(placement_(interval.end));
    return toScene ? glm::length(glm::dmat3(*toScene) *
                                 (carried(interval.end, end) - carried(interval.begin, begin)))
                   : 0;
}

} // namespace ember::sim
