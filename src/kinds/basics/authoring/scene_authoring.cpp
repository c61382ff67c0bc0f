#include "algo/audio/onsets.h"
#include "kinds/basics/authoring/basics_authoring.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::basics {
namespace {

constexpr std::string_view beatMarkerPrefix = "Beat ";

bool isBeatMarker(const model::Marker& marker) {
    return marker.name.starts_with(beatMarkerPrefix) &&
           marker.name.find_first_not_of("0123456789", beatMarkerPrefix.size()) ==
               std::string::npos;
}

Result<> addBeatMarkers(model::Document& document, const model::ObjectId& /*id*/,
                        const authoring::OperationContext& /*context*/) {
    model::SceneSettings settings = document.settings();
    const auto asset = document.assets().find({model::MediaType::Sound, settings.audio});
    if (asset == document.assets().end() || !asset->second.sound)
        return Error{{}, {}, "the scene has no sound; choose a file under Audio"};

    std::erase_if(settings.markers, isBeatMarker);
    int beats = 0;
    for (const Ticks onset : audio::findOnsets(*asset->second.sound)) {
        if (const double time = toSeconds(onset + toTicks(settings.audioStart));
            time >= 0 && time < settings.duration)
            settings.markers.push_back({time, fmt::format("{}{}", beatMarkerPrefix, ++beats)});
    }
    if (beats == 0)
        return Error{{}, {}, "the sound has no beats within the scene's duration"};
    if (settings.markers.size() > model::maxListLength)
        return Error{
            {},
            {},
            fmt::format(
                "there are {} beats, and a scene holds at most {} markers; shorten the scene",
                beats, model::maxListLength)};

    document.modify(model::sceneId, [&](model::Object& scene) { scene.settings = settings; });
    return {};
}

class SceneAuthoring : public authoring::Authoring {
public:
    std::vector<authoring::Operation> operations() const override {
        return {{"Markers from beats",
                 "Puts a marker named Beat 1, Beat 2 and so on at each beat of the sound, in place "
                 "of any earlier ones.",
                 addBeatMarkers, "Audio"}};
    }
};

} // namespace

void registerSceneAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<SceneAuthoring>(model::sceneKind());
}

} // namespace ember::basics
