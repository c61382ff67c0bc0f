#include "tests/support/exports.h"
#include "tests/support/runtime.h"

namespace ember::test {
namespace {

const std::string cloudEmitter =
    R"({"id": "e", "kind": "emitter", "blend": "alpha", "spread": 180, "lifetime": 9, "bursts": [{"count": 50}]})";

std::set<std::uint32_t> resourceIdsOf(const EmberDrawData& data) {
    std::set<std::uint32_t> ids;
    for (const EmberBatch& batch : std::span(data.batches, data.batchCount)) {
        if (batch.mesh)
            ids.insert(batch.mesh->id);
        const EmberMaterial& material = data.materials[batch.material];
        for (const EmberSampler& sampler : std::span(material.samplers, material.samplerCount))
            ids.insert(sampler.texture->id);
    }
    return ids;
}

TEST(RuntimeDrawing, ManyInstancesMakeOneBatchFromBackToFront) {
    Game game(scene(cloudEmitter));
    std::vector<EmberInstance*> instances(20);
    for (std::uint32_t i = 0; i < instances.size(); ++i)
        setTransform(instances[i] = game.spawn(i), translation({0, 0, 0.1 * i}));
    game.play(1);
    std::vector<float> expected;
    for (EmberInstance* instance : instances) {
        for (const glm::vec3& position : positionsOf(instance))
            expected.push_back(position.z - 10);
    }
    std::ranges::sort(expected);

    const EmberDrawData& data = game.draw();
    ASSERT_EQ(data.batchCount, 1U);
    const EmberBatch& batch = data.batches[0];
    EXPECT_EQ(data.materials[batch.material].program, EmberProgramBillboard);
    ASSERT_EQ(batch.instanceCount, expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
        EXPECT_NEAR(batch.instances[i * batch.floatsPerInstance + 2], expected[i], 2e-3);
}

/// Any pivot sends billboards through the general code.
TEST(RuntimeDrawing, PlainBillboardsAreBuiltAsAllOthersAre) {
    const auto floatsOf = [](const std::string& assignment) {
        Game game(
            withAll(scene(cloudEmitter), {"e.sprite=smoke", "e.spin=70", "e.blend=add",
                                          R"(e.size={"min": 0.001, "max": 0.05})", assignment}));
        game.spawn();
        game.play(1);
        const EmberBatch& batch = game.draw().batches[0];
        return std::vector(batch.instances, batch.instances + std::size_t{batch.instanceCount} *
                                                                  batch.floatsPerInstance);
    };
    EXPECT_THAT(floatsOf("e.particle_pivot.x=0"),
                testing::Pointwise(testing::FloatNear(1e-5F), floatsOf("e.particle_pivot.x=1e-9")));
}

TEST(RuntimeDrawing, AnAtlasThatGrowsEqualsOneThatIsPackedAtOnce) {
    const auto atlasAtTheEnd = [](bool drawsEachFrame) {
        Game game(
            scene(R"({"id": "a", "kind": "emitter", "rate": 30, "lifetime": 9, "sprite": "spark"},
            {"id": "b", "kind": "emitter", "rate": 30, "lifetime": 9, "sprite": "smoke",
             "tracks": {"visible": {"keys": [{"time": 0, "value": false}, {"time": 0.3, "value": true}]}}},
            {"id": "c", "kind": "emitter", "rate": 30, "lifetime": 9, "sprite": "glow",
             "tracks": {"visible": {"keys": [{"time": 0, "value": false}, {"time": 0.6, "value": true}]}}})"));
        game.spawn();
        std::size_t released = 0;
        game.play(1, [&](double /*time*/) {
            if (drawsEachFrame)
                released += game.draw().releasedCount;
        });
        EXPECT_EQ(released, drawsEachFrame ? 2U : 0U);
        const EmberTexture& atlas = *game.draw().materials[0].samplers[0].texture;
        EXPECT_EQ(atlas.id, drawsEachFrame ? 3U : 1U);
        return std::string(static_cast<const char*>(atlas.texels),
                           std::size_t{8} * atlas.width * atlas.height);
    };
    EXPECT_TRUE(atlasAtTheEnd(true) == atlasAtTheEnd(false));
}

TEST(RuntimeDrawing, TheStageIsDrawnOnlyOnRequestAndLightsComeOutInWorldSpace) {
    const model::DocumentPtr document =
        scene(R"({"id": "floor", "kind": "shape", "tags": ["stage"]},
        {"id": "lamp", "kind": "light", "position": [0, 2, 0]})");
    for (const std::uint32_t flags : {0U, std::uint32_t{EmberDrawStage}}) {
        Game game(document);
        setTransform(game.spawn(0, flags), translation({1, 0, 0}));
        const EmberDrawData& data = game.draw();
        EXPECT_EQ(data.batchCount, flags ? 1U : 0U);
        ASSERT_EQ(data.lightCount, 1U);
        EXPECT_THAT(data.lights[0].position, testing::ElementsAre(1, 2, 0));
    }
}

TEST(RuntimeDrawing, TexturesAndMeshesAreUploadedOnceAndReleasedOnce) {
    for (const char* name : {"sword-slash", "hex-shield", "summoning-circle"}) {
        Game game(sceneFile(presetFile(name)));
        game.spawn();
        std::set<std::uint32_t> held;
        std::set<std::uint32_t> released;
        game.play(4, [&](double /*time*/) {
            const EmberDrawData& data = game.draw();
            for (const std::uint32_t id : std::span(data.releasedIds, data.releasedCount)) {
                EXPECT_TRUE(released.insert(id).second);
                held.erase(id);
            }
            for (const std::uint32_t id : resourceIdsOf(data)) {
                EXPECT_FALSE(released.contains(id));
                held.insert(id);
            }
        });
        EXPECT_THAT(held.size(), testing::AllOf(testing::Gt(0U), testing::Lt(100U))) << name;
    }
}

} // namespace
} // namespace ember::test
