#pragma once

#include <atomic>
#include <memory>

namespace ember {

/// A value that is computed when it is first needed, on any thread. Threads that ask at once may
/// each compute it, so the function must be pure.
template <class T>
class Lazy {
public:
    Lazy() = default;
    Lazy(const Lazy&) = delete;
    Lazy& operator=(const Lazy&) = delete;
    ~Lazy() { delete value_.load(); }

    template <class Compute>
    const T& get(Compute compute) const {
        const T* known = value_.load(std::memory_order_acquire);
        if (known)
            return *known;
        auto computed = std::make_unique<const T>(compute());
        return value_.compare_exchange_strong(known, computed.get()) ? *computed.release() : *known;
    }

private:
    mutable std::atomic<const T*> value_ = nullptr;
};

} // namespace ember
