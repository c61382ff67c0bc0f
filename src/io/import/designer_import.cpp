#include "io/import/designer_import.h"

#include "core/portable_math.h"
#include "core/text.h"
#include "io/assets/image_file.h"
#include "io/files/files.h"
#include "io/files/scene_file.h"
#include "io/import/designer_fields.h"
#include "io/json/json_node.h"
#include "sim/seekable_simulation.h"

#include <QFileInfo>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::io {
namespace {

constexpr double metresPerPixel = 0.01;
constexpr std::size_t maxDesignerBytes = std::size_t{64} << 20U;

/// With a lifespan of zero, particles respawn at once. This many full sets per second approximates
/// that.
constexpr double refillsPerSecond = 50;

/// The file interpolates colours in sRGB and our gradients in Oklab, so intermediate stops are
/// added.
constexpr int colorStops = 5;

double roundForScene(double number) {
    return std::round(number * 1e5) / 1e5;
}

OrderedJson rangeJson(const model::Range& range) {
    return {{"min", roundForScene(range.min)}, {"max", roundForScene(range.max)}};
}

/// A linear curve over life, or a min and max pair of them.
OrderedJson linearCurveJson(const model::Range& start, const model::Range& end, double unit) {
    const auto line = [&](double from, double to) {
        return OrderedJson{{0, roundForScene(from / unit)}, {1, roundForScene(to / unit)}};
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
        const std::optional<double> flipped = fields_.findNumber("ycoordflipped");
        ySign_ = options_.yUp.value_or(flipped ? *flipped >= 0 : !fields_.isPex()) ? 1 : -1;
        const std::string name =
            QFileInfo(QString::fromStdString(path_)).completeBaseName().toStdString();
        objects_.push_back(
            {{"id", "effect"},
             {"kind", "group"},
             {"name", name},
             {"position", {metres("sourcepositionx"), ySign_ * metres("sourcepositiony"), 0}},
             {"rotation", {ySign_ > 0 ? 0 : 180, 0, 0}}});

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

        if (!narrowedProperties_.empty())
            warn(
                fmt::format("the random spread of {} is cut off at its limit in the file's player; "
                            "here it is narrower, with the same average",
                            fmt::join(narrowedProperties_, " and ")));
        if (!correlatedProperties_.empty())
            warn(fmt::format("a particle's {} at birth and at death share one random value instead "
                             "of varying separately",
                             fmt::join(correlatedProperties_, " and ")));
        fields_.text("configname");
        if (const std::vector<std::string> unused = fields_.unusedFields(); !unused.empty())
            warn(fmt::format("not carried over: {}", fmt::join(unused, ", ")));
        return {{"format", "emberline"},
                {"version", 1},
                {"fps", 30},
                {"duration", roundForScene(seconds)},
                {"background", {0, 0, 0, 1}},
                {"objects", objects_}};
    }

    std::vector<std::string> warnings;

private:
    void warn(std::string text) { warnings.push_back(std::move(text)); }
    double metres(const std::string& name) {
        return roundForScene(fields_.number(name) * metresPerPixel);
    }

    model::Range rangeWithVariance(const std::string& name, const std::string& variance,
                                   double unit = 1) {
        const double center = fields_.number(name) * unit;
        const double half = std::abs(fields_.number(variance) * unit);
        return {center - half, center + half};
    }

    /// A uniform range within [0, `maximum`] whose mean equals that of `range` clamped to those
    /// limits.
    model::Range clampPreservingMean(const model::Range& range, double maximum, const char* what) {
        const model::Range inside{std::clamp(range.min, 0.0, maximum),
                                  std::clamp(range.max, 0.0, maximum)};
        if (inside == range || inside.min == inside.max)
            return inside;
        narrowedProperties_.insert(what);
        const double mean =
            (inside.lerp(0.5) * (inside.max - inside.min) + maximum * (range.max - inside.max)) /
            (range.max - range.min);
        const double half = std::min(mean - inside.min, inside.max - mean);
        return {mean - half, mean + half};
    }

    void noteIfCorrelated(const model::Range& start, const model::Range& end, const char* what) {
        if (start.min != start.max && end.min != end.max)
            correlatedProperties_.insert(what);
    }

    /// Returns how long the scene should last.
    double addEmission() {
        const double maximum = std::floor(fields_.number("maxparticles"));
        if (maximum < 1)
            fields_.fail("maxparticles", "must be at least 1");
        const model::Range life = rangeWithVariance("particlelifespan", "particlelifespanvariance");
        lifetime_ = {std::max(life.min, 0.0), std::max(life.max, 0.0)};
        if (lifetime_.max == 0)
            warn("its particles have no lifespan, so none is seen");

        // Particles with a negative random lifespan are never seen, so they are not emitted here.
        const double visibleFraction =
            life.min < 0 ? lifetime_.max / (life.max - life.min + 1e-12) : 1;
        const bool refills = life.lerp(0.5) < 1 / refillsPerSecond;
        const double rate = std::max(0.0, fields_.findNumber("emissionrate")
                                              .value_or(refills ? maximum * refillsPerSecond
                                                                : maximum / life.lerp(0.5))) *
                            (refills ? 1 : visibleFraction);
        emitter_["rate"] = roundForScene(rate);
        emitter_["cap"] = maximum;
        emitter_["lifetime"] = rangeJson(lifetime_);

        const double duration = std::min(fields_.number("duration"), maxSceneSeconds / 2);
        if (duration < 0)
            return std::clamp(2 * lifetime_.max, 5.0, 60.0);
        OrderedJson& keys = emitter_["tracks"]["rate"]["keys"];
        keys.push_back({{"time", 0}, {"value", roundForScene(rate)}, {"interpolation", "step"}});
        keys.push_back({{"time", roundForScene(std::max(duration, 1.0 / 60))}, {"value", 0}});
        return std::min(duration + lifetime_.max + 0.5, maxSceneSeconds);
    }

    /// Both modes' fields are always read, so that the inactive mode's are not reported as unused.
    /// They have no effect in the original player either.
    void addMotion(bool isRadial) {
        const double angle = fields_.number("angle");
        const double spread = std::min(std::abs(fields_.number("anglevariance")), 180.0);
        const OrderedJson radial = radialMotion(angle, spread);
        const std::vector<OrderedJson> forces = gravityModeForces();
        const portable::SinCos heading = portable::sinCosTurns(angle / 360);
        const OrderedJson gravityMode{
            {"shape", "box"},
            {"extent",
             {2 * std::abs(metres("sourcepositionvariancex")),
              2 * std::abs(metres("sourcepositionvariancey")), 0}},
            {"speed", rangeJson(rangeWithVariance("speed", "speedvariance", metresPerPixel))},
            {"direction", {roundForScene(heading.cos), roundForScene(heading.sin), 0}},
            {"spread", roundForScene(spread)},
            {"fan", true}};
        emitter_.update(isRadial ? radial : gravityMode);
        if (!isRadial)
            objects_.insert(objects_.end(), forces.begin(), forces.end());
    }

    OrderedJson radialMotion(double angle, double spread) {
        const model::Range start =
            rangeWithVariance("maxradius", "maxradiusvariance", metresPerPixel);
        const model::Range given =
            rangeWithVariance("minradius", "minradiusvariance", metresPerPixel);
        const model::Range end = fields_.number("minradius") == -1 ? start : given;
        if (fields_.number("emittertype") == 1 && end != start)
            noteIfCorrelated(start, end, "radius");

        // The circle is rotated to face +Z. Angle 0 starts on the left.
        const double radius =
            roundForScene(std::max({std::abs(start.lerp(0.5)), std::abs(end.lerp(0.5)), 0.1}));
        return {
            {"rotation", {90, 0, roundForScene(std::fmod(angle + 180, 360))}},
            {"shape", "circle"},
            {"radius", radius},
            {"arc", roundForScene(2 * spread)},
            {"speed", 0},
            {"gravity_scale", 0},
            {"space", "local"},
            {"orbit", rangeJson(rangeWithVariance("rotatepersecond", "rotatepersecondvariance"))},
            {"distance_over_life", linearCurveJson(start, end, radius)}};
    }

    std::vector<OrderedJson> gravityModeForces() {
        std::vector<OrderedJson> forces;
        const auto add = [&](const char* kind, const char* name, bool isActive,
                             const OrderedJson& settings) {
            OrderedJson force{{"id", lowercase(name)},
                              {"kind", kind},
                              {"name", name},
                              {"parent", "effect"},
                              {"only_in_group", true}};
            force.update(settings);
            if (isActive)
                forces.push_back(force);
        };
        const glm::dvec2 gravity{metres("gravityx"), ySign_ * metres("gravityy")};
        const glm::dvec2 radial{metres("radialacceleration"), metres("radialaccelvariance")};
        const glm::dvec2 tangential{metres("tangentialacceleration"),
                                    metres("tangentialaccelvariance")};
        add("gravity", "Gravity", gravity != glm::dvec2(0),
            {{"acceleration", {gravity.x, gravity.y, 0}}});
        add("attractor", "Radial", radial != glm::dvec2(0),
            {{"strength", -radial.x}, {"variation", std::abs(radial.y)}});
        add("vortex", "Tangential", tangential != glm::dvec2(0),
            {{"rotation", {90, 0, 0}},
             {"strength", tangential.x},
             {"variation", std::abs(tangential.y)}});
        return forces;
    }

    void addSizeAndSpin() {
        const auto sizes = [&](const std::string& name) {
            return clampPreservingMean(rangeWithVariance(name, name + "variance", metresPerPixel),
                                       model::maxPropertyValue, "size");
        };
        const model::Range start = sizes("startparticlesize");
        const bool keepsSize = fields_.number("finishparticlesize") == -1;
        fields_.number("finishparticlesizevariance");
        const model::Range end = keepsSize ? start : sizes("finishparticlesize");
        if (!keepsSize)
            noteIfCorrelated(start, end, "size");
        const double size =
            roundForScene(std::max({start.lerp(0.5), end.lerp(0.5), metresPerPixel}));
        emitter_["size"] = size;
        emitter_["size_over_life"] = linearCurveJson(start, end, size);

        // The file's rotations are clockwise.
        const model::Range first = rangeWithVariance("rotationstart", "rotationstartvariance", -1);
        const model::Range last = rangeWithVariance("rotationend", "rotationendvariance", -1);
        const double seconds = std::max(lifetime_.lerp(0.5), 1.0 / refillsPerSecond);
        const auto rate = [&](double degrees) {
            return std::clamp(degrees / seconds, -model::maxPropertyValue, model::maxPropertyValue);
        };
        const model::Range spin{rate(last.min - first.max), rate(last.max - first.min)};
        emitter_["angle"] = rangeJson(first);
        emitter_["spin"] = rangeJson(spin);
        if (spin != model::Range{} && (lifetime_.min != lifetime_.max || first.min != first.max))
            warn("rotationEnd became a rate of spin, so particles end at that angle only on "
                 "average");
    }

    void addColors() {
        std::array<std::array<image::Color, 2>, 2>
            ends{}; // By min or max, and then by birth or death.
        constexpr std::array channels{"red", "green", "blue", "alpha"};
        for (int c = 0; c < 4; ++c) {
            const auto at = [&](const char* when) {
                return clampPreservingMean(
                    rangeWithVariance(fmt::format("{}color{}", when, channels.at(c)),
                                      fmt::format("{}colorvariance{}", when, channels.at(c))),
                    1, "colour");
            };
            const model::Range start = at("start");
            const model::Range end = at("finish");
            noteIfCorrelated(start, end, "colour");
            std::tie(ends[0][0][c], ends[1][0][c]) = std::pair(start.min, start.max);
            std::tie(ends[0][1][c], ends[1][1][c]) = std::pair(end.min, end.max);
        }

        const auto ramp = [](const std::array<image::Color, 2>& colors) {
            OrderedJson stops = OrderedJson::array();
            for (int i = 0; i < colorStops; ++i) {
                const double at = i / (colorStops - 1.0);
                const image::Color color = glm::mix(colors[0], colors[1], at);
                stops.push_back({at,
                                 {roundForScene(color.r), roundForScene(color.g),
                                  roundForScene(color.b), roundForScene(color.a)}});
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
        const std::string beside = resolvePathCase(absolutePath(name, folderOf(path_)));
        const Result<std::string> bytes = readFile(beside, maxAssetBytes);
        Result<image::Image> image = bytes ? decodeImage(*bytes) : bytes.error();
        if (image) {
            emitter_["sprite"] = beside;
        } else if (embedded.empty()) {
            warn(name.empty() ? "it has no texture, so a soft dot is used"
                              : fmt::format("its texture {} {}; a soft dot is used", inQuotes(name),
                                            image.error().message));
        } else if (image = decodeEmbeddedTexture(embedded); !image) {
            warn(fmt::format("its embedded texture {}; a soft dot is used", image.error().message));
        } else if (const Result<std::string> saved =
                       savePngWithUniqueName(*image, options_.textureStem)) {
            emitter_["sprite"] = *saved;
        } else {
            throw ReadException(saved.error());
        }

        // The original players draw every texture as a square.
        if (image && image->width != image->height)
            emitter_["tallness"] =
                std::min(roundForScene(1.0 * image->width / image->height), 1000.0);
    }

    DesignerFields fields_;
    const std::string& path_;
    const ImportOptions& options_;
    double ySign_ = 1;
    model::Range lifetime_;
    std::set<std::string> narrowedProperties_;
    std::set<std::string> correlatedProperties_;
    std::vector<OrderedJson> objects_;
    OrderedJson emitter_{{"id", "emitter"},
                         {"kind", "emitter"},
                         {"name", "Particles"},
                         {"parent", "effect"},
                         {"collision", "none"}};
};

/// A camera whose square view contains all particles but the furthest outliers, throughout the
/// effect.
OrderedJson makeFramingCamera(const model::Document& document) {
    sim::SeekableSimulation simulation(model::publish(document));
    std::array<std::vector<double>, 2> edges;
    // The samples span the scene, so that the slowest particle has gone as far as it will.
    constexpr double longestSampledSeconds = 60;
    for (const double fraction : {0.1, 0.3, 0.5, 0.7, 0.9}) {
        const sim::Frame frame = simulation.frameAt(
            toTicks(std::min(document.settings().duration, longestSampledSeconds) * fraction));
        const sim::InstanceBatch& instances = frame.find("emitter")->instances.value();
        for (std::size_t i = 0; i < instances.count(); ++i) {
            for (int axis = 0; axis < 2; ++axis)
                edges[axis].insert(edges[axis].end(),
                                   {instances.positions[i][axis] - instances.sizes[i] / 2,
                                    instances.positions[i][axis] + instances.sizes[i] / 2});
        }
    }

    glm::dvec2 center = document.at("effect").transform.position;
    double height = 0.5;
    for (int axis = 0; axis < 2 && !edges[axis].empty(); ++axis) {
        std::sort(edges[axis].begin(), edges[axis].end());
        const std::size_t outliers = edges[axis].size() / 50;
        const model::Range span{edges[axis][outliers],
                                edges[axis][edges[axis].size() - 1 - outliers]};
        center[axis] = span.lerp(0.5);
        height = std::max(height, 1.25 * (span.max - span.min));
    }
    return {{"id", "camera"},
            {"kind", "camera"},
            {"name", "Camera"},
            {"position", {roundForScene(center.x), roundForScene(center.y), 10}},
            {"projection", "orthographic"},
            {"height", roundForScene(height)}};
}

} // namespace

Result<ImportResult> importDesigner(const std::string& path, const model::KindRegistry& kinds,
                                    const ImportOptions& options) {
    const Result<std::string> bytes = readFile(path, maxDesignerBytes);
    Result<DesignerFields> fields = bytes ? DesignerFields::parse(*bytes) : bytes.error();
    if (!fields)
        return fields.error().withFile(path);

    DesignerConverter converter(std::move(*fields), path, options);
    Result<OrderedJson> scene = catchReadErrors([&] { return converter.convert(); });
    if (!scene)
        return scene.error().file.empty() ? scene.error().withFile(path) : scene.error();

    Result<model::Document> document = readScene(formatJson(*scene), kinds, folderOf(path));
    if (document) {
        (*scene)["objects"].push_back(makeFramingCamera(*document));
        scene->update({{"camera", "camera"}, {"width", 720}, {"height", 720}});
        document = readScene(formatJson(*scene), kinds, folderOf(path));
    }
    if (!document)
        return Error{path,
                     {},
                     "its numbers are beyond what a scene can hold: " +
                         document.error().describe()};
    return ImportResult{std::move(*document), converter.warnings};
}

} // namespace ember::io
