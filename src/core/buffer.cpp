#include "core/buffer.h"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>

namespace ember {
namespace {

constexpr std::size_t minKeptBytes = std::size_t{64} << 10U;
constexpr std::size_t maxTotalKeptBytes = std::size_t{128} << 20U;
constexpr std::size_t maxKeptBlocks = 64;

/// Rounds up by at most an eighth, so that a slowly changing count reuses its blocks.
std::size_t sizeClassOf(std::size_t bytes) {
    const std::size_t step = std::max(std::bit_floor(bytes), minKeptBytes) / 8;
    return (bytes + step - 1) / step * step;
}

class BlockCache {
public:
    BlockCache() { blocks_.reserve(maxKeptBlocks + 1); }

    void* acquire(std::size_t bytes) {
        const std::lock_guard lock(mutex_);
        const auto newest = std::find_if(blocks_.rbegin(), blocks_.rend(),
                                         [&](const Block& block) { return block.bytes == bytes; });
        return newest == blocks_.rend() ? ::operator new(bytes) : take(std::prev(newest.base()));
    }

    void release(void* memory, std::size_t bytes) {
        const std::lock_guard lock(mutex_);
        blocks_.push_back({memory, bytes});
        totalBytes_ += bytes;
        while (totalBytes_ > maxTotalKeptBytes || blocks_.size() > maxKeptBlocks)
            ::operator delete(take(blocks_.begin()));
    }

private:
    struct Block {
        void* memory;
        std::size_t bytes;
    };

    void* take(std::vector<Block>::iterator block) {
        void* memory = block->memory;
        totalBytes_ -= block->bytes;
        blocks_.erase(block);
        return memory;
    }

    std::mutex mutex_;
    std::vector<Block> blocks_; ///< Oldest first.
    std::size_t totalBytes_ = 0;
};

/// Never destroyed, since a static buffer may be released at any time.
BlockCache& blockCache() {
    static auto* const cache = new BlockCache;
    return *cache;
}

} // namespace

void* acquireBlock(std::size_t bytes) {
    return bytes < minKeptBytes ? ::operator new(bytes) : blockCache().acquire(sizeClassOf(bytes));
}

void releaseBlock(void* block, std::size_t bytes) noexcept {
    if (bytes < minKeptBytes)
        ::operator delete(block);
    else
        blockCache().release(block, sizeClassOf(bytes));
}

} // namespace ember
