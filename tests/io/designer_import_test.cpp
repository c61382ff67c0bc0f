#include "algo/procedural/sprites.h"
#include "io/assets/asset_loader.h"
#include "io/assets/image_file.h"
#include "io/import/import.h"
#include "kinds/all_kinds.h"
#include "tests/support/designer_player.h"
#include "tests/support/images.h"
#include "tests/support/scenes.h"

#include <QByteArray>
#include <fmt/format.h>

namespace ember::test {
namespace {

using Sprites = std::vector<DesignerPlayer::Sprite>;
using testing::HasSubstr;

Result<io::ImportResult> importedFrom(const std::string& path, const ScratchDir& scratch) {
    return io::importFile(path, kinds::allKinds(), {scratch.path("texture")});
}

/// An imported emitter's particles in the file's units.
void addSprites(const sim::InstanceBatch& instances, Sprites& sprites) {
    for (std::size_t i = 0; i < instances.count(); ++i) {
        glm::dvec4 color = instances.colors[i];
        for (int c = 0; c < 3 && color.a > 0; ++c)
            color[c] = image::linearToSrgb(color[c] / color.a);
        sprites.push_back({glm::dvec2(instances.positions[i]) * 100.0, instances.ages[i],
                           instances.sizes[i] * 100.0, color});
    }
}

/// The mean and the standard deviation.
glm::dvec2 statisticsOf(const Sprites& sprites,
                        const std::function<double(const DesignerPlayer::Sprite&)>& measure) {
    glm::dvec2 sums(0);
    for (const auto& sprite : sprites)
        sums += glm::dvec2(measure(sprite), measure(sprite) * measure(sprite)) /
                static_cast<double>(sprites.size());
    return {sums.x, std::sqrt(std::max(sums.y - sums.x * sums.x, 0.0))};
}

void expectAlike(const Sprites& ours, const Sprites& theirs) {
    const auto both = [&](const auto& measure) {
        return std::pair(statisticsOf(ours, measure), statisticsOf(theirs, measure));
    };
    EXPECT_NEAR(static_cast<double>(ours.size()) / static_cast<double>(theirs.size()), 1, 0.05);
    const auto [age, wantedAge] = both([](const auto& sprite) { return sprite.age; });
    EXPECT_TRUE(isNear(age, wantedAge, 0.06 * wantedAge.x)) << "age";
    const auto [size, wantedSize] = both([](const auto& sprite) { return sprite.size; });
    EXPECT_NEAR(size.x, wantedSize.x, 0.05 * wantedSize.x);
    for (int axis = 0; axis < 2; ++axis) {
        const auto [position, wanted] =
            both([axis](const auto& sprite) { return sprite.position[axis]; });
        EXPECT_TRUE(isNear(position, wanted, 0.1 * wanted.y + 0.01)) << "axis " << axis;
    }
    for (int c = 0; c < 4; ++c) {
        const auto [level, wanted] = both([c](const auto& sprite) { return sprite.color[c]; });
        EXPECT_NEAR(level.x, wanted.x, 0.04) << "channel " << c;
    }
}

class DesignerSamples : public testing::TestWithParam<std::string> {};

TEST_P(DesignerSamples, PlayAsTheirFieldsImplyAndRender) {
    const std::optional<std::string> path = sharedFile("samples/particle-designer/" + GetParam());
    if (!path)
        GTEST_SKIP() << GetParam() << " is not there";
    const ScratchDir scratch;
    const ProcessResult outcome =
        runEmberline({"import", *path, "-o", scratch.path("effect.ember.json")});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const model::DocumentPtr document = sceneFile(scratch.path("effect.ember.json"));
    EXPECT_THAT(authoring::findSceneWarnings(kinds::allAuthoring(), *document), testing::IsEmpty());

    const DesignerPlayer player(contentsOf(*path), path->ends_with(".pex"));
    const double seconds = player.field("duration") < 0
                               ? 2.5
                               : player.field("duration") + player.field("particlelifespan") / 3;
    Sprites ours;
    Sprites theirs;
    SeededRandom rng(1);
    for (int seed = 0; seed < 100 && theirs.size() < 8000; ++seed) {
        const sim::InstanceBatch instances =
            particlesAt(with(document, fmt::format("scene.seed={}", seed)), seconds, "emitter");
        EXPECT_NE(instances.material.texture.sheet, procedural::builtInSprite("soft")->sheet);
        addSprites(instances, ours);
        const Sprites played = player.spritesAt(seconds, rng);
        theirs.insert(theirs.end(), played.begin(), played.end());
    }
    expectAlike(ours, theirs);

    ASSERT_EQ(
        runEmberline({"render", scratch.path("effect.ember.json"), "--size", "96x96", "--frames",
                      std::to_string(std::lround(seconds * 30)), "-o", scratch.path("frame.png")})
            .status,
        0);
    const image::Image image = *io::decodeImage(contentsOf(scratch.path("frame.png")));
    EXPECT_LT(std::count(image.pixels.begin(), image.pixels.end(), glm::u8vec4(0, 0, 0, 255)),
              96 * 95);
}

INSTANTIATE_TEST_SUITE_P(
    Shared, DesignerSamples,
    testing::Values("Flower.plist", "SpookyPeas.plist", "ex.plist", "frosty-blood.plist",
                    "fire.pex", "galaxy.pex", "heart.pex"),
    [](const auto& each) {
        return QString::fromStdString(each.param).remove('-').section('.', 0, 0).toStdString();
    });

std::string pexWith(const std::string& more) {
    return "<particleEmitterConfig>\n<maxParticles value='100'/>\n<particleLifeSpan value='2'/>\n"
           "<duration value='-1'/>\n" +
           more + "\n</particleEmitterConfig>";
}

TEST(DesignerImport, GravityAndRadialModesFollowTheFormatsRules) {
    const ScratchDir scratch;
    const auto oldestAt = [&](const std::string& fields) {
        const Result<io::ImportResult> imported =
            importedFrom(scratch.write("a.PEX", pexWith(fields)), scratch);
        return particlesAt(model::publish(imported->document), 1.01, "emitter").positions.at(0);
    };
    const std::string thrown = "<speed value='100,0'/><angle value='90'/><gravity x='400' y='0'/>";
    EXPECT_TRUE(isNear(oldestAt(thrown), {2, -1, 0}, 1e-4));
    EXPECT_TRUE(isNear(oldestAt(thrown + "<yCoordFlipped value='1'/>"), {2, 1, 0}, 1e-4));
    EXPECT_TRUE(
        isNear(oldestAt("<emitterType value='1'/><maxRadius value='300'/><minRadius value='100'/>"
                        "<rotatePerSecond value='90'/><yCoordFlipped value='1'/>"),
               {0, -2, 0}, 1e-4));
}

TEST(DesignerImport, ListsWhatItDoesNotCarryOver) {
    const ScratchDir scratch;
    const Result<io::ImportResult> imported = importedFrom(
        scratch.write(
            "a.pex",
            pexWith("<wobble value='3'/><texture name='gone.png'/><blendFuncSource value='775'/>")),
        scratch);
    ASSERT_TRUE(imported);
    EXPECT_THAT(imported->warnings,
                testing::UnorderedElementsAre(HasSubstr("wobble"), HasSubstr("gone.png"),
                                              HasSubstr("775")));
}

TEST(DesignerImport, ABadFileIsRejectedWithItsLocationAndCause) {
    const ScratchDir scratch;
    const std::vector<std::pair<std::string, std::string>> cases{
        {pexWith("<speed value='fast'/>"), "line 5: speed must be a number"},
        {pexWith("<emitterType value='7'/>"), "line 5: emitterType must be 0"},
        {pexWith("<speed value='1'>"), "line 6: not well-formed"},
        {"<plist><dict><key>frames</key><dict/></dict></plist>", "not a particle emitter"},
        {"bplist00", "binary property list"}};
    for (const auto& [text, message] : cases) {
        const ProcessResult outcome = runEmberline(
            {"import", scratch.write("bad.pex", text), "-o", scratch.path("out.json")});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("bad.pex"), HasSubstr(message)));
        EXPECT_FALSE(QFile::exists(QString::fromStdString(scratch.path("out.json"))));
    }
}

TEST(DesignerImport, ReadsABinaryPlistWithAZlibTextureAndFramesSlowParticles) {
    SKIP_ON_WINDOWS();
    const ScratchDir scratch;
    const std::string png = contentsOf(saveSolidColorImage(scratch, "dot.png", {9, 99, 199, 255}));
    const QByteArray zlib = qCompress(QByteArray::fromStdString(png)).sliced(4);
    const std::string path = scratch.path("slow.plist");
    const ProcessResult written =
        runProcess("/usr/bin/python3", {"-c", R"(import plistlib, sys
plistlib.dump({"maxParticles": 200, "particleLifespan": 10.0, "speed": 50.0, "angleVariance": 180.0, "duration": -1.0,
               "startParticleSize": 1.0, "textureImageData": sys.argv[2]}, open(sys.argv[1], "wb"), fmt=plistlib.FMT_BINARY))",
                                        path, zlib.toBase64().toStdString()});
    ASSERT_EQ(written.status, 0) << written.err;

    const Result<io::ImportResult> imported = importedFrom(path, scratch);
    ASSERT_TRUE(imported) << imported.error().describe();
    const model::Object& emitter = imported->document.at("emitter");
    const std::string sprite = emitter.value(propertyPathOf(emitter, "sprite")).as<std::string>();
    EXPECT_EQ(glm::ivec4(io::decodeImage(contentsOf(sprite))->at(0, 0)),
              glm::ivec4(9, 99, 199, 255));

    // The particles travel 5 m to each side.
    const model::Object& camera = imported->document.at("camera");
    EXPECT_NEAR(camera.value(propertyPathOf(camera, "height")).as<double>(), 10, 1.5);

    EXPECT_THAT(importedFrom(scratch.write("cut.plist", contentsOf(path).substr(0, 60)), scratch)
                    .error()
                    .message,
                testing::HasSubstr("damaged or cut short"));
}

} // namespace
} // namespace ember::test
