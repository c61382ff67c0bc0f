#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/caches.h"

namespace ember {

/// Returns `Derived(*source)`, computed once and cached for as long as the source lives. `Derived`
/// must be a pure function of the source, and must not keep a reference to the source.
template <class Derived, class Source>
std::shared_ptr<const Derived> memoizeDerived(const std::shared_ptr<const Source>& source) {
    struct Cache {
        std::mutex mutex;
        std::map<std::weak_ptr<const Source>, std::shared_ptr<const Derived>, std::owner_less<>>
            entries;
    };
    auto& [mutex, cache] = currentCaches().get<Cache>();

    const std::lock_guard lock(mutex);
    if (const auto found = cache.find(source); found != cache.end())
        return found->second;
    std::erase_if(cache, [](const auto& entry) { return entry.first.expired(); });
    return cache.emplace(source, std::make_shared<const Derived>(*source)).first->second;
}

} // namespace ember
