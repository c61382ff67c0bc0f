#include "io/models/gltf_animations.h"

#include "io/assets/motion_files.h"

#include <algorithm>

namespace ember::io {
namespace {

rigs::ClipChannel::InterpolationMode interpolationModeNamed(const std::string& name) {
    using enum rigs::ClipChannel::InterpolationMode;
    if (name != "LINEAR" && name != "STEP" && name != "CUBICSPLINE")
        failGltf(fmt::format(
            "an animation's interpolation is \"{}\", not LINEAR, STEP or CUBICSPLINE", name));
    return name == "LINEAR" ? Linear : name == "STEP" ? Step : Cubic;
}

class GltfClipReader {
public:
    GltfClipReader(const tinygltf::Model& model, const std::map<int, GltfNodeTarget>& targets)
        : model_(model), targets_(targets) {}

    std::vector<rigs::Clip> read() {
        for (const tinygltf::Animation& animation : model_.animations)
            readClip(animation);
        return std::move(clips_);
    }

private:
    void readClip(const tinygltf::Animation& animation) {
        const std::size_t index = clips_.size();
        const auto hasSameName = [&](const rigs::Clip& other) {
            return other.name == animation.name;
        };
        rigs::Clip clip{
            animation.name.empty() || std::any_of(clips_.begin(), clips_.end(), hasSameName)
                ? fmt::format("{}{}", animation.name.empty() ? "clip" : animation.name + '.',
                              index + 1)
                : animation.name};
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (targets_.contains(channel.target_node))
                readChannel(channel, gltfEntry(animation.samplers, channel.sampler, "sampler"),
                            clip);
        }
        clips_.push_back(std::move(clip));
    }

    void readChannel(const tinygltf::AnimationChannel& source,
                     const tinygltf::AnimationSampler& sampler, rigs::Clip& clip) {
        using enum rigs::ClipChannel::TargetPath;
        static const std::map<std::string, rigs::ClipChannel::TargetPath> paths{
            {"translation", Translation},
            {"rotation", Rotation},
            {"scale", Scale},
            {"weights", Morph}};
        const auto path = paths.find(source.target_path);
        if (path == paths.end())
            return;

        rigs::ClipChannel channel{path->second, targets_.at(source.target_node).joint,
                                  readKeyTimes(sampler.input)};
        channel.interpolation = interpolationModeNamed(sampler.interpolation);
        const auto [first, count] = channel.path == Morph
                                        ? targets_.at(source.target_node).morphs
                                        : std::pair(channel.index, std::size_t{1});
        const std::vector<glm::vec4> values = readAccessor(model_, sampler.output);
        const std::size_t keys =
            channel.times->size() *
            (channel.interpolation == rigs::ClipChannel::InterpolationMode::Cubic ? 3 : 1);
        if (values.size() != keys * count)
            failGltf(
                fmt::format("animation {} has {} values in accessor {}, where its times need {}",
                            clips_.size(), values.size(), sampler.output, keys * count));
        if (sampleCount_ += values.size(); sampleCount_ > maxMotionSamples)
            failGltf(fmt::format("it has more than {} keys", maxMotionSamples));

        clip.duration = std::max(clip.duration, channel.times->back());
        for (std::size_t i = 0; i < count; ++i) {
            rigs::ClipChannel& added = clip.channels.emplace_back(channel);
            added.index = first + i;
            for (std::size_t key = 0; key < keys; ++key)
                added.values.push_back(values[key * count + i]);
        }
    }

    std::shared_ptr<const std::vector<double>> readKeyTimes(int accessor) {
        auto& cached = times_[accessor];
        if (cached)
            return cached;
        std::vector<double> times;
        for (const glm::vec4& time : readAccessor(model_, accessor))
            times.push_back(time.x);
        if (times.empty() || !std::is_sorted(times.begin(), times.end()))
            failGltf(fmt::format("the times in accessor {} are missing or out of order", accessor));
        return cached = std::make_shared<const std::vector<double>>(std::move(times));
    }

    const tinygltf::Model& model_;
    const std::map<int, GltfNodeTarget>& targets_;
    std::vector<rigs::Clip> clips_;
    std::map<int, std::shared_ptr<const std::vector<double>>> times_;
    std::size_t sampleCount_ = 0;
};

} // namespace

std::vector<rigs::Clip> readGltfClips(const tinygltf::Model& model,
                                      const std::map<int, GltfNodeTarget>& targets) {
    return GltfClipReader(model, targets).read();
}

} // namespace ember::io
