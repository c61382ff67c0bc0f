#pragma once

#include "model/property.h"

namespace ember::model::table {

/// A list of names, written in place or passed as a vector.
struct NameList {
    NameList(std::initializer_list<std::string_view> given) noexcept;
    NameList(std::vector<std::string> given) noexcept;
    NameList(const NameList&) = delete;
    NameList& operator=(const NameList&) = delete;
    ~NameList();

    std::vector<std::string> names;
};

using OptionLabels = std::initializer_list<std::pair<const char*, const char*>>;

/// The part of `PropertyBuilder` that does not depend on the owner. It is compiled once and throws
/// nothing, which keeps the code of a table small.
class UntypedBuilder {
public:
    UntypedBuilder(const char* key, ValueType type, ValueCodec codec) noexcept;
    UntypedBuilder(const UntypedBuilder& other) noexcept;
    UntypedBuilder& operator=(const UntypedBuilder& other) noexcept;
    ~UntypedBuilder();

    /// Says where the member is in a struct that has the default values.
    void locate(const void* defaults, const void* member) noexcept;

    /// Makes it a property of the struct `outer`, which holds its present owner at `inner`.
    void relocate(const void* outer, const void* inner) noexcept;

    void setText(std::string Property::*member, const char* text) noexcept;
    void setOptions(const NameList& options) noexcept;
    void setOptionLabels(OptionLabels labels) noexcept;
    void addField(const UntypedBuilder& field) noexcept;

    Property property;
};

/// Adds a property to a list, in the section of the one before it unless it starts its own.
void appendProperty(Properties& all, const UntypedBuilder& builder, ObjectPart part) noexcept;

/// Decodes a group's value into its struct, and calls a condition with that.
using ConditionCaller = bool (*)(const Properties& fields, const Value& group,
                                 const std::function<bool(const void*)>& applies);

/// Turns each field's `applies` into its `appliesInGroup`.
void nestConditions(Properties& fields, ConditionCaller call) noexcept;

} // namespace ember::model::table
