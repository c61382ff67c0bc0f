#include "tests/support/images.h"
#include "tests/ui/export_fixture.h"
#include "ui/over_life/over_life_strip.h"

#include <QCheckBox>
#include <nlohmann/json.hpp>

/// Complete workflows, from a blank scene, using only the mouse and the keyboard.
namespace ember::test {
namespace {

class WholeJob : public Exporting {
protected:
    void typeAll(const std::vector<std::pair<QString, QString>>& entries) {
        for (const auto& [field, text] : entries)
            typeInto(field, text);
    }

    /// Adds an emitter and returns its id.
    model::ObjectId addEmitter(const QString& name) {
        addFromMenu("Emitter");
        model::ObjectId id = session().selection().at(0);
        doubleClick(rowOf(id));
        pressKeys("Ctrl+A");
        type(name);
        pressKeys("Return");
        return id;
    }

    sim::InstanceBatch particlesOnFrame(const model::ObjectId& id, double number) {
        return particlesOf(scrubToFrame(number), id);
    }
};

TEST_F(WholeJob, TorchForA2DGame) {
    click(find("presetSearch"));
    type("torch");
    auto* presets = find<QListWidget>("presets");
    doubleClick(
        {presets->viewport(),
         presets->visualItemRect(presets->findItems("Torch", Qt::MatchExactly).at(0)).center()});

    for (const char* id : {"flames", "smoke", "embers"}) {
        click(rowOf(id, ui::Outliner::SoloColumn));
        click(rowOf(id));
        const model::Value before = valueAtPlayhead(id, "size_over_life");
        auto* strip = find<ui::OverLifeStrip>("size_over_life");
        const WidgetPoint point(strip, strip->screenPositionOf({false, 1}));
        drag(point, point + QPointF(8, 4));
        EXPECT_NE(valueAtPlayhead(id, "size_over_life"), before) << id;
    }

    openExport();
    pickFrom(find<QComboBox>("export.format"), "Sprite sheet");
    toggleCheckBox(find("export.loop"));
    waitForPreview();
    EXPECT_EQ(textOf("warning"), "");
    exportTo(scratch.path("torch.png"));

    const image::Raster sheet = loadRaster(scratch.path("torch.png"));
    ASSERT_EQ(sheet.size, glm::ivec2(2048));
    const nlohmann::json metadata = nlohmann::json::parse(contentsOf(scratch.path("torch.json")));
    EXPECT_EQ(metadata["frames"].size(), 64U);
    EXPECT_EQ(metadata["meta"]["blendSpace"], "srgb");
    const auto cellOn = [&](int frame, double grey) {
        return compositeOverGrey(
            cellOf(sheet, glm::ivec2(frame % 8, frame / 8) * 256, glm::ivec2(256)),
            {.space = image::BlendSpace::Srgb}, grey);
    };

    // The frame difference across the loop seam is about as small as any other.
    double largestStep = 0;
    for (int frame = 0; frame < 63; ++frame)
        largestStep = std::max(largestStep, meanDifference(cellOn(frame, 0), cellOn(frame + 1, 0)));
    EXPECT_LE(meanDifference(cellOn(63, 0), cellOn(0, 0)), 1.1 * largestStep);

    // The effect fills the cells' height, but leaves their edges clear.
    geometry::Bounds seen;
    for (int i = 0; i < 2048 * 2048; ++i) {
        if (sheet.pixel(i).a > 3)
            seen.add(glm::dvec3(i % 256, i / 2048 % 256, 0));
    }
    EXPECT_GT(std::max(seen.max.x - seen.min.x, seen.max.y - seen.min.y), 210);
    EXPECT_GT(std::min(seen.min.x, seen.min.y), 0);
    EXPECT_LT(std::max(seen.max.x, seen.max.y), 255);

    // The flame is warm on both backgrounds, and has no dark fringe on white.
    for (const double grey : {0, 1}) {
        const std::vector<glm::u16vec4> pixels = pixelsOf(cellOn(20, grey));
        EXPECT_GT(
            std::count_if(pixels.begin(), pixels.end(),
                          [](const glm::u16vec4& pixel) { return pixel.r > 200 && pixel.b < 150; }),
            100);
        EXPECT_TRUE(std::all_of(pixels.begin(), pixels.end(),
                                [&](const glm::u16vec4& pixel) { return pixel.r >= 170 * grey; }));
    }
}

TEST_F(WholeJob, FireballAndImpact) {
    addFromMenu("Path");
    addFromMenu("Box");
    typeAll({{"position.x", "3"}, {"position.y", "1"}, {"extent.y", "3"}, {"extent.z", "4"}});
    if (!valueAtPlayhead("box", "collides").as<bool>())
        toggleCheckBox(find("row:collides")->findChild<QCheckBox*>());

    const model::ObjectId sparks = addEmitter("Sparks");
    typeAll({{"rate", "0"}, {"spread", "180"}, {"inherit_velocity", "0"}});
    pickInRow("collision", "None");

    // The fireball is one particle that rides its emitter, and dies where it hits.
    const model::ObjectId fireball = addEmitter("Fireball");
    typeAll({{"position.y", "0"},
             {"rate", "0"},
             {"speed.min", "0"},
             {"speed.max", "0"},
             {"lifetime.max", "9"},
             {"lifetime.min", "9"},
             {"size.max", "0.6"},
             {"size.min", "0.6"}});
    click(find("add:bursts"));
    typeInto("bursts.0.count", "1");
    pickInRow("space", "Local");
    pickInRow("collision", "Die");
    click(find("add:spawns"));
    pickInRow("spawns.0.on", "Collision");
    pickInRow("spawns.0.emitter", "Sparks");
    typeInto("spawns.0.count", "300");
    pickInRow("follow", "Path");
    click(find("key:follow_progress"));
    click(onRuler(50));
    typeInto("follow_progress", "1");
    click(find("key:follow_progress"));
    click(onRuler(0));

    const auto addChildEmitter = [&](const QString& name) {
        model::ObjectId id = addEmitter(name);
        pickInRow("parent", "Fireball");
        typeAll({{"position.x", "0"},
                 {"position.y", "0"},
                 {"position.z", "0"},
                 {"speed.min", "0"},
                 {"speed.max", "0"},
                 {"inherit_velocity", "0"}});
        pickInRow("collision", "None");
        return id;
    };
    const model::ObjectId ribbon = addChildEmitter("Ribbon");
    typeInto("rate", "60");
    pickInRow("trail", "Ribbon");
    const model::ObjectId smoke = addChildEmitter("Smoke");
    typeAll(
        {{"rate", "0"}, {"rate_per_metre", "10"}, {"lifetime.max", "4"}, {"lifetime.min", "4"}});
    pickInRow("sprite", "Smoke");

    const sim::InstanceBatch puffs = particlesOnFrame(smoke, 30);
    ASSERT_GT(puffs.count(), 20U);
    for (std::size_t i = 1; i < puffs.count(); ++i)
        EXPECT_NEAR(glm::distance(puffs.positions[i - 1], puffs.positions[i]), 0.1, 0.005);
    EXPECT_GT(window.frameEvaluator().frame().find(ribbon)->ribbons.value().points.size(), 30U);
    EXPECT_EQ(particlesOnFrame(sparks, 30).count(), 0U);

    const auto impactSeconds = [&] { return 52 / 24.0 - particlesOnFrame(sparks, 52).ages.at(0); };
    const double unscaled = impactSeconds();
    const sim::InstanceBatch burst = particlesOnFrame(sparks, 52);
    EXPECT_NEAR((burst.positions[0] - burst.velocities[0] * burst.ages[0]).x, 2.5, 0.01);

    click(rowOf(fireball));
    click(onRuler(0));
    hover(onDopeSheet(fireball, "", 25));
    pressKeys("A");
    pressKeys("S");
    type("0.8");
    pressKeys("Return");
    EXPECT_THAT(keyFrames(fireball, "follow_progress"), testing::ElementsAre(0, 40));
    EXPECT_NEAR(impactSeconds(), 0.8 * unscaled, 0.005);

    const auto hashNow = [&](const model::ObjectId& id) {
        waitForFrame();
        return sim::hashOf(*window.frameEvaluator().frame().find(id));
    };
    const std::pair before(hashNow(sparks), hashNow(smoke));
    click(rowOf(smoke));
    typeAll({{"rate_per_metre", "25"}, {"speed", "0.4"}});
    EXPECT_EQ(hashNow(sparks), before.first);
    EXPECT_NE(hashNow(smoke), before.second);

    answerFileDialog(scratch.path("fireball"));
    pressKeys("Ctrl+S");
    for (int channel = 0; channel < 3; ++channel) {
        const char* color = std::array{"[1,0,0,1]", "[0,1,0,1]", "[0,0,1,1]"}[channel];
        runEmberlineOrThrow({"render", scratch.path("fireball.ember.json"), "-o",
                             scratch.path("variant.png"), "--frames", "52", "--size", "320x180",
                             "--set", sparks + ".color=" + color});
        const std::vector<glm::u16vec4> pixels = pixelsOf(loadRaster(scratch.path("variant.png")));
        EXPECT_GT(std::count_if(pixels.begin(), pixels.end(),
                                [&](const glm::u16vec4& pixel) {
                                    return pixel[channel] > 200 &&
                                           pixel.r + pixel.g + pixel.b < 270;
                                }),
                  100)
            << color;
    }
}

TEST_F(WholeJob, LogoReveal) {
    dropFile(saveSolidColorImage(scratch, "backdrop.png", {20, 30, 70, 255}, {1920, 1080}));
    toggleCheckBox(find("row:backdrop")->findChild<QCheckBox*>());
    pressKeys("Alt+A");
    typeAll({{"fps", "23.976"}, {"duration", "4"}});
    ASSERT_EQ(
        runProcess("ffmpeg", {"-f", "lavfi", "-i", "sine=duration=4", scratch.path("sting.wav")})
            .status,
        0);
    dropFile(scratch.path("sting.wav"));
    click(onRuler(60));
    pressKeys("M");
    addFromMenu("Camera");

    const model::ObjectId motes = addEmitter("Motes");
    typeAll({{"rate", "0"}, {"spread", "180"}, {"lifetime.max", "9"}, {"lifetime.min", "9"}});
    click(find("add:bursts"));
    typeInto("bursts.0.count", "400");

    // The logo is an L, 2 m wide.
    addFromMenu("Gather");
    const model::ObjectId logo = session().focus().object;
    pickInRow("onto", "Image");
    dropFile(saveTestImage(scratch, "logo.png", generateImage({40, 40}, [](int x, int y) {
                               return glm::ivec4(255, 255, 255, x < 10 || y >= 30 ? 255 : 0);
                           })));
    typeInto("width", "2");
    click(find("key:strength"));
    click(onRuler(62));
    typeInto("strength", "0");
    click(find("key:strength"));
    addFromMenu("Wind");
    typeInto("velocity.x", "6");
    click(find("key:grip"));
    click(onRuler(60));
    typeInto("grip", "0");
    click(find("key:grip"));

    const glm::vec3 middle = valueAtPlayhead(logo, "position").as<glm::dvec3>();
    const auto fractionInLogo = [&](double frameNumber) {
        const sim::InstanceBatch particles = particlesOnFrame(motes, frameNumber);
        return meanOver(particles, [&](std::size_t i) {
            const glm::vec3 offset = particles.positions[i] - middle;
            return std::max(std::abs(offset.x), std::abs(offset.y)) < 1.05 &&
                           std::min(offset.x, offset.y) < -0.45
                       ? 1
                       : 0;
        });
    };
    EXPECT_GT(fractionInLogo(60), 0.98);
    EXPECT_LT(fractionInLogo(94), 0.05);
    EXPECT_EQ(session().settings().markers.size(), 1U);
    answerFileDialog(scratch.path("reveal.ember.json"));
    pressKeys("Ctrl+S");

    openExport();
    typeAll({{"export.first_frame", "70"},
             {"export.last_frame", "71"},
             {"export.shutter", "180"},
             {"export.blur_samples", "3"}});
    toggleCheckBox(find("export.transparent"));
    exportTo(scratch.path("frames/#.png"));
    const image::Raster blurred = loadRaster(scratch.path("frames/71.png"));
    EXPECT_EQ(blurred.size, glm::ivec2(1920, 1080));
    EXPECT_EQ(blurred.pixel(0).a, 0);
    const ArgList alone{
        "render", scratch.path("reveal.ember.json"), "--frames", "71", "--transparent",
        "-o",     scratch.path("alone.png")};
    runEmberlineOrThrow(alone);
    EXPECT_GT(maxDifference(loadRaster(scratch.path("alone.png")), blurred), 30);
    runEmberlineOrThrow(alone + ArgList{"--shutter", "180", "--blur-samples", "3"});
    EXPECT_EQ(contentsOf(scratch.path("alone.png")), contentsOf(scratch.path("frames/71.png")));

    toggleCheckBox(find("export.transparent"));
    exportTo(scratch.path("reveal.mp4"));
    const ProcessResult decoded = runProcess(
        "ffmpeg", {"-i", scratch.path("reveal.mp4"), "-frames:v", "1", scratch.path("first.png")});
    EXPECT_THAT(decoded.err,
                testing::AllOf(testing::HasSubstr("1920x1080"), testing::HasSubstr("23.98 fps"),
                               testing::HasSubstr("Audio: aac")));
    EXPECT_TRUE(isNear(pixelOf(loadRaster(scratch.path("first.png")), 5, 5), {20, 30, 70, 255}, 6));
}

TEST_F(WholeJob, BirdsRoundATower) {
    addFromMenu("Cylinder");
    typeAll({{"position.y", "3"}, {"extent.x", "1.4"}, {"extent.y", "12"}, {"extent.z", "1.4"}});
    toggleCheckBox(find("row:collides")->findChild<QCheckBox*>());
    addFromMenu("Path");
    typeAll({{"position.y", "3"}, {"scale.x", "2"}, {"scale.z", "2"}});
    toggleCheckBox(find("row:closed")->findChild<QCheckBox*>());

    // The hawk starts far away, and is among the birds on frame 72.
    addFromMenu("Cone");
    typeAll({{"position.x", "5"}, {"position.y", "60"}});
    click(find("key:position"));
    click(onRuler(60));
    click(find("key:position"));
    click(onRuler(72));
    typeInto("position.y", "3");
    click(find("key:position"));
    click(onRuler(0));

    addFromMenu("Flock");
    typeInto("count", "500");
    pickInRow("behaviours.1.type", "Follow path");
    pickInRow("behaviours.1.target", "Path");
    typeInto("behaviours.1.distance", "1");
    click(find("add:behaviours"));
    pickInRow("behaviours.3.type", "Flee");
    pickInRow("behaviours.3.target", "Cone");
    typeAll({{"behaviours.3.weight", "4"}, {"behaviours.3.distance", "5"}});
    click(find("key:behaviours.3.weight"));
    click(find("raise:behaviours.3"));
    EXPECT_EQ(valueAtPlayhead("flock", "behaviours.2.type"), model::Value("flee"));
    EXPECT_NE(object("flock").track("behaviours.2.weight"), nullptr);

    const auto countWithin = [&](double number, const glm::vec3& centre, float radius) {
        const Buffer<glm::vec3> agentPositions = particlesOnFrame("flock", number).positions;
        return std::count_if(
            agentPositions.begin(), agentPositions.end(),
            [&](const glm::vec3& at) { return glm::distance(at, centre) < radius; });
    };
    EXPECT_GT(countWithin(0, {0, 3, 0}, 9), 490);
    EXPECT_GT(countWithin(0, {5, 3, 0}, 3), 30);
    EXPECT_LT(countWithin(115, {5, 3, 0}, 3), 3);

    openExport();
    pickFrom(find<QComboBox>("export.format"), "Baked JSON");
    exportTo(scratch.path("birds.json"));
    const nlohmann::json baked = nlohmann::json::parse(contentsOf(scratch.path("birds.json")));
    ASSERT_EQ(baked["frames"].size(), 120U);
    std::set<double> wingbeat;
    for (const nlohmann::json& bakedFrame : baked["frames"]) {
        const nlohmann::json& agents = bakedFrame["objects"]["flock"]["agents"];
        ASSERT_EQ(agents.size(), 500U);
        wingbeat.insert(agents[7]["sprite_frame"].get<double>());
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const auto at = agents[i]["position"].get<std::array<double, 3>>();
            ASSERT_EQ(agents[i]["id"], i);
            ASSERT_TRUE(std::hypot(at[0], at[2]) > 0.7 || std::abs(at[1] - 3) > 6);
        }
    }
    EXPECT_GT(wingbeat.size(), 10U);
}

} // namespace
} // namespace ember::test
