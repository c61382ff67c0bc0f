#include "model/property_path.h"

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::model {
namespace {

std::vector<std::string> childNames(const PropertyPath& propertyPath) {
    if (propertyPath.component())
        return {};
    const Property& property = propertyPath.property();
    return property.type == ValueType::Group ? propertyKeysOf(property.fields)
                                             : componentNames(property.type);
}

std::optional<std::size_t> childIndex(const PropertyPath& propertyPath, const std::string& name) {
    if (propertyPath.property().type == ValueType::List) {
        const double index = parseNumber(name).value_or(-1);
        if (index < 0 || index >= maxListLength || index != std::floor(index))
            return std::nullopt;
        return static_cast<std::size_t>(index);
    }
    const std::vector<std::string> names = childNames(propertyPath);
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? std::nullopt : std::optional(found - names.begin());
}

/// Empty if the entry has no title. Entries with the same title are told apart by their numbers.
std::string listEntryTitle(const Property& list, const Values& entries, std::size_t index) {
    const Properties& fields = list.element().fields;
    const auto titleField = std::ranges::find_if(fields, &Property::isEntryTitle);
    if (titleField == fields.end())
        return {};
    const auto titleOf = [&](const Value& entry) {
        return entry.as<Values>()[titleField - fields.begin()].as<std::string>();
    };
    const std::string titleValue = titleOf(entries[index]);
    if (titleValue.empty())
        return {};
    std::string title = list.element().label + ' ' + titleValue;
    if (titleField->type == ValueType::Choice)
        title = titleField->optionLabels.contains(titleValue)
                    ? titleField->optionLabels.at(titleValue)
                    : labelFor(titleValue);
    return std::ranges::count(entries, titleValue, titleOf) > 1
               ? fmt::format("{} ({})", title, index + 1)
               : title;
}

} // namespace

Result<PropertyPath> PropertyPath::find(const Kind& kind, std::string_view path) {
    const std::vector<std::string> names = split(path, '.');
    const Property* root = findProperty(kind.properties, names[0]);
    if (!root) {
        return Error{{},
                     {},
                     fmt::format("{} has no {}{}", withArticle(kind.key), inQuotes(names[0]),
                                 didYouMean(names[0], propertyKeysOf(kind.properties)))};
    }

    PropertyPath propertyPath(*root);
    for (std::size_t i = 1; i < names.size(); ++i) {
        const std::optional<std::size_t> index = childIndex(propertyPath, names[i]);
        if (!index) {
            const std::vector<std::string> known = childNames(propertyPath);
            return Error{{},
                         {},
                         fmt::format("{} has no {}{}", inQuotes(propertyPath.path()),
                                     inQuotes(names[i]),
                                     known.empty() ? "" : didYouMeanOrList(names[i], known))};
        }
        propertyPath = propertyPath.child(*index);
    }
    return propertyPath;
}

std::string PropertyPath::label() const {
    return buildLabel(nullptr);
}

std::string PropertyPath::labelWithTitles(const Value& rootValue) const {
    return buildLabel(&rootValue);
}

std::string PropertyPath::buildLabel(const Value* value) const {
    std::string label = root_->label;
    const Property* property = root_;
    for (const std::size_t index : indices_) {
        const bool exists = value && index < value->as<Values>().size();
        // An entry of a map is called by its name alone.
        if (exists && property->isMap) {
            label = value->as<Values>()[index].as<Values>().front().as<std::string>();
            break;
        }
        const bool isEntry = property->type == ValueType::List;
        const std::string title =
            exists && isEntry ? listEntryTitle(*property, value->as<Values>(), index) : "";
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

PropertyPath PropertyPath::child(std::size_t index) const {
    if (leaf_->fields.empty())
        return componentPath(static_cast<int>(index));

    PropertyPath propertyPath = *this;
    propertyPath.leaf_ = &leaf_->child(index);
    propertyPath.indices_.push_back(index);
    propertyPath.path_ += '.';
    propertyPath.path_ +=
        leaf_->type == ValueType::List ? std::to_string(index) : propertyPath.leaf_->key;
    return propertyPath;
}

PropertyPath PropertyPath::componentPath(int index) const {
    PropertyPath propertyPath = *this;
    propertyPath.component_ = index;
    propertyPath.path_ += '.';
    propertyPath.path_ += componentNames(leaf_->type)[index];
    return propertyPath;
}

PropertyPath PropertyPath::inOtherEntry(const PropertyPath& entry,
                                        const PropertyPath& other) const {
    PropertyPath propertyPath = other;
    for (std::size_t i = entry.indices_.size(); i < indices_.size(); ++i)
        propertyPath = propertyPath.child(indices_[i]);
    return component_ ? propertyPath.componentPath(*component_) : propertyPath;
}

PropertyPath PropertyPath::withoutComponent() const {
    PropertyPath propertyPath = *this;
    if (component_)
        propertyPath.path_.resize(path_.rfind('.'));
    propertyPath.component_.reset();
    return propertyPath;
}

std::vector<PropertyPath> PropertyPath::channels() const {
    if (trackType())
        return {*this};

    std::vector<PropertyPath> parts;
    for (std::size_t i = 0; leaf_->keyable && i < componentNames(leaf_->type).size(); ++i)
        parts.push_back(child(i));
    if (leaf_->isPair && !parts.empty())
        parts.pop_back();
    return parts;
}

std::optional<TrackType> PropertyPath::trackType() const {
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
        return TrackType::Discrete;
    case ValueType::Rgba:
        return TrackType::Rgba;
    case ValueType::Quaternion:
        return TrackType::Orientation;
    default:
        return std::nullopt;
    }
}

bool PropertyPath::existsIn(const void* owner) const {
    const Value rootValue = root_->get(owner);
    const Value* value = &rootValue;
    for (const std::size_t index : indices_) {
        if (index >= value->as<Values>().size())
            return false;
        value = &value->as<Values>()[index];
    }
    return true;
}

Value PropertyPath::read(const void* owner) const {
    return readFromRoot(root_->get(owner));
}

Value PropertyPath::readFromRoot(const Value& rootValue) const {
    const Value* value = &rootValue;
    for (const std::size_t index : indices_)
        value = &value->as<Values>().at(index);
    return component_ ? Value(value->component(*component_)) : *value;
}

void PropertyPath::write(void* owner, const Value& value) const {
    Value rootValue = root_->get(owner);
    writeToRoot(rootValue, value);
    root_->set(owner, rootValue);
}

void PropertyPath::writeToRoot(Value& rootValue, const Value& value) const {
    Value* target = &rootValue;
    for (const std::size_t index : indices_)
        target = &target->as<Values>().at(index);

    if (component_)
        target->setComponent(*component_, value.as<double>());
    else
        *target = value;
}

glm::dvec4 PropertyPath::toKey(const Value& value) const {
    const std::vector<std::string>& options = leaf_->options;
    switch (component_ ? ValueType::Number : leaf_->type) {
    case ValueType::Bool:
        return {value.as<bool>() ? 1 : 0, 0, 0, 0};
    case ValueType::Choice:
        return {std::find(options.begin(), options.end(), value.as<std::string>()) -
                    options.begin(),
                0, 0, 0};
    case ValueType::Rgba:
        return value.as<image::Color>();
    case ValueType::Quaternion:
        return geometry::toComponents(value.as<glm::dquat>());
    default:
        return {value.as<double>(), 0, 0, 0};
    }
}

Value PropertyPath::fromKey(const glm::dvec4& key) const {
    const auto lastOption = static_cast<double>(leaf_->options.size()) - 1;
    switch (component_ ? ValueType::Number : leaf_->type) {
    case ValueType::Bool:
        return key.x >= 0.5;
    case ValueType::Choice:
        return leaf_->options[std::lround(std::clamp(key.x, 0.0, lastOption))];
    case ValueType::Rgba:
        return glm::clamp(key, 0.0, 1.0);
    case ValueType::Quaternion:
        return key == glm::dvec4(0) ? geometry::identityRotation : geometry::fromComponents(key);
    default:
        return leaf_->clamped(key.x);
    }
}

bool PropertyPath::precedes(const PropertyPath& other) const {
    return std::tie(root_, indices_, component_) <
           std::tie(other.root_, other.indices_, other.component_);
}

bool PropertyPath::isWithin(const PropertyPath& other) const {
    return isPathWithin(path_, other.path_);
}

bool isPathWithin(std::string_view inner, std::string_view outer) {
    return inner.starts_with(outer) && (inner.size() == outer.size() || inner[outer.size()] == '.');
}

} // namespace ember::model
