#pragma once

#include "algo/rigs/skeleton.h"

#include <memory>

namespace ember::rigs {

/// The keys of one joint's translation, rotation or scale, or of one morph weight. They are
/// interpolated as in glTF.
struct ClipChannel {
    enum class TargetPath { Translation, Rotation, Scale, Morph };
    enum class InterpolationMode { Step, Linear, Cubic };

    TargetPath path = TargetPath::Rotation;
    std::size_t index = 0;
    std::shared_ptr<const std::vector<double>> times; ///< Increasing, and not empty.

    /// One value per time, or three if cubic: the in-tangent, the value and the out-tangent.
    std::vector<glm::vec4> values{};
    InterpolationMode interpolation = InterpolationMode::Linear;

    /// Times before the first key or after the last give that key's value.
    glm::dvec4 valueAt(double seconds) const;
};

/// A named instant in a clip, such as a footstep, optionally at a joint.
struct ClipEvent {
    double time = 0;
    std::string name;
    std::string joint{};
};

/// A skeletal animation clip. Times are in seconds.
struct Clip {
    std::string name;
    double duration = 0;
    std::vector<ClipChannel> channels{};
    std::vector<ClipEvent> events{};

    /// Writes the animated channels into `pose`, and leaves the rest of the pose unchanged.
    void apply(double seconds, SkeletonPose& pose) const;

    /// The first joint in hierarchy order whose translation is animated. It carries the root
    /// motion.
    std::optional<std::size_t> rootJoint() const;

    /// Builds a clip from poses sampled at `sampleRate` per second, starting at time 0.
    static Clip fromPoses(std::string name, const std::vector<SkeletonPose>& poses,
                          double sampleRate);
};

} // namespace ember::rigs
