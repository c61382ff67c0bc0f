// Registers `Engine` with Godot, as the class EmberlineEngine.
#include "engine.h"

#include <extension_export.h>

namespace ember::godot {
namespace {

constexpr const char* className = "EmberlineEngine";
constexpr const char* baseName = "RefCounted";

GDExtensionObjectPtr createEngine(void* /*classData*/, GDExtensionBool /*notifies*/) {
    GDExtensionObjectPtr object = api->classdbConstructObject2(Text(baseName).address());
    api->objectSetInstance(object, Text(className).address(), new Engine);
    return object;
}

void callMethod(void* method, GDExtensionClassInstancePtr engine,
                const GDExtensionConstVariantPtr* arguments, GDExtensionInt count,
                GDExtensionVariantPtr result, GDExtensionCallError* /*error*/) {
    const Engine::Arguments given(reinterpret_cast<const Variant* const*>(arguments), count);
    new (result) Variant(
        static_cast<Engine*>(engine)->call(*static_cast<const Engine::Method*>(method), given));
}

void registerEngine(void* library, GDExtensionInitializationLevel level) {
    constexpr std::uint32_t nilIsVariant = 1U << 17U;
    if (level != GDEXTENSION_INITIALIZATION_SCENE)
        return;
    GDExtensionClassCreationInfo4 info{};
    info.is_exposed = 1;
    info.create_instance_func = createEngine;
    info.free_instance_func = [](void*, GDExtensionClassInstancePtr engine) {
        delete static_cast<Engine*>(engine);
    };
    api->classdbRegisterExtensionClass5(library, Text(className).address(),
                                        Text(baseName).address(), &info);

    Text noName("");
    Text noHint("", GDEXTENSION_VARIANT_TYPE_STRING);
    GDExtensionPropertyInfo anyValue{GDEXTENSION_VARIANT_TYPE_NIL,
                                     noName.address(),
                                     noName.address(),
                                     0,
                                     noHint.address(),
                                     nilIsVariant};
    for (const Engine::Method& method : Engine::methods()) {
        Text name(method.name);
        GDExtensionClassMethodInfo described{};
        described.name = name.address();
        described.method_userdata = const_cast<Engine::Method*>(&method);
        described.call_func = callMethod;
        described.method_flags = GDEXTENSION_METHOD_FLAG_VARARG;
        described.has_return_value = 1;
        described.return_value_info = &anyValue;
        api->classdbRegisterExtensionClassMethod(library, Text(className).address(), &described);
    }
}

void unregisterEngine(void* library, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE)
        api->classdbUnregisterExtensionClass(library, Text(className).address());
}

} // namespace

extern "C" EMBERLINE_GODOT_EXPORT GDExtensionBool
emberlineInitialize(GDExtensionInterfaceGetProcAddress lookUp, GDExtensionClassLibraryPtr library,
                    GDExtensionInitialization* initialization) {
    api.emplace(lookUp);
    *initialization = {GDEXTENSION_INITIALIZATION_SCENE, library, registerEngine, unregisterEngine};
    return 1;
}

} // namespace ember::godot
