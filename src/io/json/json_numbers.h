#pragma once

#include <fmt/format.h>

#include <cmath>

/// Formats numbers for streamed JSON, with as many digits as their type needs.
namespace ember::io {

/// Writes a non-finite number as `null`, since JSON has no infinity, and negative zero as 0.
template <class Number>
std::string jsonNumber(Number number) {
    return std::isfinite(number) ? fmt::format("{}", number + Number{0}) : "null";
}

template <class Vector>
std::string jsonArray(const Vector& vector) {
    std::string text;
    for (int i = 0; i < Vector::length(); ++i) {
        text += i == 0 ? '[' : ',';
        text += jsonNumber(vector[i]);
    }
    return text + ']';
}

} // namespace ember::io
