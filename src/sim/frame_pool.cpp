#include "sim/frame_pool.h"

#include <utility>

namespace ember::sim {

std::shared_ptr<Frame> FramePool::take() {
    std::unique_ptr<Frame> frame;
    {
        const std::lock_guard lock(spare_->mutex);
        frame = std::move(spare_->frame);
    }
    const auto giveBack = [pool = std::weak_ptr(spare_)](Frame* released) {
        std::unique_ptr<Frame> owned(released);
        if (const std::shared_ptr<Spare> spare = pool.lock();
            spare && owned->objects.size() >= minKeptObjects) {
            const std::lock_guard lock(spare->mutex);
            std::swap(spare->frame, owned);
        }
    };
    return {frame ? frame.release() : new Frame, giveBack};
}

} // namespace ember::sim
