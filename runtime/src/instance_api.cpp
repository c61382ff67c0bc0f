// Controls instances. `instance_queries.cpp` reads them.
#include "core/parallel.h"
#include "handles.h"

#include <glm/gtc/type_ptr.hpp>

using namespace ember;
using namespace ember::runtime;

namespace {

/// A small instance takes longer to load from memory than to update, so each is prefetched in
/// stages while those before it are visited.
template <class Visit>
void forEachPlayer(std::span<EmberInstance* const> instances, Visit visit) {
    sim::Instance::Upcoming upcoming{};
    for (std::size_t i = 0; i < instances.size(); ++i) {
        const std::size_t furthest = i + upcoming.size();
        if (furthest + 1 < instances.size())
            instances[furthest + 1]->player.prefetch();
        upcoming = {upcoming[1], upcoming[2], upcoming[3], upcoming[4],
                    furthest < instances.size() ? instances[furthest]->player.instance() : nullptr};
        sim::Instance::prefetch(upcoming);
        visit(instances[i]->player);
    }
}

} // namespace

EmberStatus emberInstanceCreate(EmberEffect* effect, uint32_t seed, uint32_t flags,
                                EmberInstance** instance) {
    *instance = nullptr;
    return guarded(effect->context, [&] {
        const PlayerOptions options{
            seed == 0 ? std::nullopt : std::optional<std::int64_t>(seed),
            (flags & EmberDrawStage) != 0, (flags & EmberIgnoreStageColliders) == 0,
            (flags & EmberReportCollisions) != 0, (flags & EmberReportDeaths) != 0};
        *instance = new EmberInstance{effect->context, {effect->effect, options}};
        return Result<>();
    });
}

void emberInstanceDestroy(EmberInstance* instance) {
    destroyHandle(instance);
}

EmberStatus emberInstanceSetTransform(EmberInstance* instance, const float* matrix) {
    return guarded(instance->context,
                   [&] { return instance->player.setTransform(glm::make_mat4(matrix)); });
}

EmberStatus emberInstanceTeleport(EmberInstance* instance, const float* matrix) {
    return guarded(instance->context, [&] {
        return restartingOnFailure(
            *instance, [&] { return instance->player.teleport(glm::make_mat4(matrix)); });
    });
}

EmberStatus emberInstanceSetNumber(EmberInstance* instance, const char* name, double value) {
    return guarded(instance->context, [&] { return instance->player.setNumber(name, value); });
}

EmberStatus emberInstanceSetColor(EmberInstance* instance, const char* name, const float* srgba) {
    return guarded(instance->context,
                   [&] { return instance->player.setColor(name, glm::make_vec4(srgba)); });
}

EmberStatus emberInstanceFire(EmberInstance* instance, const char* trigger) {
    return guarded(instance->context, [&] { return instance->player.fire(trigger); });
}

void emberInstanceSetEmitting(EmberInstance* instance, bool emitting) {
    instance->player.setEmitting(emitting);
}

EmberStatus emberInstanceUpdate(EmberInstance* instance, double seconds) {
    return emberInstancesUpdate(&instance, 1, seconds);
}

EmberStatus emberInstancesUpdate(EmberInstance* const* instances, size_t count, double seconds) {
    constexpr std::size_t maxTasks = 64;
    if (count == 0)
        return EmberStatusOk;
    return guarded(instances[0]->context, [&] {
        std::mutex mutex;
        Result<> outcome;
        std::exception_ptr failure;
        const std::size_t tasks = instances[0]->context.options.parallelFor ? maxTasks : 1;
        forEachChunk(count, chunkCount(count, tasks), [&](Chunk chunk) {
            forEachPlayer({instances + chunk.begin, instances + chunk.end}, [&](Player& player) {
                try {
                    if (Result<> updated = player.update(seconds); !updated) {
                        const std::lock_guard lock(mutex);
                        outcome = std::move(updated);
                    }
                } catch (...) {
                    player.restart();
                    const std::lock_guard lock(mutex);
                    failure = std::current_exception();
                }
            });
        });
        if (failure)
            std::rethrow_exception(failure);
        return outcome;
    });
}

EmberStatus emberInstanceSeek(EmberInstance* instance, double time) {
    return guarded(instance->context, [&] {
        return restartingOnFailure(*instance, [&] { return instance->player.seek(time); });
    });
}

EmberStatus emberInstancePrewarm(EmberInstance* instance, double seconds) {
    if (!(seconds >= 0))
        return fail(instance->context, EmberStatusBadArgument,
                    "a prewarm needs a time of 0 s or more");
    return emberInstanceSeek(instance, emberInstanceTime(instance) + seconds);
}
