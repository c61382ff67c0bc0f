#include "sim/seamless.h"

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

/// A smaller change of speed is not reported.
constexpr double noticeablePace = 1.35;

/// In metres, radians or fractions of white: well below what an image shows.
constexpr float seamTolerance = 1e-3F;

/// The change in value after which a property looks the same: a full turn, or one circuit of a
/// path. 0 if there is none.
double fullCircleOf(const Slot& slot) {
    if (slot.root().part != Part::Transform)
        return 0;
    if (slot.root().key == "rotation")
        return 360;
    return slot.root().key == "follow_progress" ? 1 : 0;
}

/// The track's period in seconds, if it repeats.
std::optional<double> cycleSecondsOf(const Channel& channel) {
    const Track& track = *channel.track;
    const Ticks last = track.keys().back().time;
    const Ticks span = last - track.keys().front().time;
    const End after = track.ends().after;
    if (span == 0 || after == End::Hold)
        return std::nullopt;
    if (after == End::Loop || after == End::PingPong)
        return toSeconds(after == End::Loop ? span : 2 * span);

    const double gain =
        std::abs(track.keyedValueAt(last + 2 * span).x - track.keyedValueAt(last + span).x);
    const double circle = fullCircleOf(channel.slot);
    if (circle == 0 || gain == 0)
        return std::nullopt;
    return toSeconds(span) * circle / gain;
}

std::string paceNote(const Object& object, const std::string& what, double seconds,
                     const Loop& loop, const Rate& frames) {
    return fmt::format("{} plays {} at {:.2g} times the speed, to fit the loop; {} frames would "
                       "keep its speed",
                       inQuotes(object.id), what, loop.paceOf(seconds),
                       frames.nearestIndex(toTicks(std::min(seconds, longestSeconds))));
}

void makeTracksRepeat(Object& object, const Loop& loop, const Rate& frames,
                      std::vector<std::string>& notes) {
    const auto remark = [&](const std::string& what, double seconds) {
        if (const double pace = loop.paceOf(seconds); std::max(pace, 1 / pace) > noticeablePace)
            notes.push_back(paceNote(object, what, seconds, loop, frames));
    };
    for (const auto& [path, channel] : std::map(object.channels())) {
        const std::optional<double> seconds = cycleSecondsOf(channel);
        object.setTrack(channel.slot,
                        channel.track->repeating(loop, seconds ? loop.paceOf(*seconds) : 1));
        if (seconds)
            remark(path, *seconds);
    }
    if (const auto* loopable = capabilityOf<Loopable>(object)) {
        for (const double seconds : loopable->rhythms(object))
            remark("its bursts", seconds);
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

bool isClose(const Vertex& a, const Vertex& b) {
    return isClose(a.position, b.position);
}

bool isClose(const Surface& a, const Surface& b);

template <class Item>
bool areClose(const std::vector<Item>& a, const std::vector<Item>& b) {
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
    if (!a.population || !b.population)
        return areClose(a.surfaces, b.surfaces);
    const Population& was = *a.population;
    const Population& is = *b.population;
    return areClose(was.positions, is.positions) && areClose(was.sizes, is.sizes) &&
           areClose(was.colors, is.colors) && areClose(was.angles, is.angles) &&
           areClose(was.orientations, is.orientations) && areClose(was.frames, is.frames);
}

/// The path of a track whose value differs at the two ends of the loop. Tracks that loop by
/// themselves are skipped, since any jump in them is the artist's.
std::optional<std::string> unmatchedTrack(const Document& document, const Object& object,
                                          Interval lap) {
    const bool returns = isClose(worldPose(document, object, lap.begin).matrix,
                                 worldPose(document, object, lap.end - 1).matrix);
    for (const auto& [path, channel] : object.channels()) {
        const Track& track = *channel.track;
        const auto [before, after] = track.ends();
        const bool loops = (after == End::Loop || after == End::PingPong) &&
                           (before == after || track.keys().front().time <= lap.begin);
        if (loops || (returns && channel.slot.root().part == Part::Transform))
            continue;
        const Key* closing = track.keyAt(lap.end);
        if (!isClose(track.keyedValueAt(lap.begin),
                     closing ? closing->value : track.keyedValueAt(lap.end - 1)))
            return path;
    }
    return std::nullopt;
}

/// The relevant objects, and all that their poses and states depend on.
std::set<ObjectId> influencesOn(const Document& document,
                                const std::function<bool(const ObjectId&)>& matters) {
    std::set<ObjectId> found;
    for (const ObjectPtr& object : document.objects()) {
        for (const Object* link = matters(object->id) ? object.get() : nullptr; link;
             link = document.parentOf(*link))
            found.insert({link->id, link->transform.follow, link->transform.lookAt});
    }
    for (const IslandPlan& plan : planIslands(document)) {
        if (std::any_of(plan.members.begin(), plan.members.end(), matters)) {
            for (const auto& [id, reading] : plan.inputs)
                found.insert(id);
        }
    }
    found.erase(sceneId);
    return found;
}

Ticks warmUpTimeOf(const Document& document, const Object& object) {
    const auto* loopable = capabilityOf<Loopable>(object);
    return loopable ? loopable->memory(document, object) : 0;
}

std::string whyItDiffers(const Document& document, const Object& object) {
    for (const ObjectPtr& force : document.objects()) {
        if (actsOn(document, *force, object, Influence::MutualForce))
            return "its bodies pull on one another through " + inQuotes(force->id);
    }
    if (warmUpTimeOf(document, object) > toTicks(SeamlessLoop::longestSettlingSeconds))
        return fmt::format("it needs more than {} s to warm up",
                           SeamlessLoop::longestSettlingSeconds);
    return "part of it keeps changing from one loop to the next, or it is at its max particles";
}

} // namespace

SeamlessLoop makeLoop(const Document& document, FrameRange frames) {
    Ticks memory = 0;
    for (const ObjectPtr& object : document.objects())
        memory = std::max(memory, warmUpTimeOf(document, *object));
    memory = std::min(memory, toTicks(SeamlessLoop::longestSettlingSeconds));

    // Spare frames keep the joins exact, and the first frame empty, under motion blur.
    const Rate rate = document.settings().frames();
    const std::int64_t settling = rate.indexAt(memory) + 3;
    const Loop loop{{rate.timeOf(frames.first), rate.timeOf(frames.last + 1)},
                    {rate.timeOf(frames.first - settling + 1), rate.timeOf(frames.last + 2)}};

    Document looped = document.looped(loop);
    std::vector<std::string> notes;
    std::vector<ObjectPtr> objects;
    for (const ObjectPtr& object : document.objects()) {
        auto repeating = std::make_shared<Object>(*object);
        makeTracksRepeat(*repeating, loop, rate, notes);
        objects.push_back(std::move(repeating));
    }
    looped.setObjects(std::move(objects));
    return {publish(std::move(looped)), settling, std::move(notes)};
}

std::optional<std::vector<std::string>>
findSeams(const DocumentPtr& looped, const std::function<bool(const ObjectId&)>& matters,
          const std::function<bool()>& interrupted) {
    const Interval lap = looped->loop().value().lap;
    const auto mattersOrShines = [&](const ObjectId& id) {
        return matters(id) || presentWithoutState({*looped, looped->at(id), lap.begin}).light;
    };
    std::vector<std::string> seams;
    for (const ObjectId& id : influencesOn(*looped, mattersOrShines)) {
        if (const auto path = unmatchedTrack(*looped, looped->at(id), lap))
            seams.push_back(fmt::format("the keys on {} of {} do not end the loop as they begin it",
                                        *path, inQuotes(id)));
    }

    Instance instance(compile(looped));
    const std::optional<Frame> first = instance.frameAt(lap.begin, interrupted);
    const std::optional<Frame> again = instance.frameAt(lap.end, interrupted);
    if (!first || !again)
        return std::nullopt;
    for (std::size_t i = 0; i < first->objects.size(); ++i) {
        const FrameObject& shown = first->objects[i];
        if (shown.visible && matters(shown.id) && !looksAlike(shown, again->objects[i]))
            seams.push_back(fmt::format("{} does not repeat, as {}", inQuotes(shown.id),
                                        whyItDiffers(*looped, looped->at(shown.id))));
    }
    return seams;
}

} // namespace ember
