#include "model/slot.h"

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

std::vector<std::string> childNames(const Slot& slot) {
    if (slot.component())
        return {};
    const Property& property = slot.property();
    return property.type == ValueType::Group ? keysOf(property.fields)
                                             : componentNames(property.type);
}

std::optional<std::size_t> childIndex(const Slot& slot, const std::string& name) {
    if (slot.property().type == ValueType::List) {
        const double index = parseNumber(name).value_or(-1);
        if (index < 0 || index >= longestList || index != std::floor(index))
            return std::nullopt;
        return static_cast<std::size_t>(index);
    }
    const std::vector<std::string> names = childNames(slot);
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional(found - names.begin());
}

/// Empty if the entry has no title. Entries with the same title are told apart by their numbers.
std::string titleAmong(const Property& list, const Values& entries, std::size_t index) {
    const Properties& fields = list.element().fields;
    const auto titling = std::ranges::find_if(fields, &Property::titles);
    if (titling == fields.end())
        return {};
    const auto titleOf = [&](const Value& entry) {
        return entry.as<Values>()[titling - fields.begin()].as<std::string>();
    };
    const std::string own = titleOf(entries[index]);
    if (own.empty())
        return {};
    std::string title = list.element().label + ' ' + own;
    if (titling->type == ValueType::Choice)
        title = titling->optionLabels.contains(own) ? titling->optionLabels.at(own) : labelFor(own);
    return std::ranges::count(entries, own, titleOf) > 1 ? fmt::format("{} ({})", title, index + 1)
                                                         : title;
}

} // namespace

Result<Slot> Slot::find(const Kind& kind, std::string_view path) {
    const std::vector<std::string> names = split(path, '.');
    const Property* root = findProperty(kind.properties, names[0]);
    if (!root) {
        return Error{{},
                     {},
                     fmt::format("{} has no {}{}", withArticle(kind.key), inQuotes(names[0]),
                                 suggestion(names[0], keysOf(kind.properties)))};
    }

    Slot slot(*root);
    for (std::size_t i = 1; i < names.size(); ++i) {
        const std::optional<std::size_t> index = childIndex(slot, names[i]);
        if (!index) {
            const std::vector<std::string> known = childNames(slot);
            return Error{{},
                         {},
                         fmt::format("{} has no {}{}", inQuotes(slot.path()), inQuotes(names[i]),
                                     known.empty() ? "" : suggestionOrList(names[i], known))};
        }
        slot = slot.child(*index);
    }
    return slot;
}

std::string Slot::label() const {
    return labelFrom(nullptr);
}

std::string Slot::labelWithin(const Value& whole) const {
    return labelFrom(&whole);
}

std::string Slot::labelFrom(const Value* value) const {
    std::string label = root_->label;
    const Property* property = root_;
    for (const std::size_t index : indices_) {
        const bool exists = value && index < value->as<Values>().size();
        const bool isEntry = property->type == ValueType::List;
        const std::string title =
            exists && isEntry ? titleAmong(*property, value->as<Values>(), index) : "";
        if (!isEntry)
            label += ' ' + lowercase(property->fields[index].label);
        else if (title.empty() || property != root_)
            label += ' ' + std::to_string(index + 1);
        else
            label = title;
        property = &property->child(index);
        value = exists ? &value->as<Values>()[index] : nullptr;
    }
    if (component_) {
        const std::string& name = componentNames(leaf_->type)[*component_];
        label += ' ';
        label += name.size() == 1 ? labelFor(name) : name;
    }
    return label;
}

Slot Slot::child(std::size_t index) const {
    if (leaf_->fields.empty())
        return componentSlot(static_cast<int>(index));

    Slot slot = *this;
    slot.leaf_ = &leaf_->child(index);
    slot.indices_.push_back(index);
    slot.path_ += '.';
    slot.path_ += leaf_->type == ValueType::List ? std::to_string(index) : slot.leaf_->key;
    return slot;
}

Slot Slot::componentSlot(int index) const {
    Slot slot = *this;
    slot.component_ = index;
    slot.path_ += '.';
    slot.path_ += componentNames(leaf_->type)[index];
    return slot;
}

Slot Slot::whole() const {
    Slot slot = *this;
    if (component_)
        slot.path_.resize(path_.rfind('.'));
    slot.component_.reset();
    return slot;
}

std::vector<Slot> Slot::channels() const {
    if (trackType())
        return {*this};

    std::vector<Slot> parts;
    for (std::size_t i = 0; leaf_->keyable && i < componentNames(leaf_->type).size(); ++i)
        parts.push_back(child(i));
    return parts;
}

std::optional<TrackType> Slot::trackType() const {
    if (!leaf_->keyable)
        return std::nullopt;
    if (component_)
        return TrackType::Number;

    switch (leaf_->type) {
    case ValueType::Integer:
    case ValueType::Number:
        return TrackType::Number;
    case ValueType::Bool:
    case ValueType::Choice:
        return TrackType::Switch;
    case ValueType::Rgba:
        return TrackType::Rgba;
    case ValueType::Quaternion:
        return TrackType::Orientation;
    default:
        return std::nullopt;
    }
}

bool Slot::existsIn(const void* owner) const {
    const Value whole = root_->get(owner);
    const Value* value = &whole;
    for (const std::size_t index : indices_) {
        if (index >= value->as<Values>().size())
            return false;
        value = &value->as<Values>()[index];
    }
    return true;
}

Value Slot::read(const void* owner) const {
    return readWithin(root_->get(owner));
}

Value Slot::readWithin(const Value& whole) const {
    const Value* value = &whole;
    for (const std::size_t index : indices_)
        value = &value->as<Values>().at(index);
    return component_ ? Value(value->component(*component_)) : *value;
}

void Slot::write(void* owner, const Value& value) const {
    Value whole = root_->get(owner);
    writeWithin(whole, value);
    root_->set(owner, whole);
}

void Slot::writeWithin(Value& whole, const Value& value) const {
    Value* target = &whole;
    for (const std::size_t index : indices_)
        target = &target->as<Values>().at(index);

    if (component_)
        target->setComponent(*component_, value.as<double>());
    else
        *target = value;
}

glm::dvec4 Slot::toKey(const Value& value) const {
    const std::vector<std::string>& options = leaf_->options;
    switch (component_ ? ValueType::Number : leaf_->type) {
    case ValueType::Bool:
        return {value.as<bool>() ? 1 : 0, 0, 0, 0};
    case ValueType::Choice:
        return {std::find(options.begin(), options.end(), value.as<std::string>()) -
                    options.begin(),
                0, 0, 0};
    case ValueType::Rgba:
        return value.as<Color>();
    case ValueType::Quaternion:
        return toComponents(value.as<glm::dquat>());
    default:
        return {value.as<double>(), 0, 0, 0};
    }
}

Value Slot::fromKey(const glm::dvec4& key) const {
    const auto lastOption = static_cast<double>(leaf_->options.size()) - 1;
    switch (component_ ? ValueType::Number : leaf_->type) {
    case ValueType::Bool:
        return key.x >= 0.5;
    case ValueType::Choice:
        return leaf_->options[std::lround(std::clamp(key.x, 0.0, lastOption))];
    case ValueType::Rgba:
        return glm::clamp(key, 0.0, 1.0);
    case ValueType::Quaternion:
        return key == glm::dvec4(0) ? noRotation : fromComponents(key);
    default:
        return leaf_->limited(key.x);
    }
}

bool Slot::precedes(const Slot& other) const {
    return std::tie(root_, indices_, component_) <
           std::tie(other.root_, other.indices_, other.component_);
}

bool Slot::isWithin(const Slot& other) const {
    return path_.starts_with(other.path_) &&
           (path_.size() == other.path_.size() || path_[other.path_.size()] == '.');
}

} // namespace ember
