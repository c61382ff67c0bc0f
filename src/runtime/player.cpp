#include "runtime/player.h"

#include "core/text.h"
#include "sim/frame_transform.h"

#include <fmt/format.h>

namespace ember::runtime {
namespace {

/// An emitter needs only the firings of one step, and a driver only the latest.
constexpr std::size_t maxKeptFirings = 16;

Error refusal(std::string cause) {
    return {{}, {}, std::move(cause)};
}

Error transformRefusal() {
    return refusal(
        fmt::format("a transform must be finite, and within {} m", model::maxPropertyValue));
}

} // namespace

Player::Player(std::shared_ptr<const Effect> effect, const PlayerOptions& options)
    : effect_(std::move(effect)), options_(options), overrides_{{}, {}, options.stageCollides} {}

Result<> Player::setTransform(const glm::dmat4& transform) {
    if (!SimulationSpace::accepts(transform))
        return transformRefusal();
    const SimulationSpace before = space_;
    space_.moveTo(transform);
    if (!instance_ && !hasPlayed_)
        space_.recentre();
    if (space_.toWorld() != before.toWorld())
        colliders_.reset();
    if (space_ != before)
        areInputsCurrent_ = false;
    return {};
}

Result<> Player::teleport(const glm::dmat4& transform) {
    Result<> moved = setTransform(transform);
    if (moved && instance_)
        advanceTo(time_ + 1, false);
    return moved;
}

Result<> Player::setNumber(const std::string& name, double number) {
    Result<model::Parameter> parameter =
        effect_->findParameter(name, model::Parameter::Type::Number);
    if (!parameter)
        return parameter.error();
    if (!(std::abs(number) <= model::maxPropertyValue))
        return refusal(
            fmt::format("{} must be a number within ±{}", inQuotes(name), model::maxPropertyValue));
    parameter->number = number;
    return setParameter(*parameter);
}

Result<> Player::setColor(const std::string& name, const image::Color& color) {
    Result<model::Parameter> parameter =
        effect_->findParameter(name, model::Parameter::Type::Color);
    if (!parameter)
        return parameter.error();
    if (glm::any(glm::isnan(color)))
        return refusal(inQuotes(name) + " must be four numbers from 0 to 1");
    parameter->color = glm::clamp(color, 0.0, 1.0);
    return setParameter(*parameter);
}

Result<> Player::setParameter(const model::Parameter& parameter) {
    model::Parameter& stored = overrides_.parameters[parameter.name];
    if (std::exchange(stored, parameter) == parameter)
        return {};
    compiled_.reset();
    if (instance_ && effect_->needsRestartFor(parameter.name))
        replay();
    return {};
}

Result<> Player::fire(const std::string& trigger) {
    if (const Result<model::Parameter> found =
            effect_->findParameter(trigger, model::Parameter::Type::Trigger);
        !found)
        return found.error();

    // The present instant may have been simulated already.
    std::vector<Ticks>& times = overrides_.firings[trigger];
    times.push_back(std::max(time_, times.empty() ? time_ : times.back()) + 1);
    if (times.size() > maxKeptFirings)
        times.erase(times.begin());
    compiled_.reset();
    return {};
}

void Player::setEmitting(bool emitting) {
    if (emitting != isEmitting())
        areInputsCurrent_ = false;
    stopTime_ = emitting ? std::nullopt : std::optional(stopTime_.value_or(time_));
}

Result<> Player::setColliders(std::vector<sim::Collider> colliders) {
    if (colliders.size() > maxColliders)
        return refusal(fmt::format("an instance takes at most {} colliders", maxColliders));
    for (const sim::Collider& collider : colliders) {
        if (!SimulationSpace::accepts(collider.shape.endTransform))
            return transformRefusal();
    }
    worldColliders_ = std::move(colliders);
    colliders_.reset();
    areInputsCurrent_ = false;
    return {};
}

Result<> Player::update(double seconds) {
    if (!(seconds >= 0))
        return refusal("an update needs a time of 0 s or more");
    events_.clear();
    markers_.clear();
    advanceTo(time_ + toTicks(std::min(seconds, maxUpdateSeconds)), true);

    if (!events_.empty())
        std::ranges::sort(events_, {}, [](const sim::ParticleEvent& event) {
            return std::tie(event.time, event.emitter, event.particle, event.type);
        });
    if (time_ > 0)
        listMarkersPassed();
    return {};
}

void Player::listMarkersPassed() {
    for (const model::Marker& marker : effect_->document().settings().markers) {
        if (const Ticks time = toTicks(marker.time); time > markersUntil_ && time <= time_)
            markers_.push_back(&marker);
    }
    if (markers_.size() > 1)
        std::ranges::stable_sort(markers_, {}, &model::Marker::time);
    markersUntil_ = time_;
}

Result<> Player::seek(double seconds) {
    if (!(seconds >= 0 && seconds <= maxSceneSeconds))
        return refusal(fmt::format("the time must be from 0 to {} s", maxSceneSeconds));
    const Ticks time = toTicks(seconds);
    if (const std::optional<std::string> problem =
            model::validateStepCount(effect_->document(), time))
        return refusal(*problem);
    if (time < time_)
        restart();
    events_.clear();
    markers_.clear();
    if (time > 0) {
        advanceTo(time, false);
        markersUntil_ = time;
    }
    return {};
}

void Player::restart() {
    replay();
    hasPlayed_ = false;
    space_.recentre();
    colliders_.reset();
}

void Player::replay() {
    instance_.reset();
    frame_ = {};
    isFrameCurrent_ = false;
    time_ = 0;
    markersUntil_ = -1;
    stopTime_ = stopTime_ ? std::optional(Ticks{0}) : std::nullopt;
    if (!std::exchange(overrides_.firings, {}).empty())
        compiled_.reset();
}

bool Player::isFinished() {
    const CompiledEffect& effect = compiled();
    if (stopTime_ && time_ >= *stopTime_ + effect.timing.tail)
        return true;
    const bool hasTriggers =
        std::ranges::count(effect_->parameters(), model::Parameter::Type::Trigger,
                           &model::Parameter::type) > 0;
    return !hasTriggers && !effect.hasAgents && time_ >= effect.timing.finish;
}

const sim::Frame& Player::frame() {
    if (!instance_)
        advanceTo(time_, false);
    if (isFrameCurrent_)
        return frame_;

    instance_->writeFrame(frame_);
    const std::set<model::ObjectId>& stage = compiled().stage;
    const sim::FrameTransform toWorld{{space_.toWorld()}};
    for (sim::FrameObject& object : frame_.objects)
        object.visible =
            object.visible && (options_.drawsStage || !stage.contains(object.documentId()));
    if (toWorld.space.matrix != glm::dmat4(1))
        toWorld.apply(frame_.objects);
    isFrameCurrent_ = true;
    return frame_;
}

const CompiledEffect& Player::compiled() {
    if (!compiled_)
        compiled_ = effect_->compile(overrides_);
    return *compiled_;
}

void Player::advanceTo(Ticks time, bool reportsEvents) {
    const sim::CompiledScenePtr& scene = compiled().scene;
    isFrameCurrent_ = false;
    if (!instance_) {
        // The prewarm reports nothing.
        hasPlayed_ = true;
        instance_.emplace(scene, options_.seed);
        sendInputs(false);
        instance_->playTo(0);
    } else if (&instance_->scene() != scene.get()) {
        instance_->replaceScene(scene);
    }

    const bool listens = reportsEvents && (options_.reportsCollisions || options_.reportsDeaths);
    if (!areInputsCurrent_ || listens != isListening_)
        sendInputs(listens);
    instance_->playTo(time);
    time_ = time;
}

void Player::sendInputs(bool listens) {
    placeColliders();
    sim::InstanceInputs inputs{space_.root(), !stopTime_, colliders_};
    if (listens)
        inputs.onParticleEvent = [this](sim::ParticleEvent event) {
            recordEvent(std::move(event));
        };
    instance_.value().setInputs(std::move(inputs));
    areInputsCurrent_ = true;
    isListening_ = listens;
}

void Player::placeColliders() {
    if (colliders_ || worldColliders_.empty())
        return;
    const glm::dmat4 toSpace = glm::inverse(space_.toWorld());
    std::vector<sim::Collider> placed = worldColliders_;
    for (sim::Collider& collider : placed)
        collider.shape.endTransform = toSpace * collider.shape.endTransform;
    colliders_ = std::make_shared<const std::vector<sim::Collider>>(std::move(placed));
}

void Player::recordEvent(sim::ParticleEvent event) {
    if (!(event.type == sim::ParticleEvent::Type::Death ? options_.reportsDeaths
                                                        : options_.reportsCollisions))
        return;
    event.transform(space_.toWorld());
    const std::lock_guard lock(eventsMutex_);
    events_.push_back(std::move(event));
}

} // namespace ember::runtime
