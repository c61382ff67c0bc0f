#pragma once

#include "kinds/particles/emitter.h"

#include <deque>

namespace ember {

/// A particle that is due to be emitted.
///
/// The id encodes the cause, so that adding a burst renumbers nothing else. Births by rate count
/// from 0, those of burst `b` from (b + 1)·2⁴⁰, and those by distance from 2⁵¹. A triggered birth
/// has a hash of its cause, from 2⁵² up. Every id fits a JSON number exactly. Each iteration of a
/// loop reuses the same ids, and so the same random numbers.
struct Birth {
    std::uint64_t id;
    Ticks time;
    const Event* parent = nullptr; ///< If set, the particle starts there, not at the emitter.
};

/// A list of births with a limited capacity.
struct Births {
    std::int64_t room;
    std::vector<Birth> list{};
    bool turnedAway = false;

    /// Called when the list is full, to consume its births and set the new capacity.
    std::function<void(Births&)> makeRoom{};

    bool add(const Birth& birth) {
        if (std::ssize(list) >= room && !list.empty() && makeRoom)
            makeRoom(*this);
        if (std::ssize(list) < room)
            list.push_back(birth);
        else
            turnedAway = true;
        return !turnedAway;
    }
};

/// Repeats every birth in `due` on each agent of a crowd. The new births point into `agentEvents`.
void addOnAgents(const Step& step, const std::vector<Body>& agents, const std::vector<Birth>& due,
                 std::deque<Event>& places, Births& births);

/// Decides when an emitter's particles are born.
class Schedule {
public:
    /// A trigger-only emitter plays its bursts for at most this many events at once.
    static constexpr std::size_t mostRuns = 100'000;

    std::size_t bytes() const { return runs_.size() * sizeof(Run); }
    bool droppedRuns() const { return droppedRuns_; }

    /// Call `addDue` once per step. The births' parent pointers are valid until the next call of
    /// either function.
    void addDue(const Step& step, Births& births);
    void addCaused(const Step& step, std::span<const Event> events, Births& births);

    /// Skips from the end of one step to the end of another without emitting. The emitter must have
    /// no rate over distance. Returns how many particles its rate would have emitted.
    double pass(const Document& document, const Object& object, std::int64_t from, std::int64_t to);

private:
    /// One playback of a trigger-only emitter's bursts.
    struct Run {
        Event event;
        bool hasPlace;
    };

    /// The running total of particles due. Particle n is born when it reaches n + ½, plus jitter.
    struct Sum {
        double total = 0;
        double gain = 1; ///< In a loop, rounds each iteration's total to a whole number.
    };

    void startLap(const Step& step, const Loop& loop);
    void addFlowing(const Step& step, Births& births);
    void addRuns(const Step& step, Births& births);
    void remember(Run run);

    Sum byRate_;
    Sum byDistance_;
    std::vector<Run> runs_;
    bool droppedRuns_ = false;
};

} // namespace ember
