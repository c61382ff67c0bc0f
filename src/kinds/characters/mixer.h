#pragma once

#include "kinds/characters/repertoire.h"

namespace ember {

/// Where one body has got to in each of its clips.
struct Playhead {
    struct Layer {
        Play play;
        int state = -1;      ///< The state that began it.
        double progress = 0; ///< Seconds of the clip since it began, over all loops.
        double weight = 0;   ///< With its fades.
        bool hasBegun = false;
    };

    std::vector<Layer> acted; ///< Begun by states, the latest last.
    std::vector<Layer> keyed; ///< One for each of the character's own clips.
    double seconds = 0;
    double lag = 0;    ///< Puts the members of a crowd out of step.
    double stride = 0; ///< The phase of its gait, in turns.
    double speed = 0;  ///< Over the ground, in the object's space, smoothed.

    /// It fades in over whatever is showing, which goes on playing beneath it.
    void begin(Play play, int state);

    /// Fades out what a state began.
    void end(int state);
};

/// Blends a character's clips.
class Mixer {
public:
    struct Progress {
        glm::dvec3 travel{0}; ///< Root motion, in the object's space.
        std::vector<ClipEvent> events;
    };

    /// The part of a clip that is played.
    struct Cut {
        const Repertoire::Entry* entry = nullptr;
        std::string_view name{};
        double in = 0;
        double span = 0;
        bool loops = true;
        glm::dvec3 travel{0}; ///< From end to end: level, in the object's space.

        /// In times through it.
        double lapsAt(double progress) const;
    };

    Mixer(const Physique& physique, const Character& character);

    /// `speed` is how fast it has moved, other than by root motion.
    Progress advance(Playhead& playhead, Interval over, double speed) const;

    Posture posture(const Playhead& playhead) const;

    /// A clip that is missing has ended. One that loops has after its first time through.
    bool hasEnded(const Playhead::Layer& layer) const;

    Cut cutOf(const Play& play) const;

    /// Visits the clip's own events and those that the character adds, if they are within the cut,
    /// each with the share of the cut that comes before it.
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

    /// Returns the share of what is beneath that it leaves showing.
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
