#pragma once

#include "sim/frame.h"

#include <mutex>

namespace ember::sim {

/// Recycles the last frame that was released, because reusing its objects is much quicker than
/// making new ones. Its frames may be released on any thread, and may outlive it.
class FramePool {
public:
    /// A frame with fewer is quick to make, so it is not worth the memory that it may hold.
    static constexpr std::size_t minKeptObjects = 64;

    /// A new or recycled frame, which returns to the pool with its last owner.
    std::shared_ptr<Frame> take();

private:
    struct Spare {
        std::mutex mutex;
        std::unique_ptr<Frame> frame;
    };

    std::shared_ptr<Spare> spare_ = std::make_shared<Spare>();
};

} // namespace ember::sim
