#include "handles.h"
#include "io/pack/pack.h"
#include "kinds/all_kinds.h"

namespace ember::runtime {
namespace {

void describeEffect(EmberEffect& handle) {
    for (const model::Parameter& parameter : handle.effect->parameters()) {
        EmberParameter& described = handle.parameters.emplace_back(
            EmberParameter{parameter.name.c_str(),
                           static_cast<EmberParameterType>(parameter.type),
                           {static_cast<float>(parameter.number)},
                           handle.effect->needsRestartFor(parameter.name)});
        if (parameter.type == model::Parameter::Type::Color)
            copyComponents(parameter.color, described.value);
    }

    const model::SceneSettings& settings = handle.effect->document().settings();
    handle.info = {handle.parameters.data(),
                   static_cast<std::uint32_t>(handle.parameters.size()),
                   static_cast<float>(settings.duration),
                   {{},
                    static_cast<float>(settings.studioLight),
                    static_cast<float>(settings.exposure),
                    static_cast<float>(settings.bloom),
                    static_cast<float>(settings.bloomThreshold),
                    static_cast<float>(settings.bloomSpread),
                    static_cast<EmberToneMap>(settings.toneMap)}};
    copyComponents(image::toPremultipliedLinear(settings.background), handle.info.look.background);
}

/// Compiles the effect and generates its built-in textures, so that its first instance does not
/// wait.
void prepareEffect(const Effect& effect) {
    sim::Frame frame;
    sim::Instance(effect.compile({})->scene).writeFrame(frame);
}

} // namespace
} // namespace ember::runtime

using namespace ember;
using namespace ember::runtime;

EmberStatus emberEffectLoad(EmberContext* context, const void* json, size_t jsonBytes,
                            const void* data, size_t dataBytes, EmberEffect** effect) {
    *effect = nullptr;
    const auto load = [&]() -> Result<> {
        Result<model::Document> document =
            io::readPack({static_cast<const char*>(json), jsonBytes},
                         {static_cast<const char*>(data), dataBytes}, kinds::runtimeKinds());
        if (!document)
            return document.error();

        auto handle = std::make_unique<EmberEffect>(EmberEffect{
            *context, std::make_shared<const Effect>(model::publish(std::move(*document)))});
        describeEffect(*handle);
        prepareEffect(*handle->effect);
        *effect = handle.release();
        return {};
    };
    return guarded(*context, load, EmberStatusBadPack);
}

void emberEffectDestroy(EmberEffect* effect) {
    destroyHandle(effect);
}

const EmberEffectInfo* emberEffectInfo(const EmberEffect* effect) {
    return &effect->info;
}
