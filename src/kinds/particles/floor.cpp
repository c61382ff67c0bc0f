#include "kinds/particles/floor.h"

#include "algo/dynamics/lanes.h"

// The solver is branchless so that its loop vectorises: it computes both outcomes and selects one.
namespace ember {
namespace {

constexpr std::size_t meetingsAtOnce = 64;

glm::dvec3 pick(bool first, const glm::dvec3& a, const glm::dvec3& b) {
    return {first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
}

double atLeast(double least, double value) {
    return value > least ? value : least;
}

/// The tangential velocity that remains after friction removes `loss` m/s.
glm::dvec3 rubbed(const glm::dvec3& velocity, const glm::dvec3& normal, double loss) {
    const glm::dvec3 along = squareTo(velocity, normal);
    return along * atLeast(0, 1 - loss / atLeast(1e-300, glm::length(along)));
}

} // namespace

struct Floor::Meetings {
    using Column = std::array<double, meetingsAtOnce>;

    struct Columns3 {
        Column x;
        Column y;
        Column z;

        glm::dvec3 at(std::size_t i) const { return {x[i], y[i], z[i]}; }
        void set(std::size_t i, const glm::dvec3& value) {
            x[i] = value.x;
            y[i] = value.y;
            z[i] = value.z;
        }
    };

    Columns3 position;
    Columns3 velocity;
    Columns3 push;
    Column drag;
    Column restitution;

    Column share;   ///< Of the step, at the time of impact.
    Column bounces; ///< This and the next two are 1 or 0.
    Column lands;
    Column isHard;
};

std::optional<Floor> Floor::among(std::span<const Wall> walls, const Step& step,
                                  const Emitter& emitter, const Draws& draws) {
    const bool isSimple =
        (emitter.collision == Collision::Bounce || emitter.collision == Collision::Slide) &&
        !emitter.limitsSpeed && !spawnsOn(emitter, Trigger::Collision) &&
        !spawnsOn(emitter, Trigger::Death) && !spawnsOn(emitter, Trigger::InFlight);
    if (!isSimple || walls.size() != 1 || !walls[0].obstacle || walls[0].obstacle->moves())
        return std::nullopt;
    const std::optional<Panel> panel = walls[0].obstacle->panelAt(0);
    return panel ? std::optional(Floor(*panel, walls[0], step, emitter, draws)) : std::nullopt;
}

void Floor::meet(Pool& pool, std::vector<Approach>& approaches) const {
    const double restitution = emitter_.collision == Collision::Bounce ? wall_.restitution : 0;
    std::size_t left = 0;
    Meetings all;
    for (std::size_t first = 0; first < approaches.size(); first += meetingsAtOnce) {
        const std::size_t count = std::min(meetingsAtOnce, approaches.size() - first);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const Approach& each = approaches[first + lane];
            all.position.set(lane, each.motion.position);
            all.velocity.set(lane, each.motion.velocity);
            all.push.set(lane, each.push);
            all.drag[lane] = each.drag;
            all.restitution[lane] =
                restitution *
                draws_.within(emitter_.bounciness, pool.id[each.index], Draw::Bounciness);
        }
        widely([&] { solve(all, count); });
        for (std::size_t lane = 0; lane < count; ++lane) {
            if (all.isHard[lane] != 0)
                approaches[left++] = approaches[first + lane];
            else
                record(all, lane, approaches[first + lane], pool);
        }
    }
    approaches.resize(left);
}

void Floor::solve(Meetings& all, std::size_t count) const {
    const glm::dvec3 normal = panel_.normal();
    const double level = glm::dot(panel_.centre(), normal);
    const double skin = panel_.skin();
    const glm::dvec3 centre = panel_.centre();
    const std::array<glm::dvec3, 2> gauges = panel_.gauges();
    const double radius = emitter_.collisionRadius;
    const double friction = wall_.friction;
    const double seconds = toSeconds(step_.until - step_.whole.begin);
    const double stepSeconds = toSeconds(step_.whole.length());

    for (std::size_t i = 0; i < count; ++i) {
        const Motion start{all.position.at(i), all.velocity.at(i)};
        const glm::dvec3 push = all.push.at(i);
        const double drag = all.drag[i];
        const auto heightOf = [&](const glm::dvec3& point) {
            return glm::dot(point, normal) - level;
        };

        // Find the time of impact. A particle that starts within its radius keeps that clearance.
        const Motion free = Flight::brief(drag, seconds).advance(start, push);
        const glm::dvec3 halfway = Flight::brief(drag, seconds / 2).advance(start, push).position;
        const double height = heightOf(start.position);
        const double kept = atLeast(0, height < radius ? height : radius);
        const double closing =
            firstClosing(height - kept, heightOf(halfway) - kept, heightOf(free.position) - kept);
        const bool touches = closing <= 1;
        const double share = touches ? closing : 1;
        glm::dvec3 point = pointOn({start.position, halfway, free.position}, share);
        point -= normal * (heightOf(point) - radius);
        const glm::dvec3 velocity =
            Flight::brief(drag, share * seconds).advance(start, push).velocity;

        // Compute the velocity after the impact.
        const double pressing = atLeast(0, -glm::dot(push, normal));
        const double resting =
            restingSpeed(pressing, Flight::brief(drag, stepSeconds).reach, skinAt(point));
        const double arriving = -glm::dot(velocity, normal);
        const double bounce = arriving * all.restitution[i];
        const bool hops = (arriving < 2 * bounce ? arriving : 2 * bounce) > resting;
        const double leaving = hops ? bounce : 0;
        const Motion after{point,
                           normal * leaving + rubbed(velocity, normal,
                                                     friction * (atLeast(0, arriving) + leaving))};

        // Advance through the rest of the step, airborne or sliding.
        const Flight rest = Flight::brief(drag, (1 - share) * seconds);
        const Motion flown = rest.advance(after, push);
        const double pressed = -glm::dot(flown.velocity, normal);
        const glm::dvec3 held = rubbed(flown.velocity, normal, friction * pressed);
        const Motion slid = rest.advance(after, (held - after.velocity * rest.decay) *
                                                    (1 / atLeast(1e-100, rest.reach)));
        const bool slides = (hops ? -1 : pressed) > 0;
        const glm::dvec3 sunk = slid.position - normal * (heightOf(slid.position) - radius);
        all.position.set(i, pick(touches, pick(slides, sunk, flown.position), free.position));
        all.velocity.set(i, pick(touches, pick(slides, held, flown.velocity), free.velocity));

        // A positive term calls for a full sweep: the particle is behind the plane, has too much
        // drag for the series, is off an edge, is already leaving, or lands a second time.
        const double behind = atLeast(-skin - height, drag * stepSeconds - Flight::briefLoss);
        const double beyond = atLeast(std::abs(glm::dot(point - centre, gauges[0])),
                                      std::abs(glm::dot(point - centre, gauges[1]))) -
                              1;
        const double again = hops ? radius - heightOf(flown.position) : -1;
        const double odd = atLeast(atLeast(beyond, again), -resting - arriving);
        all.isHard[i] = atLeast(behind, touches ? odd : -1) > 0 ? 1 : 0;
        all.share[i] = share;
        all.bounces[i] = (touches ? arriving : 0) > resting ? 1 : 0;
        all.lands[i] = touches ? (hops ? 0 : 1) : 0;
    }
}

void Floor::record(const Meetings& all, std::size_t lane, const Approach& approach,
                   Pool& pool) const {
    const std::size_t index = approach.index;
    pool.setMotion(index, {all.position.at(lane), all.velocity.at(lane)}, approach.motion.position);

    Contacts& contacts = pool.contacts[index];
    contacts.bounces += static_cast<std::uint16_t>(all.bounces[lane]);
    if (std::isinf(contacts.landedAge) && all.lands[lane] != 0)
        contacts.landedAge =
            static_cast<float>(toSeconds(step_.whole.begin - pool.birth[index]) +
                               all.share[lane] * toSeconds(step_.until - step_.whole.begin));
}

} // namespace ember
