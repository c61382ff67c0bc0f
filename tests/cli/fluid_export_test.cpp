#include "tests/support/fluid_scenes.h"
#include "tests/support/sheet_fixture.h"

#include <QStandardPaths>

namespace ember::test {
namespace {

using FluidExport = SheetFixture;
using testing::HasSubstr;

TEST_F(FluidExport, BlenderOpensTheVdbWhereTheSmokeIs) {
    const std::string path = sceneWith(smokeFluid(
        R"("position": [3, 1, -2], "buoyancy": 0, "turbulence": 0, "sources": [{"radius": 0.5, "smoke": 5, "noise": 0}])"));
    runEmberlineOrThrow(
        {"export", path, "-o", scratch.path("vdb/smoke.##.vdb"), "--frames", "0-2"});
    EXPECT_THAT(filesUnder(scratch.path("vdb")),
                testing::ElementsAre("smoke.00.vdb", "smoke.01.vdb", "smoke.02.vdb"));
    EXPECT_THAT(
        contentsOf(scratch.path("vdb/smoke.02.vdb")),
        testing::AllOf(testing::StartsWith(" BDV"), HasSubstr("density"), HasSubstr("velocity")));
    if (QStandardPaths::findExecutable("blender").isEmpty())
        GTEST_SKIP() << "Blender is not installed";

    const std::string script = scratch.write("open.py", R"(import bpy, sys
bpy.ops.object.volume_import(filepath=sys.argv[-1], use_sequence_detection=False)
grids = bpy.context.object.data.grids
print("grids", grids.load(), sorted(grid.name for grid in grids if grid.load()))
bpy.context.view_layer.update()
low, high = (bpy.context.object.bound_box[i] for i in (0, 6))
print("box", [round(a + b) / 2 for a, b in zip(low, high)], round(high[0] - low[0]))
)");
    const std::string printed = runProcess("blender",
                                           {"-b", "--factory-startup", "-P", script, "--",
                                            scratch.path("vdb/smoke.02.vdb")},
                                           {"PATH=/usr/bin:/bin"})
                                    .out;
    EXPECT_THAT(printed, HasSubstr("grids True ['density', 'flame', 'temperature', 'velocity']"));
    EXPECT_THAT(printed, HasSubstr("box [3.0, 1.0, -2.0] 1"));
}

TEST_F(FluidExport, ASceneWithNoVolumeIsRefused) {
    const ProcessResult result = runEmberline(
        {"export", sceneWith(R"({"id": "b", "kind": "shape"})"), "-o", scratch.path("x.vdb")});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("has no fluid or volume"));
}

TEST_F(FluidExport, ABakedFlipbookLooksLikeTheFluidUnderNewLightAndPacks) {
    const std::string light =
        R"(, {"id": "l", "kind": "light", "type": "directional", "intensity": 2, "rotation": [0, 90, 0]})";
    const std::string live = sceneWith(
        R"({"id": "f", "kind": "fluid", "resolution": 16, "extent": [3, 4, 3], "duration": 0.3, "smoke_color": [0.9, 0.7, 0.5, 1], "brightness": 1,
        "sources": [{"position": [0, -1, 0], "radius": 0.6, "smoke": 6, "fuel": 4}]})" +
            light,
        R"("studio_light": 0, "duration": 1.5, "step_rate": 24)");
    EXPECT_THAT(runEmberline({"pack", live, "-o", scratch.path("pack")}).err,
                HasSubstr("is a fluid"));

    const std::string baked = scratch.path("baked.ember.json");
    runEmberlineOrThrow({"apply", live, "f", "Bake to flipbook", "-o", baked});
    EXPECT_THAT(filesUnder(scratch.path("flipbooks")),
                testing::IsSupersetOf({"f.emissive.png", "f.six-way-a.png", "f.six-way-b.png"}));
    for (const char* rotation :
         {"l.rotation=[0,90,0]", "l.rotation=[-90,0,0]", "l.rotation=[0,0,0]"}) {
        const ArgList job{"--frames", "8-26",    "--resample",    "--grid", "3x1",   "--size",
                          "192x64",   "--alpha", "premultiplied", "--set",  rotation};
        const image::Raster expected = sheet(ArgList{live} + job);
        const image::Raster empty = image::Raster::filled(expected.size, 8, glm::u16vec4(0));
        EXPECT_LT(meanDifference(sheet(ArgList{baked} + job), expected),
                  0.15 * meanDifference(empty, expected))
            << rotation;
    }
    runEmberlineOrThrow({"pack", baked, "-o", scratch.path("pack")});
    EXPECT_THAT(contentsOf(scratch.path("pack/effect.json")), HasSubstr("six_way_a"));
}

} // namespace
} // namespace ember::test
