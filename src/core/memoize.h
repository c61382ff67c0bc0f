#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

#include "core/caches.h"

namespace ember {

/// Returns the cached result of `make()`, which must be a pure function of `key` and must not start
/// a parallel loop. Each call site caches its `Count` most recently used results, for all threads.
template <class Made, std::size_t Count, class Key, class Make>
std::shared_ptr<const Made> memoize(const Key& key, Make make) {
    struct Cache {
        std::mutex mutex;
        std::list<std::pair<Key, std::shared_ptr<const Made>>> entries;
    };
    auto& [mutex, cache] = currentCaches().get<Cache>();

    const std::lock_guard lock(mutex);
    const auto found = std::find_if(cache.begin(), cache.end(),
                                    [&](const auto& entry) { return entry.first == key; });
    if (found != cache.end())
        cache.splice(cache.begin(), cache, found);
    else
        cache.emplace_front(key, std::make_shared<const Made>(make()));
    if (cache.size() > Count)
        cache.pop_back();
    return cache.front().second;
}

} // namespace ember
