#pragma once

#include "sim/influences.h"

#include <mutex>

namespace ember::sim {

class ProviderGroup;

/// The latest influences of each provider group in one document, so that they are evaluated once
/// for all the islands that ask in turn. It is thread-safe.
class InfluenceCache {
public:
    std::shared_ptr<const Influences> get(const ProviderGroup& group, Interval interval,
                                          const std::function<Influences()>& evaluate);

    /// Call this when anything that the providers read has changed.
    void clear();

private:
    struct Entry {
        const ProviderGroup* group;
        Interval interval;
        std::shared_ptr<const Influences> influences;
    };

    std::mutex mutex_;
    std::vector<Entry> entries_;
};

} // namespace ember::sim
