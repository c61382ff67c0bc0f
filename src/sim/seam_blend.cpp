#include "sim/seam_blend.h"

#include "algo/volumes/volume_blend.h"
#include "sim/island_dependencies.h"

namespace ember::sim {
namespace {

/// How long the blend lasts on each side of the seam.
double seamBlendSecondsOf(const Loop& loop) {
    constexpr double longest = 1.5;
    return std::min(toSeconds(loop.period.length()) * 0.6, longest);
}

/// Hides the particles, with their trails, for which `isHidden` holds of their age.
template <class Test>
void hideParticles(FrameObject& object, Test isHidden) {
    InstanceBatch& instances = object.instances.value();
    const bool hasTrails = object.ribbons && object.ribbons->ends.size() == instances.count();
    for (std::size_t i = 0; i < instances.count(); ++i) {
        if (!isHidden(instances.ages[i]))
            continue;
        instances.sizes[i] = 0;
        instances.colors[i] = glm::vec4(0);
        for (std::size_t point = hasTrails && i > 0 ? object.ribbons->ends[i - 1] : 0;
             hasTrails && point < object.ribbons->ends[i]; ++point)
            object.ribbons->points[point].color = glm::vec4(0);
    }
}

/// Those that were born in the period before the seam belong to the loop's end.
void blendParticles(double sinceSeam, double period, const FrameObject& later,
                    FrameObject& object) {
    const auto isFromLater = [&](float age) { return age > sinceSeam && age < sinceSeam + period; };
    FrameObject own;
    FrameObject borrowed;
    std::tie(own.instances, own.ribbons) = std::tie(object.instances, object.ribbons);
    borrowed.instances = later.instances;
    if (later.ribbons && later.ribbons->ends.size() == later.instances.value().count())
        borrowed.ribbons = later.ribbons;
    hideParticles(own, isFromLater);
    hideParticles(borrowed, std::not_fn(isFromLater));
    object.otherPlaybacks.push_back(std::move(own));
    object.otherPlaybacks.push_back(std::move(borrowed));
}

void blendVolumes(float fraction, const FrameObject& later, FrameObject& object) {
    if (fraction > 0 && object.volume && later.volume && object.volume->detail) {
        object.volume = fraction == 1
                            ? later.volume
                            : std::make_shared<const volumes::Volume>(volumes::blendKeepingContrast(
                                  *object.volume, *later.volume, fraction));
        object.particleLights.resize(
            std::max(object.particleLights.size(), later.particleLights.size()), {});
        for (std::size_t i = 0; i < object.particleLights.size(); ++i) {
            ParticleLight& light = object.particleLights[i];
            const ParticleLight other = i < later.particleLights.size()
                                            ? later.particleLights[i]
                                            : ParticleLight{light.position, {}};
            light = {glm::mix(light.position, other.position,
                              light.color == glm::vec3(0) ? 1 : fraction),
                     glm::mix(light.color, other.color, fraction)};
        }
    }
    for (std::size_t i = 0; i < std::min(object.otherPlaybacks.size(), later.otherPlaybacks.size());
         ++i)
        blendVolumes(fraction, later.otherPlaybacks[i], object.otherPlaybacks[i]);
}

} // namespace

std::set<model::ObjectId> objectsBlendedAtSeam(const model::Document& document,
                                               const Frame& frame) {
    std::set<model::ObjectId> ids;
    for (const FrameObject& object : frame.objects) {
        if (object.volume && object.volume->detail)
            ids.insert(object.documentId());
    }
    for (const IslandPlan& plan : ids.empty() ? std::vector<IslandPlan>() : planIslands(document)) {
        for (const auto& [carrier, carried] : plan.flowLinks)
            ids.insert(plan.members[carried]);
    }
    return ids;
}

bool isNearSeam(const Loop& loop, Ticks time) {
    return std::abs(time - loop.period.begin) < loop.period.length();
}

void blendAtSeam(const Loop& loop, const std::set<model::ObjectId>& ids, const Frame& later,
                 Frame& frame) {
    const double sinceSeam = toSeconds(frame.time - loop.period.begin);
    const auto fraction =
        static_cast<float>(1 - glm::smoothstep(0.0, seamBlendSecondsOf(loop), std::abs(sinceSeam)));
    for (std::size_t i = 0; i < frame.objects.size(); ++i) {
        FrameObject& object = frame.objects[i];
        if (!ids.contains(object.documentId()))
            continue;
        blendVolumes(fraction, later.objects[i], object);
        if (object.instances && later.objects[i].instances && !object.isDrawnByPlayback())
            blendParticles(sinceSeam, toSeconds(loop.period.length()), later.objects[i], object);
    }
}

} // namespace ember::sim
