#include "io/bake/bake_writer.h"

#include "io/files/files.h"
#include "io/json/json_numbers.h"
#include "io/json/json_text.h"
#include "io/scene/sample_line.h"

#include <ostream>

namespace ember::io {
namespace {

std::string lensFields(const sim::Lens& lens) {
    return fmt::format(R"("projection":"{}","{}":{},"near":{},"far":{})",
                       lens.orthographic ? "orthographic" : "perspective",
                       lens.orthographic ? "height" : "fov",
                       lens.orthographic ? lens.height : lens.fov, lens.nearClip, lens.farClip);
}

class JsonBakeWriter : public BakeWriter {
public:
    JsonBakeWriter(std::ostream& out, const model::Document& document, FrameRange frames)
        : out_(out), document_(document), frames_(frames) {}

    void addFrame(std::int64_t number, const sim::Frame& frame) override {
        if (number == frames_.first)
            writeHeader(frame);
        out_ << fmt::format(R"({}{{"frame":{},"time":{},"objects":{{)",
                            number == frames_.first ? "\n" : ",\n", number, toSeconds(frame.time));
        for (const sim::FrameObject& object : frame.objects) {
            out_ << (&object == frame.objects.data() ? "" : ",") << jsonString(object.id) << ":{";
            writeObject(object);
            out_ << '}';
        }
        out_ << "}}";
    }

    std::vector<std::string> finish() override {
        out_ << "\n]}\n";
        return {};
    }

private:
    void writeHeader(const sim::Frame& frame) {
        const Rate rate = document_.settings().frameRate();
        out_ << fmt::format(R"({{"format":"emberline-bake","version":1,"fps":{},"rate":[{},{}],)"
                            R"("first_frame":{},"last_frame":{},"objects":{{)",
                            rate.perSecond(), rate.asRatio().first, rate.asRatio().second,
                            frames_.first, frames_.last);
        for (const sim::FrameObject& frameObject : frame.objects) {
            const model::Object& object = frameObject.objectIn(document_);
            const model::ObjectId& parent = frameObject.nestedOrigin
                                                ? frameObject.nestedOrigin->parent
                                                : object.identity.parent;
            out_ << fmt::format(R"({}{}:{{"kind":{},"name":{},"parent":{}}})",
                                &frameObject == frame.objects.data() ? "" : ",",
                                jsonString(frameObject.id), jsonString(frameObject.kind),
                                jsonString(object.displayName()),
                                parent.empty() ? "null" : jsonString(parent));
        }
        out_ << R"(},"frames":[)";
    }

    void writeObject(const sim::FrameObject& object) {
        out_ << poseFields(object.pose) << fmt::format(R"(,"visible":{})", object.visible);
        if (object.lens)
            out_ << R"(,"lens":{)" << lensFields(*object.lens) << '}';
        if (object.light)
            out_ << R"(,"light":)" << jsonArray(object.light->color);
        out_ << skeletonFields(object, true);
        if (!object.instances)
            return;

        const sim::InstanceBatch& instances = *object.instances;
        out_ << fmt::format(R"(,"count":{},{}:[)", instances.count(), jsonString(instances.name));
        for (std::size_t i = 0; i < instances.count(); ++i) {
            out_ << (i == 0 ? "{" : ",{") << instanceFields(instances, i) << R"(,"size":)"
                 << jsonNumber(instances.sizes[i]) << R"(,"color":)"
                 << jsonArray(instances.colors[i]);
            if (!instances.angles.empty())
                out_ << R"(,"angle":)" << jsonNumber(glm::degrees(instances.angles[i]));
            if (!instances.orientations.empty())
                out_ << R"(,"orientation":)"
                     << jsonArray(glm::vec4(geometry::toComponents(instances.orientations[i])));
            if (!instances.frames.empty())
                out_ << R"(,"sprite_frame":)" << jsonNumber(instances.frames[i]);
            out_ << '}';
        }
        out_ << ']';
    }

    std::ostream& out_;
    const model::Document& document_;
    FrameRange frames_;
};

} // namespace

std::unique_ptr<BakeWriter> makeJsonBakeWriter(std::ostream& out, const model::Document& document,
                                               FrameRange frames) {
    return std::make_unique<JsonBakeWriter>(out, document, frames);
}

std::string bakeSchema() {
    return *readFile(":/schemas/bake.schema.json", maxAssetBytes);
}

} // namespace ember::io
