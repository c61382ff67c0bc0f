#include "io/import/node_import.h"

#include "algo/geometry/rotation.h"
#include "core/text.h"
#include "io/import/imported_values.h"
#include "model/validation.h"

#include <fmt/format.h>

namespace ember::io {
namespace {

/// Cubic channels are sampled this many times a second, since a curve here cannot hold theirs.
constexpr double cubicSampleRate = 60;
/// Beyond this, a cubic channel keeps only its own keys.
constexpr double maxCubicSampledSeconds = 600;

/// Models hold floats, so 0.1 would otherwise be saved as 0.100000001.
glm::dvec3 withoutRoundingError(const glm::dvec3& vector) {
    const double scale =
        std::pow(10.0, 5 - std::floor(std::log10(std::max(glm::length(vector), 1e-6))));
    return glm::round(vector * scale) / scale + 0.0;
}

std::vector<curves::Key> keysOfChannel(const rigs::ClipChannel& channel) {
    using Mode = rigs::ClipChannel::InterpolationMode;
    std::vector<double> times = *channel.times;
    if (channel.interpolation == Mode::Cubic) {
        const double span = std::min(times.back() - times.front(), maxCubicSampledSeconds);
        for (int i = 1; i < span * cubicSampleRate; ++i)
            times.push_back(times.front() + i / cubicSampleRate);
    }
    std::vector<curves::Key> keys;
    keys.reserve(times.size());
    for (const double time : times)
        keys.push_back(
            {toTicks(std::clamp(time, -maxSceneSeconds, maxSceneSeconds)),
             channel.valueAt(time),
             {channel.interpolation == Mode::Step ? curves::InterpolationMethod::Step
                                                  : curves::InterpolationMethod::Linear}});
    return keys;
}

/// `turn` is applied within the node's own rotation.
void addChannelTracks(const rigs::ClipChannel& channel, const glm::dquat& turn,
                      model::Object& object) {
    using enum rigs::ClipChannel::TargetPath;
    std::vector<curves::Key> keys = keysOfChannel(channel);
    if (channel.path == Rotation) {
        for (curves::Key& key : keys)
            key.value =
                geometry::toComponents(glm::normalize(geometry::fromComponents(key.value)) * turn);
        object.transform.rotation = glm::dvec3(0);
        object.transform.rotationMode = model::RotationMode::Quaternion;
        object.setTrack(*model::PropertyPath::find(object.kind(), "orientation"),
                        {model::TrackType::Orientation, std::move(keys)});
        return;
    }
    const model::PropertyPath vector =
        *model::PropertyPath::find(object.kind(), channel.path == Scale ? "scale" : "position");
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<curves::Key> ofAxis = keys;
        for (curves::Key& key : ofAxis)
            key.value = {key.value[axis], 0, 0, 0};
        object.setTrack(vector.child(axis), {model::TrackType::Number, std::move(ofAxis)});
    }
}

void setLensProperties(const sim::Lens& lens, model::Object& camera) {
    setImportedProperty(camera, "projection", lens.orthographic ? "orthographic" : "perspective");
    for (const auto& [key, number] : {std::pair("fov", lens.fov),
                                      {"height", lens.height},
                                      {"near", lens.nearClip},
                                      {"far", lens.farClip}})
        setImportedNumber(camera, key, number);
}

void setLightProperties(const sim::Light& light, model::Object& object) {
    const glm::dvec3 color =
        std::isfinite(glm::length(light.color)) ? glm::max(light.color, 0.0F) : glm::vec3(1);
    const double peak = std::max({color.r, color.g, color.b, 1e-9});
    setImportedProperty(object, "type",
                        light.directional ? "directional"
                        : light.cone      ? "spot"
                                          : "point");
    setImportedProperty(object, "color",
                        glm::min(image::Color(image::linearToSrgb(color.r / peak),
                                              image::linearToSrgb(color.g / peak),
                                              image::linearToSrgb(color.b / peak), 1),
                                 1.0));
    setImportedNumber(object, "intensity", peak);
    if (!light.cone)
        return;
    setImportedNumber(object, "cone_angle", 2 * light.cone->outer);
    setImportedNumber(object, "cone_blend", 1 - light.cone->inner / light.cone->outer);
}

class NodeImporter {
public:
    NodeImporter(const ModelFile& file, std::string reference, const model::KindRegistry& kinds,
                 const model::Document& document)
        : file_(file), reference_(std::move(reference)), kinds_(kinds), document_(document),
          objects_(document.objects()), nodes_(file.nodes.joints.size()) {
        for (const model::ObjectPtr& object : objects_)
            ids_.insert(object->id);
        for (const ModelFile::Part& part : file.parts)
            nodes_[part.node].hasMesh = !reference_.empty();
        for (const ModelFile::Attachment& attachment : file.attachments)
            nodes_[attachment.node].attachments.push_back(&attachment);
        for (const rigs::Clip* clip : compatibleClips(file.clips)) {
            for (const rigs::ClipChannel& channel : clip->channels) {
                if (channel.path != rigs::ClipChannel::TargetPath::Morph)
                    nodes_[channel.index].channels.push_back(&channel);
            }
        }
        for (std::size_t i = nodes_.size(); i-- > 0;) {
            if (const std::optional<std::size_t> parent = file.nodes.joints[i].parent;
                parent && isNeeded(i))
                nodes_[*parent].hasChildren = true;
        }
    }

    model::Document run() {
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            if (isNeeded(i))
                addNode(i);
        }
        document_.setObjects(objects_);
        document_.modify(model::sceneId, [&](model::Object& scene) {
            setImportedProperty(scene, "camera", firstCamera_);
            if (duration_ > 0 && !reference_.empty())
                setImportedNumber(scene, "duration", std::round(duration_ * 1e4) / 1e4);
        });
        return std::move(document_);
    }

private:
    struct Node {
        bool hasMesh = false;
        bool hasChildren = false;
        std::vector<const ModelFile::Attachment*> attachments;
        std::vector<const rigs::ClipChannel*> channels;
        model::ObjectId id;
    };

    /// A whole hierarchy keeps its empty nodes too.
    bool isNeeded(std::size_t i) const {
        return !reference_.empty() || nodes_[i].hasChildren || !nodes_[i].attachments.empty();
    }

    /// A node that is only a camera or a light becomes one. Otherwise those are its children.
    void addNode(std::size_t index) {
        const rigs::Joint& joint = file_.nodes.joints[index];
        Node& node = nodes_[index];
        const ModelFile::Attachment* only =
            node.attachments.size() == 1 && !node.hasMesh && !node.hasChildren
                ? node.attachments.front()
                : nullptr;
        node.id = unusedId(joint.name);
        model::Object object = only           ? makeAttachment(node.id, *only)
                               : node.hasMesh ? makeMeshShape(node.id, reference_, file_, kinds_)
                                              : model::Object(node.id, *kinds_.find("group"));
        if (node.hasMesh)
            setImportedProperty(object, "mesh_node", joint.name);
        object.identity.name = joint.name;
        object.identity.parent = joint.parent ? nodes_[*joint.parent].id : "";

        const glm::dquat turn = only ? only->rotation : geometry::identityRotation;
        object.transform.position = withoutRoundingError(joint.rest.translation);
        object.transform.rotation =
            withoutRoundingError(geometry::toEulerDegrees(joint.rest.rotation * turn));

        // A camera's or a light's scale would only enlarge its guide.
        object.transform.scale = only ? glm::dvec3(1) : withoutRoundingError(joint.rest.scale);
        for (const rigs::ClipChannel* channel : node.channels) {
            if (!only || channel->path != rigs::ClipChannel::TargetPath::Scale)
                addChannelTracks(*channel, turn, object);
            duration_ = std::max(duration_, channel->times->back());
        }
        objects_.push_back(std::make_shared<const model::Object>(std::move(object)));

        for (const ModelFile::Attachment* attachment :
             only ? std::vector<const ModelFile::Attachment*>() : node.attachments) {
            model::Object child =
                makeAttachment(unusedId(attachment->lens ? "camera" : "light"), *attachment);
            child.identity.parent = node.id;
            child.transform.rotation =
                withoutRoundingError(geometry::toEulerDegrees(attachment->rotation));
            objects_.push_back(std::make_shared<const model::Object>(std::move(child)));
        }
    }

    model::Object makeAttachment(const model::ObjectId& id,
                                 const ModelFile::Attachment& attachment) {
        model::Object object(id, *kinds_.find(attachment.lens ? "camera" : "light"));
        if (attachment.lens) {
            setLensProperties(*attachment.lens, object);
            firstCamera_ = firstCamera_.empty() ? id : firstCamera_;
        } else if (attachment.light) {
            setLightProperties(*attachment.light, object);
        }
        return object;
    }

    /// The name in lower case, with a hyphen for each run of anything but ASCII letters and digits.
    model::ObjectId unusedId(const std::string& name) {
        constexpr std::size_t maxLength = 48;
        std::string stem;
        for (const char letter : lowercase(name.substr(0, maxLength))) {
            if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))
                stem += letter;
            else if (!stem.empty() && stem.back() != '-')
                stem += '-';
        }
        if (stem.ends_with('-'))
            stem.pop_back();
        model::ObjectId id = stem = stem.empty() ? "node" : stem;
        while (!ids_.insert(id).second)
            id = fmt::format("{}-{}", stem, ++repeats_[stem] + 1);
        return id;
    }

    const ModelFile& file_;
    std::string reference_;
    const model::KindRegistry& kinds_;
    model::Document document_;
    std::vector<model::ObjectPtr> objects_;
    std::vector<Node> nodes_;
    std::set<model::ObjectId> ids_{model::sceneId};
    std::map<std::string, int> repeats_;
    model::ObjectId firstCamera_;
    double duration_ = 0;
};

} // namespace

model::Object makeMeshShape(const model::ObjectId& id, const std::string& reference,
                            const ModelFile& file, const model::KindRegistry& kinds) {
    model::Object shape(id, *kinds.find("shape"));
    setImportedProperty(shape, "shape", "mesh");
    setImportedProperty(shape, "mesh", reference);
    setImportedProperty(shape, "mesh_materials", model::withMaterialsOption);
    if (file.hasMaterials)
        setImportedProperty(shape, "color", image::Color(1));
    return shape;
}

Result<> addNodeObjects(const ModelFile& file, const std::string& reference,
                        const model::KindRegistry& kinds, model::Document& document) {
    model::Document added = NodeImporter(file, reference, kinds, document).run();
    if (const auto issue = model::validateEdit(document, added))
        return Error{{}, {}, "cannot be made into objects: " + issue->message};
    document = std::move(added);
    return {};
}

} // namespace ember::io
