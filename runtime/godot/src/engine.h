#pragma once

#include "variant.h"

#include <emberline.h>

#include <map>
#include <memory>
#include <set>

namespace ember::godot {

/// The C API for GDScript, with one context. Scripts hold ids, so a stale one is an error and not a
/// crash. A call that fails returns null, and leaves its message for the method `error`.
class Engine {
public:
    using Arguments = std::span<const Variant* const>;

    /// One of the methods that scripts can call.
    struct Method {
        const char* name;
        std::size_t argumentCount;
        Variant (*run)(Engine& engine, Arguments arguments);
    };

    Engine();

    static const std::vector<Method>& methods();
    Variant call(const Method& method, Arguments arguments) noexcept;

private:
    template <class Handle>
    using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

    Variant check(EmberStatus status) const;
    EmberInstance* instanceAt(const Variant& id) const;

    Variant loadEffect(const Variant& json, const Variant& data);
    Variant createInstance(const Variant& effect, std::uint32_t seed, std::uint32_t flags);
    Variant boundsOf(EmberInstance* instance) const;
    Variant eventsOf(EmberInstance* instance) const;
    Variant draw(EmberInstance* instance, const EmberView& view);

    Owned<EmberContext> context_{nullptr, emberContextDestroy};
    Owned<EmberDrawList> drawList_{nullptr, emberDrawListDestroy};
    std::map<std::int64_t, Owned<EmberEffect>> effects_;
    std::map<std::int64_t, Owned<EmberInstance>> instances_;
    std::int64_t lastId_ = 0;
    std::set<std::uint32_t> sentIds_;
    std::string error_;
};

} // namespace ember::godot
