#pragma once

#include "kinds/particles/compiled_emitter.h"

#include <deque>

namespace ember::particles {

/// A particle that is due to be emitted.
///
/// The id encodes the cause, so that adding a burst renumbers nothing else. Births by rate count
/// from 0, those of burst `b` from (b + 1)·2⁴⁰, and those by distance from 2⁵¹. A triggered birth
/// has a hash of its cause, from 2⁵² up. Every id fits a JSON number exactly. Each iteration of a
/// loop reuses the same ids, and so the same random numbers.
struct Birth {
    std::uint64_t id;
    Ticks time;
    const sim::Event* parent = nullptr; ///< If set, the particle starts there, not at the emitter.
};

/// A list of births with a limited capacity.
struct BirthQueue {
    std::int64_t capacity;
    std::vector<Birth> list{};
    bool overflowed = false;

    /// Called when the list is full, to consume its births and set the new capacity.
    std::function<void(BirthQueue&)> flush{};

    bool add(const Birth& birth) {
        if (std::ssize(list) >= capacity && !list.empty() && flush)
            flush(*this);
        constexpr std::size_t usualBirths = 8;
        if (list.empty())
            list.reserve(usualBirths);
        if (std::ssize(list) < capacity)
            list.push_back(birth);
        else
            overflowed = true;
        return !overflowed;
    }
};

/// Repeats every birth in `due` on each agent of a crowd. The new births point into `agentEvents`.
void addBirthsOnAgents(const EmitterStep& step, const std::vector<agents::AgentState>& agents,
                       const std::vector<Birth>& due, std::deque<sim::Event>& agentEvents,
                       BirthQueue& births);

/// Decides when an emitter's particles are born.
class EmissionSchedule {
public:
    /// A trigger-only emitter plays its bursts for at most this many events at once.
    static constexpr std::size_t maxPlaybacks = 100'000;

    std::size_t bytes() const { return playbacks_.size() * sizeof(BurstPlayback); }
    bool droppedPlaybacks() const { return droppedPlaybacks_; }

    /// Call `addDue` once per step. The births' parent pointers are valid until the next call of
    /// either function.
    void addDue(const EmitterStep& step, BirthQueue& births);
    void addTriggered(const EmitterStep& step, std::span<const sim::Event> events,
                      BirthQueue& births);

    /// Skips from the end of one step to the end of another without emitting. The emitter must have
    /// no rate over distance. Returns how many particles its rate would have emitted.
    double skipSteps(const model::Document& document, const model::Object& object,
                     std::int64_t from, std::int64_t to);

private:
    /// One playback of a trigger-only emitter's bursts.
    struct BurstPlayback {
        sim::Event event;
        bool hasPosition;
    };

    /// The running total of particles due. Particle n is born when it reaches n + ½, plus jitter.
    struct Accumulator {
        double total = 0;
        double gain = 1; ///< In a loop, rounds each iteration's total to a whole number.
    };

    void startLoopIteration(const EmitterStep& step, const Loop& loop);
    void addContinuous(const EmitterStep& step, BirthQueue& births);
    void addPlaybackBirths(const EmitterStep& step, BirthQueue& births);
    void startPlayback(BurstPlayback playback);

    Accumulator byRate_;
    Accumulator byDistance_;
    std::vector<BurstPlayback> playbacks_;
    bool droppedPlaybacks_ = false;
};

} // namespace ember::particles
