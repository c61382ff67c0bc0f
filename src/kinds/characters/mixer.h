#pragma once

#include "kinds/characters/repertoire.h"

namespace ember {

/// One actor's playback position and weight in each of its clips.
struct Playhead {
    struct Layer {
        Play play;
        int state = -1;      ///< The state that started the layer, or -1.
        double progress = 0; ///< In seconds, accumulated over all loops.
        double weight = 0;   ///< Including the fade in and out.
        bool hasBegun = false;
    };

    std::vector<Layer> acted; ///< Started by states, the latest last.
    std::vector<Layer> keyed; ///< One for each of the character's own clips.
    double seconds = 0;
    double lag = 0;    ///< In seconds. It desynchronises the members of a crowd.
    double stride = 0; ///< The phase of the locomotion cycle, from 0 to 1.
    double speed = 0;  ///< Smoothed ground speed, in object space.

    /// Fades a clip in over the current layers, which keep playing beneath it.
    void begin(Play play, int state);

    /// Fades out the layers that a state started.
    void end(int state);
};

/// Advances and blends a character's clips: locomotion at the bottom, then the clips that states
/// play, then the clips on the timeline.
class Mixer {
public:
    struct Progress {
        glm::dvec3 travel{0}; ///< In object space.
        std::vector<ClipEvent> events;
    };

    /// The part of a clip that is played, after trimming.
    struct Cut {
        const Repertoire::Entry* entry = nullptr;
        std::string_view name{};
        double in = 0;
        double span = 0;
        bool loops = true;
        glm::dvec3 travel{0}; ///< Over the whole range: horizontal, in object space.

        /// 0 at the start of the range and 1 at its end. A looping range counts on past 1.
        double lapsAt(double progress) const;
    };

    Mixer(const Physique& physique, const Character& character);

    /// `speed` is the actor's ground speed, excluding root motion.
    Progress advance(Playhead& playhead, Interval over, double speed) const;

    Posture posture(const Playhead& playhead) const;

    /// A missing clip counts as ended. A looping clip ends after its first loop.
    bool hasEnded(const Playhead::Layer& layer) const;

    Cut cutOf(const Play& play) const;

    /// Visits the clip's own events and those that the character adds to it, if they lie within the
    /// range. Each is passed with its position in the range, from 0 to 1.
    template <class Visit>
    void visitEvents(const Cut& cut, Visit visit) const {
        const auto consider = [&](const ClipEvent& event) {
            if (const double share = (event.time - cut.in) / cut.span; share >= 0 && share <= 1)
                visit(event, share);
        };
        for (const ClipEvent& event : cut.entry->clip->events)
            consider(event);
        for (const Character::Beat& beat : character_.clipEvents) {
            if (beat.clip == cut.name)
                consider({beat.time, beat.event, beat.joint});
        }
    }

private:
    struct GaitMix {
        double walk = 0;
        double run = 0;
        double stridesPerSecond = 0;
    };

    Cut gaitOf(const std::string& name) const;
    GaitMix gaitAt(double speed) const;
    void lay(const Cut& cut, double laps, double weight, const std::string& mask, bool inPlace,
             Posture& posture) const;
    void addEvents(const Cut& cut, double fromLaps, double toLaps,
                   std::vector<ClipEvent>& events) const;

    /// Returns the fraction of the layers beneath that still shows through.
    double advanceLayer(Playhead::Layer& layer, const Playhead& playhead, double showing,
                        Progress& progress) const;

    const Physique& physique_;
    const Character& character_;
    Cut idle_;
    Cut walk_;
    Cut run_;
    double walkSpeed_;
    double runSpeed_;
};

} // namespace ember
