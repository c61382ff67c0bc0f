#include "kinds/characters/animation_set.h"

#include "algo/rigs/figure.h"
#include "core/memoize.h"
#include "core/utf8_path.h"

#include <algorithm>

namespace ember::characters {
namespace {

constexpr std::size_t animationSetCacheSize = 64;
constexpr double maxRetargetedFrames = 100'000;

/// The cache key of an animation set: everything that the set depends on.
struct AnimationSetKey {
    rigs::RigPtr rig;
    std::vector<rigs::RigPtr> sources{};
    std::uint64_t motionsHash = 0;

    bool operator==(const AnimationSetKey&) const = default;
};

model::AssetKey rigAssetKey(const model::Object& object, const std::string& file) {
    const model::Property& positions =
        *model::findProperty(object.kind().properties, "bvh_positions");
    return {model::MediaType::Rig, file,
            object.value(model::PropertyPath(positions)).as<std::string>()};
}

rigs::Clip retargetClip(const rigs::Clip& clip, const rigs::Rig& source, const rigs::Rig& target,
                        const rigs::JointMap& map) {
    // Evenly spaced keys keep their rate. Sparser clips are resampled at 30 frames a second.
    double frames = std::ceil(30 * clip.duration);
    for (const rigs::ClipChannel& channel : clip.channels)
        frames = std::max(frames, static_cast<double>(channel.times->size() - 1));
    frames = std::clamp(frames, 1.0, maxRetargetedFrames);

    const rigs::Retargeter retargeter(source.skeleton, target.skeleton, map);
    std::vector<rigs::SkeletonPose> poses(static_cast<std::size_t>(frames) + 1, target.restPose());
    for (std::size_t i = 0; i < poses.size(); ++i) {
        rigs::SkeletonPose sourcePose = source.restPose();
        clip.apply(clip.duration * static_cast<double>(i) / frames, sourcePose);
        retargeter.apply(sourcePose, poses[i]);
    }

    rigs::Clip result =
        rigs::Clip::fromPoses(clip.name, poses, frames / std::max(clip.duration, 1e-6));
    for (rigs::ClipEvent event : clip.events) {
        const auto mapped = std::find(map.begin(), map.end(), source.skeleton.find(event.joint));
        event.joint = mapped == map.end() ? "" : target.skeleton.joints[mapped - map.begin()].name;
        result.events.push_back(std::move(event));
    }
    return result;
}

void addClip(AnimationSet& animations, const std::string& name,
             std::shared_ptr<const rigs::Clip> clip) {
    AnimationSet::Entry entry{std::move(clip)};
    const std::optional<std::size_t> root = entry.clip->rootJoint();
    for (const rigs::ClipChannel& channel : entry.clip->channels) {
        if (channel.path == rigs::ClipChannel::TargetPath::Translation && channel.index == root)
            entry.rootMotion = &channel;
    }
    if (const auto parent = root ? animations.rig->skeleton.joints[*root].parent : std::nullopt)
        entry.rootMotionSpace = animations.restMatrices[*parent];
    animations.clips.insert_or_assign(name, std::move(entry));
}

AnimationSet buildAnimationSet(const AnimationSetKey& key,
                               const std::vector<Character::MotionFile>& motions) {
    const rigs::Rig& rig = *key.rig;
    AnimationSet animations{key.rig, rigs::HumanoidMap(rig.skeleton),
                            rig.skeleton.modelMatrices(rig.restPose())};
    for (const rigs::Clip& clip : rig.clips)
        addClip(animations, clip.name, {key.rig, &clip});

    for (std::size_t i = 0; i < motions.size(); ++i) {
        const rigs::RigPtr& source = key.sources[i];
        if (!source)
            continue;
        const rigs::JointMap map = jointMapOf(motions[i], source->skeleton, rig.skeleton);
        for (const rigs::Clip& clip : source->clips) {
            // A BVH file's clip has no name of its own, so it takes the file's.
            const std::string& prefix = motions[i].name.empty() && clip.name == "motion"
                                            ? pathToUtf8(pathFromUtf8(motions[i].file).stem())
                                            : motions[i].name;
            const std::string name = prefix.empty()              ? clip.name
                                     : source->clips.size() == 1 ? prefix
                                                                 : prefix + '/' + clip.name;
            addClip(animations, name,
                    std::make_shared<rigs::Clip>(retargetClip(clip, *source, rig, map)));
        }
    }
    std::vector<std::string> names;
    for (const auto& [name, entry] : animations.clips)
        names.push_back(name);
    animations.guessedGaits = rigs::guessGaitClips(names);
    return animations;
}

std::shared_ptr<const AnimationSet> cachedAnimationSet(const model::Document& document,
                                                       const model::Object& object) {
    const Character& character = characterSettingsOf(object);
    const rigs::RigPtr loadedRig =
        model::resolveRig(document.assets(), rigAssetKey(object, character.rig));
    AnimationSetKey key{loadedRig ? loadedRig : rigs::builtInRig("figure")};
    Hasher hasher;
    for (const Character::MotionFile& motion : character.motions) {
        key.sources.push_back(rigOfMotion(document, object, motion));
        hasher.text(motion.file).text(motion.name).value(motion.jointMap.size());
        for (const Character::JointMapping& pair : motion.jointMap)
            hasher.text(pair.joint).text(pair.source);
    }
    key.motionsHash = hasher.result();

    return memoize<AnimationSet, animationSetCacheSize>(
        key, [&] { return buildAnimationSet(key, character.motions); });
}

} // namespace

const AnimationSet::Entry* AnimationSet::find(std::string_view name) const {
    const auto found = clips.find(name);
    return found == clips.end() ? nullptr : &found->second;
}

CharacterModel::CharacterModel(const model::Document& document, const model::Object& object)
    : animations(cachedAnimationSet(document, object)),
      modelRotation(geometry::fromEulerDegrees(characterSettingsOf(object).modelRotation)),
      rigToObject(rigs::JointPose{glm::dvec3(0), modelRotation,
                                  glm::dvec3(characterSettingsOf(object).modelScale)}
                      .matrix()) {
    geometry::Bounds bounds;
    for (std::size_t i = 0; i < skeleton().joints.size(); ++i) {
        const glm::dmat4 matrix = rigToObject * animations->restMatrices[i];
        bounds.add(glm::dvec3(matrix[3]));
        bounds.add(
            geometry::transformPoint(matrix, skeleton().joints[i].tip.value_or(glm::dvec3(0))));
    }
    lowestJointHeight = bounds.empty() ? 0 : bounds.min.y;
    height = std::max(bounds.max.y - std::min(lowestJointHeight, 0.0), 1e-3);
}

glm::dvec3 CharacterModel::groundVelocityOf(const AnimationSet::Entry& entry) const {
    return *memoize<glm::dvec3, 2 * animationSetCacheSize>(std::pair(entry.clip, rigToObject), [&] {
        return rigs::measureGroundVelocity(rig(), *entry.clip, rigToObject);
    });
}

rigs::RigPtr rigOfMotion(const model::Document& document, const model::Object& object,
                         const Character::MotionFile& motion) {
    return model::resolveRig(document.assets(), rigAssetKey(object, motion.file));
}

rigs::JointMap jointMapOf(const Character::MotionFile& motion, const rigs::Skeleton& source,
                          const rigs::Skeleton& target) {
    rigs::JointMap map = rigs::guessJointMap(source, target);
    for (const Character::JointMapping& pair : motion.jointMap) {
        if (const std::optional<std::size_t> joint = target.find(pair.joint))
            map[*joint] = source.find(pair.source);
    }
    return map;
}

} // namespace ember::characters
