#include "export/frame_source.h"
#include "tests/support/exports.h"

#include <filesystem>

namespace ember::test {
namespace {

std::vector<std::string> presetNames() {
    std::vector<std::string> names;
    for (const std::filesystem::path file : bundledSceneFiles()) {
        if (file.parent_path().filename() == "presets")
            names.push_back(file.stem().stem().string());
    }
    return names;
}

using LoopedPreset = testing::TestWithParam<std::string>;

TEST_P(LoopedPreset, ComesBackToItsFirstFrameAfterItsLast) {
    model::ExportSettings settings;
    settings.output = "unwritten.#.png";
    settings.lastFrame = 63;
    settings.width = 128;
    settings.height = 96;
    settings.loop = true;
    const exports::ExportJob job(withCoarseFluids(sceneFile(presetFile(GetParam())), 24), settings);
    const exports::JobObserver observer;
    exports::JobContext run(job, observer);
    exports::FrameSource source(run);
    const std::vector<model::ObjectPtr>& objects = job.document->objects();
    if (std::any_of(objects.begin(), objects.end(), [](const model::ObjectPtr& object) {
            return std::set<std::string>{"gravitation", "flock", "body", "soft", "character"}
                .contains(object->kind().key);
        })) {
        EXPECT_THAT(source.seams(), testing::Contains(testing::HasSubstr("does not repeat")));
        return;
    }

    EXPECT_THAT(source.seams(), testing::IsEmpty());
    const auto drawn = [&](int frame) { return image::encode(source.renderColor(frame), {}); };
    const image::Raster first = drawn(0);
    EXPECT_GT(std::max(maxDifference(drawn(3), first), maxDifference(drawn(29), first)), 8);
    EXPECT_LE(maxDifference(drawn(64), first), 1);
}

INSTANTIATE_TEST_SUITE_P(Bundled, LoopedPreset, testing::ValuesIn(presetNames()),
                         [](const testing::TestParamInfo<std::string>& preset) {
                             std::string name = preset.param;
                             std::replace(name.begin(), name.end(), '-', '_');
                             return name;
                         });

} // namespace
} // namespace ember::test
