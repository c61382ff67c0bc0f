#include "core/parallel.h"
#include "kinds/particles/emitter_state.h"
#include "kinds/particles/instance_writer.h"
#include "kinds/particles/particle_instances.h"

#include <atomic>
#include <numeric>

namespace ember::particles {
namespace {

constexpr std::size_t sliceSize = 2048;
constexpr std::size_t slicesPerChunk = 16;
constexpr std::size_t minParticlesToSlice = 4 * sliceSize;

/// The last entry is the total.
std::vector<std::size_t> survivorsBeforeEachSlice(const ParticlePool& pool, Ticks time,
                                                  bool anyDies) {
    std::vector<std::size_t> counts(chunkCount(pool.size(), sliceSize) + 1);
    forEachChunk(pool.size(), sliceSize, [&](Chunk slice) {
        dynamics::withSimd([&] {
            std::size_t dead = 0;
            for (const Ticks death :
                 std::span(&pool.death[slice.begin], anyDies ? slice.end - slice.begin : 0))
                dead += death <= time ? 1 : 0;
            counts[slice.index + 1] = slice.end - slice.begin - dead;
        });
    });
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    return counts;
}

} // namespace

/// A large pool is far bigger than the processor's cache, so a copy of it costs more than its step.
/// Instead, each slice is copied, stepped and written as instances while it is in the cache.
bool EmitterState::presentAhead(const sim::Step& step, const sim::StateContext& context,
                                sim::FrameObject& frameObject) const {
    const EmitterStep own(step, randomOf(step.document, step.object));
    const Emitter& emitter = own.emitter.stored;
    const bool canCollide = !step.influences.colliders.empty() || !step.influences.waters.empty();
    if (pool_.size() < minParticlesToSlice || own.emitter.needsWholePool ||
        (canCollide && (emitter.collision == Collision::Die || !pool_.optionalArrays.contacts)) ||
        std::ranges::any_of(emitter.subEmitters, std::not_fn(&std::string::empty),
                            &SubEmitter::emitter))
        return false;

    const std::vector<std::size_t> targets =
        survivorsBeforeEachSlice(pool_, step.until, nextDeath_ <= step.until);
    StepSolver solver(own);
    solver.prepare();
    EmitterState newborn;
    newborn.pool_.optionalArrays = pool_.optionalArrays;
    newborn.schedule_ = schedule_;
    newborn.problems_ = problems_;
    newborn.aliveElsewhere_ = static_cast<std::int64_t>(targets.back());
    newborn.emitParticles(own, solver);

    InstanceWriter writer(context, own.random, targets.back() + newborn.pool_.size(),
                          newborn.pool_.optionalArrays.remainders, frameObject.instances.emplace());
    std::atomic<bool> isAsPredicted = true;
    forEachChunk(targets.size() - 1, slicesPerChunk, [&](Chunk chunk) {
        ParticlePool slice;
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            slice.assign(pool_, i * sliceSize, std::min((i + 1) * sliceSize, pool_.size()));
            slice.recordHeadings();
            const MoveReport report = solver.moveAll(slice);
            if (report.diedEarly || slice.size() != targets[i + 1] - targets[i])
                slice.removeDead(step.until, 0);
            if (report.lostUntil > distantPast || slice.size() != targets[i + 1] - targets[i])
                isAsPredicted = false;
            else
                writer.write(slice, 0, slice.size(), targets[i]);
        }
    });
    if (!isAsPredicted)
        return false;

    writer.writeAll(newborn.pool_, targets.back());
    writer.finish();
    newborn.presentDerived(context, frameObject);
    return true;
}

} // namespace ember::particles
