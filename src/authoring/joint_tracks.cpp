#include "authoring/joint_tracks.h"

#include "core/text.h"
#include "model/key_edits.h"

namespace ember::authoring {
namespace {

/// `distantPast` if it has no key before `time`.
Ticks previousKeyOfJoint(const model::Object& object, const std::string& joint, Ticks time) {
    Ticks previous = distantPast;
    for (const auto& [path, channel] : object.channels()) {
        const curves::KeyList& keys = channel.track->keys();
        if (const Ticks earlier = keys[keys.indexAt(time - 1)].time;
            earlier < time && earlier > previous &&
            jointPosedBy(object, channel.propertyPath) == joint)
            previous = earlier;
    }
    return previous;
}

} // namespace

std::string jointPosedBy(const model::Object& object, const model::PropertyPath& propertyPath) {
    const model::Property& list = propertyPath.root();
    if (list.type != model::ValueType::List || list.element().fields.empty())
        return {};
    const model::Property& title = list.element().fields.front();
    const std::vector<std::string> steps = split(propertyPath.path(), '.');
    if (!title.isEntryTitle || title.nameCategory != model::NameCategory::Joint || steps.size() < 2)
        return {};
    return object.value(model::PropertyPath(list).child(std::stoul(steps[1])).child(0))
        .as<std::string>();
}

void autoKey(model::Object& object, const model::PropertyPath& channel, Ticks time,
             const model::Value& value, Rate frames) {
    if (const std::string joint = object.track(channel.path()) ? "" : jointPosedBy(object, channel);
        !joint.empty() && time > 0) {
        const Ticks previous = previousKeyOfJoint(object, joint, time);
        model::setKey(object, channel,
                      previous != distantPast ? previous : frames.timeOf(frames.indexAt(time - 1)),
                      object.value(channel));
    }
    model::setKey(object, channel, time, value);
}

} // namespace ember::authoring
