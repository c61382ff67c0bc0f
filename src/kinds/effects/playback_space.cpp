#include "kinds/effects/playback_space.h"

#include "core/borrow.h"
#include "kinds/effects/effect_source.h"
#include "sim/capabilities.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace ember::effects {
namespace {

/// An instance that is smaller than this feels nothing around it, since its space would magnify
/// that without limit.
constexpr double minAnchorScale = 1e-3;

bool feelsSurroundings(const glm::dmat4& toWorld) {
    return geometry::uniformScaleOf(toWorld) >= minAnchorScale &&
           std::isnormal(glm::determinant(glm::dmat3(toWorld)));
}

sim::Collider colliderInSpace(sim::Collider collider, const glm::dmat4& beginToSpace,
                              const glm::dmat4& endToSpace) {
    collider.shape.beginTransform = beginToSpace * collider.shape.beginTransform;
    collider.shape.endTransform = endToSpace * collider.shape.endTransform;
    return collider;
}

sim::Water waterInSpace(sim::Water water, const glm::dmat4& toWorld, const glm::dmat4& toSpace) {
    water.surface = colliderInSpace(water.surface, toSpace, toSpace);
    water.surfaceAt = [=, inWorld = water.surfaceAt](const glm::dvec3& point) {
        std::optional<dynamics::KinematicState> surface =
            inWorld(geometry::transformPoint(toWorld, point));
        if (surface)
            *surface = {geometry::transformPoint(toSpace, surface->position),
                        glm::dmat3(toSpace) * surface->velocity};
        return surface;
    };
    return water;
}

} // namespace

void PlaybackAnchor::begin(const sim::Pose& pose) {
    orientation = pose.orientation;
    worldPosition = pose.position();
    scale = std::max(geometry::uniformScaleOf(pose.matrix), minAnchorScale);
}

void PlaybackAnchor::followScale(const sim::Pose& pose) {
    const double newScale = std::max(geometry::uniformScaleOf(pose.matrix), minAnchorScale);
    if (std::abs(newScale - scale) <= 1e-9 * scale)
        return;
    spacePosition = rootFor(pose, glm::dvec3(0)).translation;
    worldPosition = pose.position();
    scale = newScale;
}

sim::PoseDelta PlaybackAnchor::rootFor(const sim::Pose& pose,
                                       const glm::dvec3& sourceOrigin) const {
    const glm::dquat toSpace = glm::conjugate(orientation);
    const glm::dquat rotation = toSpace * pose.orientation;
    const glm::dvec3 moved =
        spacePosition + toSpace * (pose.position() - worldPosition) * pose.scaleSigns / scale;

    // A mirror reverses the rotations about the other two axes.
    const glm::dvec3 mirror =
        pose.scaleSigns * (pose.scaleSigns.x * pose.scaleSigns.y * pose.scaleSigns.z);
    const glm::dquat inSpace(rotation.w, glm::dvec3(rotation.x, rotation.y, rotation.z) * mirror);
    return {sourceOrigin + moved - inSpace * sourceOrigin, inSpace};
}

PlaybackHost::PlaybackHost(const model::Document& document, const sim::CompiledObject& instance,
                           const PlaybackClock& clock, const PlaybackAnchor& anchor, Interval step)
    : document_(document), instance_(instance),
      effect_(instance.settingsAs<CompiledEffectInstance>().stored), clock_(clock), anchor_(anchor),
      step_(step), lastSceneTime_(clock.toScene(step.end) + sim::poseLookAhead / 2),
      movesRoot_(!anchor.fixedPose && instance.poseCanMove(document)) {}

sim::PoseDelta PlaybackHost::rootAt(Ticks time) const {
    return anchor_.rootFor(instancePoseAt(time), effect_.compiledSource->origin());
}

bool PlaybackHost::isEmittingAt(Ticks time) const {
    if (effect_.duration == 0 && !document_.loop() && !document_.host())
        return true;
    const Ticks sceneTime = clock_.toScene(time);
    if (effect_.duration > 0 && sceneTime - clock_.origin >= toTicks(effect_.duration))
        return false;
    if (effect_.triggerOnly || anchor_.fixedPose)
        return true;
    if (document_.loop() && loopsItsSource(effect_) &&
        document_.loop()->wrap(sceneTime) < clock_.origin)
        return false;
    return sim::isEmittingAt(document_, sceneTime);
}

std::shared_ptr<const sim::Influences> PlaybackHost::influencesOver(Interval interval) const {
    if (effect_.outerProviders.empty() && !document_.host())
        return nullptr;
    if (interval != step_)
        return std::make_shared<const sim::Influences>(influencesInSpaceOver(interval));
    if (!stepInfluences_)
        stepInfluences_ = influencesInSpaceOver(interval);
    return borrow(*stepInfluences_);
}

bool PlaybackHost::listensToParticles() const {
    return document_.host() && document_.host()->listensToParticles();
}

void PlaybackHost::report(sim::ParticleEvent event) const {
    event.transform(spaceAt(event.time).matrix);
    event.velocity *= clock_.speed;
    event.time = clock_.toScene(event.time);
    event.emitter = instance_.object.id + '/' + event.emitter;
    document_.host()->report(std::move(event));
}

sim::Pose PlaybackHost::spaceAt(Ticks time) const {
    sim::Pose space = instancePoseAt(time);
    const glm::dvec3& origin = effect_.compiledSource->origin();
    space.matrix = glm::translate(space.matrix, -origin);
    if (movesRoot_) {
        const sim::PoseDelta root = anchor_.rootFor(instancePoseAt(time), origin);
        space.matrix = glm::translate(space.matrix * glm::mat4_cast(glm::conjugate(root.rotation)),
                                      -root.translation);
        space.orientation = anchor_.orientation;
    }
    return space;
}

sim::Pose PlaybackHost::instancePoseAt(Ticks time) const {
    return anchor_.fixedPose
               ? *anchor_.fixedPose
               : instance_.rigidPose(document_, std::min(clock_.toScene(time), lastSceneTime_));
}

std::shared_ptr<const sim::Influences> PlaybackHost::worldInfluencesOver(Interval interval) const {
    const Interval sceneInterval{clock_.toScene(interval.begin), clock_.toScene(interval.end)};
    const std::shared_ptr<const sim::Influences> fromHost =
        document_.host() ? document_.host()->influencesOver(sceneInterval) : nullptr;
    if (const auto& constant = instance_.settingsAs<CompiledEffectInstance>().constantInfluences;
        constant && !fromHost)
        return borrow(*constant);

    auto influences = std::make_shared<sim::Influences>();
    for (const model::ObjectId& id : effect_.outerProviders)
        sim::addInfluencesOf(document_, document_.at(id), sceneInterval, *influences);
    if (fromHost)
        influences->add(*fromHost);
    return influences;
}

sim::Influences PlaybackHost::influencesInSpaceOver(Interval interval) const {
    sim::Influences inSpace;
    const glm::dmat4 toWorld = spaceAt(interval.middle()).matrix;
    if (!feelsSurroundings(toWorld))
        return inSpace;
    const glm::dmat4 atBegin = movesRoot_ ? spaceAt(interval.begin).matrix : toWorld;
    const glm::dmat4 atEnd = movesRoot_ ? spaceAt(interval.end).matrix : toWorld;

    // Growth magnifies the motion that forces have already caused. So an instance that grows from
    // nothing feels them as it would at a scale of 1.
    glm::dmat4 forcesToWorld = toWorld;
    const double scale = movesRoot_ ? geometry::uniformScaleOf(toWorld) : 1;
    if (scale < 1 && std::abs(geometry::uniformScaleOf(atEnd) - geometry::uniformScaleOf(atBegin)) >
                         1e-9 * scale) {
        const glm::dvec3 pivot = effect_.compiledSource->origin() + anchor_.spacePosition;
        forcesToWorld = toWorld * geometry::transformAboutPivot(pivot, glm::dmat3(1 / scale));
    }

    const std::shared_ptr<const sim::Influences> inWorld = worldInfluencesOver(interval);
    const sim::Influences& influences = *inWorld;
    inSpace.gravity = glm::inverse(glm::dmat3(forcesToWorld)) * influences.gravity;
    inSpace.drag = influences.drag;
    for (const sim::ForceFieldInstance& field : influences.fields)
        inSpace.fields.push_back(sim::fieldInSpace(field, forcesToWorld));
    if (influences.colliders.empty() && influences.waters.empty())
        return inSpace;

    const glm::dmat4 toSpace = glm::inverse(toWorld);
    const glm::dmat4 beginToSpace = feelsSurroundings(atBegin) ? glm::inverse(atBegin) : toSpace;
    const glm::dmat4 endToSpace = feelsSurroundings(atEnd) ? glm::inverse(atEnd) : toSpace;
    for (const sim::Collider& collider : influences.colliders)
        inSpace.colliders.push_back(colliderInSpace(collider, beginToSpace, endToSpace));
    for (const sim::Water& water : influences.waters)
        inSpace.waters.push_back(waterInSpace(water, toWorld, toSpace));
    return inSpace;
}

} // namespace ember::effects
