#include "sim/surface_style.h"

#include "algo/procedural/sprites.h"
#include "core/memoize_derived.h"
#include "sim/dissolve_fit.h"

namespace ember::sim {
namespace {

/// Built-in effect textures are white, with their pattern in the alpha.
struct ImageOverBlack : image::Image {
    explicit ImageOverBlack(const image::Image& source)
        : Image{source.width, source.height, source.pixels} {
        for (glm::u8vec4& pixel : pixels)
            pixel = {glm::ivec3(pixel) * int{pixel.a} / 255, 255};
    }
};

} // namespace

SurfaceStyle::SurfaceStyle(const MaterialSettings& settings, const model::Assets& assets,
                           geometry::UvProjection projection)
    : projection_(projection),
      replacesUvs_(settings.projection != MaterialSettings::Projection::Auto),
      isPlain_(settings == MaterialSettings()) {
    using enum materials::MapSlot;
    if (isPlain_)
        return;
    if (replacesUvs_)
        projection_ =
            static_cast<geometry::UvProjection>(static_cast<int>(settings.projection) - 1);

    emissiveStrength_ = static_cast<float>(settings.emissiveStrength);
    uvTransform_ = {settings.offset * glm::dvec2(-1, 1),
                    static_cast<float>(glm::radians(settings.rotation)), settings.tiling};
    const auto setMap = [&](materials::MapSlot slot, const std::string& name, int channel) {
        const std::string option =
            slot == BaseColor || slot == Emissive ? "" : model::dataImageOption;
        if (name.empty())
            return;
        image::ImagePtr image =
            model::resolveTexture(assets, {model::MediaType::Image, name, option}).sheet;
        if (image == procedural::placeholderImage() && slot != BaseColor)
            return;
        if (procedural::builtInSprite(name) &&
            (slot != BaseColor || settings.alphaMode <= MaterialSettings::AlphaMode::Opaque))
            image = memoizeDerived<ImageOverBlack>(image);
        material_.map(slot) = {image, channel, 0, uvTransform_};
    };
    setMap(BaseColor, settings.texture, 0);
    setMap(Normal, settings.normalMap, 0);
    setMap(Metallic, settings.metallicMap, 2);
    setMap(Roughness, settings.roughnessMap, 1);
    setMap(Occlusion, settings.occlusionMap, 0);
    setMap(Emissive, settings.emissiveMap, 0);

    material_.metallic = settings.metallicMap.empty() ? static_cast<float>(settings.metallic) : 1;
    material_.roughness = static_cast<float>(settings.roughness);

    // A roughness of 1 is purely diffuse, and the reflections of a non-metal fade in below that.
    material_.specular =
        settings.roughnessMap.empty() ? std::min(10 * (1 - material_.roughness), 1.0F) : 1;

    const glm::vec3 emissive = image::toLinear(settings.emissive);
    material_.emissive =
        emissiveStrength_ *
        (emissive == glm::vec3(0) && !settings.emissiveMap.empty() ? glm::vec3(1) : emissive);
    material_.normalStrength = static_cast<float>(settings.normalStrength);
    material_.translucency = static_cast<float>(settings.translucency);
    material_.isDoubleSided = settings.doubleSided;
    material_.isUnlit = settings.unlit;

    setsAlphaMode_ =
        settings.alphaMode != MaterialSettings::AlphaMode::Auto || !settings.texture.empty();
    if (settings.alphaMode != MaterialSettings::AlphaMode::Auto) {
        material_.alphaMode =
            static_cast<materials::AlphaMode>(static_cast<int>(settings.alphaMode) - 1);
        material_.alphaCutoff = static_cast<float>(settings.alphaCutoff);
    } else if (setsAlphaMode_) {
        material_.alphaMode = materials::alphaModeFor(material_.map(BaseColor).image);
    }
}

SurfaceStyle SurfaceStyle::coverageOnly() {
    SurfaceStyle style;
    style.ignoresMeshMaterials_ = true;
    return style;
}

SurfaceStyle& SurfaceStyle::withGloss(double gloss) {
    gloss_ = gloss;
    isPlain_ = isPlain_ && gloss == 0;
    return *this;
}

SurfaceStyle& SurfaceStyle::withPattern(const std::optional<noise::ProceduralTexture>& pattern,
                                        const glm::dvec3& scale) {
    material_.pattern = pattern;
    material_.patternScale = scale;
    isPlain_ = isPlain_ && !pattern;
    return *this;
}

SurfaceStyle& SurfaceStyle::withMatte(MatteMode mode) {
    material_.matteMode = mode;
    isPlain_ = isPlain_ && mode == MatteMode::None;
    return *this;
}

SurfaceStyle& SurfaceStyle::withDissolve(const DissolveSettings& settings,
                                         std::span<const geometry::MeshPtr> rest,
                                         const glm::dvec3& scale) {
    if (settings.shape == DissolveSettings::Shape::Off)
        return *this;
    material_.dissolve = {fitDissolveField(settings, rest, scale),
                          static_cast<float>(settings.amount),
                          static_cast<float>(settings.edgeWidth),
                          glm::vec3(image::toLinear(settings.edgeColor)) *
                              static_cast<float>(settings.edgeBrightness)};
    isPlain_ = false;
    return *this;
}

void SurfaceStyle::addSurfaces(const Surface& surface, std::vector<Surface>& surfaces) const {
    if (surface.mesh->submeshes.empty() || ignoresMeshMaterials_)
        return surfaces.push_back(styled(surface));
    const std::vector<geometry::MeshPart> parts = geometry::splitByMaterial(surface.mesh);
    const std::vector<geometry::MeshPart> restParts =
        geometry::splitByMaterial(surface.meshAtRest());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        Surface part = surface;
        part.mesh = parts[i].mesh;
        part.restMesh = surface.restMesh ? restParts[i].mesh : nullptr;
        surfaces.push_back(styled(std::move(part), parts[i].material.get()));
    }
}

Surface SurfaceStyle::styled(Surface surface, const materials::PbrMaterial* own) const {
    if (own)
        surface.color *= glm::vec4(glm::vec3(own->baseColor), 1) * own->baseColor.a;
    if (isPlain_ &&
        (!own || static_cast<const materials::PbrParameters&>(*own) == materials::PbrParameters()))
        return surface;
    surface.material = std::make_shared<const SurfaceMaterial>(materialFor(own));

    if (const std::optional<geometry::UvProjection> projection = projectionFor(*surface.mesh)) {
        const geometry::MeshPtr projected =
            geometry::withProjectedUvs(surface.meshAtRest(), *projection);
        surface.mesh = surface.restMesh ? std::make_shared<const geometry::Mesh>(
                                              geometry::withUvsOf(*surface.mesh, *projected))
                                        : projected;
        surface.restMesh = surface.restMesh ? projected : nullptr;
    }
    return surface;
}

std::optional<geometry::UvProjection>
SurfaceStyle::projectionFor(const geometry::Mesh& mesh) const {
    return replacesUvs_ || (material_.hasMaps() && mesh.uvs.empty()) ? std::optional(projection_)
                                                                     : std::nullopt;
}

SurfaceMaterial SurfaceStyle::materialFor(const materials::PbrMaterial* own) const {
    SurfaceMaterial material = material_;
    if (own)
        static_cast<materials::PbrParameters&>(material) = withOverrides(*own);
    material.applyGloss(gloss_);
    return material;
}

materials::PbrParameters SurfaceStyle::withOverrides(materials::PbrParameters own) const {
    using enum materials::MapSlot;
    const materials::PbrParameters& set = material_;
    for (std::size_t i = 0; i < own.maps.size(); ++i) {
        materials::TextureMap& map = own.maps[i];
        map.transform = {uvTransform_.matrix() * glm::vec3(map.transform.offset, 1),
                         map.transform.rotation + uvTransform_.rotation,
                         map.transform.scale * uvTransform_.scale};
        map.uvSet = replacesUvs_ ? 0 : map.uvSet;
        if (set.maps[i].image)
            map = set.maps[i];
    }
    own.metallic = glm::mix(own.metallic, 1.0F, set.metallic);
    own.roughness = set.roughness * (set.map(Roughness).image ? 1 : own.roughness);
    own.specular = std::max(own.specular, set.specular);
    own.normalStrength = set.normalStrength * (set.map(Normal).image ? 1 : own.normalStrength);
    own.emissive *= emissiveStrength_;
    if (set.emissive != glm::vec3(0)) {
        own.emissive = set.emissive;
        own.map(Emissive) = set.map(Emissive);
    }
    if (setsAlphaMode_)
        std::tie(own.alphaMode, own.alphaCutoff) = std::tie(set.alphaMode, set.alphaCutoff);
    own.translucency = std::max(own.translucency, set.translucency);
    own.isDoubleSided = own.isDoubleSided && set.isDoubleSided;
    own.isUnlit = own.isUnlit || set.isUnlit;
    return own;
}

} // namespace ember::sim
