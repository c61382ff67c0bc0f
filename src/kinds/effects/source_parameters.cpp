#include "kinds/effects/source_parameters.h"

#include "model/key_edits.h"

namespace ember::effects {
namespace {

/// A track of the scene around an effect, read in the effect's time.
class OuterTrack : public model::TrackFunction {
public:
    OuterTrack(model::TrackPtr track, const PlaybackClock& clock)
        : track_(std::move(track)), clock_(clock) {}

    glm::dvec4 valueAt(Ticks time) const override { return track_->valueAt(clock_.toScene(time)); }

    Ticks firstDifference(const model::TrackFunction& other) const override {
        const auto* outer = dynamic_cast<const OuterTrack*>(&other);
        if (!outer || clock_.origin != outer->clock_.origin || clock_.speed != outer->clock_.speed)
            return distantPast;
        return clock_.toSource(model::firstDifference(*track_, *outer->track_));
    }

private:
    model::TrackPtr track_;
    PlaybackClock clock_;
};

/// A trigger fires at its keys, so it needs real ones.
model::Track trackInSourceTime(const model::TrackPtr& track, const PlaybackClock& clock) {
    if (track->type() != model::TrackType::Discrete)
        return {track->type(), std::make_shared<const OuterTrack>(track, clock)};
    std::vector<curves::Key> keys = track->keys().toVector();
    for (curves::Key& key : keys)
        key.time = clock.toSource(key.time);
    return {track->type(), std::move(keys)};
}

void copyTracks(const model::Object& instance, const model::Parameter& parameter,
                const PlaybackClock& clock, model::Object& owner) {
    const model::PropertyPath from = model::valuePathOf(instance, parameter);
    const model::PropertyPath to = model::valuePathOf(owner, parameter);
    for (const auto& [path, channel] : instance.channels()) {
        if (!channel.propertyPath.isWithin(from))
            continue;
        const std::optional<int> component = channel.propertyPath.component();
        owner.setTrack(component ? to.child(*component) : to,
                       trackInSourceTime(channel.track, clock));
    }
}

} // namespace

void applyParameters(const model::Object& instance, const PlaybackClock& clock,
                     const model::ObjectIds& owners, model::Document& source) {
    for (const model::Parameter& parameter : model::parametersOf(instance)) {
        model::ObjectIds changed = owners;
        std::erase_if(changed, [&](const model::ObjectId& id) {
            return !model::findParameter(source.at(id), parameter.name);
        });
        if (changed.empty())
            changed.push_back(model::sceneId);

        for (const model::ObjectId& id : changed) {
            model::Object owner = source.at(id);
            model::removeParameter(owner, parameter.name);
            model::addParameter(owner, parameter);
            if (model::findParameter(owner, parameter.name))
                copyTracks(instance, parameter, clock, owner);
            source.replace(std::move(owner));
        }
    }
}

} // namespace ember::effects
