#include "kinds/physics/rigid_body_state.h"

#include "algo/procedural/sprites.h"
#include "core/hash.h"
#include "core/portable_math.h"
#include "core/random.h"
#include "kinds/physics/body_surfaces.h"
#include "kinds/physics/directed_outcome.h"
#include "kinds/physics/joint.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ember::physics {
namespace {

constexpr double wobbleDamping = 0.18;
constexpr double maxSquashStrain = 0.6;
constexpr double maxBodyDistance = 1e6;

/// Contacts that are closer together in time than this count as one impact.
constexpr Ticks impactGap = ticksPerSecond / 20;

/// A shard has at least this fraction of the mean shard mass, since the solver fails on large mass
/// ratios.
constexpr double minShardMassFraction = 0.2;

enum class PieceRandomChannel { Cracks, Burst, Shade };

rigid_bodies::RigidBodyKinematics kinematicMotionOf(const sim::Pose& anchor,
                                                    const BodyPiece& piece) {
    return {anchor.position() + anchor.orientation * piece.localPosition, anchor.orientation};
}

/// Advances the piece's squash with the closed-form solution of a damped spring.
void advanceWobble(BodyPiece& piece, double hertz, double seconds) {
    const double rate = 2 * portable::pi * hertz;
    const double decay = wobbleDamping * rate;
    const double swing = rate * std::sqrt(1 - wobbleDamping * wobbleDamping);
    const portable::SinCos angle = portable::sinCos(swing * seconds);
    const double fade = portable::exp(-decay * seconds);
    const glm::dmat3 strain = piece.strain;
    piece.strain =
        (strain * angle.cos + (piece.strainRate + strain * decay) * (angle.sin / swing)) * fade;
    piece.strainRate = (piece.strainRate * angle.cos -
                        (piece.strainRate * decay + strain * (rate * rate)) * (angle.sin / swing)) *
                       fade;
}

glm::dmat4 pieceTransformOf(const BodyPiece& piece) {
    glm::dmat4 matrix = glm::mat4_cast(piece.motion.orientation);
    matrix[3] = glm::dvec4(piece.motion.position, 1);
    const double size = std::sqrt(glm::dot(piece.strain[0], piece.strain[0]) +
                                  glm::dot(piece.strain[1], piece.strain[1]) +
                                  glm::dot(piece.strain[2], piece.strain[2]));
    if (size < 1e-5)
        return matrix;
    return geometry::transformAboutPivot(piece.motion.position + piece.toContact,
                                         glm::dmat3(1) +
                                             piece.strain * std::min(1.0, maxSquashStrain / size)) *
           matrix;
}

void triggerEmitterAt(const sim::Step& step, const model::ObjectId& emitter, std::int64_t count,
                      const BodyPiece& piece, const dynamics::KinematicState& motion) {
    const std::uint64_t source = Hasher().text(step.object.id).value(piece.id).result();
    if (const model::Object* target = step.document.findReferenced(emitter))
        step.raisedEvents.push_back({target, step.until, hashCombine(source, step.index), count,
                                     motion, glm::vec3(1), source});
}

void addColliders(const sim::Step& step, std::vector<rigid_bodies::RigidBody>& bodies) {
    const std::size_t bodyCount = bodies.size();
    for (const sim::Collider& collider : step.influences.colliders) {
        if (std::optional<rigid_bodies::RigidBody> colliderBody =
                rigid_bodies::makeColliderBody(collider.shape, toSeconds(step.interval.length()),
                                               std::span(bodies).first(bodyCount))) {
            std::tie(colliderBody->friction, colliderBody->restitution) =
                std::pair(collider.friction, collider.restitution);
            bodies.push_back(std::move(*colliderBody));
        }
    }
}

bool isBreakingImpact(const RigidBodySettings& body,
                      const std::optional<rigid_bodies::Impact>& impact) {
    return body.breakMode == RigidBodySettings::BreakMode::OnImpact && impact &&
           impact->impulse >= body.breakImpulse;
}

} // namespace

void RigidBodyState::advance(const sim::Step& step) {
    sim::State* const self = this;
    advanceAll({&self, 1}, {&step, 1});
}

void RigidBodyState::advanceAll(std::span<sim::State* const> states,
                                std::span<const sim::Step> steps) {
    const sim::Step& first = steps.front();
    if (first.interval.end < 0)
        return;

    const auto stateOf = [&](std::size_t i) -> RigidBodyState& {
        return static_cast<RigidBodyState&>(*states[i]);
    };
    std::vector<RigidBodySettings> settings;
    for (std::size_t i = 0; i < states.size(); ++i) {
        settings.push_back(steps[i].object.settingsAt<RigidBodySettings>(first.interval.middle()));
        stateOf(i).stimuli_.clear();
        if (first.interval.end == 0)
            stateOf(i).createPieces(steps[i], settings[i]);
    }
    if (first.interval.end == 0)
        return;

    // A body that is not yet released is kinematic, and stops anything that hits it. If the hit
    // breaks it, the step is therefore repeated with its shards.
    std::vector<rigid_bodies::RigidBody> bodies;
    std::vector<std::size_t> starts(states.size() + 1);
    const auto bodiesOf = [&](std::size_t i) {
        return std::span(bodies).subspan(starts[i], starts[i + 1] - starts[i]);
    };
    for (bool again = true; std::exchange(again, false);) {
        bodies.clear();
        JointedBodies jointed;
        for (std::size_t i = 0; i < states.size(); ++i) {
            if (stateOf(i).isWhole())
                jointed[steps[i].object.id] = {bodies.size(), stateOf(i).initialMotion_};
            stateOf(i).addBodies(steps[i], settings[i], bodies);
            starts[i + 1] = bodies.size();
        }
        addColliders(first, bodies);
        rigid_bodies::stepRigidBodies(bodies, collectJoints(first, jointed),
                                      toSeconds(first.until - first.interval.begin));
        for (std::size_t i = 0; i < states.size(); ++i)
            again =
                stateOf(i).breakIfHitWhileKinematic(steps[i], settings[i], bodiesOf(i)) || again;
    }
    for (std::size_t i = 0; i < states.size(); ++i)
        stateOf(i).applySolverResults(steps[i], settings[i], bodiesOf(i));
}

void RigidBodyState::createPieces(const sim::Step& step, const RigidBodySettings& body) {
    const sim::Pose anchor = sim::basePose(step.document, step.object, step.until);
    if (!(glm::length(anchor.position()) + glm::length(anchor.scale()) < maxBodyDistance))
        return;
    if (body.hasParts())
        return createParts(step, body, anchor);
    const BodyShapePtr shape = buildBodyShape(step.document, body, anchor.scale());
    const KeyedRandom random(step.document.seed(), step.object.id);
    const glm::ivec3 grid = body.grid();
    const geometry::Bounds bounds = geometry::worldBoundsOf(shape->exterior, glm::dmat4(1));
    const glm::dvec3 pitch = bounds.empty() ? body.gap : bounds.max - bounds.min + body.gap;
    for (int i = 0; i < static_cast<int>(std::min(body.copyCount(), RigidBodySettings::maxPieces));
         ++i) {
        const glm::ivec3 cell(i % grid.x, i / (grid.x * grid.z), i / grid.x % grid.z);
        BodyPiece& piece = pieces_.emplace_back(BodyPiece{nextId_++, shape});
        piece.localPosition =
            shape->centreOfMass +
            pitch * (glm::dvec3(cell) - glm::dvec3(grid.x - 1, 0, grid.z - 1) / 2.0);
        piece.localPosition.x += cell.y % 2 * body.stagger * pitch.x;
        piece.motion = kinematicMotionOf(anchor, piece);
        piece.shade =
            body.copyCount() > 1 ? random.uniform(piece.id, PieceRandomChannel::Shade) : 0;
    }
    initialMotion_ = pieces_.front().motion;
}

void RigidBodyState::createParts(const sim::Step& step, const RigidBodySettings& body,
                                 const sim::Pose& anchor) {
    const std::vector<BodyShapePtr> shapes = buildPartShapes(step.document, body, anchor.scale());
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (!shapes[i])
            continue;
        BodyPiece& piece = pieces_.emplace_back(BodyPiece{.id = nextId_++,
                                                          .shape = shapes[i],
                                                          .localPosition = shapes[i]->centreOfMass,
                                                          .part = i});
        piece.motion = initialMotion_ = kinematicMotionOf(anchor, piece);
    }
}

void RigidBodyState::release(const sim::Step& step, const RigidBodySettings& body) {
    const Perturbation perturbation = perturbationFor(step.document, step.object.id);
    for (BodyPiece& piece : pieces_) {
        piece.motion.velocity += body.velocity + perturbation.velocity;
        piece.motion.angularVelocity +=
            glm::radians(body.angularVelocity + perturbation.angularVelocity);
    }
    for (const Perturbation::ImpactTilt& impactTilt : perturbation.impactTilts)
        impactTilts_.push_back(glm::radians(impactTilt.tilt));
    isReleased_ = true;
}

void RigidBodyState::addBodies(const sim::Step& step, const RigidBodySettings& body,
                               std::vector<rigid_bodies::RigidBody>& bodies) {
    if (!isReleased_ && step.interval.middle() > toTicks(body.releaseTime))
        release(step, body);

    std::vector<dynamics::KinematicState> motions;
    const sim::Pose anchor =
        isReleased_ ? sim::Pose() : sim::basePose(step.document, step.object, step.until);
    const double seconds = toSeconds(step.until - step.interval.begin);
    for (BodyPiece& piece : pieces_) {
        if (const rigid_bodies::RigidBodyKinematics to = kinematicMotionOf(anchor, piece);
            !isReleased_ && glm::length(to.position) < maxBodyDistance) {
            piece.motion.velocity = (to.position - piece.motion.position) / seconds;
            piece.motion.angularVelocity =
                geometry::toRotationVector(to.orientation *
                                           glm::conjugate(piece.motion.orientation)) /
                seconds;
        }
        motions.push_back({piece.motion.position, piece.motion.velocity});
    }

    const sim::Influences& influences = step.influences;
    const std::vector<sim::ForceSample> fieldForces = sim::sampleForceFields(
        influences.fields, motions, body.mass, Hasher().text(step.object.id).result(),
        toSeconds(step.until - step.interval.begin));
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        const BodyPiece& piece = pieces_[i];
        rigid_bodies::RigidBody& added = bodies.emplace_back(rigid_bodies::RigidBody{
            piece.shape->collisionShape, piece.motion, 0, body.friction, body.restitution});
        added.minImpactSpeed = body.minImpactSpeed;
        if (!isReleased_)
            continue;
        added.mass =
            body.mass * std::max(piece.shape->massFraction,
                                 minShardMassFraction / static_cast<double>(body.shardCount));
        const glm::dvec3 acceleration =
            influences.gravity + glm::dvec3(fieldForces[i].acceleration);
        added.forces = {.acceleration = glm::length(acceleration) < maxBodyDistance ? acceleration
                                                                                    : glm::dvec3(0),
                        .drag = influences.drag / body.mass +
                                (std::isfinite(fieldForces[i].drag) ? fieldForces[i].drag : 0),
                        .angularDrag = body.angularDrag + (piece.shape->isShard ? 1 : 0)};
        if (!influences.waters.empty())
            added.addForces = [&influences, shape = piece.shape,
                               mass = added.mass](const rigid_bodies::RigidBodyKinematics& motion,
                                                  rigid_bodies::ExternalForces& forces) {
                addBuoyancy(influences, *shape, mass, motion, forces);
            };
        if (piece.impactCount < impactTilts_.size() && step.until - piece.lastImpact > impactGap)
            added.impactTilt = impactTilts_[piece.impactCount];
    }
}

bool RigidBodyState::breakIfHitWhileKinematic(const sim::Step& step, const RigidBodySettings& body,
                                              std::span<const rigid_bodies::RigidBody> bodies) {
    for (std::size_t i = 0;
         i < pieces_.size() && !isReleased_ && warning_.empty() && step.until == step.interval.end;
         ++i) {
        const std::vector<BodyPiece> shards =
            isBreakingImpact(body, bodies[i].impact)
                ? fracturePiece(step, body, pieces_[i], bodies[i].impact)
                : std::vector<BodyPiece>();
        if (shards.empty())
            continue;
        pieces_.erase(pieces_.begin() + static_cast<std::ptrdiff_t>(i));
        pieces_.insert(pieces_.end(), shards.begin(), shards.end());
        return true;
    }
    return false;
}

void RigidBodyState::applySolverResults(const sim::Step& step, const RigidBodySettings& body,
                                        std::span<const rigid_bodies::RigidBody> bodies) {
    std::vector<BodyPiece> after;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        BodyPiece& piece = pieces_[i];
        const rigid_bodies::RigidBodyKinematics& motion = bodies[i].motion;
        if (!(glm::length(motion.position) + glm::length(motion.velocity) +
                  glm::length(motion.angularVelocity) <
              maxBodyDistance)) {
            hasLostPieces_ = true;
            continue;
        }
        piece.motion = motion;
        advanceWobble(piece, body.wobbleFrequency, toSeconds(step.until - step.interval.begin));

        const bool isWholeStep = step.until == step.interval.end;
        const std::optional<rigid_bodies::Impact>& impact = bodies[i].impact;
        if (impact && isWholeStep && step.until - piece.lastImpact > impactGap)
            handleImpact(step, body, *impact, piece);
        const bool breaks = body.breakMode == RigidBodySettings::BreakMode::AtTime
                                ? step.until >= toTicks(body.breakTime)
                                : isBreakingImpact(body, impact);
        std::vector<BodyPiece> shards;
        if (breaks && isWholeStep && !piece.shape->isShard && warning_.empty())
            shards = fracturePiece(
                step, body, piece,
                body.breakMode == RigidBodySettings::BreakMode::OnImpact ? impact : std::nullopt);
        if (shards.empty())
            shards.push_back(piece);
        after.insert(after.end(), shards.begin(), shards.end());
    }
    pieces_ = std::move(after);
}

void RigidBodyState::handleImpact(const sim::Step& step, const RigidBodySettings& body,
                                  const rigid_bodies::Impact& impact, BodyPiece& piece) {
    ++piece.impactCount;
    piece.lastImpact = step.until;
    if (body.impactSquash > 0) {
        const glm::dmat3 flatten =
            glm::outerProduct(impact.normal, impact.normal) * -1.5 + glm::dmat3(0.5);
        piece.strainRate += flatten * (body.impactSquash * impact.speed * 2.5 * portable::pi *
                                       body.wobbleFrequency);
        piece.toContact =
            impact.normal * glm::dot(impact.point - piece.motion.position, impact.normal);
    }
    triggerEmitterAt(step, body.impactEmitter, body.impactCount, piece,
                     {impact.point + impact.normal * 0.01, piece.motion.velocity});
    sendEvent(step, "impact", impact.point);
    if (body.soundRange > 0)
        stimuli_.push_back({step.object.id, piece.id, impact.point, body.soundRange});
}

/// Returns the piece's shards, or none if it cannot break. The breaking impact does not stop the
/// piece, so the shards keep most of its earlier velocity.
std::vector<BodyPiece>
RigidBodyState::fracturePiece(const sim::Step& step, const RigidBodySettings& body,
                              const BodyPiece& piece,
                              const std::optional<rigid_bodies::Impact>& impact) {
    if (nextId_ + shardCountOf(*piece.shape, body) >
        RigidBodySettings::maxPieces + std::min(body.copyCount(), RigidBodySettings::maxPieces)) {
        warning_ = fmt::format("would have more than {} shards, so some of it stays whole",
                               RigidBodySettings::maxPieces);
        return {};
    }
    const rigid_bodies::RigidBodyKinematics& whole = piece.motion;
    const glm::dvec3 focus = impact ? impact->point : whole.position;
    const KeyedRandom random(step.document.seed(), step.object.id, body.seed);
    const glm::dvec3 velocity =
        impact ? glm::mix(whole.velocity, impact->velocityBefore, 0.8) : whole.velocity;

    std::vector<BodyPiece> shards;
    for (const BodyShapePtr& shape : fractureShape(
             *piece.shape, body, glm::conjugate(whole.orientation) * (focus - whole.position),
             random.bits(piece.id, PieceRandomChannel::Cracks))) {
        const glm::dvec3 offset = whole.orientation * shape->centreOfMass;
        const glm::dvec3 outwards =
            geometry::normalizeOr(offset, {0, 1, 0}) *
            (body.burstSpeed * (0.5 + random.uniform(nextId_, PieceRandomChannel::Burst)));
        shards.push_back(
            {nextId_++,
             shape,
             {whole.position + offset, whole.orientation,
              velocity + outwards + glm::cross(whole.angularVelocity, offset) * (impact ? 0.2 : 1),
              whole.angularVelocity * (impact ? 0.2 : 1)}});
        shards.back().shade = piece.shade;
        shards.back().part = piece.part;
        triggerEmitterAt(step, body.dustEmitter, body.dustCount, shards.back(),
                         {shards.back().motion.position, shards.back().motion.velocity});
    }
    if (shards.empty())
        warning_ = "cannot break: its mesh must be closed, with at most 50,000 triangles";
    else
        sendEvent(step, "break", focus);
    isReleased_ = isReleased_ || !shards.empty();
    return shards;
}

void RigidBodyState::sendEvent(const sim::Step& step, const char* event,
                               const glm::dvec3& position) {
    eventTimes_.emplace(event, step.until);
    if (std::none_of(stimuli_.begin(), stimuli_.end(),
                     [&](const sim::Stimulus& stimulus) { return stimulus.event == event; }))
        stimuli_.push_back({step.object.id, 0, position, model::maxPropertyValue, event});
}

/// The object's transform follows its single piece, or the mean position of the shards once it has
/// broken.
sim::PoseOverride RigidBodyState::poseOverride(const model::Document& document,
                                               const model::Object& object, Ticks time,
                                               const model::DocumentPtr& ikGoalDocument) const {
    if (!isReleased_ || pieces_.empty() || !object.stored<RigidBodySettings>().isSingle())
        return {.firstEventTimes = eventTimes_};
    const sim::Pose anchor =
        sim::basePose(ikGoalDocument ? *ikGoalDocument : document, object, time);
    const rigid_bodies::RigidBodyKinematics& first = pieces_.front().motion;
    glm::dvec3 origin = isWhole()
                            ? first.position - first.orientation * pieces_.front().localPosition
                            : glm::dvec3(0);
    for (const BodyPiece& piece : isWhole() ? std::span<const BodyPiece>() : pieces_)
        origin += piece.motion.position / static_cast<double>(pieces_.size());
    return {{origin - anchor.position(), first.orientation * glm::conjugate(anchor.orientation)},
            eventTimes_};
}

void RigidBodyState::addMovers(const sim::EvalContext& /*context*/,
                               std::vector<agents::AgentState>& movers) const {
    for (const BodyPiece& piece : pieces_)
        movers.push_back({piece.id, piece.motion.position, piece.motion.velocity,
                          static_cast<float>(piece.shape->radius * 0.6)});
}

void RigidBodyState::present(const sim::StateContext& context,
                             sim::FrameObject& frameObject) const {
    const auto body = context.object.settingsAt<RigidBodySettings>(context.time);
    const glm::vec4 baseColor = image::toPremultipliedLinear(body.color);
    const glm::vec4 pips =
        baseColor.g > 0.25F ? glm::vec4(0.02, 0.02, 0.03, 1) : glm::vec4(0.9, 0.9, 0.9, 1);
    const BodySurfaces exteriors(body, context, frameObject.pose);
    const std::vector<sim::Surface> parts = sourceSurfacesOf(context.document, body, context.time);
    sim::InstanceBatch instances;
    instances.name = "pieces";
    instances.renderMode = sim::RenderMode::Hidden;
    instances.material.texture = *procedural::builtInSprite("disc");
    for (BodyPiece piece : pieces_) {
        if (!isReleased_)
            piece.motion = kinematicMotionOf(frameObject.pose, piece);
        const glm::dmat4 world = pieceTransformOf(piece);
        const BodyShape& shape = *piece.shape;
        const double shade = 1 - body.randomShade * piece.shade;
        const sim::Surface* part = piece.part < parts.size() ? &parts[piece.part] : nullptr;
        const glm::vec4 color =
            part ? part->color
                 : baseColor * glm::vec4(glm::vec3(static_cast<float>(shade * shade)), 1);
        if (!shape.exterior->indices.empty() && part)
            frameObject.surfaces.push_back(
                {shape.exterior, world, color, true, part->castsShadow, part->material});
        else if (!shape.exterior->indices.empty())
            exteriors.add(shape, {shape.exterior, world, color}, frameObject.surfaces);
        if (shape.interior && !shape.interior->indices.empty())
            frameObject.surfaces.push_back({shape.interior, world,
                                            shape.isShard
                                                ? image::toPremultipliedLinear(body.interiorColor) *
                                                      (part ? color : glm::vec4(1))
                                                : pips});
        instances.ids.push_back(piece.id);
        instances.positions.emplace_back(piece.motion.position);
        instances.velocities.emplace_back(piece.motion.velocity);
        instances.orientations.emplace_back(piece.motion.orientation);
        instances.ages.push_back(static_cast<float>(toSeconds(context.time)));
        instances.sizes.push_back(static_cast<float>(2 * shape.radius));
        instances.colors.push_back(color);
    }
    if (!isWhole())
        frameObject.instances = std::move(instances);
    if (!warning_.empty())
        frameObject.warnings.push_back(warning_);
    if (hasLostPieces_)
        frameObject.warnings.emplace_back(
            "lost pieces that were flung out of all range; weaken the forces");
}

} // namespace ember::physics
