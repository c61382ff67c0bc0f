#pragma once

#include "sim/frame.h"

#include <mutex>

namespace ember::sim {

/// Keeps the last frame that was let go of, because writing over a frame is much quicker than
/// making a new one. Its frames may be released on any thread, and may outlive it.
class FramePool {
public:
    /// A frame to be written over, which returns to the pool with its last owner.
    std::shared_ptr<Frame> take();

private:
    struct Spare {
        std::mutex mutex;
        std::unique_ptr<Frame> frame;
    };

    std::shared_ptr<Spare> spare_ = std::make_shared<Spare>();
};

} // namespace ember::sim
