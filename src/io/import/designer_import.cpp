#include "io/import/designer_import.h"

#include "core/portable_math.h"
#include "core/text.h"
#include "io/assets/image_file.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "io/import/designer_fields.h"
#include "io/json/json_node.h"
#include "sim/simulation.h"

#include <QFileInfo>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember {
namespace {

constexpr double metresPerPixel = 0.01;
constexpr std::size_t largestDesignerBytes = std::size_t{64} << 20U;

/// With a lifespan of zero, particles respawn at once. This many full sets per second approximates
/// that.
constexpr double refillsPerSecond = 50;

/// The file interpolates colours in sRGB and our gradients in Oklab, so intermediate stops are
/// added.
constexpr int colorStops = 5;

double rounded(double number) {
    return std::round(number * 1e5) / 1e5;
}

OrderedJson rangeJson(const Range& range) {
    return {{"min", rounded(range.min)}, {"max", rounded(range.max)}};
}

/// A linear curve over life, or a min and max pair of them.
OrderedJson linesJson(const Range& start, const Range& end, double unit) {
    const auto line = [&](double from, double to) {
        return OrderedJson{{0, rounded(from / unit)}, {1, rounded(to / unit)}};
    };
    if (start.min == start.max && end.min == end.max)
        return line(start.min, end.min);
    return {{"min", line(start.min, end.min)}, {"max", line(start.max, end.max)}};
}

/// Converts the fields to scene JSON, and collects warnings about what does not carry over.
class DesignerConverter {
public:
    DesignerConverter(DesignerFields fields, const std::string& path, const ImportOptions& options)
        : fields_(std::move(fields)), path_(path), options_(options) {}

    OrderedJson convert() {
        const std::optional<double> flipped = fields_.find("ycoordflipped");
        up_ = options_.yUp.value_or(flipped ? *flipped >= 0 : !fields_.isPex()) ? 1 : -1;
        const std::string name =
            QFileInfo(QString::fromStdString(path_)).completeBaseName().toStdString();
        objects_.push_back(
            {{"id", "effect"},
             {"kind", "group"},
             {"name", name},
             {"position", {metres("sourcepositionx"), up_ * metres("sourcepositiony"), 0}},
             {"rotation", {up_ > 0 ? 0 : 180, 0, 0}}});

        const double seconds = addEmission();
        const double type = fields_.number("emittertype");
        if (type != 0 && type != 1)
            fields_.fail("emittertype", "must be 0 for gravity or 1 for radial");
        addMotion(type == 1);
        addSizeAndSpin();
        addColors();
        addBlend();
        addTexture();
        objects_.insert(objects_.begin() + 1, emitter_);

        if (!narrowed_.empty())
            warn(
                fmt::format("the random spread of {} is cut off at its limit in the file's player; "
                            "here it is narrower, with the same average",
                            fmt::join(narrowed_, " and ")));
        if (!tied_.empty())
            warn(fmt::format("a particle's {} at birth and at death share one random value instead "
                             "of varying separately",
                             fmt::join(tied_, " and ")));
        fields_.text("configname");
        if (const std::vector<std::string> unused = fields_.unused(); !unused.empty())
            warn(fmt::format("not carried over: {}", fmt::join(unused, ", ")));
        return {{"format", "emberline"},
                {"version", 1},
                {"fps", 30},
                {"duration", rounded(seconds)},
                {"background", {0, 0, 0, 1}},
                {"objects", objects_}};
    }

    std::vector<std::string> warnings;

private:
    void warn(std::string text) { warnings.push_back(std::move(text)); }
    double metres(const std::string& name) {
        return rounded(fields_.number(name) * metresPerPixel);
    }

    Range varied(const std::string& name, const std::string& variance, double unit = 1) {
        const double middle = fields_.number(name) * unit;
        const double half = std::abs(fields_.number(variance) * unit);
        return {middle - half, middle + half};
    }

    /// A uniform range within [0, `maximum`] whose mean equals that of `range` clamped to those
    /// limits.
    Range confined(const Range& range, double most, const char* what) {
        const Range inside{std::clamp(range.min, 0.0, most), std::clamp(range.max, 0.0, most)};
        if (inside == range || inside.min == inside.max)
            return inside;
        narrowed_.insert(what);
        const double mean =
            (inside.at(0.5) * (inside.max - inside.min) + most * (range.max - inside.max)) /
            (range.max - range.min);
        const double half = std::min(mean - inside.min, inside.max - mean);
        return {mean - half, mean + half};
    }

    void noteIfTied(const Range& start, const Range& end, const char* what) {
        if (start.min != start.max && end.min != end.max)
            tied_.insert(what);
    }

    /// Returns how long the scene should last.
    double addEmission() {
        const double most = std::floor(fields_.number("maxparticles"));
        if (most < 1)
            fields_.fail("maxparticles", "must be at least 1");
        const Range life = varied("particlelifespan", "particlelifespanvariance");
        lifetime_ = {std::max(life.min, 0.0), std::max(life.max, 0.0)};
        if (lifetime_.max == 0)
            warn("its particles have no lifespan, so none is seen");

        // Particles with a negative random lifespan are never seen, so they are not emitted here.
        const double seen = life.min < 0 ? lifetime_.max / (life.max - life.min + 1e-12) : 1;
        const bool refills = life.at(0.5) < 1 / refillsPerSecond;
        const double rate =
            std::max(0.0, fields_.find("emissionrate")
                              .value_or(refills ? most * refillsPerSecond : most / life.at(0.5))) *
            (refills ? 1 : seen);
        emitter_["rate"] = rounded(rate);
        emitter_["cap"] = most;
        emitter_["lifetime"] = rangeJson(lifetime_);

        const double duration = std::min(fields_.number("duration"), longestSeconds / 2);
        if (duration < 0)
            return std::clamp(2 * lifetime_.max, 5.0, 60.0);
        OrderedJson& keys = emitter_["tracks"]["rate"]["keys"];
        keys.push_back({{"time", 0}, {"value", rounded(rate)}, {"interpolation", "step"}});
        keys.push_back({{"time", rounded(std::max(duration, 1.0 / 60))}, {"value", 0}});
        return std::min(duration + lifetime_.max + 0.5, longestSeconds);
    }

    /// Both modes' fields are always read, so that the inactive mode's are not reported as unused.
    /// They have no effect in the original player either.
    void addMotion(bool isRadial) {
        const double angle = fields_.number("angle");
        const double spread = std::min(std::abs(fields_.number("anglevariance")), 180.0);
        const OrderedJson radial = radialMotion(angle, spread);
        const std::vector<OrderedJson> forces = gravityModeForces();
        const portable::SinCos heading = portable::sinCosTurns(angle / 360);
        const OrderedJson thrown{
            {"shape", "box"},
            {"extent",
             {2 * std::abs(metres("sourcepositionvariancex")),
              2 * std::abs(metres("sourcepositionvariancey")), 0}},
            {"speed", rangeJson(varied("speed", "speedvariance", metresPerPixel))},
            {"direction", {rounded(heading.cos), rounded(heading.sin), 0}},
            {"spread", rounded(spread)},
            {"fan", true}};
        emitter_.update(isRadial ? radial : thrown);
        if (!isRadial)
            objects_.insert(objects_.end(), forces.begin(), forces.end());
    }

    OrderedJson radialMotion(double angle, double spread) {
        const Range start = varied("maxradius", "maxradiusvariance", metresPerPixel);
        const Range given = varied("minradius", "minradiusvariance", metresPerPixel);
        const Range end = fields_.number("minradius") == -1 ? start : given;
        if (fields_.number("emittertype") == 1 && end != start)
            noteIfTied(start, end, "radius");

        // The circle is rotated to face +Z. Angle 0 starts on the left.
        const double radius =
            rounded(std::max({std::abs(start.at(0.5)), std::abs(end.at(0.5)), 0.1}));
        return {{"rotation", {90, 0, rounded(std::fmod(angle + 180, 360))}},
                {"shape", "circle"},
                {"radius", radius},
                {"arc", rounded(2 * spread)},
                {"speed", 0},
                {"gravity_scale", 0},
                {"space", "local"},
                {"orbit", rangeJson(varied("rotatepersecond", "rotatepersecondvariance"))},
                {"distance_over_life", linesJson(start, end, radius)}};
    }

    std::vector<OrderedJson> gravityModeForces() {
        std::vector<OrderedJson> forces;
        const auto add = [&](const char* kind, const char* name, bool acts,
                             const OrderedJson& settings) {
            OrderedJson force{{"id", lowercase(name)},
                              {"kind", kind},
                              {"name", name},
                              {"parent", "effect"},
                              {"only_in_group", true}};
            force.update(settings);
            if (acts)
                forces.push_back(force);
        };
        const glm::dvec2 gravity{metres("gravityx"), up_ * metres("gravityy")};
        const glm::dvec2 radial{metres("radialacceleration"), metres("radialaccelvariance")};
        const glm::dvec2 around{metres("tangentialacceleration"),
                                metres("tangentialaccelvariance")};
        add("gravity", "Gravity", gravity != glm::dvec2(0),
            {{"acceleration", {gravity.x, gravity.y, 0}}});
        add("attractor", "Radial", radial != glm::dvec2(0),
            {{"strength", -radial.x}, {"variation", std::abs(radial.y)}});
        add("vortex", "Tangential", around != glm::dvec2(0),
            {{"rotation", {90, 0, 0}}, {"strength", around.x}, {"variation", std::abs(around.y)}});
        return forces;
    }

    void addSizeAndSpin() {
        const auto sizes = [&](const std::string& name) {
            return confined(varied(name, name + "variance", metresPerPixel), largestNumber, "size");
        };
        const Range start = sizes("startparticlesize");
        const bool keepsSize = fields_.number("finishparticlesize") == -1;
        fields_.number("finishparticlesizevariance");
        const Range end = keepsSize ? start : sizes("finishparticlesize");
        if (!keepsSize)
            noteIfTied(start, end, "size");
        const double size = rounded(std::max({start.at(0.5), end.at(0.5), metresPerPixel}));
        emitter_["size"] = size;
        emitter_["size_over_life"] = linesJson(start, end, size);

        // The file's rotations are clockwise.
        const Range first = varied("rotationstart", "rotationstartvariance", -1);
        const Range last = varied("rotationend", "rotationendvariance", -1);
        const double seconds = std::max(lifetime_.at(0.5), 1.0 / refillsPerSecond);
        const auto rate = [&](double degrees) {
            return std::clamp(degrees / seconds, -largestNumber, largestNumber);
        };
        const Range spin{rate(last.min - first.max), rate(last.max - first.min)};
        emitter_["angle"] = rangeJson(first);
        emitter_["spin"] = rangeJson(spin);
        if (spin != Range{} && (lifetime_.min != lifetime_.max || first.min != first.max))
            warn("rotationEnd became a rate of spin, so particles end at that angle only on "
                 "average");
    }

    void addColors() {
        std::array<std::array<Color, 2>, 2> ends{}; // By min or max, and then by birth or death.
        constexpr std::array channels{"red", "green", "blue", "alpha"};
        for (int c = 0; c < 4; ++c) {
            const auto at = [&](const char* when) {
                return confined(varied(fmt::format("{}color{}", when, channels.at(c)),
                                       fmt::format("{}colorvariance{}", when, channels.at(c))),
                                1, "colour");
            };
            const Range start = at("start");
            const Range end = at("finish");
            noteIfTied(start, end, "colour");
            std::tie(ends[0][0][c], ends[1][0][c]) = std::pair(start.min, start.max);
            std::tie(ends[0][1][c], ends[1][1][c]) = std::pair(end.min, end.max);
        }

        const auto ramp = [](const std::array<Color, 2>& colors) {
            OrderedJson stops = OrderedJson::array();
            for (int i = 0; i < colorStops; ++i) {
                const double at = i / (colorStops - 1.0);
                const Color color = glm::mix(colors[0], colors[1], at);
                stops.push_back(
                    {at, {rounded(color.r), rounded(color.g), rounded(color.b), rounded(color.a)}});
            }
            return stops;
        };
        emitter_["color_over_life"] =
            ends[0] == ends[1] ? ramp(ends[0])
                               : OrderedJson{{"min", ramp(ends[0])}, {"max", ramp(ends[1])}};
        emitter_["vary_channels"] = ends[0] != ends[1];
    }

    /// The numbers are OpenGL's blend factors.
    void addBlend() {
        const std::pair factors{fields_.number("blendfuncsource"),
                                fields_.number("blendfuncdestination")};
        const std::map<std::pair<double, double>, std::string> known{
            {{770, 1}, "add"},     {{1, 1}, "add"},        {{770, 771}, "alpha"},
            {{1, 771}, "alpha"},   {{774, 0}, "multiply"}, {{774, 771}, "multiply"},
            {{0, 768}, "multiply"}};
        const std::string nearest = factors.second == 1 || factors.second == 769 ? "add" : "alpha";
        emitter_["blend"] = known.contains(factors) ? known.at(factors) : nearest;
        if (!known.contains(factors))
            warn(fmt::format("the blend factors {} and {} have no match, so {} is used",
                             factors.first, factors.second, nearest));
    }

    /// A texture file beside the effect takes precedence over an embedded texture, as in cocos2d.
    void addTexture() {
        const std::string name = fields_.text("texturefilename");
        const std::string embedded = fields_.text("textureimagedata");
        const std::string beside = matchCase(absolutePath(name, folderOf(path_)));
        const Result<std::string> bytes = readFile(beside, largestAssetBytes);
        Result<Image> image = bytes ? decodeImage(*bytes) : bytes.error();
        if (image) {
            emitter_["sprite"] = beside;
        } else if (embedded.empty()) {
            warn(name.empty() ? "it has no texture, so a soft dot is used"
                              : fmt::format("its texture {} {}; a soft dot is used", inQuotes(name),
                                            image.error().cause));
        } else if (image = decodeEmbeddedTexture(embedded); !image) {
            warn(fmt::format("its embedded texture {}; a soft dot is used", image.error().cause));
        } else if (const Result<std::string> saved = savePngBeside(*image, options_.textureStem)) {
            emitter_["sprite"] = *saved;
        } else {
            throw ReadFailure(saved.error());
        }

        // The original players draw every texture as a square.
        if (image && image->width != image->height)
            emitter_["tallness"] = std::min(rounded(1.0 * image->width / image->height), 1000.0);
    }

    DesignerFields fields_;
    const std::string& path_;
    const ImportOptions& options_;
    double up_ = 1;
    Range lifetime_;
    std::set<std::string> narrowed_;
    std::set<std::string> tied_;
    std::vector<OrderedJson> objects_;
    OrderedJson emitter_{{"id", "emitter"},
                         {"kind", "emitter"},
                         {"name", "Particles"},
                         {"parent", "effect"},
                         {"collision", "none"}};
};

/// A camera whose square view contains all particles but the furthest outliers, throughout the
/// effect.
OrderedJson cameraFor(const Document& document) {
    Simulation simulation(publish(document));
    std::array<std::vector<double>, 2> edges;
    // The samples span the scene, so that the slowest particle has gone as far as it will.
    constexpr double longestSampledSeconds = 60;
    for (const double share : {0.1, 0.3, 0.5, 0.7, 0.9}) {
        const Frame frame = simulation.frameAt(
            toTicks(std::min(document.settings().duration, longestSampledSeconds) * share));
        const Population& many = frame.find("emitter")->population.value();
        for (std::size_t i = 0; i < many.count(); ++i) {
            for (int axis = 0; axis < 2; ++axis)
                edges[axis].insert(edges[axis].end(),
                                   {many.positions[i][axis] - many.sizes[i] / 2,
                                    many.positions[i][axis] + many.sizes[i] / 2});
        }
    }

    glm::dvec2 middle = document.at("effect").transform.position;
    double height = 0.5;
    for (int axis = 0; axis < 2 && !edges[axis].empty(); ++axis) {
        std::sort(edges[axis].begin(), edges[axis].end());
        const std::size_t strays = edges[axis].size() / 50;
        const Range span{edges[axis][strays], edges[axis][edges[axis].size() - 1 - strays]};
        middle[axis] = span.at(0.5);
        height = std::max(height, 1.25 * (span.max - span.min));
    }
    return {{"id", "camera"},
            {"kind", "camera"},
            {"name", "Camera"},
            {"position", {rounded(middle.x), rounded(middle.y), 10}},
            {"projection", "orthographic"},
            {"height", rounded(height)}};
}

} // namespace

Result<Imported> importDesigner(const std::string& path, const Registry& kinds,
                                const ImportOptions& options) {
    const Result<std::string> bytes = readFile(path, largestDesignerBytes);
    Result<DesignerFields> fields = bytes ? DesignerFields::parse(*bytes) : bytes.error();
    if (!fields)
        return fields.error().in(path);

    DesignerConverter converter(std::move(*fields), path, options);
    Result<OrderedJson> scene = attempt([&] { return converter.convert(); });
    if (!scene)
        return scene.error().file.empty() ? scene.error().in(path) : scene.error();

    Result<Document> document = readScene(formatJson(*scene), kinds, folderOf(path));
    if (document) {
        (*scene)["objects"].push_back(cameraFor(*document));
        scene->update({{"camera", "camera"}, {"width", 720}, {"height", 720}});
        document = readScene(formatJson(*scene), kinds, folderOf(path));
    }
    if (!document)
        return Error{path,
                     {},
                     "its numbers are beyond what a scene can hold: " +
                         document.error().describe()};
    return Imported{std::move(*document), converter.warnings};
}

} // namespace ember
