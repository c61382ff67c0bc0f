#include "model/untyped_builder.h"

#include "core/text.h"

#include <utility>

namespace ember::model::table {
namespace {

std::size_t bytesBetween(const void* start, const void* end) {
    return static_cast<const std::byte*>(end) - static_cast<const std::byte*>(start);
}

} // namespace

NameList::NameList(std::initializer_list<std::string_view> given) noexcept
    : names(given.begin(), given.end()) {}
NameList::NameList(std::vector<std::string> given) noexcept : names(std::move(given)) {}
NameList::~NameList() = default;

UntypedBuilder::UntypedBuilder(const char* key, ValueType type, ValueCodec codec) noexcept {
    property.key = key;
    property.label = labelFor(key);
    property.type = type;
    property.codec = codec;
}

UntypedBuilder::UntypedBuilder(const UntypedBuilder& other) noexcept = default;
UntypedBuilder& UntypedBuilder::operator=(const UntypedBuilder& other) noexcept = default;
UntypedBuilder::~UntypedBuilder() = default;

void UntypedBuilder::locate(const void* defaults, const void* member) noexcept {
    property.offset = bytesBetween(defaults, member);
    property.defaultValue = property.get(defaults);
}

void UntypedBuilder::relocate(const void* outer, const void* inner) noexcept {
    const std::size_t offset = bytesBetween(outer, inner);
    property.offset += offset;
    if (property.applies)
        property.applies = [offset, applies = property.applies](const void* owner) {
            return applies(static_cast<const std::byte*>(owner) + offset);
        };
}

void UntypedBuilder::setText(std::string Property::*member, const char* text) noexcept {
    property.*member = text;
}

void UntypedBuilder::setOptions(const NameList& options) noexcept {
    property.options = options.names;
}

void UntypedBuilder::setOptionLabels(OptionLabels labels) noexcept {
    property.optionLabels = {labels.begin(), labels.end()};
}

void UntypedBuilder::addField(const UntypedBuilder& field) noexcept {
    property.fields.push_back(field.property);
}

void appendProperty(Properties& all, const UntypedBuilder& builder, ObjectPart part) noexcept {
    Property property = builder.property;
    property.part = part;
    if (property.section.empty() && !all.empty()) {
        property.section = all.back().section;
        property.secondary = all.back().secondary;
        property.startsFolded = all.back().startsFolded;
    }
    all.push_back(std::move(property));
}

void nestConditions(Properties& fields, ConditionCaller call) noexcept {
    const auto shared = std::make_shared<const Properties>(fields);
    for (Property& field : fields) {
        if (const auto applies = std::exchange(field.applies, nullptr))
            field.appliesInGroup = [=](const Value& group) {
                return call(*shared, group, applies);
            };
    }
}

} // namespace ember::model::table
