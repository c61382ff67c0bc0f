#include "kinds/characters/actor_agent.h"

namespace ember::characters {

ai::Percepts ActorAgent::perceive() const {
    return context_.perception.perceive(context_.eyeOf(actor_), actor_.body.id);
}

void ActorAgent::playClip(const ai::StateMachine::Action& action, int state) {
    const AnimationSet::Entry* entry = context_.model.animations->find(action.clip);
    const double clipSeconds =
        std::max(entry ? entry->clip->duration / std::max(action.speed, 1e-3) : 0, 1e-6);
    actor_.animation.crossFadeTo({.clip = action.clip,
                                  .length = state == agents::Statechart::root ? clipSeconds : 0,
                                  .loop = action.loop,
                                  .speed = action.speed,
                                  .blendTime = action.fade,
                                  .mask = action.mask,
                                  .rootMotion = ClipPlayback::RootMotion::MovesObject},
                                 state);
}

bool ActorAgent::isPlaying(const std::string& clip, int state) const {
    return std::ranges::any_of(actor_.animation.stateLayers,
                               [&](const AnimationState::Layer& layer) {
                                   return layer.state == state && layer.playback.clip == clip;
                               });
}

bool ActorAgent::hasClipEnded(const std::function<bool(int state)>& isIncluded) const {
    const auto& layers = actor_.animation.stateLayers;
    const auto latest =
        std::find_if(layers.rbegin(), layers.rend(),
                     [&](const AnimationState::Layer& layer) { return isIncluded(layer.state); });
    return latest != layers.rend() && context_.mixer.hasEnded(*latest);
}

void ActorAgent::fireEmitter(const ai::StateMachine::Action& action,
                             std::vector<sim::Event>& raised) {
    context_.fireEmitter({{}, action.emitter, action.count}, action.joint, actor_, raised);
}

void ActorAgent::onEventSent(const std::string& event, std::vector<sim::Event>& raised) {
    context_.dispatchLocalEvent({0, event}, actor_, raised);
}

} // namespace ember::characters
