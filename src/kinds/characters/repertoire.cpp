#include "kinds/characters/repertoire.h"

#include "algo/rigs/figure.h"
#include "core/memo.h"

#include <algorithm>
#include <filesystem>

namespace ember {
namespace {

constexpr std::size_t rememberedRepertoires = 64;
constexpr double mostRetargetedFrames = 100'000;

/// The cache key of an animation set: everything that the set depends on.
struct Recipe {
    RigPtr rig;
    std::vector<RigPtr> sources{};
    std::uint64_t takes = 0;

    bool operator==(const Recipe&) const = default;
};

AssetKey keyOfRig(const Object& object, const std::string& file) {
    const Property& positions = *findProperty(object.kind().properties, "bvh_positions");
    return {Media::Rig, file, object.value(Slot(positions)).as<std::string>()};
}

Clip retargeted(const Clip& clip, const Rig& source, const Rig& target, const JointMap& map) {
    // Evenly spaced keys keep their rate. Sparser clips are resampled at 30 frames a second.
    double frames = std::ceil(30 * clip.duration);
    for (const ClipChannel& channel : clip.channels)
        frames = std::max(frames, static_cast<double>(channel.times->size() - 1));
    frames = std::clamp(frames, 1.0, mostRetargetedFrames);

    const Retargeter retargeter(source.skeleton, target.skeleton, map);
    std::vector<Posture> postures(static_cast<std::size_t>(frames) + 1, target.rest());
    for (std::size_t i = 0; i < postures.size(); ++i) {
        Posture theirs = source.rest();
        clip.apply(clip.duration * static_cast<double>(i) / frames, theirs);
        retargeter.apply(theirs, postures[i]);
    }

    Clip carried = Clip::sampled(clip.name, postures, frames / std::max(clip.duration, 1e-6));
    for (ClipEvent event : clip.events) {
        const auto own = std::find(map.begin(), map.end(), source.skeleton.find(event.joint));
        event.joint = own == map.end() ? "" : target.skeleton.joints[own - map.begin()].name;
        carried.events.push_back(std::move(event));
    }
    return carried;
}

void addClip(Repertoire& repertoire, const std::string& name, std::shared_ptr<const Clip> clip) {
    Repertoire::Entry entry{std::move(clip)};
    const std::optional<std::size_t> root = entry.clip->rootJoint();
    for (const ClipChannel& channel : entry.clip->channels) {
        if (channel.drives == ClipChannel::Drives::Translation && channel.index == root)
            entry.travel = &channel;
    }
    if (const auto parent = root ? repertoire.rig->skeleton.joints[*root].parent : std::nullopt)
        entry.travelSpace = repertoire.restMatrices[*parent];
    repertoire.clips.insert_or_assign(name, std::move(entry));
}

Repertoire gather(const Recipe& recipe, const std::vector<Character::Take>& takes) {
    const Rig& rig = *recipe.rig;
    Repertoire made{recipe.rig, Anatomy(rig.skeleton), rig.skeleton.matricesOf(rig.rest())};
    for (const Clip& clip : rig.clips)
        addClip(made, clip.name, {recipe.rig, &clip});

    for (std::size_t i = 0; i < takes.size(); ++i) {
        const RigPtr& source = recipe.sources[i];
        if (!source)
            continue;
        const JointMap map = jointMapOf(takes[i], source->skeleton, rig.skeleton);
        for (const Clip& clip : source->clips) {
            // A BVH file's clip has no name of its own, so it takes the file's.
            const std::string& own = takes[i].name.empty() && clip.name == "motion"
                                         ? std::filesystem::path(takes[i].file).stem().string()
                                         : takes[i].name;
            const std::string name = own.empty()                 ? clip.name
                                     : source->clips.size() == 1 ? own
                                                                 : own + '/' + clip.name;
            addClip(made, name, std::make_shared<Clip>(retargeted(clip, *source, rig, map)));
        }
    }
    return made;
}

std::shared_ptr<const Repertoire> repertoireOf(const Document& document, const Object& object) {
    const Character& character = characterIn(object);
    const RigPtr own = rigIn(document.assets(), keyOfRig(object, character.rig));
    Recipe recipe{own ? own : builtInRig("figure")};
    Hasher hasher;
    for (const Character::Take& take : character.motions) {
        recipe.sources.push_back(rigOfTake(document, object, take));
        hasher.text(take.file).text(take.name).value(take.jointMap.size());
        for (const Character::Pairing& pair : take.jointMap)
            hasher.text(pair.joint).text(pair.source);
    }
    recipe.takes = hasher.result();

    return remembered<Repertoire, rememberedRepertoires>(
        recipe, [&] { return gather(recipe, character.motions); });
}

} // namespace

const Repertoire::Entry* Repertoire::find(std::string_view name) const {
    const auto found = clips.find(name);
    return found == clips.end() ? nullptr : &found->second;
}

Physique::Physique(const Document& document, const Object& object)
    : repertoire(repertoireOf(document, object)),
      modelTurn(fromEulerDegrees(characterIn(object).modelRotation)),
      model(JointPose{glm::dvec3(0), modelTurn, glm::dvec3(characterIn(object).modelScale)}
                .matrix()) {
    Bounds bounds;
    for (std::size_t i = 0; i < skeleton().joints.size(); ++i) {
        const glm::dmat4 matrix = model * repertoire->restMatrices[i];
        bounds.add(glm::dvec3(matrix[3]));
        bounds.add(transformPoint(matrix, skeleton().joints[i].tip.value_or(glm::dvec3(0))));
    }
    lowest = bounds.empty() ? 0 : bounds.low.y;
    height = std::max(bounds.high.y - std::min(lowest, 0.0), 1e-3);
}

RigPtr rigOfTake(const Document& document, const Object& object, const Character::Take& take) {
    return rigIn(document.assets(), keyOfRig(object, take.file));
}

JointMap jointMapOf(const Character::Take& take, const Skeleton& source, const Skeleton& target) {
    JointMap map = guessJointMap(source, target);
    for (const Character::Pairing& pair : take.jointMap) {
        if (const std::optional<std::size_t> joint = target.find(pair.joint))
            map[*joint] = source.find(pair.source);
    }
    return map;
}

} // namespace ember
