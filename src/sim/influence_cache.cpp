#include "sim/influence_cache.h"

#include <algorithm>

namespace ember::sim {

std::shared_ptr<const Influences> InfluenceCache::get(const ProviderGroup& group, Interval interval,
                                                      const std::function<Influences()>& evaluate) {
    const std::lock_guard lock(mutex_);
    const auto known = std::ranges::find(entries_, &group, &Entry::group);
    Entry& entry = known == entries_.end() ? entries_.emplace_back(Entry{&group, {}, {}}) : *known;
    if (!entry.influences || entry.interval != interval)
        entry = {&group, interval, std::make_shared<const Influences>(evaluate())};
    return entry.influences;
}

void InfluenceCache::clear() {
    const std::lock_guard lock(mutex_);
    entries_.clear();
}

} // namespace ember::sim
