#include "io/bake/bake_writer.h"

#include "core/hash.h"
#include "core/memoize_derived.h"
#include "core/text.h"
#include "io/bake/glb_particles.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace ember::io {
namespace {

NodeSample toNodeSample(std::size_t frame, const rigs::JointPose& pose) {
    return {frame, pose.translation, pose.rotation, pose.scale};
}

NodeSample toNodeSample(std::size_t frame, const glm::dmat4& matrix) {
    return toNodeSample(frame, rigs::JointPose::fromMatrix(matrix));
}

/// One mesh of an object, with its transform in each frame in which it is visible.
struct SurfaceRecording {
    sim::Surface surface;
    std::vector<NodeSample> samples{};
};

/// Everything recorded about one object until the file is written.
struct ObjectRecording {
    model::ObjectId id;
    std::string name;
    bool hasNode;
    HeapOptional<sim::Lens> lens;
    HeapOptional<sim::Light> light;
    ParticleRecording particles;
    std::vector<NodeSample> samples{};

    /// Keyed by surface index and mesh content hash, so a morphing mesh has one entry per shape.
    std::map<std::pair<std::size_t, std::uint64_t>, SurfaceRecording> surfaces{};

    std::vector<SkeletonRecording> skeletons{};
};

struct MeshContentHash {
    explicit MeshContentHash(const geometry::Mesh& mesh)
        : hash(Hasher().values(mesh.vertices).values(mesh.indices).result()) {}
    std::uint64_t hash;
};

class GlbBakeWriter : public BakeWriter {
public:
    GlbBakeWriter(std::ostream& out, const model::Document& document, std::size_t maxNodes)
        : out_(out), document_(document), maxNodes_(maxNodes) {}

    void addFrame(std::int64_t /*number*/, const sim::Frame& frame) override {
        std::size_t particleBytes = 0;
        for (std::size_t i = 0; i < frame.objects.size(); ++i) {
            const sim::FrameObject& object = frame.objects[i];
            const model::Object& source = object.objectIn(document_);
            if (recordings_.size() == i)
                recordings_.push_back({object.id, source.displayName(),
                                       source.kind().hasTransform && !source.kind().is2d,
                                       object.lens, object.light, ParticleRecording(maxNodes_)});
            record(object, recordings_[i]);
            particleBytes += recordings_[i].particles.estimatedBytes();
        }
        checkGlbSize(particleBytes);
        times_.push_back(static_cast<float>(toSeconds(frame.time)));
    }

    std::vector<std::string> finish() override {
        GlbWriter writer(times_);
        std::vector<std::string> warnings;
        for (ObjectRecording& recording : recordings_) {
            if (recording.particles.usesPoints())
                warnings.push_back(fmt::format("{} has more than {} {} at once, so they are points "
                                               "and not nodes; raise most_particles for nodes",
                                               inQuotes(recording.id), maxNodes_,
                                               recording.particles.instanceLabel()));
            if (recording.hasNode)
                addNodes(recording, writer);
        }
        writer.write(out_);
        return warnings;
    }

private:
    void record(const sim::FrameObject& object, ObjectRecording& recording) const {
        const std::size_t frame = times_.size();
        const sim::Pose& pose = object.pose;
        recording.samples.push_back({frame, pose.position(), pose.orientation, pose.scale()});
        recordSkeletons(object, recording);
        if (!object.visible || !object.skeletons.empty())
            return;

        const std::optional<glm::dmat4> toObject = geometry::tryInverse(glm::scale(
            glm::translate(glm::dmat4(1), pose.position()) * glm::mat4_cast(pose.orientation),
            pose.scale()));
        for (std::size_t i = 0; toObject && i < object.surfaces.size(); ++i) {
            const sim::Surface& surface = object.surfaces[i];
            const std::uint64_t contents = memoizeDerived<MeshContentHash>(surface.mesh)->hash;
            recording.surfaces.try_emplace({i, contents}, SurfaceRecording{surface})
                .first->second.samples.push_back(toNodeSample(frame, *toObject * surface.world));
        }
        if (object.instances && object.surfaces.empty())
            recording.particles.addFrame(frame, *object.instances);
    }

    void recordSkeletons(const sim::FrameObject& object, ObjectRecording& recording) const {
        for (std::size_t i = 0; i < object.skeletons.size(); ++i) {
            const sim::SkeletonInstance& skeleton = object.skeletons[i];
            if (recording.skeletons.size() == i)
                recording.skeletons.push_back({skeleton.rig, skeleton.tint, skeleton.style});
            SkeletonRecording& skeletonRecording = recording.skeletons[i];
            if (object.visible)
                skeletonRecording.rootSamples.push_back(
                    toNodeSample(times_.size(), skeleton.world));
            skeletonRecording.joints.resize(skeleton.pose.joints.size());
            for (std::size_t joint = 0; joint < skeletonRecording.joints.size(); ++joint)
                skeletonRecording.joints[joint].push_back(
                    toNodeSample(times_.size(), skeleton.pose.joints[joint]));
            skeletonRecording.morphs.push_back(skeleton.pose.morphWeights);
        }
    }

    void addNodes(ObjectRecording& recording, GlbWriter& writer) const {
        const std::string& name = recording.name;
        const int node = writer.addNode(name, GlbWriter::noParent, std::move(recording.samples));
        writer.setId(node, recording.id);
        if (recording.lens)
            writer.attachCamera(node, *recording.lens, document_.settings().aspect());
        if (recording.light)
            writer.attachLight(node, *recording.light);
        for (auto& [key, recorded] : recording.surfaces)
            writer.attachSurfaces(writer.addNode(name + " mesh", node, std::move(recorded.samples)),
                                  {&recorded.surface, 1});
        for (std::size_t i = 0; i < recording.skeletons.size(); ++i) {
            if (!recording.skeletons[i].rootSamples.empty())
                writer.addSkeleton(
                    name + (recording.skeletons.size() == 1 ? " rig" : fmt::format(" {}", i)),
                    std::move(recording.skeletons[i]));
        }
        recording.particles.write(name, writer);
    }

    std::ostream& out_;
    const model::Document& document_;
    std::size_t maxNodes_;
    std::vector<float> times_;
    std::vector<ObjectRecording> recordings_;
};

} // namespace

std::unique_ptr<BakeWriter> makeGlbBakeWriter(std::ostream& out, const model::Document& document,
                                              std::size_t maxNodes) {
    return std::make_unique<GlbBakeWriter>(out, document, maxNodes);
}

} // namespace ember::io
