#include "render/data/uniforms.h"

#include <fmt/format.h>

#include <cstring>

namespace ember::render {

Uniform::Uniform(std::string_view uniformName, const void* floats, std::size_t bytes)
    : name(uniformName), count(bytes / sizeof(float)) {
    std::memcpy(values.data(), floats, bytes);
}

std::string uniformElement(const char* array, std::size_t index) {
    return fmt::format("{}[{}]", array, index);
}

std::string shaderDefine(const char* name, bool enabled) {
    return enabled ? fmt::format("#define {}\n", name) : "";
}

} // namespace ember::render
