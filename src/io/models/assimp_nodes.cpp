#include "io/models/assimp_nodes.h"

#include "algo/geometry/rotation.h"
#include "io/assets/motion_files.h"
#include "io/json/json_node.h"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <span>

namespace ember::io {
namespace {

/// Converts from the axes that an FBX file declares to ours: X right, Y up and Z to the front.
glm::dmat4 axisConversionOf(const aiScene& scene) {
    const std::array<std::string, 3> keys{"CoordAxis", "UpAxis", "FrontAxis"};
    glm::dmat3 conversion(0);
    for (int ours = 0; ours < 3 && scene.mMetaData; ++ours) {
        std::int32_t theirs = -1;
        std::int32_t sign = 1;
        scene.mMetaData->Get(keys.at(ours), theirs);
        scene.mMetaData->Get(keys.at(ours) + "Sign", sign);
        if (theirs >= 0 && theirs < 3)
            conversion[theirs][ours] = sign < 0 ? -1 : 1;
    }
    return glm::determinant(conversion) == 0 ? glm::dmat4(1) : glm::dmat4(conversion);
}

/// The keys of one Assimp node, as a clip for a skeleton of one joint.
struct NodeMotion {
    NodeMotion(const aiNodeAnim& source, const aiAnimation& animation) {
        using enum rigs::ClipChannel::TargetPath;
        const auto add = [&](rigs::ClipChannel::TargetPath path, const auto* keys, unsigned count,
                             auto toValue) {
            std::map<double, glm::vec4> sorted;
            for (const auto& key : std::span(keys, count)) {
                const double time = secondsOf(animation, key.mTime);
                if (!std::isfinite(time + glm::length(toValue(key.mValue))))
                    throw ReadException(
                        {{},
                         {},
                         fmt::format("a key of {} is not finite", source.mNodeName.C_Str())});
                sorted[time] = toValue(key.mValue);
            }
            auto keyTimes = std::make_shared<std::vector<double>>();
            rigs::ClipChannel channel{path, 0, keyTimes};
            for (const auto& [time, value] : sorted) {
                keyTimes->push_back(time);
                channel.values.push_back(value);
            }
            times.insert(times.end(), keyTimes->begin(), keyTimes->end());
            if (count > 0)
                clip.channels.push_back(std::move(channel));
        };
        const auto vector = [](const aiVector3D& value) {
            return glm::vec4(value.x, value.y, value.z, 0);
        };
        add(Translation, source.mPositionKeys, source.mNumPositionKeys, vector);
        add(Rotation, source.mRotationKeys, source.mNumRotationKeys, [](const aiQuaternion& value) {
            return glm::vec4(value.x, value.y, value.z, value.w);
        });
        add(Scale, source.mScalingKeys, source.mNumScalingKeys, vector);
    }

    glm::dmat4 matrixAt(double seconds) const {
        rigs::SkeletonPose pose{{rigs::JointPose()}};
        clip.apply(seconds, pose);
        return pose.joints.front().matrix();
    }

    rigs::Clip clip{""};
    std::vector<double> times;
};

void addMovingChannels(std::size_t joint, const rigs::JointPose& rest,
                       const std::shared_ptr<const std::vector<double>>& times,
                       const std::vector<rigs::JointPose>& poses, rigs::Clip& clip) {
    using enum rigs::ClipChannel::TargetPath;
    for (const rigs::ClipChannel::TargetPath path : {Translation, Rotation, Scale}) {
        const auto valueOf = [&](const rigs::JointPose& pose) {
            return path == Rotation ? glm::vec4(geometry::toComponents(pose.rotation))
                                    : glm::vec4(path == Scale ? pose.scale : pose.translation, 0);
        };
        rigs::ClipChannel channel{path, joint, times};
        for (const rigs::JointPose& pose : poses)
            channel.values.push_back(valueOf(pose));
        if (std::ranges::any_of(channel.values, [&](const glm::vec4& value) {
                return glm::distance(value, valueOf(rest)) > 1e-5F * glm::length(value) + 1e-8F;
            }))
            clip.channels.push_back(std::move(channel));
    }
}

} // namespace

glm::dmat4 toMatrix(const aiMatrix4x4& matrix) {
    const glm::dmat4 converted = glm::transpose(glm::make_mat4(matrix[0]));
    if (!std::isfinite(glm::length(converted * glm::dvec4(1))))
        throw ReadException({{}, {}, "a transform holds a number that is not finite"});
    return converted;
}

double secondsOf(const aiAnimation& animation, double time) {
    return time / (animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : 25);
}

AssimpNodes::AssimpNodes(const aiScene& scene, ModelFile& file)
    : axisConversion_(axisConversionOf(scene)) {
    std::vector<std::pair<std::vector<const aiNode*>, std::optional<std::size_t>>> pending{
        {{scene.mRootNode}, std::nullopt}};
    for (std::size_t i = 0; i < pending.size(); ++i) {
        auto [chain, parent] = std::move(pending[i]);
        const aiNode& node = *chain.back();
        const bool isHelper =
            i == 0 ||
            std::string_view(node.mName.C_Str()).find("_$AssimpFbx$_") != std::string_view::npos;
        if (!isHelper || node.mNumMeshes > 0) {
            glm::dmat4 matrix = parent ? glm::dmat4(1) : axisConversion_;
            for (const aiNode* link : chain)
                matrix *= toMatrix(link->mTransformation);
            parent = file.addNode({i > 0 && node.mName.length > 0 ? node.mName.C_Str() : "node",
                                   parent, rigs::JointPose::fromMatrix(matrix)});
            indices_.emplace(node.mName.C_Str(), *parent);
            chains_.push_back(std::exchange(chain, {}));
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            pending.emplace_back(chain, parent).first.push_back(child);
    }
}

std::optional<std::size_t> AssimpNodes::find(const aiString& name) const {
    const auto found = indices_.find(name.C_Str());
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

rigs::Clip AssimpNodes::readClip(const aiAnimation& animation, const rigs::Skeleton& skeleton) {
    std::map<std::string, NodeMotion> motions;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels))
        motions.emplace(channel->mNodeName.C_Str(), NodeMotion(*channel, animation));

    rigs::Clip clip{animation.mName.C_Str()};
    for (std::size_t joint = 0; joint < chains_.size(); ++joint) {
        std::vector<const NodeMotion*> links;
        std::set<double> times;
        for (const aiNode* node : chains_[joint]) {
            const auto found = motions.find(node->mName.C_Str());
            links.push_back(found == motions.end() ? nullptr : &found->second);
            if (links.back())
                times.insert(links.back()->times.begin(), links.back()->times.end());
        }
        if (times.empty())
            continue;
        if (sampleCount_ += 3 * times.size(); sampleCount_ > maxMotionSamples)
            throw ReadException(
                {{}, {}, fmt::format("it has more than {} keys", maxMotionSamples)});

        std::vector<rigs::JointPose> poses;
        for (const double time : times) {
            glm::dmat4 matrix = skeleton.joints[joint].parent ? glm::dmat4(1) : axisConversion_;
            for (std::size_t i = 0; i < links.size(); ++i)
                matrix *= links[i] ? links[i]->matrixAt(time)
                                   : toMatrix(chains_[joint][i]->mTransformation);
            poses.push_back(rigs::JointPose::fromMatrix(matrix));
        }
        addMovingChannels(joint, skeleton.joints[joint].rest,
                          std::make_shared<const std::vector<double>>(times.begin(), times.end()),
                          poses, clip);
        clip.duration = std::max(clip.duration, *times.rbegin());
    }
    return clip;
}

} // namespace ember::io
