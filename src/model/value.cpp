#include "model/value.h"

namespace ember::model {
namespace {

/// Works for both const and mutable values.
template <class Variant>
auto& componentIn(Variant& data, int index) {
    if (auto* range = std::get_if<Range>(&data))
        return index == 0 ? range->min : range->max;
    if (auto* vector = std::get_if<glm::dvec3>(&data))
        return (*vector)[index];
    if (auto* color = std::get_if<image::Color>(&data))
        return (*color)[index];
    return std::get<double>(data);
}

} // namespace

double Value::component(int index) const {
    return componentIn(data_, index);
}

void Value::setComponent(int index, double number) {
    componentIn(data_, index) = number;
    if (auto* range = std::get_if<Range>(&data_); range && range->min > range->max)
        *range = {number, number};
}

bool Value::operator==(const Value& other) const {
    return data_ == other.data_;
}

const std::vector<std::string>& componentNames(ValueType type) {
    static const std::vector<std::string> none;
    static const std::vector<std::string> ends{"min", "max"};
    static const std::vector<std::string> axes{"x", "y", "z"};
    static const std::vector<std::string> channels{"r", "g", "b", "a"};
    switch (type) {
    case ValueType::Range:
        return ends;
    case ValueType::Vector:
        return axes;
    case ValueType::Rgba:
        return channels;
    default:
        return none;
    }
}

} // namespace ember::model
