#pragma once

#include "algo/rigs/skeleton.h"

#include <memory>

namespace ember {

/// The keys of one part of one joint, or of one morph, interpolated as in glTF.
struct ClipChannel {
    enum class Drives { Translation, Rotation, Scale, Morph };
    enum class Between { Step, Linear, Cubic };

    Drives drives = Drives::Rotation;
    std::size_t index = 0;
    std::shared_ptr<const std::vector<double>> times; ///< Rising, and not empty.

    /// One for each time. A cubic has three: the tangent in, the value and the tangent out.
    std::vector<glm::vec4> values{};
    Between between = Between::Linear;

    /// It holds beyond its ends.
    glm::dvec4 valueAt(double seconds) const;
};

struct ClipEvent {
    double time = 0;
    std::string name;
    std::string joint{};
};

struct Clip {
    std::string name;
    double duration = 0;
    std::vector<ClipChannel> channels{};
    std::vector<ClipEvent> events{};

    /// Sets what it has channels for, and leaves the rest.
    void apply(double seconds, Posture& posture) const;

    /// The highest joint whose place it animates, which is what carries the body along.
    std::optional<std::size_t> rootJoint() const;

    /// From postures at an even rate, the first at time 0.
    static Clip sampled(std::string name, const std::vector<Posture>& postures, double perSecond);
};

} // namespace ember
