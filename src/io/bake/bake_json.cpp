#include "io/bake/bake.h"

#include "io/files/files.h"
#include "io/json/json_numbers.h"
#include "io/json/json_text.h"
#include "io/scene/sample_line.h"

#include <ostream>

namespace ember {
namespace {

std::string lensFields(const Lens& lens) {
    return fmt::format(R"("projection":"{}","{}":{},"near":{},"far":{})",
                       lens.orthographic ? "orthographic" : "perspective",
                       lens.orthographic ? "height" : "fov",
                       lens.orthographic ? lens.height : lens.fov, lens.near, lens.far);
}

class JsonBake : public Bake {
public:
    JsonBake(std::ostream& out, const Document& document, FrameRange frames)
        : out_(out), document_(document), frames_(frames) {}

    void add(std::int64_t number, const Frame& frame) override {
        if (number == frames_.first)
            writeHeader(frame);
        out_ << fmt::format(R"({}{{"frame":{},"time":{},"objects":{{)",
                            number == frames_.first ? "\n" : ",\n", number, toSeconds(frame.time));
        for (const FrameObject& object : frame.objects) {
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
    void writeHeader(const Frame& frame) {
        const Rate rate = document_.settings().frames();
        out_ << fmt::format(R"({{"format":"emberline-bake","version":1,"fps":{},"rate":[{},{}],)"
                            R"("first_frame":{},"last_frame":{},"objects":{{)",
                            rate.perSecond(), rate.fraction().first, rate.fraction().second,
                            frames_.first, frames_.last);
        for (const FrameObject& shown : frame.objects) {
            const Object& object = document_.at(shown.id);
            out_ << fmt::format(
                R"({}{}:{{"kind":{},"name":{},"parent":{}}})",
                &shown == frame.objects.data() ? "" : ",", jsonString(shown.id),
                jsonString(shown.kind), jsonString(object.displayName()),
                object.identity.parent.empty() ? "null" : jsonString(object.identity.parent));
        }
        out_ << R"(},"frames":[)";
    }

    void writeObject(const FrameObject& object) {
        out_ << poseFields(object.pose) << fmt::format(R"(,"visible":{})", object.visible);
        if (object.lens)
            out_ << R"(,"lens":{)" << lensFields(*object.lens) << '}';
        if (object.light)
            out_ << R"(,"light":)" << jsonList(object.light->color);
        out_ << puppetFields(object, true);
        if (!object.population)
            return;

        const Population& many = *object.population;
        out_ << fmt::format(R"(,"count":{},{}:[)", many.count(), jsonString(many.name));
        for (std::size_t i = 0; i < many.count(); ++i) {
            out_ << (i == 0 ? "{" : ",{") << memberFields(many, i) << R"(,"size":)"
                 << jsonNumber(many.sizes[i]) << R"(,"color":)" << jsonList(many.colors[i]);
            if (!many.angles.empty())
                out_ << R"(,"angle":)" << jsonNumber(glm::degrees(many.angles[i]));
            if (!many.orientations.empty())
                out_ << R"(,"orientation":)"
                     << jsonList(glm::vec4(toComponents(many.orientations[i])));
            if (!many.frames.empty())
                out_ << R"(,"sprite_frame":)" << jsonNumber(many.frames[i]);
            out_ << '}';
        }
        out_ << ']';
    }

    std::ostream& out_;
    const Document& document_;
    FrameRange frames_;
};

} // namespace

std::unique_ptr<Bake> makeJsonBake(std::ostream& out, const Document& document, FrameRange frames) {
    return std::make_unique<JsonBake>(out, document, frames);
}

std::string bakeSchema() {
    return *readFile(":/schemas/bake.schema.json", largestAssetBytes);
}

} // namespace ember
