#pragma once

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

namespace ember {

/// Returns the cached result of `make()`, which must be a pure function of `key` and must not start
/// a parallel loop. Each call site caches its `Count` most recently used results, for all threads.
template <class Made, std::size_t Count, class Key, class Make>
std::shared_ptr<const Made> remembered(const Key& key, Make make) {
    static std::mutex mutex;
    static std::list<std::pair<Key, std::shared_ptr<const Made>>> recent;

    const std::lock_guard lock(mutex);
    const auto known = std::find_if(recent.begin(), recent.end(),
                                    [&](const auto& entry) { return entry.first == key; });
    if (known != recent.end())
        recent.splice(recent.begin(), recent, known);
    else
        recent.emplace_front(key, std::make_shared<const Made>(make()));
    if (recent.size() > Count)
        recent.pop_back();
    return recent.front().second;
}

} // namespace ember
