#pragma once

#include <fmt/format.h>
#include <glm/glm.hpp>

#include <array>
#include <string>
#include <vector>

namespace ember::render {

/// A value for a shader: a float, a vector of three or four, or a matrix of nine or sixteen.
struct Uniform {
    template <class Value>
    Uniform(std::string_view uniformName, const Value& value)
        : Uniform(uniformName, &value, sizeof value) {
        static_assert(std::is_same_v<Value, float> || std::is_same_v<Value, glm::vec3> ||
                      std::is_same_v<Value, glm::vec4> || std::is_same_v<Value, glm::mat3> ||
                      std::is_same_v<Value, glm::mat4>);
    }

    bool operator==(const Uniform&) const = default;

    std::string name;
    std::size_t count;
    std::array<float, 16> values{};

private:
    [[gnu::noinline]] Uniform(std::string_view uniformName, const void* floats, std::size_t bytes);
};

using Uniforms = std::vector<Uniform>;

/// The name of one element of a uniform array.
std::string uniformElement(const char* array, std::size_t index);

/// Returns a `#define` line for `name`, or an empty string if it is not `enabled`.
[[gnu::noinline]] std::string shaderDefine(const char* name, bool enabled = true);

} // namespace ember::render
