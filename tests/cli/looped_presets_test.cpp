#include "export/reel.h"
#include "tests/support/exports.h"

#include <filesystem>

namespace ember::test {
namespace {

std::vector<std::string> presetNames() {
    std::vector<std::string> names;
    for (const std::filesystem::path file : bundledSceneFiles()) {
        if (file.parent_path().filename() == "presets")
            names.push_back(file.stem().stem());
    }
    return names;
}

using LoopedPreset = testing::TestWithParam<std::string>;

TEST_P(LoopedPreset, ComesBackToItsFirstFrameAfterItsLast) {
    ExportSettings settings;
    settings.output = "unwritten.#.png";
    settings.lastFrame = 63;
    settings.width = 128;
    settings.height = 96;
    settings.loop = true;
    const ExportJob job(sceneFile(presetFile(GetParam())), settings);
    const JobObserver observer;
    JobRun run(job, observer);
    Reel reel(run);
    const std::vector<ObjectPtr>& objects = job.document->objects();
    if (std::any_of(objects.begin(), objects.end(), [](const ObjectPtr& object) {
            return std::set<std::string>{"gravitation", "flock", "body", "soft", "character"}
                .contains(object->kind().key);
        })) {
        EXPECT_THAT(reel.seams(), testing::Contains(testing::HasSubstr("does not repeat")));
        return;
    }

    EXPECT_THAT(reel.seams(), testing::IsEmpty());
    const auto drawn = [&](int frame) { return encode(reel.picture(frame), {}); };
    const Raster first = drawn(0);
    EXPECT_GT(std::max(largestDifference(drawn(3), first), largestDifference(drawn(29), first)), 8);
    EXPECT_LE(largestDifference(drawn(64), first), 1);
}

INSTANTIATE_TEST_SUITE_P(Bundled, LoopedPreset, testing::ValuesIn(presetNames()),
                         [](const testing::TestParamInfo<std::string>& preset) {
                             std::string name = preset.param;
                             std::replace(name.begin(), name.end(), '-', '_');
                             return name;
                         });

} // namespace
} // namespace ember::test
