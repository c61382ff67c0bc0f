#pragma once

#include "core/platform.h"

#include <atomic>
#include <memory>
#include <mutex>

namespace ember {

/// Owns one cache of each type that is asked for. Caches hold only the results of pure functions.
class Caches {
public:
    /// Thread-safe. The cache itself must do its own locking.
    template <class Cache>
    Cache& get() {
        static constexpr char type = 0;
        if (void* found = find(&type))
            return *static_cast<Cache*>(found);

        const std::lock_guard lock(mutex_);
        if (!find(&type)) {
            auto entry = std::make_unique<Entry>(Entry{&type, std::make_shared<Cache>(), nullptr});
            entry->next = std::move(entries_);
            entries_ = std::move(entry);
            first_ = entries_.get();
        }
        return *static_cast<Cache*>(find(&type));
    }

private:
    struct Entry {
        const void* type;
        std::shared_ptr<void> cache;
        std::unique_ptr<Entry> next;
    };

    void* find(const void* type) const {
        for (const Entry* entry = first_; entry; entry = entry->next.get()) {
            if (entry->type == type)
                return entry->cache.get();
        }
        return nullptr;
    }

    std::mutex mutex_;
    std::unique_ptr<Entry> entries_;
    std::atomic<const Entry*> first_ =
        nullptr; ///< The list only grows at its front, so it is read without the lock.
};

} // namespace ember
