#include "model/kind.h"

#include "model/object.h"
#include "model/property_table.h"

namespace ember::model {
namespace {

bool followsPath(const Transform& transform) {
    return !transform.followPath.empty();
}

bool facesAlongPath(const Transform& transform) {
    return followsPath(transform) && transform.followOrient;
}

bool looksAtTarget(const Transform& transform) {
    return !transform.lookAt.empty();
}

bool startsOnEvent(const Transform& transform) {
    return !transform.startEventSender.empty();
}

table::PropertyTable<Attachment> attachmentTable() {
    using namespace table;
    return {
        reference("to", &Attachment::holder)
            .label("Holder")
            .keywords("to, target")
            .help("The object that holds this one, such as a character."),
        nameOf(NameCategory::Joint, "joint", &Attachment::joint)
            .keywords("bone, socket")
            .help("The holder's joint to attach to, such as a hand. Leave it empty for the "
                  "holder's origin."),
        number("weight", &Attachment::weight)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("influence")
            .help("How strongly the holder carries the object. Key it from 0 to 1 to pick the "
                  "object up, or to take it from an earlier holder."),
        vector("offset", &Attachment::offset)
            .unit("m")
            .keyable()
            .help("The object's offset from the joint, along the joint's axes."),
        vector("rotation", &Attachment::rotation)
            .unit("°")
            .dragStep(0.5)
            .keyable()
            .help("The object's rotation relative to the joint."),
        nameOf(NameCategory::Event, "cue", &Attachment::startEvent)
            .label("Start on event")
            .keywords("cue, trigger")
            .help("If set, the attachment takes effect only once the holder has sent this event."),
    };
}

table::PropertyTable<ParentOffset> parentOffsetTable() {
    using namespace table;
    return {
        vector("position", &ParentOffset::position)
            .unit("m")
            .help("The offset's position, in the parent's space."),
        vector("rotation", &ParentOffset::rotation)
            .unit("°")
            .dragStep(0.5)
            .help("The offset's rotation, about X, then Y, then Z."),
        vector("scale", &ParentOffset::scale).help("The offset's scale along its own axes."),
        vector("shear", &ParentOffset::shear)
            .help("The offset's shear: X by Y, X by Z, and Y by Z."),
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
                .appearanceOnly()
                .help("The name shown in the editor. If it is empty, the id is shown."),
            reference("parent", &Identity::parent)
                .structural()
                .keywords("hierarchy")
                .help("The object that this one moves with."),
            flag("visible", &Identity::visible)
                .keyable()
                .appearanceOnly()
                .keywords("hide, show, visibility")
                .help("Whether the object and its children are drawn. Hidden forces and colliders "
                      "still act."),
            textList("tags", &Identity::tags, "tag")
                .keywords("label, category")
                .help("Labels that flocks and characters use to find this object, such as food or "
                      "predator."),
            flag("isolated", &Identity::isolated)
                .structural()
                .keywords("local forces, scope")
                .help("Stops the forces, colliders, bodies and tags of this object and its "
                      "children from affecting anything outside."),
        },
        ObjectPart::Identity);
}

Properties transformProperties() {
    using namespace table;
    return properties<Transform>(
        {
            vector("position", &LocalTransform::position)
                .in<Transform>()
                .section("Transform")
                .unit("m")
                .keyable()
                .keywords("location, translation, move")
                .help("The object's position relative to its parent."),
            vector("rotation", &LocalTransform::rotation)
                .in<Transform>()
                .unit("°")
                .dragStep(0.5)
                .keyable()
                .keywords("Euler, angle")
                .help("The object's Euler rotation, about X, then Y, then Z. Keys from 0 to 360 "
                      "make one full spin."),
            quaternion("orientation", &LocalTransform::orientation)
                .in<Transform>()
                .keyable()
                .keywords("quaternion")
                .help("A quaternion rotation, applied after the Euler rotation. Its keys take the "
                      "shorter arc."),
            choice("rotation_mode", &Transform::rotationMode, {"euler", "quaternion"})
                .appearanceOnly()
                .help("How the rotation is edited and keyed. Euler angles can spin many times "
                      "between two keys. A quaternion always takes the shorter arc, and has no "
                      "gimbal lock."),
            vector("scale", &LocalTransform::scale)
                .in<Transform>()
                .keyable()
                .keywords("size")
                .help("The object's scale along its own axes."),

            vector("pivot", &LocalTransform::pivot)
                .in<Transform>()
                .section("Pivot and shear")
                .folded()
                .secondary()
                .unit("m")
                .keyable()
                .keywords("anchor point, origin")
                .help("The point, in the object's own space, that it rotates, scales and squashes "
                      "about."),
            vector("shear", &LocalTransform::shear)
                .in<Transform>()
                .within(-1000, 1000)
                .keyable()
                .keywords("skew")
                .help("Slants the object: X by Y, X by Z, and Y by Z."),

            group("parent_offset", &Transform::parentOffset, parentOffsetTable())
                .when(hasParentOffset)
                .keywords("parent inverse")
                .help(
                    "An extra transform between the object and its parent. It is set when a keyed "
                    "object is reparented, so that its keys give the same motion in the world."),
            reference("follow", &Transform::followPath, ObjectRole::Path)
                .section("Constraints")
                .folded()
                .secondary()
                .label("Follow path")
                .structural()
                .keywords("spline, motion path, path constraint")
                .help("A path for the object to travel along. Its transform is then an offset from "
                      "its place on the path, and not from its parent."),
            number("follow_progress", &Transform::followProgress)
                .label("Path progress")
                .dragStep(0.002)
                .keyable()
                .when(followsPath)
                .keywords("offset factor")
                .help("How far along the path the object is, from 0 at the start to 1 at the end. "
                      "Key it to set the timing."),
            flag("follow_orient", &Transform::followOrient)
                .label("Orient to path")
                .keyable()
                .when(followsPath)
                .keywords("face ahead, follow curve, auto-orient")
                .help("Rotates the object so that its −Z axis points along the path."),
            number("follow_bank", &Transform::followBank)
                .label("Bank")
                .within(-10, 10)
                .keyable()
                .when(facesAlongPath)
                .keywords("roll, lean")
                .help("How far the object leans into turns. At 1 it banks as an aircraft would."),
            reference("look_at", &Transform::lookAt)
                .structural()
                .keywords("aim, track to")
                .help("A target for the object to point its −Z axis at, keeping +Y up."),
            number("look_at_weight", &Transform::lookAtWeight)
                .label("Look at weight")
                .within(0, 1)
                .dragStep(0.005)
                .keyable()
                .when(looksAtTarget)
                .keywords("look weight, influence")
                .help("Blends from the object's own rotation at 0 to looking straight at the "
                      "target at 1."),
            number("squash", &Transform::squash)
                .unit("s/m")
                .within(0, 10)
                .isTime()
                .dragStep(0.001)
                .keyable()
                .label("Squash and stretch")
                .help("Stretches and squashes the object according to its motion, keeping its "
                      "volume. At 0.1, a speed of 5 m/s stretches it by half."),
            list("attachments", &Transform::attachments, "attachment", attachmentTable())
                .structural()
                .keywords("child of, parent constraint, socket")
                .help("Objects or joints that carry this object, such as a hand. They apply in "
                      "order, each blending from the result of the one before."),
            reference("cued_by", &Transform::startEventSender, ObjectRole::EventSender)
                .structural()
                .label("Start event from")
                .keywords("cued by, trigger, sender")
                .help("If set, the transform's keys wait at time 0 until this object sends the "
                      "start event."),
            nameOf(NameCategory::Event, "cue", &Transform::startEvent)
                .when(startsOnEvent)
                .label("Start on event")
                .keywords("cue, cued by, trigger")
                .help("The event that starts the transform's keys playing."),
        },
        ObjectPart::Transform);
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

Properties commonProperties2d() {
    Properties all = commonProperties();
    for (Property& property : all) {
        property.secondary = property.secondary || property.part == ObjectPart::Transform;
        if (property.unit == "m")
            std::tie(property.unit, property.dragStep) = std::pair("", 0.002);
    }
    return all;
}

Kind makeUntypedKind(const char* key, const char* help, const Properties& common,
                     const Properties& own) noexcept {
    Kind kind;
    kind.key = key;
    kind.help = help;
    kind.properties = common;
    kind.properties.insert(kind.properties.end(), own.begin(), own.end());
    return kind;
}

bool Kind::hasRole(ObjectRole role) const {
    return role == ObjectRole::Any || std::ranges::count(roles, role) > 0;
}

const ObjectTemplate* Kind::findTemplate(TemplateRole role) const {
    const auto found = std::ranges::find(templates, role, &ObjectTemplate::role);
    return found == templates.end() ? nullptr : &*found;
}

const Kind* KindRegistry::find(std::string_view key) const {
    const auto found = std::find_if(kinds_.begin(), kinds_.end(),
                                    [&](const Kind* kind) { return kind->key == key; });
    return found == kinds_.end() ? nullptr : *found;
}

std::vector<std::string> KindRegistry::keys() const {
    std::vector<std::string> all;
    for (const Kind* kind : kinds_)
        all.push_back(kind->key);
    return all;
}

std::vector<std::string> KindRegistry::keysWithRole(ObjectRole role) const {
    std::vector<std::string> all;
    for (const Kind* kind : kinds_) {
        if (kind->hasRole(role))
            all.push_back(kind->key);
    }
    return all;
}

const Kind* KindRegistry::findByRole(ObjectRole role) const {
    const auto found =
        std::ranges::find_if(kinds_, [&](const Kind* kind) { return kind->hasRole(role); });
    return found == kinds_.end() ? nullptr : *found;
}

} // namespace ember::model
