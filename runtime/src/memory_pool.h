#pragma once

#include "emberline.h"

#include <array>
#include <atomic>

namespace ember::runtime {

/// Serves the engine's allocations from blocks of the game's allocator. What is freed is kept for
/// reuse, by size class, so steady play asks the game for nothing.
class MemoryPool {
public:
    explicit MemoryPool(const EmberContextOptions& options) : options_(options) {}
    ~MemoryPool();
    MemoryPool(const MemoryPool&) = delete;
    MemoryPool& operator=(const MemoryPool&) = delete;

    /// With no pool it uses `malloc`. Returns null if there is no memory within the limit.
    static void* allocate(MemoryPool* pool, std::size_t bytes, std::size_t alignment);
    static void release(void* memory);

    /// Gives the large blocks that are free back to the game.
    void trim();

    /// Locks are taken only while other threads may use the pool.
    void setShared(bool isShared) { isShared_ = isShared; }

private:
    /// Comes before the memory that the engine sees.
    struct alignas(16) Header {
        MemoryPool* pool;
        std::uint32_t sizeClass;
        std::uint32_t offset; ///< From the start of the block to that memory.
    };

    /// Comes before each allocation from the game, which is a large block or a slab of small ones.
    struct alignas(16) Chunk {
        Chunk* previous;
        Chunk* next;
        std::size_t bytes;
    };

    struct FreeBlock {
        FreeBlock* next;
    };

    struct FreeList {
        FreeBlock* first = nullptr;
        std::atomic_flag isLocked;
    };

    class Lock;

    void* take(std::size_t sizeClass);
    void* takeFree(std::size_t sizeClass);
    void put(void* block, std::size_t sizeClass);
    void* addChunk(std::size_t bytes);
    void removeChunk(Chunk* chunk);

    EmberContextOptions options_;
    std::array<FreeList, 8 * sizeof(std::size_t) * 4> freeLists_{};
    bool isShared_ = false;

    std::atomic_flag chunksAreLocked_;
    Chunk* chunks_ = nullptr;
    std::size_t totalBytes_ = 0;
};

} // namespace ember::runtime
