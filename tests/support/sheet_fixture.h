#pragma once

#include "tests/support/exports.h"

#include <nlohmann/json.hpp>

namespace ember::test {

/// Exports sheets of scenes that are seen through `orthographicCamera`.
class SheetFixture : public testing::Test {
protected:
    std::string sceneWith(const std::string& objects, const std::string& settings = {}) {
        return scratch.write(
            "scene.ember.json",
            sceneText(orthographicCamera + ", " + objects,
                      R"("camera": "c")" + (settings.empty() ? "" : ", " + settings)));
    }

    image::Raster sheet(const ArgList& words) {
        runEmberlineOrThrow(ArgList{"sheet", "-o", scratch.path("out/fx.png")} + words);
        return loadRaster(scratch.path("out/fx.png"));
    }

    image::Raster pass(const std::string& name) {
        return loadRaster(scratch.path("out/fx." + name + ".png"));
    }

    nlohmann::json metadata(const std::string& name = "fx") {
        return nlohmann::json::parse(contentsOf(scratch.path("out/" + name + ".json")));
    }

    ScratchDir scratch;
};

} // namespace ember::test
