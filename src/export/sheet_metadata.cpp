#include "export/sheet_metadata.h"

#include "export/sheet_pass.h"
#include "io/json/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ember::exports {
namespace {

io::OrderedJson rectangleJson(glm::ivec2 corner, glm::ivec2 size) {
    return {{"x", corner.x}, {"y", corner.y}, {"w", size.x}, {"h", size.y}};
}

io::OrderedJson sizeJson(glm::ivec2 size) {
    return {{"w", size.x}, {"h", size.y}};
}

/// The parts of the resource syntax that differ between Godot 3 and Godot 4.
struct GodotDialect {
    int format;
    const char* textureType;
    const char* id;
    const char* frame;
    const char* namePrefix;

    std::string idOf(std::int64_t number) const { return fmt::format(fmt::runtime(id), number); }
};

constexpr GodotDialect godotThree{2, "Texture", "{}", "SubResource({})", ""};
constexpr GodotDialect godotFour{3, "Texture2D", "\"{}\"",
                                 R"({{"duration": 1.0, "texture": SubResource({})}})", "&"};

} // namespace

std::string texturePackerJson(const SheetPage& page, const model::ExportSettings& settings,
                              const Rate& rate, const glm::dvec2& pivot) {
    const SheetLayout& layout = page.layout;
    const std::string stem = page.image.substr(0, page.image.rfind('.'));
    const std::size_t digits = std::max<std::size_t>(4, std::to_string(page.frames).size());
    io::OrderedJson frames = io::OrderedJson::object();
    io::OrderedJson names = io::OrderedJson::array();
    for (std::int64_t i = 0; i < page.frames; ++i) {
        const std::string name = fmt::format("{}_{:0{}}", stem, i, digits);
        names.push_back(name);
        frames[name] = {{"frame", rectangleJson(layout.cornerOf(i), layout.frameSize())},
                        {"rotated", false},
                        {"trimmed", false},
                        {"spriteSourceSize", rectangleJson({0, 0}, layout.frameSize())},
                        {"sourceSize", sizeJson(layout.frameSize())},
                        {"pivot", {{"x", pivot.x}, {"y", pivot.y}}},
                        {"anchor", {{"x", pivot.x}, {"y", pivot.y}}},
                        {"duration", 1000 / rate.perSecond()}};
    }

    const image::PixelEncoding encoding = settings.encoding();
    io::OrderedJson meta{
        {"app", "Emberline"},
        {"version", "1.0"},
        {"image", page.image},
        {"format", encoding.bits == 8 ? "RGBA8888" : "RGBA16161616"},
        {"size", sizeJson(layout.size)},
        {"scale", "1"},
        {"fps", rate.perSecond()},
        {"loop", page.loops},
        {"columns", layout.columns},
        {"premultipliedAlpha", encoding.alpha == image::AlphaEncoding::Premultiplied},
        {"blendSpace", encoding.space == image::BlendSpace::Linear ? "linear" : "srgb"}};
    for (const SheetPass pass : writtenPassesOf(settings)) {
        if (pass != SheetPass::Color)
            meta["passes"][nameOf(pass)] = pathOf(pass, page.image);
    }
    if (renderedPassesFor(writtenPassesOf(settings), settings).contains(SheetPass::Motion))
        meta["motionVectors"] = {
            {"image",
             pathOf(settings.motionVectors ? SheetPass::Motion : SheetPass::Packed, page.image)},
            {"range", settings.motionRange}};
    if (page.depthRange.y > 0)
        meta["depth"] = {{"near", page.depthRange.x}, {"far", page.depthRange.y}};

    io::OrderedJson all{{"frames", frames}};
    all["animations"][page.animation] = names;
    all["meta"] = meta;
    return io::formatJson(all);
}

std::string godotSpriteFrames(const std::vector<SheetPage>& pages,
                              model::ExportSettings::GodotVersion version, const Rate& rate) {
    const GodotDialect& dialect =
        version == model::ExportSettings::GodotVersion::Three ? godotThree : godotFour;
    std::string textures;
    std::string regions;
    std::vector<std::string> animations;
    std::int64_t regionCount = 0;
    for (const SheetPage& page : pages) {
        const std::string texture = dialect.idOf(std::ssize(animations) + 1);
        textures += fmt::format("[ext_resource type=\"{}\" path={} id={}]\n", dialect.textureType,
                                io::jsonString(page.image), texture);

        std::vector<std::string> frames;
        for (std::int64_t i = 0; i < page.frames; ++i) {
            const std::string region = dialect.idOf(++regionCount);
            const glm::ivec2 corner = page.layout.cornerOf(i);
            const glm::ivec2 size = page.layout.frameSize();
            regions += fmt::format("\n[sub_resource type=\"AtlasTexture\" id={}]\n"
                                   "atlas = ExtResource({})\nregion = Rect2({}, {}, {}, {})\n",
                                   region, texture, corner.x, corner.y, size.x, size.y);
            frames.push_back(fmt::format(fmt::runtime(dialect.frame), region));
        }
        animations.push_back(
            fmt::format("{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": {}\"{}\",\n"
                        "\"speed\": {:.6f}\n}}",
                        fmt::join(frames, ", "), page.loops, dialect.namePrefix, page.animation,
                        rate.perSecond()));
    }
    return fmt::format("[gd_resource type=\"SpriteFrames\" load_steps={} format={}]\n\n{}{}\n"
                       "[resource]\nanimations = [{}]\n",
                       regionCount + std::ssize(pages) + 1, dialect.format, textures, regions,
                       fmt::join(animations, ", "));
}

} // namespace ember::exports
