#pragma once

#include "algo/curves/life_curve.h"
#include "algo/geometry/rotation.h"

#include <string>
#include <variant>
#include <vector>

namespace ember::model {

/// A uniform random number between `min` and `max`, drawn for each particle. Equal limits make a
/// constant.
struct Range {
    double min = 0;
    double max = 0;

    double lerp(double fraction) const { return min + (max - min) * fraction; }
    bool operator==(const Range&) const = default;
};

/// The type of a property's value.
enum class ValueType {
    Bool,
    Integer, ///< Held as a whole `double`.
    Number,
    Range,
    Vector,
    Quaternion,
    Rgba,
    Curve,         ///< Held as a `LifeCurve`.
    ColorGradient, ///< Held as a `Gradient`.
    Choice,        ///< Held as the option's name.
    Text,
    File,      ///< An absolute path, or the name of something built in.
    Reference, ///< An object's id, or empty for none.
    List,      ///< Held as `Values`.
    Group,     ///< Held as `Values`, one for each field in table order.
};

class Value;
using Values = std::vector<Value>;

/// The value of any property, for code that is independent of kinds.
class Value {
public:
    Value() = default;
    Value(bool flag) : data_(flag) {}
    Value(double number) : data_(number) {}
    Value(Range range) : data_(range) {}
    Value(glm::dvec3 vector) : data_(vector) {}
    Value(glm::dquat quaternion) : data_(quaternion) {}
    Value(image::Color color) : data_(color) {}
    Value(curves::LifeCurve curve) : data_(std::move(curve)) {}
    Value(curves::Gradient gradient) : data_(std::move(gradient)) {}
    Value(std::string text) : data_(std::move(text)) {}
    Value(const char* text) : data_(std::string(text)) {}
    Value(Values values) : data_(std::move(values)) {}

    template <class T>
    const T& as() const {
        return std::get<T>(data_);
    }

    template <class T>
    T& as() {
        return std::get<T>(data_);
    }

    /// One number of a range, vector or colour; or the number itself.
    double component(int index) const;
    /// Moving one limit of a range past the other moves both.
    void setComponent(int index, double number);

    bool operator==(const Value& other) const;

private:
    std::variant<bool, double, Range, glm::dvec3, glm::dquat, image::Color, curves::LifeCurve,
                 curves::Gradient, std::string, Values>
        data_;
};

/// The names by which paths address a type's components: "x", "min", "a". Empty if it has none.
const std::vector<std::string>& componentNames(ValueType type);

} // namespace ember::model
