#pragma once

#include "model/export_settings.h"
#include "model/object.h"
#include "model/parameters.h"

#include <set>

namespace ember::model {

/// A named time on the timeline, in seconds.
struct Marker {
    double time = 0;
    std::string name;
};

/// From this time on, the scene is seen through this camera.
struct Cut {
    double time = 0;
    ObjectId camera;
};

/// The last changes to the image, after its layers and its background are composited.
struct ColorGrade {
    double temperature = 0;
    double contrast = 1;
    double saturation = 1;
    double vignette = 0;
    double fade = 0;
    image::Color fadeColor{0, 0, 0, 1};

    bool isNeutral() const {
        return temperature == 0 && contrast == 1 && saturation == 1 && vignette == 0 && fade == 0;
    }
    bool operator==(const ColorGrade&) const = default;
};

/// How HDR colour is compressed to the displayable range.
enum class ToneMap { None, Filmic, Soft };

/// The default lighting, ambient occlusion, exposure, bloom and tone mapping of the image.
struct PostProcess {
    double studioLight = 1;
    double ambientOcclusion = 0;
    double occlusionRadius = 0.6;
    double exposure = 0;
    double bloom = 0;
    double bloomThreshold = 1;
    double bloomSpread = 0.6;
    ToneMap toneMap = ToneMap::None;
    ColorGrade grade{};

    bool operator==(const PostProcess&) const = default;
};

/// The light from far away, and the fog. `environment_properties.cpp` documents each member.
struct EnvironmentSettings {
    /// When the environment is drawn behind the scene.
    enum class Background { IfOpaque, Always, Never };

    std::string source; ///< Empty, `skyName` or a file.
    double strength = 1;
    double rotation = 0;
    Background background = Background::IfOpaque;
    double backgroundBlur = 0;
    double sunElevation = 40;
    double sunAzimuth = 125;
    double sunStrength = 1;
    double sunSize = 2;
    double haze = 0.3;
    double clouds = 0.35;
    image::Color groundColor{0.48, 0.46, 0.42, 1};

    double fogDensity = 0;
    image::Color fogColor{1};
    double fogStart = 0;
    double fogBase = 0;
    double fogHeight = 20;

    static constexpr const char* skyName = "sky";

    bool operator==(const EnvironmentSettings&) const = default;
};

/// Hard pixels in few colours. `pixel_art_properties.cpp` documents each member.
struct PixelArtSettings {
    bool isEnabled = false;
    std::int64_t rows = 96;
    std::string palette;
    std::int64_t colors = 16;
    double dither = 0;
    double alphaThreshold = 0.5;
    bool hasOutline = false;
    image::Color outlineColor{0.08, 0.05, 0.1, 1};

    /// How many times an image of this height repeats each pixel.
    std::int64_t pixelSizeAt(std::int64_t height) const {
        return isEnabled ? std::max<std::int64_t>((height + rows / 2) / rows, 1) : 1;
    }

    bool operator==(const PixelArtSettings&) const = default;
};

/// The settings of the whole scene. `scene_settings.cpp` documents each member.
struct SceneSettings : PostProcess {
    double fps = 24;
    double duration = 5;
    double stepRate = 60;
    std::int64_t seed = 0;
    ObjectId camera;
    std::vector<Cut> cuts;
    image::Color background{0};
    EnvironmentSettings environment;
    PixelArtSettings pixelArt;
    std::int64_t width = 1280;
    std::int64_t height = 720;

    double previewStart = 0;
    double previewEnd = 0;
    std::vector<Marker> markers;
    Parameters parameters;
    std::string audio;
    double audioStart = 0;
    double audioVolume = 1;
    std::vector<ExportSettings> exports;

    bool hasPreviewRange() const { return previewEnd > previewStart; }

    Rate frameRate() const { return Rate(fps); }
    double aspect() const { return static_cast<double>(width) / static_cast<double>(height); }

    /// Snaps to a frame within a hundredth of a frame, so that a file can hold a rounded time.
    Ticks timeOf(const Cut& cut) const;

    /// Before the first cut it is `camera`, or if that is empty the first cut's. Empty if there is
    /// none.
    const ObjectId& cameraAt(Ticks time) const;

    /// Each camera that is ever looked through.
    std::set<ObjectId> cameras() const;

    /// The number of frames that start before the scene ends; at least one.
    std::int64_t frameCount() const;
};

/// Describes `SceneSettings`, so that they are read, written and edited like an object's.
const Kind& sceneKind();

} // namespace ember::model
