#include "engine.h"

#include "draw_data.h"

#include <algorithm>
#include <stdexcept>

namespace ember::godot {
namespace {

const float* exactlyFloats(const Variant& packed, std::size_t count) {
    if (packed.toFloats(count).size() != count)
        throw std::invalid_argument("an array has the wrong length");
    return packed.toFloats(count).data();
}

/// Each is its shape, half length, restitution and friction, and then its transform. Its id is its
/// index plus 1.
std::vector<EmberCollider> collidersFrom(const Variant& packed) {
    constexpr std::size_t stride = 20;
    std::vector<EmberCollider> colliders;
    for (std::span<const float> rest = packed.toFloats(stride); !rest.empty();
         rest = rest.subspan(stride)) {
        const auto id = static_cast<std::uint32_t>(colliders.size() + 1);
        colliders.push_back(
            {static_cast<EmberColliderShape>(rest[0]), {}, rest[1], nullptr, rest[2], rest[3], id});
        std::copy_n(&rest[4], 16, colliders.back().transform);
    }
    return colliders;
}

/// Each is the fields of `EmberLight`, in order.
std::vector<EmberLight> lightsFrom(const Variant& packed) {
    constexpr std::size_t stride = 12;
    std::vector<EmberLight> lights;
    for (std::span<const float> rest = packed.toFloats(stride); !rest.empty();
         rest = rest.subspan(stride))
        lights.push_back({{rest[0], rest[1], rest[2]},
                          {rest[3], rest[4], rest[5]},
                          {rest[6], rest[7], rest[8]},
                          rest[9],
                          rest[10],
                          rest[11] > 0});
    return lights;
}

Variant describeEffect(std::int64_t id, const EmberEffectInfo& info) {
    const auto describeParameter = [](const EmberParameter& parameter) {
        return Variant::dictionary({{"name", parameter.name},
                                    {"type", parameter.type},
                                    {"value", Variant::floats(parameter.value, 4)}});
    };
    const EmberLook& look = info.look;
    return Variant::dictionary(
        {{"id", id},
         {"parameters", Variant::array(info.parameters, info.parameterCount, describeParameter)},
         {"background", Variant::vector3(look.background)},
         {"studio_light", look.studioLight},
         {"exposure", look.exposure},
         {"bloom", look.bloom},
         {"bloom_threshold", look.bloomThreshold},
         {"tone_map", look.toneMap}});
}

Variant describeCamera(EmberInstance* instance) {
    EmberCamera camera{};
    if (!emberInstanceCamera(instance, &camera))
        return Variant::dictionary();
    return Variant::dictionary({{"eye_to_world", Variant::floats(camera.eyeToWorld, 16)},
                                {"fov", camera.verticalFov},
                                {"orthographic_height", camera.orthographicHeight}});
}

} // namespace

Engine::Engine() {
    EmberContext* context = nullptr;
    EmberDrawList* list = nullptr;
    if (emberContextCreate(nullptr, &context) == EmberStatusOk)
        emberDrawListCreate(context, &list);
    context_.reset(context);
    drawList_.reset(list);
}

const std::vector<Engine::Method>& Engine::methods() {
    static const std::vector<Method> all{
        {"error", 0, [](Engine& engine, Arguments) { return Variant(engine.error_.c_str()); }},
        {"load_effect", 2,
         [](Engine& engine, Arguments given) { return engine.loadEffect(*given[0], *given[1]); }},
        {"create_instance", 3,
         [](Engine& engine, Arguments given) {
             return engine.createInstance(*given[0],
                                          static_cast<std::uint32_t>(given[1]->toInteger()),
                                          static_cast<std::uint32_t>(given[2]->toInteger()));
         }},
        {"destroy", 1,
         [](Engine& engine, Arguments given) {
             const std::int64_t id = given[0]->toInteger();
             return Variant(engine.effects_.erase(id) + engine.instances_.erase(id) > 0);
         }},
        {"set_transform", 2,
         [](Engine& engine, Arguments given) {
             return engine.check(emberInstanceSetTransform(engine.instanceAt(*given[0]),
                                                           exactlyFloats(*given[1], 16)));
         }},
        {"teleport", 2,
         [](Engine& engine, Arguments given) {
             return engine.check(
                 emberInstanceTeleport(engine.instanceAt(*given[0]), exactlyFloats(*given[1], 16)));
         }},
        {"set_number", 3,
         [](Engine& engine, Arguments given) {
             return engine.check(emberInstanceSetNumber(
                 engine.instanceAt(*given[0]), given[1]->toString().c_str(), given[2]->toNumber()));
         }},
        {"set_color", 3,
         [](Engine& engine, Arguments given) {
             return engine.check(emberInstanceSetColor(engine.instanceAt(*given[0]),
                                                       given[1]->toString().c_str(),
                                                       exactlyFloats(*given[2], 4)));
         }},
        {"fire", 2,
         [](Engine& engine, Arguments given) {
             return engine.check(
                 emberInstanceFire(engine.instanceAt(*given[0]), given[1]->toString().c_str()));
         }},
        {"set_emitting", 2,
         [](Engine& engine, Arguments given) {
             emberInstanceSetEmitting(engine.instanceAt(*given[0]), given[1]->toBool());
             return Variant(true);
         }},
        {"set_colliders", 2,
         [](Engine& engine, Arguments given) {
             const std::vector<EmberCollider> colliders = collidersFrom(*given[1]);
             return engine.check(emberInstanceSetColliders(engine.instanceAt(*given[0]),
                                                           colliders.data(), colliders.size()));
         }},
        {"update", 2,
         [](Engine& engine, Arguments given) {
             return engine.check(
                 emberInstanceUpdate(engine.instanceAt(*given[0]), given[1]->toNumber()));
         }},
        {"seek", 2,
         [](Engine& engine, Arguments given) {
             return engine.check(
                 emberInstanceSeek(engine.instanceAt(*given[0]), given[1]->toNumber()));
         }},
        {"time", 1,
         [](Engine& engine, Arguments given) {
             return Variant(emberInstanceTime(engine.instanceAt(*given[0])));
         }},
        {"is_finished", 1,
         [](Engine& engine, Arguments given) {
             return Variant(emberInstanceIsFinished(engine.instanceAt(*given[0])));
         }},
        {"bounds", 1,
         [](Engine& engine, Arguments given) {
             return engine.boundsOf(engine.instanceAt(*given[0]));
         }},
        {"events", 1,
         [](Engine& engine, Arguments given) {
             return engine.eventsOf(engine.instanceAt(*given[0]));
         }},
        {"camera", 1,
         [](Engine& engine, Arguments given) {
             return describeCamera(engine.instanceAt(*given[0]));
         }},

        // The view is the camera's transform, field of view and orthographic height, the height in
        // pixels, and the studio light.
        {"draw", 3, [](Engine& engine, Arguments given) {
             const float* floats = exactlyFloats(*given[1], 20);
             const std::vector<EmberLight> lights = lightsFrom(*given[2]);
             EmberView view{{{}, floats[16], floats[17]},
                            static_cast<std::uint32_t>(floats[18]),
                            floats[19],
                            lights.data(),
                            static_cast<std::uint32_t>(lights.size()),
                            true};
             std::copy_n(floats, 16, view.camera.eyeToWorld);
             return engine.draw(engine.instanceAt(*given[0]), view);
         }}};
    return all;
}

Variant Engine::call(const Method& method, Arguments arguments) noexcept {
    try {
        if (!drawList_)
            throw std::bad_alloc();
        if (arguments.size() != method.argumentCount)
            throw std::invalid_argument("the number of arguments is wrong");
        return method.run(*this, arguments);
    } catch (const std::exception& failure) {
        error_ = failure.what();
        return {};
    }
}

Variant Engine::check(EmberStatus status) const {
    if (status != EmberStatusOk)
        throw std::runtime_error(emberContextError(context_.get()));
    return true;
}

EmberInstance* Engine::instanceAt(const Variant& id) const {
    return instances_.at(id.toInteger()).get();
}

Variant Engine::loadEffect(const Variant& json, const Variant& data) {
    EmberEffect* effect = nullptr;
    check(emberEffectLoad(context_.get(), json.toBytes().data(), json.toBytes().size(),
                          data.toBytes().data(), data.toBytes().size(), &effect));
    effects_.try_emplace(++lastId_, effect, emberEffectDestroy);
    return describeEffect(lastId_, *emberEffectInfo(effect));
}

Variant Engine::createInstance(const Variant& effect, std::uint32_t seed, std::uint32_t flags) {
    EmberInstance* instance = nullptr;
    check(emberInstanceCreate(effects_.at(effect.toInteger()).get(), seed, flags, &instance));
    instances_.try_emplace(++lastId_, instance, emberInstanceDestroy);
    return lastId_;
}

Variant Engine::boundsOf(EmberInstance* instance) const {
    std::array<float, 6> corners{};
    check(emberInstanceBounds(instance, corners.data(), &corners[3]));
    return Variant::floats(corners.data(), corners.size());
}

Variant Engine::eventsOf(EmberInstance* instance) const {
    const EmberEvent* events = nullptr;
    std::size_t count = 0;
    check(emberInstanceEvents(instance, &events, &count));
    return Variant::array(events, count, [](const EmberEvent& event) {
        return Variant::dictionary({{"type", event.type},
                                    {"name", event.name},
                                    {"position", Variant::vector3(event.position)},
                                    {"velocity", Variant::vector3(event.velocity)},
                                    {"normal", Variant::vector3(event.normal)},
                                    {"collider", event.colliderId}});
    });
}

Variant Engine::draw(EmberInstance* instance, const EmberView& view) {
    const EmberDrawData* data = nullptr;
    check(emberDrawListBuild(drawList_.get(), &instance, 1, &view, &data));
    return describeDrawData(*data, sentIds_);
}

} // namespace ember::godot
