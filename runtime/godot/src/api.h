#pragma once

#include <gdextension_interface.h>

#include <optional>

namespace ember::godot {

/// The functions of Godot's that the extension calls.
class Api {
    /// Converts to the type of any of them.
    struct Address {
        GDExtensionInterfaceFunctionPtr function;

        template <class Function>
        operator Function() const {
            return reinterpret_cast<Function>(function);
        }
    };

    GDExtensionInterfaceGetProcAddress lookUp_;
    Address find(const char* name) const { return {lookUp_(name)}; }

public:
    explicit Api(GDExtensionInterfaceGetProcAddress lookUp) : lookUp_(lookUp) {}

    GDExtensionInterfaceClassdbConstructObject2 classdbConstructObject2 =
        find("classdb_construct_object2");
    GDExtensionInterfaceClassdbRegisterExtensionClass5 classdbRegisterExtensionClass5 =
        find("classdb_register_extension_class5");
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod classdbRegisterExtensionClassMethod =
        find("classdb_register_extension_class_method");
    GDExtensionInterfaceClassdbUnregisterExtensionClass classdbUnregisterExtensionClass =
        find("classdb_unregister_extension_class");
    GDExtensionInterfaceGetVariantFromTypeConstructor getVariantFromTypeConstructor =
        find("get_variant_from_type_constructor");
    GDExtensionInterfaceGetVariantGetInternalPtrFunc getVariantGetInternalPtrFunc =
        find("variant_get_ptr_internal_getter");
    GDExtensionInterfaceObjectSetInstance objectSetInstance = find("object_set_instance");
    GDExtensionInterfacePackedByteArrayOperatorIndex packedByteArrayOperatorIndex =
        find("packed_byte_array_operator_index");
    GDExtensionInterfacePackedByteArrayOperatorIndexConst packedByteArrayOperatorIndexConst =
        find("packed_byte_array_operator_index_const");
    GDExtensionInterfacePackedFloat32ArrayOperatorIndex packedFloat32ArrayOperatorIndex =
        find("packed_float32_array_operator_index");
    GDExtensionInterfacePackedFloat32ArrayOperatorIndexConst packedFloat32ArrayOperatorIndexConst =
        find("packed_float32_array_operator_index_const");
    GDExtensionInterfaceStringNameNewWithUtf8Chars stringNameNewWithUtf8Chars =
        find("string_name_new_with_utf8_chars");
    GDExtensionInterfaceStringNewWithUtf8Chars stringNewWithUtf8Chars =
        find("string_new_with_utf8_chars");
    GDExtensionInterfaceStringToUtf8Chars stringToUtf8Chars = find("string_to_utf8_chars");
    GDExtensionInterfaceVariantCall variantCall = find("variant_call");
    GDExtensionInterfaceVariantConstruct variantConstruct = find("variant_construct");
    GDExtensionInterfaceVariantDestroy variantDestroy = find("variant_destroy");
    GDExtensionInterfaceVariantGetPtrDestructor variantGetPtrDestructor =
        find("variant_get_ptr_destructor");
    GDExtensionInterfaceVariantGetType variantGetType = find("variant_get_type");
    GDExtensionInterfaceVariantNewCopy variantNewCopy = find("variant_new_copy");
    GDExtensionInterfaceVariantSetKeyed variantSetKeyed = find("variant_set_keyed");
};

/// It is set when Godot loads the extension.
inline std::optional<Api> api;

} // namespace ember::godot
