#include "kinds/particles/appearance_properties.h"

#include "algo/geometry/lathe_meshes.h"
#include "algo/procedural/sprites.h"

namespace ember::particles {
namespace {

constexpr double maxEmissiveSetting = 1000;
constexpr double maxFlipbookFramesAcross = 32;

template <RenderAs... Modes>
bool rendersAs(const Emitter& emitter) {
    return ((emitter.renderAs == Modes) || ...);
}

bool usesParticleTexture(const Emitter& emitter) {
    return emitter.hasParticleTexture();
}

bool canRotateParticles(const Emitter& emitter) {
    return emitter.canRotate();
}

bool usesParticleTextureFile(const Emitter& emitter) {
    const std::vector<std::string>& names = procedural::builtInSpriteNames();
    return usesParticleTexture(emitter) &&
           std::find(names.begin(), names.end(), emitter.texture) == names.end();
}

bool loopsFrames(const Emitter& emitter) {
    return usesParticleTexture(emitter) && emitter.flipbookMode == FlipbookMode::Loop;
}

bool offersAdditiveOverLife(const Emitter& emitter) {
    return emitter.canFadeToAdditive();
}

bool blendsAsDistortion(const Emitter& emitter) {
    return emitter.blend == sim::BlendMode::Distortion;
}

bool hasTwoGradients(const Emitter& emitter) {
    return emitter.colorOverLife.max.has_value();
}

model::table::PropertyTable<Emitter> sizeLines() {
    using namespace model::table;
    return {
        curve("size_over_life", &Emitter::sizeOverLife)
            .section("Size and rotation")
            .atLeast(0)
            .keywords("size over lifetime, scale, grow, shrink")
            .help("Multiplies the size over a particle's life, so that it grows or shrinks."),
        number("tallness", &Emitter::heightScale)
            .label("Height scale")
            .within(0, 1000)
            .when(canRotateParticles)
            .keywords("tallness, aspect ratio, stretch")
            .help("Stretches each particle along its own Y axis. At 2, it is twice as tall as it "
                  "is wide."),
        range("angle", &Emitter::angle)
            .label("Start rotation")
            .unit("°")
            .dragStep(1)
            .keyable()
            .when(canRotateParticles)
            .keywords("roll")
            .help("The rotation that each particle starts with, anticlockwise. Use 0° to 360° for "
                  "a random rotation."),
        range("spin", &Emitter::spin)
            .label("Rotation speed")
            .unit("°/s")
            .dragStep(1)
            .keyable()
            .when(canRotateParticles)
            .keywords("angular velocity, rotation rate")
            .help("The speed at which each particle rotates, until it lands on a collider."),
        curve("spin_over_life", &Emitter::spinOverLife)
            .when(canRotateParticles)
            .keywords("rotation over lifetime, angular velocity")
            .help("Multiplies the rotation speed over a particle's life."),
    };
}

model::table::PropertyTable<Emitter> colorLines() {
    using namespace model::table;
    return {
        gradient("color_variety", &Emitter::randomColor)
            .section("Colour")
            .label("Random colour")
            .over("particles")
            .keywords("variety, variation, palette, hue")
            .help("Tints each particle with a colour picked at random from this gradient."),
        gradient("color_over_life", &Emitter::colorOverLife)
            .label("Colour over life")
            .keywords("color over lifetime, gradient, ramp")
            .help("Tints each particle from its birth to its death."),
        flag("vary_channels", &Emitter::varyChannels)
            .label("Random per channel")
            .when(hasTwoGradients)
            .help("Picks red, green, blue and alpha separately between the two gradients, for more "
                  "varied colours."),
        curve("opacity_over_life", &Emitter::opacityOverLife)
            .within(0, 1)
            .keywords("alpha, fade, transparency")
            .help("Multiplies the alpha over a particle's life, to fade it in or out."),
        number("brightness", &Emitter::emissive)
            .label("Emissive")
            .within(0, maxEmissiveSetting)
            .dragStep(0.02)
            .keyable()
            .keywords("intensity, HDR, glow, emission strength")
            .help("Multiplies the colour's intensity. Above 1, particles are brighter than white, "
                  "and glow if the scene has bloom."),
        curve("brightness_over_life", &Emitter::emissiveOverLife)
            .label("Emissive over life")
            .within(0, maxEmissiveSetting)
            .keywords("flare, intensity, flicker")
            .help("Multiplies the emissive intensity over a particle's life, for a flash or a "
                  "cooling ember."),
        flag("inherit_color", &Emitter::inheritColor)
            .label("Inherit colour")
            .structural()
            .help("Tints each particle of a sub-emitter with the colour of its parent particle."),
        reference("colors_from", &Emitter::colorsFrom, model::ObjectRole::ColorSource)
            .label("Colours from")
            .appearanceOnly()
            .keywords("image")
            .help("A gather force whose image colours the particles: each takes the colour of its "
                  "target pixel. Sub-emitters do not inherit this tint."),

        curve("size_by_speed", &Emitter::sizeBySpeed)
            .section("By speed")
            .over("speed")
            .atLeast(0)
            .keywords("velocity")
            .help("Multiplies the size according to a particle's speed, from rest to Top speed."),
        gradient("color_by_speed", &Emitter::colorBySpeed)
            .label("Colour by speed")
            .over("speed")
            .keywords("velocity")
            .help("Tints a particle according to its speed, from rest to Top speed."),
        number("top_speed", &Emitter::topSpeed)
            .unit("m/s")
            .atLeast(0.001)
            .dragStep(0.02)
            .keywords("speed range, max speed")
            .help("The speed at the right-hand end of Size by speed and Colour by speed."),
    };
}

model::table::PropertyTable<Emitter> particleRenderingLines() {
    using namespace model::table;
    return {
        number("blob_detail", &Emitter::metaballDetail)
            .section("Rendering")
            .label("Metaball detail")
            .within(2, 16)
            .keyable()
            .when(rendersAs<RenderAs::Metaballs>)
            .keywords("resolution")
            .help("The number of facets across one particle. Higher values give a smoother but "
                  "slower surface."),
        number("gloss", &Emitter::gloss)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(rendersAs<RenderAs::Metaballs>)
            .keywords("smoothness, roughness, specular")
            .help("The shininess of the metaball surface. At 1, it looks wet."),
        number("density", &Emitter::density)
            .within(0, 1000)
            .keyable()
            .when(rendersAs<RenderAs::Volume>)
            .keywords("opacity, absorption")
            .help("The thickness of the smoke, as the optical depth through the centre of one "
                  "opaque particle."),
        integer("voxels", &Emitter::voxels)
            .label("Voxel resolution")
            .within(8, 160)
            .when(rendersAs<RenderAs::Volume>)
            .keywords("grid")
            .help("The number of voxels along the volume's longest side."),
        number("self_shadow", &Emitter::selfShadow)
            .label("Self-shadowing")
            .within(0, 4)
            .dragStep(0.005)
            .keyable()
            .when(rendersAs<RenderAs::Volume>)
            .help("The strength of the shadow that the volume casts on itself. At 1, it matches "
                  "the density."),
        choice("facing", &Emitter::alignment,
               {"camera", "axis", "velocity", "flat", "tumble", "view"})
            .label("Alignment")
            .when(canRotateParticles)
            .optionLabels({{"camera", "Automatic"},
                           {"view", "Face camera"},
                           {"axis", "Emitter axis"},
                           {"flat", "Horizontal"}})
            .keywords("orientation, billboard, align")
            .help("Emitter axis and Velocity point a particle's top along the emitter's Y axis or "
                  "its direction of travel, and Horizontal lays it in the emitter's XZ plane. "
                  "Automatic makes flat particles face the camera, stands other effect meshes "
                  "along the emitter's axis, and tumbles any other mesh."),
        reference("pattern", &Emitter::pattern, model::ObjectRole::Pattern)
            .when(usesParticleTexture)
            .keywords("procedural texture, noise")
            .help("A procedural texture that is painted onto the particle's texture, as an "
                  "animated flipbook of 16 frames."),
        number("streak_time", &Emitter::stretchTime)
            .label("Stretch time")
            .unit("s")
            .within(0, 100)
            .dragStep(0.001)
            .when(rendersAs<RenderAs::StretchedBillboard>)
            .keywords("speed scale, length, motion blur")
            .help(
                "Stretches each billboard by the distance that its particle travels in this time."),
        number("point_size", &Emitter::pointSize)
            .unit("px")
            .within(0.1, 256)
            .dragStep(0.05)
            .when(rendersAs<RenderAs::Point>)
            .keywords("pixels")
            .help("The size of each point on screen, whatever its distance from the camera."),
        curve("glow_over_life", &Emitter::additiveOverLife)
            .label("Additive over life")
            .within(0, 1)
            .when(offersAdditiveOverLife)
            .keywords("glow")
            .help("Fades between alpha blending at 0 and additive blending at 1, so that fire can "
                  "turn to smoke."),
        number("distortion", &Emitter::distortion)
            .unit("m")
            .within(-100, 100)
            .dragStep(0.001)
            .keyable()
            .when(blendsAsDistortion)
            .keywords("refraction, heat haze")
            .help("The distance that the background is displaced by, where the texture's alpha "
                  "changes."),
        number("softness", &Emitter::softParticleDistance)
            .label("Soft particles")
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .keywords("depth fade, proximity fade")
            .help("Fades particles over this distance in front of opaque surfaces, to hide hard "
                  "intersections."),
        flag("lit", &Emitter::lit)
            .keywords("lighting, shading, unlit, receive shadows")
            .help("Lets lights and shadows fall on the particles."),
        flag("casts_shadow", &Emitter::castsShadow)
            .label("Cast shadows")
            .help("Makes the particles cast shadows."),
        number("light", &Emitter::lightIntensity)
            .label("Cast light")
            .within(0, 10000)
            .dragStep(0.02)
            .keyable()
            .keywords("point light, illuminate, lights module")
            .help("Makes particles cast light in their own colour, as point lights of this "
                  "intensity."),
        integer("max_lights", &Emitter::maxLights)
            .within(1, 16)
            .keywords("light budget")
            .help("The number of particles that cast light. The brightest are chosen."),

        integer("columns", &Emitter::columns)
            .section("Flipbook")
            .within(1, maxFlipbookFramesAcross)
            .when(usesParticleTextureFile)
            .keywords("texture sheet animation, tiles, atlas, SubUV")
            .help("The number of frames across the texture, if it is a sprite sheet."),
        integer("rows", &Emitter::rows)
            .within(1, maxFlipbookFramesAcross)
            .when(usesParticleTextureFile)
            .keywords("texture sheet animation, tiles, atlas, SubUV")
            .help("The number of frames down the sprite sheet. Frames play row by row from the top "
                  "left."),
        integer("first_frame", &Emitter::firstFrame)
            .within(0, 100'000)
            .when(usesParticleTexture)
            .keywords("start frame, range")
            .help("The frame of the sheet to start at, counted from 0."),
        integer("frame_count", &Emitter::frameCount)
            .within(0, 100'000)
            .placeholder("All")
            .when(usesParticleTexture)
            .keywords("range, length")
            .help("The number of frames to play. At 0 it plays to the end of the sheet."),
        choice("play", &Emitter::flipbookMode, {"over-life", "loop", "random"})
            .label("Playback")
            .when(usesParticleTexture)
            .optionLabels({{"random", "Random frame"}})
            .keywords("animation, time mode")
            .help("Plays the frames once over a particle's life, loops them from a random frame, "
                  "or holds one random frame."),
        number("frame_rate", &Emitter::frameRate)
            .unit("fps")
            .within(0, 1000)
            .isFrequency()
            .dragStep(0.2)
            .when(loopsFrames)
            .keywords("fps")
            .help("The playback speed of a looping flipbook."),
        flag("blend_frames", &Emitter::blendFrames)
            .when(usesParticleTexture)
            .keywords("interpolate, frame blending")
            .help("Cross-fades each frame into the next, for smoother animation."),
    };
}

} // namespace

model::table::PropertyTable<Emitter> mainAppearanceTable() {
    using namespace model::table;
    return {
        range("size", &Emitter::size)
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .keyable()
            .keywords("start size, scale, radius")
            .appearanceOnly()
            .help("The width that each particle starts with."),
        color("color", &Emitter::color)
            .label("Colour")
            .keyable()
            .keywords("start color, tint, alpha")
            .appearanceOnly()
            .help("The colour that each particle starts with. The settings in the Colour section "
                  "multiply it."),
        choice("draw", &Emitter::renderAs,
               {"sprite", "streak", "point", "mesh", "none", "blobs", "volume", "effect-mesh"})
            .label("Render as")
            .optionLabels({{"sprite", "Billboard"},
                           {"streak", "Stretched billboard"},
                           {"blobs", "Metaballs"},
                           {"effect-mesh", "Effect mesh"}})
            .keywords("render mode, renderer, billboard, quad, liquid, ring, arc, dome")
            .appearanceOnly()
            .help("The way that particles are drawn. A stretched billboard is lengthened along its "
                  "velocity, like motion blur; metaballs merge into a liquid, and a volume into "
                  "smoke or fire."),
        file("sprite", &Emitter::texture, procedural::builtInSpriteNames())
            .label("Texture")
            .when(usesParticleTexture)
            .keywords("image, material, picture")
            .appearanceOnly()
            .help("The image on each particle: a built-in texture, an image file, a sequence "
                  "written as name.####.png, or a video."),
        meshFile("model", &Emitter::particleMesh, geometry::builtInMeshNames(),
                 sim::meshMaterialsKey)
            .label("Mesh")
            .when(rendersAs<RenderAs::Mesh>)
            .keywords("instance, geometry")
            .appearanceOnly()
            .help("The mesh drawn for each particle, scaled by its size: a built-in mesh, or an "
                  "OBJ, PLY, FBX or glTF file."),
        sim::meshMaterialsProperty(&Emitter::meshMaterials)
            .appearanceOnly()
            .when(rendersAs<RenderAs::Mesh>),
        flag("fit_mesh", &Emitter::fitsMesh)
            .label("Fit to size")
            .when(rendersAs<RenderAs::Mesh>)
            .appearanceOnly()
            .keywords("normalise")
            .help("Makes Size the mesh's longest side, as it is a billboard's width. Otherwise "
                  "Size multiplies the mesh's own dimensions."),
        flag("textured", &Emitter::texturesMesh)
            .when(rendersAs<RenderAs::Mesh>)
            .appearanceOnly()
            .keywords("UV, vertex color")
            .help("Draws the mesh with a texture, by its UVs, and with its vertex colours. Using "
                  "the material does so too."),
        choice("blend", &Emitter::blend, {"alpha", "add", "premultiplied", "multiply", "haze"})
            .label("Blend mode")
            .optionLabels({{"add", "Additive"}, {"haze", "Distortion"}})
            .keywords("additive, blending, transparency, refraction")
            .appearanceOnly()
            .help("Alpha covers the background, Additive glows, Multiply darkens, and Distortion "
                  "refracts like heat haze. Premultiplied is Alpha for images saved with "
                  "premultiplied colour."),
    };
}

model::table::PropertyTable<Emitter> meshAndMaterialTable() {
    return {model::table::group("effect_mesh", &Emitter::effectMesh, effectMeshTable())
                .section("Effect mesh")
                .when(rendersAs<RenderAs::EffectMesh>)
                .appearanceOnly()
                .help("The generated mesh that each particle is drawn as."),
            materialProperty(&Emitter::material)};
}

model::table::PropertyTable<Emitter> appearanceTable() {
    model::table::PropertyTable<Emitter> all;
    for (const auto& lines :
         {sizeLines(), particleAxesTable(), colorLines(), particleRenderingLines(), trailTable()}) {
        for (model::table::PropertyBuilder<Emitter> line : lines)
            all.push_back(
                line.property.affects == model::Affects::Structure ? line : line.appearanceOnly());
    }
    return all;
}

} // namespace ember::particles
