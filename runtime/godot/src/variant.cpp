#include "variant.h"

#include <cstring>
#include <stdexcept>

namespace ember::godot {

Text::Text(const char* utf8, GDExtensionVariantType type) : type_(type) {
    if (type == GDEXTENSION_VARIANT_TYPE_STRING)
        GODOT_FUNCTION(StringNewWithUtf8Chars, "string_new_with_utf8_chars")(address(), utf8);
    else
        GODOT_FUNCTION(StringNameNewWithUtf8Chars, "string_name_new_with_utf8_chars")
        (address(), utf8);
}

Text::~Text() {
    GODOT_FUNCTION(VariantGetPtrDestructor, "variant_get_ptr_destructor")(type_)(address());
}

Variant::Variant(GDExtensionVariantType type, void* value) {
    GODOT_FUNCTION(GetVariantFromTypeConstructor, "get_variant_from_type_constructor")
    (type)(this, value);
}

Variant::Variant(const Variant& other) {
    GODOT_FUNCTION(VariantNewCopy, "variant_new_copy")(this, &other);
}

Variant::~Variant() {
    GODOT_FUNCTION(VariantDestroy, "variant_destroy")(this);
}

Variant Variant::empty(GDExtensionVariantType type) {
    Variant result;
    GDExtensionCallError error{};
    GODOT_FUNCTION(VariantConstruct, "variant_construct")(type, &result, nullptr, 0, &error);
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
        std::memcpy(GODOT_FUNCTION(PackedFloat32ArrayOperatorIndex,
                                   "packed_float32_array_operator_index")(result.contents(type), 0),
                    first, count * sizeof(float));
    return result;
}

Variant Variant::bytes(const void* first, std::size_t count) {
    constexpr auto type = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
    Variant result = empty(type);
    result.call("resize", static_cast<std::int64_t>(first ? count : 0));
    if (first && count > 0)
        std::memcpy(GODOT_FUNCTION(PackedByteArrayOperatorIndex,
                                   "packed_byte_array_operator_index")(result.contents(type), 0),
                    first, count);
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
    GODOT_FUNCTION(VariantSetKeyed, "variant_set_keyed")(this, &key, &value, &isValid);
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
    const auto toUtf8 = GODOT_FUNCTION(StringToUtf8Chars, "string_to_utf8_chars");
    const void* text = contents(GDEXTENSION_VARIANT_TYPE_STRING);
    std::string utf8(toUtf8(text, nullptr, 0), '\0');
    toUtf8(text, utf8.data(), std::ssize(utf8));
    return utf8;
}

std::span<const std::uint8_t> Variant::toBytes() const {
    const auto at =
        GODOT_FUNCTION(PackedByteArrayOperatorIndexConst, "packed_byte_array_operator_index_const");
    const void* packed = contents(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY);
    const std::size_t count = size();
    return {count > 0 ? at(packed, 0) : nullptr, count};
}

std::span<const float> Variant::toFloats(std::size_t stride) const {
    const auto at = GODOT_FUNCTION(PackedFloat32ArrayOperatorIndexConst,
                                   "packed_float32_array_operator_index_const");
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
    GODOT_FUNCTION(VariantCall, "variant_call")
    (this, Text(method).address(), &arguments, 1, &result, &error);
    return result;
}

std::size_t Variant::size() const {
    Variant result;
    GDExtensionCallError error{};
    GODOT_FUNCTION(VariantCall, "variant_call")
    (const_cast<Variant*>(this), Text("size").address(), nullptr, 0, &result, &error);
    return result.toInteger();
}

void* Variant::contents(GDExtensionVariantType type) const {
    if (GODOT_FUNCTION(VariantGetType, "variant_get_type")(this) != type)
        throw std::invalid_argument("an argument has the wrong type");
    return GODOT_FUNCTION(GetVariantGetInternalPtrFunc,
                          "variant_get_ptr_internal_getter")(type)(const_cast<Variant*>(this));
}

} // namespace ember::godot
