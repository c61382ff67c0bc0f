#pragma once

#include "algo/scripting/script.h"
#include "model/value.h"

#include <functional>
#include <map>
#include <optional>

namespace ember::model {

/// What changing a property invalidates.
enum class Affects {
    Appearance, ///< Nothing that is simulated.
    Simulation, ///< Whatever depends on the object, from the time of the change.
    Structure,  ///< The dependencies between objects. Such a property cannot be keyed.
};

/// The struct of an object that a property lives in.
enum class ObjectPart { Identity, Transform, Settings };

/// The type of asset that a file is read as.
enum class MediaType { Image, Sound, Mesh, Font, Rig, Markers, Footage, Scene, Environment, Svg };

/// What a text property names. The editor offers the existing names; see `authoring/names.h`.
enum class NameCategory {
    None,
    Tag,
    Event,
    Marker,
    State,
    Variable,
    Joint,
    Clip,
    Morph,
    SourceJoint
};

/// What a reference needs its target to be. Kinds declare the roles that they can fill, so a family
/// refers to another without naming its kinds.
enum class ObjectRole {
    Any,
    Camera,
    Path,
    Shape,
    Surface, ///< Anything that is drawn as a mesh.
    Emitter,
    Pattern,
    ColorSource,
    Crowd,
    EventSender,
    CaptureView,
    StateMachine,
    RigidBody,
    Extrusion, ///< Each of its surfaces is a closed mesh in the object's space.
};

/// The role's name for messages, with its article: "an emitter".
std::string describe(ObjectRole role);

/// The direction in which particles spawn other particles along a reference.
enum class SpawnDirection { None, ToTarget, FromTarget };

/// Unless a property sets its own range, its numbers stay within ± this.
constexpr double maxPropertyValue = 1e6;
constexpr std::size_t maxListLength = 1000;

struct Property;

/// Converts between a member of a struct and the `Value` of its property.
struct ValueCodec {
    Value (*read)(const Property& property, const void* member) = nullptr;
    void (*write)(const Property& property, void* member, const Value& value) = nullptr;
};

/// One entry of a property table. It drives files, the schema, validation, the inspector, keying
/// and the reference manual. Tables are written with the functions in `property_table.h`.
struct Property {
    std::string key; ///< The name used in files. It never changes once released.
    std::string label;
    std::string help;
    std::string unit;
    std::string section;
    ValueType type = ValueType::Number;
    ObjectPart part = ObjectPart::Settings;
    Affects affects = Affects::Simulation;
    bool keyable = false;
    bool secondary = false;      ///< The inspector lists it after the kind's own properties.
    bool startsFolded = false;   ///< The inspector section that holds it is folded at first.
    bool zeroIsInfinite = false; ///< The inspector shows a zero as an Infinite tick box.
    bool isSeed = false;         ///< The inspector offers a button that picks a random value.
    bool isCode = false; ///< The text is Lua, unless `checkCode` is set for another language.
    /// It is edited in a graph, so the inspector shows one entry at a time.
    bool isGraphEdited = false;
    bool declaresName = false;        ///< It declares a name that other properties refer to.
    bool isOffBeforeFirstKey = false; ///< A flag whose first key does not turn it on earlier.
    bool allowsAnyName = false;       ///< The editor suggests existing names, but accepts any.
    bool isEntryTitle = false;        ///< Its value is the title of its list entry, such as "Seek".
    bool isPlanar = false;            ///< A vector whose Z has no effect.
    bool isPair = false;              ///< A planar vector that has no Z, even in files.
    bool isInterval = false;          ///< A range that is a pair of limits, and not a random value.
    bool isReadOnly = false;          ///< An operation sets it, and the inspector only shows it.
    bool isInline = false;            ///< A group whose fields share one row of the inspector.
    bool isMap = false; ///< A list of parameters, which files hold by name; see `parameters.h`.
    std::string placeholder; ///< What an empty text or a zero means: "Any state".

    /// For a reference in a group: the key of a sibling text property, which receives the target's
    /// name if the target is deleted.
    std::string deletedNameKey;

    NameCategory nameCategory = NameCategory::None;
    ObjectRole role = ObjectRole::Any; ///< For a reference.
    SpawnDirection spawnDirection = SpawnDirection::None;
    MediaType media = MediaType::Image;
    /// For a file: the key of the property that says how to read it, such as a font's text.
    std::string importOptionKey;
    bool holdsData = false; ///< An image whose values are not colours, such as a normal map.

    std::string domain;   ///< The horizontal axis of a curve or a gradient: "life".
    int timeExponent = 0; ///< How retiming a scene scales it: 1 for a time, −1 for a frequency.

    double minimum = -maxPropertyValue;
    double maximum = maxPropertyValue;
    double dragStep = 0.01; ///< Change per pixel when dragged in the inspector.
    Value defaultValue;     ///< The value when a file omits the property.

    /// A choice's options, or a file's built-in names.
    std::vector<std::string> options;

    /// The editor's labels for a choice's options. A missing label is derived from the option.
    std::map<std::string, std::string> optionLabels;

    /// Other words that find the property in a search, separated by commas.
    std::string keywords;

    /// A group's fields, or a list's one element.
    std::vector<Property> fields;

    std::optional<scripting::ScriptError> (*checkCode)(const std::string& code) =
        scripting::checkScript;

    std::size_t offset = 0; ///< Of the member, in the struct that holds it.
    ValueCodec codec;

    /// Whether the property has any effect; empty if it always does. A field of a group is tested
    /// against the group's value or the kind's settings instead.
    std::function<bool(const void* owner)> applies;
    std::function<bool(const Value& group)> appliesInGroup;
    std::function<bool(const void* settings)> appliesInSettings;

    /// `owner` points to the struct that holds the member.
    const void* address(const void* owner) const {
        return static_cast<const std::byte*>(owner) + offset;
    }
    Value get(const void* owner) const { return codec.read(*this, address(owner)); }
    void set(void* owner, const Value& value) const {
        codec.write(*this, static_cast<std::byte*>(owner) + offset, value);
    }

    const Property& element() const { return fields.front(); }

    /// The property that describes entry `index` of a list or group.
    const Property& child(std::size_t index) const {
        return type == ValueType::List ? element() : fields[index];
    }

    bool appliesTo(const void* owner) const { return !applies || applies(owner); }
    bool appliesIn(const Value& group, const void* settings) const {
        return (!appliesInGroup || appliesInGroup(group)) &&
               (!appliesInSettings || appliesInSettings(settings));
    }
    bool isOption(std::string_view name) const;

    /// Whether a file property's value is a path. Otherwise it is something built in or, for a
    /// scene, the id of a group.
    bool namesFile(std::string_view value) const;

    /// The nearest allowed number.
    double clamped(double number) const;
    double retimed(double number, double factor) const {
        return clamped(timeExponent > 0 ? number * factor : number / factor);
    }
};

using Properties = std::vector<Property>;

const Property* findProperty(const Properties& table, std::string_view key);
std::vector<std::string> propertyKeysOf(const Properties& table);

/// Whether a property is of `type`, or has a field or element of `type` at any depth.
bool containsValueType(const Property& property, ValueType type);

} // namespace ember::model
