#include "variant.h"

#include <cstring>
#include <stdexcept>

namespace ember::godot {

Text::Text(const char* utf8, GDExtensionVariantType type) : type_(type) {
    if (type == GDEXTENSION_VARIANT_TYPE_STRING)
        api->stringNewWithUtf8Chars(address(), utf8);
    else
        api->stringNameNewWithUtf8Chars(address(), utf8);
}

Text::~Text() {
    api->variantGetPtrDestructor(type_)(address());
}

Variant::Variant(GDExtensionVariantType type, void* value) {
    api->getVariantFromTypeConstructor(type)(this, value);
}

Variant::Variant(const Variant& other) {
    api->variantNewCopy(this, &other);
}

Variant::~Variant() {
    api->variantDestroy(this);
}

Variant Variant::empty(GDExtensionVariantType type) {
    Variant result;
    GDExtensionCallError error{};
    api->variantConstruct(type, &result, nullptr, 0, &error);
    return result;
}

Variant Variant::vector3(const float* components) {
    return {GDEXTENSION_VARIANT_TYPE_VECTOR3, const_cast<float*>(components)};
}

Variant Variant::floats(const float* first, std::size_t count) {
    constexpr auto type = GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY;
    Variant result = empty(type);
    result.call("resize", static_cast<std::int64_t>(count));
    if (count > 0)
        std::memcpy(api->packedFloat32ArrayOperatorIndex(result.contents(type), 0), first,
                    count * sizeof(float));
    return result;
}

Variant Variant::bytes(const void* first, std::size_t count) {
    constexpr auto type = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    Variant result = empty(type);
    result.call("resize", static_cast<std::int64_t>(first ? count : 0));
    if (first && count > 0)
        std::memcpy(api->packedByteArrayOperatorIndex(result.contents(type), 0), first, count);
    return result;
}

Variant Variant::dictionary(std::initializer_list<std::pair<const char*, Variant>> entries) {
    Variant result = empty(GDEXTENSION_VARIANT_TYPE_DICTIONARY);
    for (const auto& [key, value] : entries)
        result.set(key, value);
    return result;
}

void Variant::set(const Variant& key, const Variant& value) {
    GDExtensionBool isValid = 0;
    api->variantSetKeyed(this, &key, &value, &isValid);
}

bool Variant::toBool() const {
    return *static_cast<const bool*>(contents(GDEXTENSION_VARIANT_TYPE_BOOL));
}

double Variant::toNumber() const {
    return *static_cast<const double*>(contents(GDEXTENSION_VARIANT_TYPE_FLOAT));
}

std::int64_t Variant::toInteger() const {
    return *static_cast<const std::int64_t*>(contents(GDEXTENSION_VARIANT_TYPE_INT));
}

std::string Variant::toString() const {
    const auto toUtf8 = api->stringToUtf8Chars;
    const void* text = contents(GDEXTENSION_VARIANT_TYPE_STRING);
    std::string utf8(toUtf8(text, nullptr, 0), '\0');
    toUtf8(text, utf8.data(), std::ssize(utf8));
    return utf8;
}

std::span<const std::uint8_t> Variant::toBytes() const {
    const auto at = api->packedByteArrayOperatorIndexConst;
    const void* packed = contents(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    const std::size_t count = size();
    return {count > 0 ? at(packed, 0) : nullptr, count};
}

std::span<const float> Variant::toFloats(std::size_t stride) const {
    const auto at = api->packedFloat32ArrayOperatorIndexConst;
    const void* packed = contents(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY);
    const std::size_t count = size();
    if (count % stride != 0)
        throw std::invalid_argument("an array has the wrong length");
    return {count > 0 ? at(packed, 0) : nullptr, count};
}

Variant Variant::call(const char* method, const Variant& argument) {
    const GDExtensionConstVariantPtr arguments = &argument;
    Variant result;
    GDExtensionCallError error{};
    api->variantCall(this, Text(method).address(), &arguments, 1, &result, &error);
    return result;
}

std::size_t Variant::size() const {
    Variant result;
    GDExtensionCallError error{};
    api->variantCall(const_cast<Variant*>(this), Text("size").address(), nullptr, 0, &result,
                     &error);
    return result.toInteger();
}

void* Variant::contents(GDExtensionVariantType type) const {
    if (api->variantGetType(this) != type)
        throw std::invalid_argument("an argument has the wrong type");
    return api->getVariantGetInternalPtrFunc(type)(const_cast<Variant*>(this));
}

} // namespace ember::godot
