#pragma once

#include "api.h"

#include <array>
#include <concepts>
#include <span>
#include <string>
#include <vector>

namespace ember::godot {

/// Owns one of Godot's `String` or `StringName` values.
class Text {
public:
    explicit Text(const char* utf8,
                  GDExtensionVariantType type = GDEXTENSION_VARIANT_TYPE_STRING_NAME);
    Text(const Text&) = delete;
    Text& operator=(const Text&) = delete;
    ~Text();

    void* address() { return static_cast<void*>(&storage_); }

private:
    void* storage_ = nullptr;
    GDExtensionVariantType type_;
};

/// Owns one of Godot's `Variant` values, and has the same layout. A conversion to the wrong type
/// throws.
class Variant {
public:
    Variant() = default;
    Variant(bool flag) : Variant(GDEXTENSION_VARIANT_TYPE_BOOL, &flag) {}
    Variant(double number) : Variant(GDEXTENSION_VARIANT_TYPE_FLOAT, &number) {}
    Variant(std::int64_t number) : Variant(GDEXTENSION_VARIANT_TYPE_INT, &number) {}
    Variant(std::uint32_t number) : Variant(std::int64_t{number}) {}
    Variant(const char* utf8)
        : Variant(GDEXTENSION_VARIANT_TYPE_STRING,
                  Text(utf8, GDEXTENSION_VARIANT_TYPE_STRING).address()) {}

    template <class Enum>
    requires std::is_enum_v<Enum> Variant(Enum value) : Variant(static_cast<std::int64_t>(value)) {}

    Variant(const Variant& other);
    Variant& operator=(const Variant&) = delete;
    ~Variant();

    static Variant vector3(const float* components);
    static Variant floats(const float* first, std::size_t count);
    static Variant bytes(const void* first, std::size_t count);
    static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> entries = {});

    template <class Item, class Convert>
    static Variant array(const Item* first, std::size_t count, Convert convert) {
        Variant result = empty(GDEXTENSION_VARIANT_TYPE_ARRAY);
        for (const Item& item : std::span(first, count))
            result.call("push_back", convert(item));
        return result;
    }

    void set(const Variant& key, const Variant& value);

    bool toBool() const;
    double toNumber() const;
    std::int64_t toInteger() const;
    std::string toString() const;
    std::span<const std::uint8_t> toBytes() const;

    /// The size of the `PackedFloat32Array` must be a multiple of `stride`.
    std::span<const float> toFloats(std::size_t stride) const;

private:
    Variant(GDExtensionVariantType type, void* value);
    static Variant empty(GDExtensionVariantType type);
    Variant call(const char* method, const Variant& argument);
    std::size_t size() const;
    void* contents(GDExtensionVariantType type) const;

    /// Zeros are nil. It is 24 bytes in Godot's standard, single-precision builds.
    std::array<std::uint64_t, 3> storage_{};
};

} // namespace ember::godot
