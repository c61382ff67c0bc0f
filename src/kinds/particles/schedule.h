#pragma once

#include "kinds/particles/emitter.h"

#include <deque>

namespace ember {

/// A particle's id says where it came from, so that adding a burst renumbers nothing else: births
/// by rate count from 0, those of burst `b` from (b + 1)·2⁴⁰ and those by distance from 2⁵¹. One
/// that an event caused has a hash of the cause, from 2⁵² up. All fit a JSON number exactly.
/// In a loop, each lap has the same ids again, and so the same random numbers.
struct Birth {
    std::uint64_t id;
    Ticks time;
    const Event* parent = nullptr; ///< It starts from there, and not from the emitter.
};

/// As many births as there is room for.
struct Births {
    std::int64_t room;
    std::vector<Birth> list{};
    bool turnedAway = false;

    /// Called when the list is full, to take what is in it and say how much room there is then.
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

/// Has each agent of a crowd bear all that are `due`. The new births point into `places`.
void addOnAgents(const Step& step, const std::vector<Body>& agents, const std::vector<Birth>& due,
                 std::deque<Event>& places, Births& births);

/// When an emitter's particles are born.
class Schedule {
public:
    /// A trigger-only emitter plays its bursts for at most this many events at once.
    static constexpr std::size_t mostRuns = 100'000;

    std::size_t bytes() const { return runs_.size() * sizeof(Run); }
    bool droppedRuns() const { return droppedRuns_; }

    /// Once for each step. The births' parents last until the next call of either.
    void addDue(const Step& step, Births& births);
    void addCaused(const Step& step, std::span<const Event> events, Births& births);

    /// Goes from the end of one step to the end of another, for an emitter that lays nothing by
    /// distance, and bears none. Gives how many its rate would have borne.
    double pass(const Document& document, const Object& object, std::int64_t from, std::int64_t to);

private:
    /// One playing of a trigger-only emitter's bursts.
    struct Run {
        Event event;
        bool hasPlace;
    };

    /// A stream's running sum, in which particle n is born at n + ½, give or take the jitter.
    struct Sum {
        double total = 0;
        double gain = 1; ///< In a loop, it makes a lap's total a whole number.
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
