#include "sim/seamless_loop.h"

#include "core/text.h"
#include "sim/resolve.h"
#include "sim/seam_blend.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::sim {
namespace {

/// A smaller change of speed is not reported.
constexpr double noticeableSpeedScale = 1.35;

/// In metres, radians or fractions of white: well below what an image shows.
constexpr float seamTolerance = 1e-3F;

/// The change in value after which a property looks the same: a full turn, or one circuit of a
/// path. 0 if there is none.
double fullCycleValueOf(const model::PropertyPath& propertyPath) {
    if (propertyPath.root().part != model::ObjectPart::Transform)
        return 0;
    if (propertyPath.root().key == "rotation")
        return 360;
    return propertyPath.root().key == "follow_progress" ? 1 : 0;
}

/// The track's period in seconds, if it repeats.
std::optional<double> cycleSecondsOf(const model::Channel& channel) {
    const model::Track& track = *channel.track;
    if (track.function())
        return std::nullopt;
    const Ticks last = track.keys().back().time;
    const Ticks span = last - track.keys().front().time;
    const curves::ExtrapolationMode after = track.extrapolation().after;
    if (span == 0 || after == curves::ExtrapolationMode::Hold)
        return std::nullopt;
    if (after == curves::ExtrapolationMode::Loop || after == curves::ExtrapolationMode::PingPong)
        return toSeconds(after == curves::ExtrapolationMode::Loop ? span : 2 * span);

    const double gain =
        std::abs(track.keyedValueAt(last + 2 * span).x - track.keyedValueAt(last + span).x);
    const double fullCycle = fullCycleValueOf(channel.propertyPath);
    if (fullCycle == 0 || gain == 0)
        return std::nullopt;
    return toSeconds(span) * fullCycle / gain;
}

std::string speedChangeNote(const model::Object& object, const std::string& what, double seconds,
                            const Loop& loop, const Rate& frames) {
    return fmt::format("{} plays {} at {:.2g} times the speed, to fit the loop; {} frames would "
                       "keep its speed",
                       inQuotes(object.id), what, loop.speedScaleFor(seconds),
                       frames.nearestIndex(toTicks(std::min(seconds, maxSceneSeconds))));
}

void makeTracksRepeat(model::Object& object, const Loop& loop, const Rate& frames,
                      std::vector<std::string>& notes) {
    const auto noteSpeedChange = [&](const std::string& what, double seconds) {
        if (const double speedScale = loop.speedScaleFor(seconds);
            std::max(speedScale, 1 / speedScale) > noticeableSpeedScale)
            notes.push_back(speedChangeNote(object, what, seconds, loop, frames));
    };
    for (const auto& [path, channel] : std::map(object.channels())) {
        const std::optional<double> seconds = cycleSecondsOf(channel);
        object.setTrack(channel.propertyPath,
                        channel.track->looped(loop, seconds ? loop.speedScaleFor(*seconds) : 1));
        if (seconds)
            noteSpeedChange(path, *seconds);
    }
    if (const auto* loopable = capabilityOf<Loopable>(object)) {
        for (const double seconds : loopable->burstPeriods(object))
            noteSpeedChange("its bursts", seconds);
    }
}

bool isClose(float a, float b) {
    return !(std::abs(a - b) > seamTolerance);
}

template <class Vector>
bool isClose(const Vector& a, const Vector& b) {
    return !(glm::length(a - b) > seamTolerance);
}

bool isClose(const Ribbons::Point& a, const Ribbons::Point& b) {
    return isClose(a.position, b.position) && isClose(a.color, b.color);
}

bool isClose(const glm::dmat4& a, const glm::dmat4& b) {
    return isClose(a[0], b[0]) && isClose(a[1], b[1]) && isClose(a[2], b[2]) && isClose(a[3], b[3]);
}

bool isClose(const geometry::Vertex& a, const geometry::Vertex& b) {
    return isClose(a.position, b.position);
}

bool isClose(const Surface& a, const Surface& b);

template <class Item, class Allocator>
bool areClose(const std::vector<Item, Allocator>& a, const std::vector<Item, Allocator>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const Item& x, const Item& y) { return isClose(x, y); });
}

bool isClose(const Surface& a, const Surface& b) {
    return isClose(a.world, b.world) && isClose(a.color, b.color) &&
           (a.mesh == b.mesh || areClose(a.mesh->vertices, b.mesh->vertices));
}

bool looksAlike(const FrameObject& a, const FrameObject& b) {
    if (a.layer && b.layer && a.layer->hash() != b.layer->hash())
        return false;
    if (a.ribbons && b.ribbons && !areClose(a.ribbons->points, b.ribbons->points))
        return false;
    if (!a.instances || !b.instances)
        return areClose(a.surfaces, b.surfaces);
    const InstanceBatch& first = *a.instances;
    const InstanceBatch& second = *b.instances;
    return areClose(first.positions, second.positions) && areClose(first.sizes, second.sizes) &&
           areClose(first.colors, second.colors) && areClose(first.angles, second.angles) &&
           areClose(first.orientations, second.orientations) &&
           areClose(first.frames, second.frames) && areClose(first.scales, second.scales);
}

/// The path of a track whose value differs at the two ends of the loop. Tracks that loop by
/// themselves are skipped, since any jump in them is the artist's.
std::optional<std::string> findNonLoopingTrack(const model::Document& document,
                                               const model::Object& object, Interval period) {
    const bool returns = isClose(worldPose(document, object, period.begin).matrix,
                                 worldPose(document, object, period.end - 1).matrix);
    for (const auto& [path, channel] : object.channels()) {
        const model::Track& track = *channel.track;
        const auto [before, after] = track.extrapolation();
        const bool loops = (after == curves::ExtrapolationMode::Loop ||
                            after == curves::ExtrapolationMode::PingPong) &&
                           (before == after || track.keys().front().time <= period.begin);
        // A trigger holds no value between its keys.
        const bool isTrigger =
            channel.propertyPath.root().isMap && track.type() == model::TrackType::Discrete;
        if (loops || isTrigger ||
            (returns && channel.propertyPath.root().part == model::ObjectPart::Transform))
            continue;
        const std::optional<curves::Key> closing = track.keyAt(period.end);
        if (!isClose(track.keyedValueAt(period.begin),
                     closing ? closing->value : track.keyedValueAt(period.end - 1)))
            return path;
    }
    return std::nullopt;
}

/// The relevant objects, and all that their poses and states depend on.
std::set<model::ObjectId>
collectLoopDependencies(const model::Document& document,
                        const std::function<bool(const model::ObjectId&)>& isRelevant) {
    std::set<model::ObjectId> found{model::sceneId};
    for (const model::ObjectPtr& object : document.objects()) {
        for (const model::Object* link = isRelevant(object->id) ? object.get() : nullptr; link;
             link = document.parentOf(*link))
            found.insert({link->id, link->transform.followPath, link->transform.lookAt});
    }
    for (const IslandPlan& plan : planIslands(document)) {
        if (std::any_of(plan.members.begin(), plan.members.end(), isRelevant))
            found.merge(plan.allInputs());
    }

    return found;
}

Ticks objectWarmUpTime(const model::Document& document, const model::Object& object) {
    const auto* loopable = capabilityOf<Loopable>(object);
    return loopable ? loopable->warmUpTime(document, object) : 0;
}

std::string describeSeamCause(const model::Document& document, const model::Object& object) {
    for (const model::ObjectPtr& force : document.objects()) {
        if (actsOn(document, *force, object, InfluenceType::MutualForce))
            return "its bodies pull on one another through " + inQuotes(force->id);
    }
    if (objectWarmUpTime(document, object) > toTicks(SeamlessLoop::maxWarmUpSeconds))
        return fmt::format("it needs more than {} s to warm up", SeamlessLoop::maxWarmUpSeconds);
    return "part of it keeps changing from one loop to the next, or it is at its max particles";
}

} // namespace

SeamlessLoop makeSeamlessLoop(const model::Document& document, FrameRange frames, int periods) {
    const Ticks warmUpTime = std::min(warmUpTimeOf(*resolveDocument(model::publish(document))),
                                      toTicks(SeamlessLoop::maxWarmUpSeconds));

    // Spare frames keep the joins exact, and the first frame empty, under motion blur.
    const Rate rate = document.settings().frameRate();
    const std::int64_t warmUpFrames = rate.indexAt(warmUpTime) + 3;
    const Loop loop{{rate.timeOf(frames.first), rate.timeOf(frames.last + 1)},
                    {rate.timeOf(frames.first - warmUpFrames + 1),
                     rate.timeOf(frames.first + periods * frames.count() + 1)}};

    std::vector<std::string> notes;
    model::DocumentPtr looped = model::publish(loopDocument(document, loop, notes));
    return {resolveDocument(std::move(looped)), warmUpFrames, std::move(notes)};
}

model::Document loopDocument(const model::Document& document, const Loop& loop,
                             std::vector<std::string>& notes) {
    model::Document looped = document.looped(loop);
    const auto repeat = [&](model::Object object) {
        makeTracksRepeat(object, loop, document.settings().frameRate(), notes);
        looped.replace(std::move(object));
    };
    repeat(document.scene());
    for (const model::ObjectPtr& object : document.objects())
        repeat(*object);
    return looped;
}

Ticks warmUpTimeOf(const model::Document& document) {
    Ticks longest = 0;
    for (const model::ObjectPtr& object : document.objects())
        longest = std::max(longest, objectWarmUpTime(document, *object));
    return longest;
}

std::optional<std::vector<std::string>>
findSeams(const model::DocumentPtr& looped,
          const std::function<bool(const model::ObjectId&)>& isRelevant,
          const std::function<bool()>& interrupted) {
    const Interval period = looped->loop().value().period;
    const auto isRelevantOrLight = [&](const model::ObjectId& id) {
        return isRelevant(id) || presentWithoutState({*looped, looped->at(id), period.begin}).light;
    };
    std::vector<std::string> seams;
    for (const model::ObjectId& id : collectLoopDependencies(*looped, isRelevantOrLight)) {
        if (const auto path = findNonLoopingTrack(*looped, looped->at(id), period))
            seams.push_back(fmt::format(
                fmt::runtime(looped->at(id).track(*path)->function()
                                 ? "the driver on {} of {} does not end the loop as it begins it"
                                 : "the keys on {} of {} do not end the loop as they begin it"),
                *path, id == model::sceneId ? "the scene" : inQuotes(id)));
    }

    Instance instance(compile(looped));
    const std::optional<Frame> first = instance.frameAt(period.begin, interrupted);
    const std::optional<Frame> repeated = instance.frameAt(period.end, interrupted);
    if (!first || !repeated)
        return std::nullopt;
    const std::set<model::ObjectId> blended =
        objectsBlendedAtSeam(*instance.scene().document(), *first);
    for (std::size_t i = 0; i < first->objects.size(); ++i) {
        const FrameObject& frameObject = first->objects[i];
        if (frameObject.visible && isRelevant(frameObject.documentId()) &&
            !blended.contains(frameObject.documentId()) &&
            !looksAlike(frameObject, repeated->objects[i]))
            seams.push_back(
                fmt::format("{} does not repeat, as {}", inQuotes(frameObject.id),
                            describeSeamCause(*looped, looped->at(frameObject.documentId()))));
    }
    return seams;
}

} // namespace ember::sim
