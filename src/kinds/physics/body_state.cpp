#include "kinds/physics/body_state.h"

#include "algo/procedural/sprites.h"
#include "core/hash.h"
#include "core/portable_math.h"
#include "core/random.h"
#include "kinds/physics/joint.h"
#include "kinds/physics/outcome.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ember {
namespace {

constexpr double wobbleDamping = 0.18;
constexpr double mostStrain = 0.6;
constexpr double furthestBody = 1e6;

/// Contacts that are closer together in time than this count as one impact.
constexpr Ticks impactGap = ticksPerSecond / 20;

/// A shard has at least this fraction of the mean shard mass, since the solver fails on large mass
/// ratios.
constexpr double lightestShard = 0.2;

enum class PieceDraw { Cracks, Burst, Shade };

RigidMotion heldBy(const Pose& anchor, const BodyPiece& piece) {
    return {anchor.position() + anchor.orientation * piece.home, anchor.orientation};
}

/// Advances the piece's squash with the closed-form solution of a damped spring.
void ring(BodyPiece& piece, double hertz, double seconds) {
    const double rate = 2 * portable::pi * hertz;
    const double decay = wobbleDamping * rate;
    const double swing = rate * std::sqrt(1 - wobbleDamping * wobbleDamping);
    const portable::SinCos turn = portable::sinCos(swing * seconds);
    const double fade = portable::exp(-decay * seconds);
    const glm::dmat3 strain = piece.strain;
    piece.strain =
        (strain * turn.cos + (piece.strainRate + strain * decay) * (turn.sin / swing)) * fade;
    piece.strainRate = (piece.strainRate * turn.cos -
                        (piece.strainRate * decay + strain * (rate * rate)) * (turn.sin / swing)) *
                       fade;
}

glm::dmat4 placingOfPiece(const BodyPiece& piece) {
    glm::dmat4 matrix = glm::mat4_cast(piece.motion.orientation);
    matrix[3] = glm::dvec4(piece.motion.position, 1);
    const double size = std::sqrt(glm::dot(piece.strain[0], piece.strain[0]) +
                                  glm::dot(piece.strain[1], piece.strain[1]) +
                                  glm::dot(piece.strain[2], piece.strain[2]));
    if (size < 1e-5)
        return matrix;
    return about(piece.motion.position + piece.toContact,
                 glm::dmat3(1) + piece.strain * std::min(1.0, mostStrain / size)) *
           matrix;
}

void fireAt(const Step& step, const ObjectId& emitter, std::int64_t count, const BodyPiece& piece,
            const Motion& motion) {
    const std::uint64_t source = Hasher().text(step.object.id).value(piece.id).result();
    if (const Object* target = step.document.follow(emitter))
        step.raised.push_back(
            {target, step.until, combine(source, step.index), count, motion, glm::vec3(1), source});
}

void addColliders(const Step& step, std::vector<RigidBody>& bodies) {
    const std::size_t own = bodies.size();
    for (const Collider& collider : step.surroundings.colliders) {
        if (std::optional<RigidBody> still = bodyOf(collider.shape, toSeconds(step.whole.length()),
                                                    std::span(bodies).first(own))) {
            std::tie(still->friction, still->restitution) =
                std::pair(collider.friction, collider.restitution);
            bodies.push_back(std::move(*still));
        }
    }
}

bool isSmashing(const BodySettings& body, const std::optional<Impact>& impact) {
    return body.breaks == BodySettings::Breaks::OnImpact && impact &&
           impact->impulse >= body.breakImpulse;
}

} // namespace

void BodyState::advance(const Step& step) {
    State* const self = this;
    advanceAll({&self, 1}, {&step, 1});
}

void BodyState::advanceAll(std::span<State* const> states, std::span<const Step> steps) {
    const Step& first = steps.front();
    if (first.whole.end < 0)
        return;

    const auto stateOf = [&](std::size_t i) -> BodyState& {
        return static_cast<BodyState&>(*states[i]);
    };
    std::vector<BodySettings> settings;
    for (std::size_t i = 0; i < states.size(); ++i) {
        settings.push_back(steps[i].object.settingsAt<BodySettings>(first.whole.middle()));
        stateOf(i).calls_.clear();
        if (first.whole.end == 0)
            stateOf(i).start(steps[i], settings[i]);
    }
    if (first.whole.end == 0)
        return;

    // A body that is not yet released is kinematic, and stops anything that hits it. If the hit
    // breaks it, the step is therefore repeated with its shards.
    std::vector<RigidBody> bodies;
    std::vector<std::size_t> starts(states.size() + 1);
    const auto bodiesOf = [&](std::size_t i) {
        return std::span(bodies).subspan(starts[i], starts[i + 1] - starts[i]);
    };
    for (bool again = true; std::exchange(again, false);) {
        bodies.clear();
        JointedBodies jointed;
        for (std::size_t i = 0; i < states.size(); ++i) {
            if (stateOf(i).isWhole())
                jointed[steps[i].object.id] = {bodies.size(), stateOf(i).outset_};
            stateOf(i).addBodies(steps[i], settings[i], bodies);
            starts[i + 1] = bodies.size();
        }
        addColliders(first, bodies);
        stepRigidBodies(bodies, jointsAmong(first, jointed),
                        toSeconds(first.until - first.whole.begin));
        for (std::size_t i = 0; i < states.size(); ++i)
            again = stateOf(i).breakIfStruckWhileHeld(steps[i], settings[i], bodiesOf(i)) || again;
    }
    for (std::size_t i = 0; i < states.size(); ++i)
        stateOf(i).takeBack(steps[i], settings[i], bodiesOf(i));
}

void BodyState::start(const Step& step, const BodySettings& body) {
    const Pose anchor = anchorPose(step.document, step.object, step.until);
    if (!(glm::length(anchor.position()) + glm::length(anchor.scale()) < furthestBody))
        return;
    const LumpPtr lump = lumpOf(step.document, body, anchor.scale());
    const KeyedRandom random(step.document.settings().seed, step.object.id);
    const glm::ivec3 grid = body.grid();
    const Bounds bounds = boundsOf(lump->outside, glm::dmat4(1));
    const glm::dvec3 pitch = bounds.empty() ? body.gap : bounds.high - bounds.low + body.gap;
    for (int i = 0; i < static_cast<int>(std::min(body.copyCount(), BodySettings::mostPieces));
         ++i) {
        const glm::ivec3 cell(i % grid.x, i / (grid.x * grid.z), i / grid.x % grid.z);
        BodyPiece& piece = pieces_.emplace_back(BodyPiece{nextId_++, lump});
        piece.home =
            lump->centre + pitch * (glm::dvec3(cell) - glm::dvec3(grid.x - 1, 0, grid.z - 1) / 2.0);
        piece.home.x += cell.y % 2 * body.stagger * pitch.x;
        piece.motion = heldBy(anchor, piece);
        piece.shade = body.copyCount() > 1 ? random.uniform(piece.id, PieceDraw::Shade) : 0;
    }
    outset_ = pieces_.front().motion;
}

void BodyState::release(const Step& step, const BodySettings& body) {
    const Nudge nudge = nudgeFor(step.document, step.object.id);
    for (BodyPiece& piece : pieces_) {
        piece.motion.velocity += body.velocity + nudge.velocity;
        piece.motion.spin += glm::radians(body.spin + nudge.spin);
    }
    for (const Nudge::Bump& bump : nudge.bumps)
        tilts_.push_back(glm::radians(bump.tilt));
    isFree_ = true;
}

void BodyState::addBodies(const Step& step, const BodySettings& body,
                          std::vector<RigidBody>& bodies) {
    if (!isFree_ && step.whole.middle() > toTicks(body.release))
        release(step, body);

    std::vector<Motion> motions;
    const Pose anchor = isFree_ ? Pose() : anchorPose(step.document, step.object, step.until);
    const double seconds = toSeconds(step.until - step.whole.begin);
    for (BodyPiece& piece : pieces_) {
        if (const RigidMotion to = heldBy(anchor, piece);
            !isFree_ && glm::length(to.position) < furthestBody) {
            piece.motion.velocity = (to.position - piece.motion.position) / seconds;
            piece.motion.spin =
                toRotationVector(to.orientation * glm::conjugate(piece.motion.orientation)) /
                seconds;
        }
        motions.push_back({piece.motion.position, piece.motion.velocity});
    }

    const Surroundings& around = step.surroundings;
    const std::vector<Pull> pulls =
        pullsOn(around.fields, motions, body.mass, Hasher().text(step.object.id).result(),
                toSeconds(step.until - step.whole.begin));
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        const BodyPiece& piece = pieces_[i];
        RigidBody& added = bodies.emplace_back(
            RigidBody{piece.lump->hull, piece.motion, 0, body.friction, body.restitution});
        added.impactSpeed = body.impactSpeed;
        if (!isFree_)
            continue;
        added.mass = body.mass *
                     std::max(piece.lump->share, lightestShard / static_cast<double>(body.shards));
        const glm::dvec3 push = around.gravity + glm::dvec3(pulls[i].push);
        added.load = {.acceleration = glm::length(push) < furthestBody ? push : glm::dvec3(0),
                      .drag = around.drag / body.mass +
                              (std::isfinite(pulls[i].drag) ? pulls[i].drag : 0),
                      .spinDrag = body.spinDrag + (piece.lump->isShard ? 1 : 0)};
        if (!around.waters.empty())
            added.addLoad = [&around, lump = piece.lump,
                             mass = added.mass](const RigidMotion& motion, RigidLoad& load) {
                floatIn(around, *lump, mass, motion, load);
            };
        if (piece.impacts < tilts_.size() && step.until - piece.lastImpact > impactGap)
            added.tilt = tilts_[piece.impacts];
    }
}

bool BodyState::breakIfStruckWhileHeld(const Step& step, const BodySettings& body,
                                       std::span<const RigidBody> bodies) {
    for (std::size_t i = 0;
         i < pieces_.size() && !isFree_ && trouble_.empty() && step.until == step.whole.end; ++i) {
        const std::vector<BodyPiece> shards = isSmashing(body, bodies[i].impact)
                                                  ? broken(step, body, pieces_[i], bodies[i].impact)
                                                  : std::vector<BodyPiece>();
        if (shards.empty())
            continue;
        pieces_.erase(pieces_.begin() + static_cast<long>(i));
        pieces_.insert(pieces_.end(), shards.begin(), shards.end());
        return true;
    }
    return false;
}

void BodyState::takeBack(const Step& step, const BodySettings& body,
                         std::span<const RigidBody> bodies) {
    std::vector<BodyPiece> after;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        BodyPiece& piece = pieces_[i];
        const RigidMotion& motion = bodies[i].motion;
        if (!(glm::length(motion.position) + glm::length(motion.velocity) +
                  glm::length(motion.spin) <
              furthestBody)) {
            hasLostPieces_ = true;
            continue;
        }
        piece.motion = motion;
        ring(piece, body.wobble, toSeconds(step.until - step.whole.begin));

        const bool isWholeStep = step.until == step.whole.end;
        const std::optional<Impact>& impact = bodies[i].impact;
        if (impact && isWholeStep && step.until - piece.lastImpact > impactGap)
            strike(step, body, *impact, piece);
        const bool breaks = body.breaks == BodySettings::Breaks::AtTime
                                ? step.until >= toTicks(body.breakTime)
                                : isSmashing(body, impact);
        std::vector<BodyPiece> shards;
        if (breaks && isWholeStep && !piece.lump->isShard && trouble_.empty())
            shards = broken(step, body, piece,
                            body.breaks == BodySettings::Breaks::OnImpact ? impact : std::nullopt);
        if (shards.empty())
            shards.push_back(piece);
        after.insert(after.end(), shards.begin(), shards.end());
    }
    pieces_ = std::move(after);
}

void BodyState::strike(const Step& step, const BodySettings& body, const Impact& impact,
                       BodyPiece& piece) {
    ++piece.impacts;
    piece.lastImpact = step.until;
    if (body.give > 0) {
        const glm::dmat3 flatten =
            glm::outerProduct(impact.normal, impact.normal) * -1.5 + glm::dmat3(0.5);
        piece.strainRate += flatten * (body.give * impact.speed * 2.5 * portable::pi * body.wobble);
        piece.toContact =
            impact.normal * glm::dot(impact.point - piece.motion.position, impact.normal);
    }
    fireAt(step, body.impactEmitter, body.impactCount, piece,
           {impact.point + impact.normal * 0.01, piece.motion.velocity});
    announce(step, "impact", impact.point);
    if (body.loudness > 0)
        calls_.push_back({step.object.id, piece.id, impact.point, body.loudness});
}

/// Returns the piece's shards, or none if it cannot break. The breaking impact does not stop the
/// piece, so the shards keep most of its earlier velocity.
std::vector<BodyPiece> BodyState::broken(const Step& step, const BodySettings& body,
                                         const BodyPiece& piece,
                                         const std::optional<Impact>& impact) {
    if (nextId_ + body.shards > BodySettings::mostPieces + body.copyCount()) {
        trouble_ = fmt::format("would have more than {} shards, so some of it stays whole",
                               BodySettings::mostPieces);
        return {};
    }
    const RigidMotion& whole = piece.motion;
    const glm::dvec3 focus = impact ? impact->point : whole.position;
    const KeyedRandom random(step.document.settings().seed, step.object.id, body.seed);
    const glm::dvec3 velocity =
        impact ? glm::mix(whole.velocity, impact->velocityBefore, 0.8) : whole.velocity;

    std::vector<BodyPiece> shards;
    for (const LumpPtr& lump :
         shardsOf(*piece.lump, body, glm::conjugate(whole.orientation) * (focus - whole.position),
                  random.bits(piece.id, PieceDraw::Cracks))) {
        const glm::dvec3 offset = whole.orientation * lump->centre;
        const glm::dvec3 outwards =
            directionOf(offset, {0, 1, 0}) *
            (body.burst * (0.5 + random.uniform(nextId_, PieceDraw::Burst)));
        shards.push_back(
            {nextId_++,
             lump,
             {whole.position + offset, whole.orientation,
              velocity + outwards + glm::cross(whole.spin, offset) * (impact ? 0.2 : 1),
              whole.spin * (impact ? 0.2 : 1)}});
        shards.back().shade = piece.shade;
        fireAt(step, body.dust, body.dustCount, shards.back(),
               {shards.back().motion.position, shards.back().motion.velocity});
    }
    if (shards.empty())
        trouble_ = "cannot break: its mesh must be closed, with at most 50,000 triangles";
    else
        announce(step, "break", focus);
    isFree_ = isFree_ || !shards.empty();
    return shards;
}

void BodyState::announce(const Step& step, const char* event, const glm::dvec3& place) {
    cues_.emplace(event, step.until);
    if (std::none_of(calls_.begin(), calls_.end(),
                     [&](const Call& call) { return call.event == event; }))
        calls_.push_back({step.object.id, 0, place, largestNumber, event});
}

/// The object's transform follows its single piece, or the mean position of the shards once it has
/// broken.
Stance BodyState::stance(const Document& document, const Object& object, Ticks time,
                         const DocumentPtr& reached) const {
    if (!isFree_ || pieces_.empty() || object.stored<BodySettings>().copyCount() > 1)
        return {.cues = cues_};
    const Pose anchor = anchorPose(reached ? *reached : document, object, time);
    const RigidMotion& first = pieces_.front().motion;
    glm::dvec3 origin =
        isWhole() ? first.position - first.orientation * pieces_.front().home : glm::dvec3(0);
    for (const BodyPiece& piece : isWhole() ? std::span<const BodyPiece>() : pieces_)
        origin += piece.motion.position / static_cast<double>(pieces_.size());
    return {{origin - anchor.position(), first.orientation * glm::conjugate(anchor.orientation)},
            cues_};
}

void BodyState::addMovers(const Moment& /*moment*/, std::vector<Body>& movers) const {
    for (const BodyPiece& piece : pieces_)
        movers.push_back({piece.id, piece.motion.position, piece.motion.velocity,
                          static_cast<float>(piece.lump->radius * 0.6)});
}

void BodyState::present(const Moment& moment, FrameObject& shown) const {
    const auto body = moment.object.settingsAt<BodySettings>(moment.time);
    const glm::vec4 plain = toPremultipliedLinear(body.color);
    const glm::vec4 pips =
        plain.g > 0.25F ? glm::vec4(0.02, 0.02, 0.03, 1) : glm::vec4(0.9, 0.9, 0.9, 1);
    const std::shared_ptr<const Coat> coat = coatOf(body.gloss);
    Population many;
    many.name = "pieces";
    many.figure = Figure::Hidden;
    many.material.picture = *builtInSprite("disc");
    for (BodyPiece piece : pieces_) {
        if (!isFree_)
            piece.motion = heldBy(shown.pose, piece);
        const glm::dmat4 world = placingOfPiece(piece);
        const Lump& lump = *piece.lump;
        const double shade = 1 - body.variety * piece.shade;
        const glm::vec4 color = plain * glm::vec4(glm::vec3(static_cast<float>(shade * shade)), 1);
        if (!lump.outside->indices.empty())
            shown.surfaces.push_back({lump.outside, world, color, true, true, coat});
        if (lump.inside && !lump.inside->indices.empty())
            shown.surfaces.push_back(
                {lump.inside, world,
                 lump.isShard ? toPremultipliedLinear(body.insideColor) : pips});
        many.ids.push_back(piece.id);
        many.positions.emplace_back(piece.motion.position);
        many.velocities.emplace_back(piece.motion.velocity);
        many.orientations.emplace_back(piece.motion.orientation);
        many.ages.push_back(static_cast<float>(toSeconds(moment.time)));
        many.sizes.push_back(static_cast<float>(2 * lump.radius));
        many.colors.push_back(color);
    }
    if (!isWhole())
        shown.population = std::move(many);
    if (!trouble_.empty())
        shown.warnings.push_back(trouble_);
    if (hasLostPieces_)
        shown.warnings.emplace_back(
            "lost pieces that were flung out of all range; weaken the forces");
}

} // namespace ember
