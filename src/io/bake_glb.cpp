#include "io/bake.h"

#include "algo/primitive.h"
#include "core/derived.h"
#include "core/hash.h"
#include "core/text.h"
#include "io/glb_writer.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace ember {
namespace {

NodeSample sampleOf(std::size_t frame, const JointPose& pose) {
    return {frame, pose.translation, pose.rotation, pose.scale};
}

NodeSample sampleOf(std::size_t frame, const glm::dmat4& matrix) {
    return sampleOf(frame, JointPose::nearest(matrix));
}

/// A mesh of an object, with the frames in which it is shown.
struct Piece {
    Surface surface;
    std::vector<NodeSample> samples{};
};

/// All that is kept of one object until the file is written.
struct Recording {
    ObjectId id;
    std::optional<Lens> lens;
    std::optional<Light> light;
    std::vector<NodeSample> samples{};

    /// By its place among the surfaces and the mesh's contents: a morph has one for each shape.
    std::map<std::pair<std::size_t, std::uint64_t>, Piece> pieces{};

    std::string membersName{};
    Surface memberLook{.mesh = nullptr, .color = glm::vec4(0)};
    std::map<std::uint64_t, std::vector<NodeSample>> members{};

    std::vector<PuppetRecording> puppets{};

    bool hadTooMany = false;
    bool hadRibbons = false;
    bool hadEffects = false;
    bool zoomed = false;
};

struct MeshContents {
    explicit MeshContents(const Mesh& mesh)
        : hash(Hasher().values(mesh.vertices).values(mesh.indices).result()) {}
    std::uint64_t hash;
};

class GlbBake : public Bake {
public:
    GlbBake(std::ostream& out, double aspect, std::size_t mostMembers)
        : out_(out), aspect_(aspect), mostMembers_(mostMembers) {}

    void add(std::int64_t /*number*/, const Frame& frame) override {
        for (std::size_t i = 0; i < frame.objects.size(); ++i) {
            const FrameObject& object = frame.objects[i];
            if (recordings_.size() == i)
                recordings_.push_back({object.id, object.lens, object.light});
            record(object, recordings_[i]);
        }
        times_.push_back(static_cast<float>(toSeconds(frame.time)));
    }

    std::vector<std::string> finish() override {
        GlbWriter writer(times_);
        std::vector<std::string> warnings;
        for (Recording& recording : recordings_) {
            const std::string name = inQuotes(recording.id);
            if (recording.hadTooMany)
                warnings.push_back(fmt::format(
                    "{} has more than {} {} in all, so they are left out; raise most_particles, "
                    "or export JSON",
                    name, mostMembers_, recording.membersName));
            if (recording.hadRibbons)
                warnings.push_back(name + " has trails, which glTF does not get");
            if (recording.hadEffects)
                warnings.push_back(name + " has a pattern or a volume, which glTF does not get");
            if (recording.zoomed)
                warnings.push_back(name + " changes its lens, but glTF keeps the first frame's");
            addNodes(recording, writer);
        }
        writer.write(out_);
        return warnings;
    }

private:
    void record(const FrameObject& object, Recording& recording) const {
        const std::size_t frame = times_.size();
        const Pose& pose = object.pose;
        recording.samples.push_back({frame, pose.position(), pose.orientation, pose.scale()});
        if (object.lens && recording.lens)
            recording.zoomed |= object.lens->halfHeightAt(1) != recording.lens->halfHeightAt(1);
        recordPuppets(object, recording);
        if (!object.visible || !object.puppets.empty())
            return;

        const std::optional<glm::dmat4> toObject = inverseOf(glm::scale(
            glm::translate(glm::dmat4(1), pose.position()) * glm::mat4_cast(pose.orientation),
            pose.scale()));
        for (std::size_t i = 0; toObject && i < object.surfaces.size(); ++i) {
            const Surface& surface = object.surfaces[i];
            recording.hadEffects |= surface.coat && surface.coat->pattern;
            const std::uint64_t contents = derivedFrom<MeshContents>(surface.mesh)->hash;
            recording.pieces.try_emplace({i, contents}, Piece{surface})
                .first->second.samples.push_back(sampleOf(frame, *toObject * surface.world));
        }
        recording.hadEffects |= object.volume != nullptr;
        recording.hadRibbons |= object.ribbons.has_value();
        if (object.population && object.surfaces.empty() && !recording.hadTooMany)
            recordMembers(*object.population, recording);
    }

    void recordPuppets(const FrameObject& object, Recording& recording) const {
        for (std::size_t i = 0; i < object.puppets.size(); ++i) {
            const Puppet& puppet = object.puppets[i];
            if (recording.puppets.size() == i)
                recording.puppets.push_back({puppet.rig, puppet.tint});
            PuppetRecording& own = recording.puppets[i];
            if (object.visible)
                own.places.push_back(sampleOf(times_.size(), puppet.world));
            own.joints.resize(puppet.posture.joints.size());
            for (std::size_t joint = 0; joint < own.joints.size(); ++joint)
                own.joints[joint].push_back(sampleOf(times_.size(), puppet.posture.joints[joint]));
            own.morphs.push_back(puppet.posture.morphs);
        }
    }

    /// A sprite cannot turn to the camera in glTF, so a ball stands in for it.
    void recordMembers(const Population& many, Recording& recording) const {
        recording.membersName = many.name;
        Surface& look = recording.memberLook;
        look.mesh = many.mesh ? many.mesh : unitMesh(Primitive::Sphere);
        look.lit = many.material.lit;
        for (std::size_t i = 0; i < many.count() && !recording.hadTooMany; ++i) {
            recording.members[many.ids[i]].push_back(
                {times_.size(), many.positions[i],
                 many.orientations.empty() ? glm::quat(noRotation) : many.orientations[i],
                 glm::vec3(1, many.tallness, 1) * many.sizes[i]});
            if (glm::length(many.colors[i]) > glm::length(look.color))
                look.color = many.colors[i];
            recording.hadTooMany = recording.members.size() > mostMembers_;
        }
        if (recording.hadTooMany)
            recording.members.clear();
    }

    void addNodes(Recording& recording, GlbWriter& writer) const {
        const int node =
            writer.addNode(recording.id, GlbWriter::noParent, std::move(recording.samples));
        if (recording.lens)
            writer.giveLens(node, *recording.lens, aspect_);
        if (recording.light)
            writer.giveLight(node, *recording.light);
        for (auto& [key, piece] : recording.pieces)
            writer.giveSurface(
                writer.addNode(recording.id + " mesh", node, std::move(piece.samples)),
                piece.surface);
        for (std::size_t i = 0; i < recording.puppets.size(); ++i) {
            if (!recording.puppets[i].places.empty())
                writer.addPuppet(
                    recording.id + (recording.puppets.size() == 1 ? " rig" : fmt::format(" {}", i)),
                    std::move(recording.puppets[i]));
        }
        if (recording.members.empty())
            return;

        const int group = writer.addStillNode(recording.id + ' ' + recording.membersName);
        for (auto& [id, samples] : recording.members)
            writer.giveSurface(
                writer.addNode(fmt::format("{} {}", recording.id, id), group, std::move(samples)),
                recording.memberLook);
    }

    std::ostream& out_;
    double aspect_;
    std::size_t mostMembers_;
    std::vector<float> times_;
    std::vector<Recording> recordings_;
};

} // namespace

std::unique_ptr<Bake> makeGlbBake(std::ostream& out, const Document& document,
                                  std::size_t mostMembers) {
    return std::make_unique<GlbBake>(out, document.settings().aspect(), mostMembers);
}

} // namespace ember
