#include "io/bake/bake.h"

#include "core/derived.h"
#include "core/hash.h"
#include "core/text.h"
#include "io/bake/glb_particles.h"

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

/// One mesh of an object, with its transform in each frame in which it is visible.
struct Piece {
    Surface surface;
    std::vector<NodeSample> samples{};
};

/// Everything recorded about one object until the file is written.
struct Recording {
    ObjectId id;
    std::optional<Lens> lens;
    std::optional<Light> light;
    ParticleRecording particles;
    std::vector<NodeSample> samples{};

    /// Keyed by surface index and mesh content hash, so a morphing mesh has one entry per shape.
    std::map<std::pair<std::size_t, std::uint64_t>, Piece> pieces{};

    std::vector<PuppetRecording> puppets{};
};

struct MeshContents {
    explicit MeshContents(const Mesh& mesh)
        : hash(Hasher().values(mesh.vertices).values(mesh.indices).result()) {}
    std::uint64_t hash;
};

class GlbBake : public Bake {
public:
    GlbBake(std::ostream& out, const Document& document, std::size_t mostNodes)
        : out_(out), document_(document), mostNodes_(mostNodes) {}

    void add(std::int64_t /*number*/, const Frame& frame) override {
        std::size_t particleBytes = 0;
        for (std::size_t i = 0; i < frame.objects.size(); ++i) {
            const FrameObject& object = frame.objects[i];
            if (recordings_.size() == i)
                recordings_.push_back(
                    {object.id, object.lens, object.light, ParticleRecording(mostNodes_)});
            record(object, recordings_[i]);
            particleBytes += recordings_[i].particles.bytes();
        }
        checkGlbSize(particleBytes);
        times_.push_back(static_cast<float>(toSeconds(frame.time)));
    }

    std::vector<std::string> finish() override {
        GlbWriter writer(times_);
        std::vector<std::string> warnings;
        for (Recording& recording : recordings_) {
            if (recording.particles.usesPoints())
                warnings.push_back(fmt::format("{} has more than {} {} at once, so they are points "
                                               "and not nodes; raise most_particles for nodes",
                                               inQuotes(recording.id), mostNodes_,
                                               recording.particles.noun()));
            if (const Kind& kind = document_.at(recording.id).kind(); kind.hasPlace && !kind.isFlat)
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
        recordPuppets(object, recording);
        if (!object.visible || !object.puppets.empty())
            return;

        const std::optional<glm::dmat4> toObject = inverseOf(glm::scale(
            glm::translate(glm::dmat4(1), pose.position()) * glm::mat4_cast(pose.orientation),
            pose.scale()));
        for (std::size_t i = 0; toObject && i < object.surfaces.size(); ++i) {
            const Surface& surface = object.surfaces[i];
            const std::uint64_t contents = derivedFrom<MeshContents>(surface.mesh)->hash;
            recording.pieces.try_emplace({i, contents}, Piece{surface})
                .first->second.samples.push_back(sampleOf(frame, *toObject * surface.world));
        }
        if (object.population && object.surfaces.empty())
            recording.particles.add(frame, *object.population);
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

    void addNodes(Recording& recording, GlbWriter& writer) const {
        const std::string& name = document_.at(recording.id).displayName();
        const int node = writer.addNode(name, GlbWriter::noParent, std::move(recording.samples));
        writer.giveId(node, recording.id);
        if (recording.lens)
            writer.giveLens(node, *recording.lens, document_.settings().aspect());
        if (recording.light)
            writer.giveLight(node, *recording.light);
        for (auto& [key, piece] : recording.pieces)
            writer.giveSurface(writer.addNode(name + " mesh", node, std::move(piece.samples)),
                               piece.surface);
        for (std::size_t i = 0; i < recording.puppets.size(); ++i) {
            if (!recording.puppets[i].places.empty())
                writer.addPuppet(
                    name + (recording.puppets.size() == 1 ? " rig" : fmt::format(" {}", i)),
                    std::move(recording.puppets[i]));
        }
        recording.particles.write(name, writer);
    }

    std::ostream& out_;
    const Document& document_;
    std::size_t mostNodes_;
    std::vector<float> times_;
    std::vector<Recording> recordings_;
};

} // namespace

std::unique_ptr<Bake> makeGlbBake(std::ostream& out, const Document& document,
                                  std::size_t mostNodes) {
    return std::make_unique<GlbBake>(out, document, mostNodes);
}

} // namespace ember
