#include "render/environment_textures.h"

#include <fmt/format.h>

#include <span>
#include <utility>

namespace ember::render {
namespace {

/// Fills the bound texture. Half floats end at 65,504, so the sun of an image is clamped.
void uploadEquirectangular(std::span<const image::LinearImage> levels) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
        std::vector<glm::vec4> texels = levels[i].pixels;
        for (glm::vec4& texel : texels)
            texel = glm::min(texel, 6e4F);
        glTexImage2D(GL_TEXTURE_2D, static_cast<GLint>(i), GL_RGBA16F, levels[i].size.x,
                     levels[i].size.y, 0, GL_RGBA, GL_FLOAT, texels.data());
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, static_cast<GLint>(levels.size()) - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

} // namespace

std::string EnvironmentTextures::defines() {
    using Map = lighting::EnvironmentMap;
    return fmt::format("#define ENVIRONMENT\n#define ENVIRONMENT_LEVEL_SCALE {}.0\n#define "
                       "ENVIRONMENT_LEVEL_EXPONENT {:.6f}\n",
                       Map::levelCount - 1, 1 / Map::roughnessExponent);
}

void EnvironmentTextures::bindLevels(const lighting::EnvironmentMapPtr& map,
                                     const ShaderProgram& program) {
    program.set("environmentMap", TextureUnit::Environment, levels_);
    if (std::exchange(levelsSource_, map) != map)
        uploadEquirectangular(map->levels);
}

void EnvironmentTextures::bindBackground(const lighting::EnvironmentMapPtr& map,
                                         const ShaderProgram& program) {
    program.set("backgroundImage", TextureUnit::Third, background_);
    if (std::exchange(backgroundSource_, map) != map)
        uploadEquirectangular({&map->background, 1});
}

} // namespace ember::render
