#include "model/kind.h"

#include "model/object.h"
#include "model/property_table.h"

namespace ember {
namespace {

bool followsPath(const Transform& transform) {
    return !transform.follow.empty();
}

bool facesAlongPath(const Transform& transform) {
    return followsPath(transform) && transform.followOrient;
}

bool looksAtTarget(const Transform& transform) {
    return !transform.lookAt.empty();
}

bool isCued(const Transform& transform) {
    return !transform.cuedBy.empty();
}

table::Lines<Attachment> attachmentLines() {
    using namespace table;
    return {
        reference("to", &Attachment::to).help("What holds it."),
        nameOf(Named::Joint, "joint", &Attachment::joint).help("Empty for the holder's origin."),
        number("weight", &Attachment::weight)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help(
                "Key it from 0 to 1 to pick the object up, or to take it from an earlier holder."),
        vector("offset", &Attachment::offset).unit("m").keyable().help("Along the joint's axes."),
        vector("rotation", &Attachment::rotation)
            .unit("°")
            .dragStep(0.5)
            .keyable()
            .help("From the joint's axes."),
        nameOf(Named::Event, "cue", &Attachment::cue)
            .help("If set, it takes hold only once the holder has sent this event."),
    };
}

table::Lines<ParentOffset> parentOffsetLines() {
    using namespace table;
    return {
        vector("position", &ParentOffset::position)
            .unit("m")
            .help("Of its space, in its parent's."),
        vector("rotation", &ParentOffset::rotation)
            .unit("°")
            .dragStep(0.5)
            .help("About X, then Y, then Z."),
        vector("scale", &ParentOffset::scale).help("Along its space's axes."),
        vector("shear", &ParentOffset::shear).help("X by Y, X by Z, and Y by Z."),
    };
}

bool hasParentOffset(const Transform& transform) {
    return transform.parentOffset != ParentOffset() && !followsPath(transform);
}

Properties identityProperties() {
    using namespace table;
    return properties<Identity>(
        {
            text("name", &Identity::name)
                .section("Object")
                .secondary()
                .folded()
                .lookOnly()
                .help("What the editor calls it; its id if empty."),
            reference("parent", &Identity::parent)
                .structural()
                .help("The object that it moves with."),
            flag("visible", &Identity::visible)
                .keyable()
                .lookOnly()
                .help("Whether it and its children are drawn. Hidden forces and colliders still "
                      "act."),
            textList("tags", &Identity::tags, "tag").help("Words that say what it is."),
            flag("isolated", &Identity::isolated)
                .structural()
                .help("Whether the forces, colliders, bodies and tags of it and its children are "
                      "kept from acting on anything outside."),
        },
        Part::Identity);
}

Properties transformProperties() {
    using namespace table;
    return properties<Transform>(
        {
            vector("position", &LocalTransform::position)
                .in<Transform>()
                .section("Transform")
                .secondary()
                .unit("m")
                .keyable()
                .help("Where it is, relative to its parent."),
            vector("rotation", &LocalTransform::rotation)
                .in<Transform>()
                .unit("°")
                .dragStep(0.5)
                .keyable()
                .help("Turns about X, then Y, then Z. Keys from 0 to 360 spin once."),
            quaternion("orientation", &LocalTransform::orientation)
                .in<Transform>()
                .keyable()
                .help("A turn applied after the rotation. Keys take the shorter arc."),
            vector("scale", &LocalTransform::scale)
                .in<Transform>()
                .keyable()
                .help("Stretch along its own axes."),

            vector("pivot", &LocalTransform::pivot)
                .in<Transform>()
                .section("Pivot and shear")
                .folded()
                .secondary()
                .unit("m")
                .keyable()
                .help("The point, in its own space, that it turns, scales and squashes about."),
            vector("shear", &LocalTransform::shear)
                .in<Transform>()
                .within(-1000, 1000)
                .keyable()
                .help("Slants it: X by Y, X by Z, and Y by Z."),

            group("parent_offset", &Transform::parentOffset, parentOffsetLines())
                .when(hasParentOffset)
                .help("Set when a keyed object gets another parent, so that its keys give the same "
                      "motion in the world. Its transform is relative to this."),
            reference("follow", &Transform::follow, ObjectRole::Path)
                .section("Constraints")
                .folded()
                .secondary()
                .label("Follow path")
                .structural()
                .help("A path to ride. Its transform is then an offset from there, and not from "
                      "its parent."),
            number("follow_progress", &Transform::followProgress)
                .label("Progress")
                .dragStep(0.002)
                .keyable()
                .when(followsPath)
                .help("The share of the path's length travelled. Key it to set the timing."),
            flag("follow_orient", &Transform::followOrient)
                .label("Face ahead")
                .keyable()
                .when(followsPath)
                .help("Whether its −Z axis turns along the path."),
            number("follow_bank", &Transform::followBank)
                .label("Bank")
                .within(-10, 10)
                .keyable()
                .when(facesAlongPath)
                .help("How far it leans into turns; 1 is as an aircraft would."),
            reference("look_at", &Transform::lookAt)
                .structural()
                .help("An object to point its −Z axis at, keeping +Y up."),
            number("look_at_weight", &Transform::lookAtWeight)
                .label("Look weight")
                .within(0, 1)
                .dragStep(0.005)
                .keyable()
                .when(looksAtTarget)
                .help("From its own rotation at 0 to looking straight at the target at 1."),
            number("squash", &Transform::squash)
                .unit("s/m")
                .within(0, 10)
                .isTime()
                .dragStep(0.001)
                .keyable()
                .help("Squash and stretch from its motion, keeping volume. At 0.1, 5 m/s stretches "
                      "it by half."),
            list("attachments", &Transform::attachments, "attachment", attachmentLines())
                .structural()
                .help("Holders that carry it, such as a hand. Each draws it from the one before."),
            reference("cued_by", &Transform::cuedBy, ObjectRole::EventSender)
                .structural()
                .help("If set, its transform's keys wait at time 0 until this sends the cue."),
            nameOf(Named::Event, "cue", &Transform::cue)
                .when(isCued)
                .help("The event that starts its transform's keys."),
        },
        Part::Transform);
}

} // namespace

const Properties& commonProperties() {
    static const Properties common = [] {
        Properties all = identityProperties();
        const Properties transform = transformProperties();
        all.insert(all.end(), transform.begin(), transform.end());
        return all;
    }();
    return common;
}

Properties flatProperties() {
    Properties all = commonProperties();
    for (Property& property : all) {

        if (property.unit == "m")
            std::tie(property.unit, property.dragStep) = std::pair("", 0.002);
    }
    return all;
}

bool Kind::hasRole(ObjectRole role) const {
    return role == ObjectRole::Any || std::ranges::count(roles, role) > 0;
}

const Starter* Kind::starterFor(Need need) const {
    const auto found = std::ranges::find(starters, need, &Starter::meets);
    return found == starters.end() ? nullptr : &*found;
}

const Kind* Registry::find(std::string_view key) const {
    const auto found = std::find_if(kinds_.begin(), kinds_.end(),
                                    [&](const Kind* kind) { return kind->key == key; });
    return found == kinds_.end() ? nullptr : *found;
}

std::vector<std::string> Registry::keys() const {
    std::vector<std::string> all;
    for (const Kind* kind : kinds_)
        all.push_back(kind->key);
    return all;
}

std::vector<std::string> Registry::keysWithRole(ObjectRole role) const {
    std::vector<std::string> all;
    for (const Kind* kind : kinds_) {
        if (kind->hasRole(role))
            all.push_back(kind->key);
    }
    return all;
}

const Kind* Registry::findByRole(ObjectRole role) const {
    const auto found =
        std::ranges::find_if(kinds_, [&](const Kind* kind) { return kind->hasRole(role); });
    return found == kinds_.end() ? nullptr : *found;
}

} // namespace ember
