#include "memory_pool.h"

#include "core/os/aligned_malloc.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <new>

namespace ember::runtime {
namespace {

constexpr std::size_t slabBytes = std::size_t{32} << 10U;
constexpr std::size_t maxSmallBytes = slabBytes / 4;
constexpr std::size_t minBorrowingBytes = 512;

/// There are four classes to each power of two, from 64 bytes up.
std::size_t sizeClassFor(std::size_t bytes) {
    const std::size_t last = std::max<std::size_t>(bytes, 64) - 1;
    const auto shift = static_cast<std::size_t>(std::bit_width(last)) - 3;
    return 4 * shift + (last >> shift) - 3;
}

std::size_t bytesOfClass(std::size_t sizeClass) {
    return (4 + sizeClass % 4) << (sizeClass / 4);
}

} // namespace

class MemoryPool::Lock {
public:
    Lock(const MemoryPool& pool, std::atomic_flag& flag) : flag_(pool.isShared_ ? &flag : nullptr) {
        while (flag_ && flag_->test_and_set(std::memory_order_acquire)) {
        }
    }

    ~Lock() {
        if (flag_)
            flag_->clear(std::memory_order_release);
    }

    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;

private:
    std::atomic_flag* flag_;
};

MemoryPool::~MemoryPool() {
    while (chunks_)
        removeChunk(chunks_);
}

void* MemoryPool::allocate(MemoryPool* pool, std::size_t bytes, std::size_t alignment) {
    if (bytes > SIZE_MAX / 4)
        return nullptr;
    alignment = std::max(alignment, sizeof(Header));
    const std::size_t sizeClass = sizeClassFor(bytes + alignment);
    std::size_t taken = sizeClass;
    void* block = nullptr;
    if (!pool) {
        // The header fits only if the block is aligned to its size.
        block = mallocAligned(bytes + alignment);
    } else {
        // A buffer whose size varies between frames can reuse a block up to twice as large.
        const std::size_t last = sizeClass + (bytes > minBorrowingBytes ? 4 : 0);
        while (!(block = pool->takeFree(taken)) && taken < last)
            ++taken;
        if (!block)
            block = pool->take(taken = sizeClass);
    }
    if (!block)
        return nullptr;

    const std::size_t offset =
        alignment - (reinterpret_cast<std::uintptr_t>(block) & (alignment - 1));
    std::byte* memory = static_cast<std::byte*>(block) + offset;
    ::new (memory - sizeof(Header))
        Header{pool, static_cast<std::uint32_t>(taken), static_cast<std::uint32_t>(offset)};
    return memory;
}

void MemoryPool::release(void* memory) {
    if (!memory)
        return;
    const Header header = static_cast<Header*>(memory)[-1];
    void* block = static_cast<std::byte*>(memory) - header.offset;
    if (header.pool)
        header.pool->put(block, header.sizeClass);
    else
        std::free(block);
}

void MemoryPool::trim() {
    for (std::size_t sizeClass = sizeClassFor(maxSmallBytes + 1); sizeClass < freeLists_.size();
         ++sizeClass) {
        while (void* block = takeFree(sizeClass))
            removeChunk(static_cast<Chunk*>(block) - 1);
    }
}

void* MemoryPool::take(std::size_t sizeClass) {
    const std::size_t bytes = bytesOfClass(sizeClass);
    const std::size_t count = bytes > maxSmallBytes ? 1 : slabBytes / bytes;
    void* blocks = addChunk(count * bytes);
    if (!blocks) {
        trim();
        blocks = addChunk(count * bytes);
    }
    for (std::size_t i = count - 1; blocks && i > 0; --i)
        put(static_cast<std::byte*>(blocks) + i * bytes, sizeClass);
    return blocks;
}

void* MemoryPool::takeFree(std::size_t sizeClass) {
    FreeList& list = freeLists_[sizeClass];
    const Lock lock(*this, list.isLocked);
    FreeBlock* block = list.first;
    if (block)
        list.first = block->next;
    return block;
}

void MemoryPool::put(void* block, std::size_t sizeClass) {
    FreeList& list = freeLists_[sizeClass];
    const Lock lock(*this, list.isLocked);
    list.first = ::new (block) FreeBlock{list.first};
}

void* MemoryPool::addChunk(std::size_t bytes) {
    bytes += sizeof(Chunk);
    const Lock lock(*this, chunksAreLocked_);
    void* memory = bytes <= options_.memoryLimit - totalBytes_
                       ? options_.allocate(options_.user, bytes)
                       : nullptr;
    if (!memory)
        return nullptr;

    totalBytes_ += bytes;
    chunks_ = ::new (memory) Chunk{nullptr, chunks_, bytes};
    if (chunks_->next)
        chunks_->next->previous = chunks_;
    return chunks_ + 1;
}

void MemoryPool::removeChunk(Chunk* chunk) {
    const Lock lock(*this, chunksAreLocked_);
    (chunk->previous ? chunk->previous->next : chunks_) = chunk->next;
    if (chunk->next)
        chunk->next->previous = chunk->previous;
    totalBytes_ -= chunk->bytes;
    options_.release(options_.user, chunk, chunk->bytes);
}

} // namespace ember::runtime
