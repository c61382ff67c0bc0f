#pragma once

#include "render/data/uniforms.h"

#include <epoxy/gl.h>
#include <glm/glm.hpp>

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

/// RAII wrappers for OpenGL objects. Each must be created and destroyed with its context current.
namespace ember::render {

/// An OpenGL failure. It never leaves this layer: `Renderer` turns it into an `Error`.
struct GlException : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Returns the text of a file in `shaders/`. The files are embedded in the executable.
const char* shaderSource(const std::string& name);

/// Owns one OpenGL object, and converts to its name.
class GlHandle {
public:
    enum class Type { Buffer, VertexArray, Texture, Renderbuffer, Framebuffer, Program, Sampler };

    explicit GlHandle(Type type);
    ~GlHandle();
    GlHandle(const GlHandle&) = delete;
    GlHandle& operator=(const GlHandle&) = delete;

    operator GLuint() const { return name_; }

private:
    Type type_;
    GLuint name_ = 0;
};

/// The texture units in use. Shadow maps and an effect material's textures each take a run of
/// units.
enum class TextureUnit {
    First,
    Second,
    Third,
    FirstShadowMap,
    FirstOfMaterial = FirstShadowMap + 4,
    BrdfTable = FirstOfMaterial + 6, ///< After a surface's maps. An effect material uses it too.
    Environment,
    AmbientOcclusion,
};

/// Binds a 2D texture, and leaves `unit` active.
void bindTexture(TextureUnit unit, GLuint texture);

/// The unit that is `count` after another.
constexpr TextureUnit unitAfter(TextureUnit first, std::size_t count) {
    return static_cast<TextureUnit>(static_cast<std::size_t>(first) + count);
}

/// A linked vertex and fragment shader. The constructor throws `GlException` on failure.
class ShaderProgram {
public:
    /// Shaders may `#include` other files of their folder.
    ShaderProgram(const std::string& vertexShader, const std::string& fragmentShader,
                  const std::string& defines = {});

    void use() const { glUseProgram(name_); }

    /// The program must be in use.
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const glm::vec3& value) const;
    void set(const char* uniform, const glm::vec4& value) const;
    void set(const char* uniform, const glm::mat3& value) const;
    void set(const char* uniform, const glm::mat4& value) const;

    void set(const Uniforms& uniforms) const;
    void set(const char* sampler, TextureUnit unit) const;
    void set(const char* sampler, TextureUnit unit, GLuint texture) const;

private:
    void compileAndAttach(GLenum stage, const std::string& file, const std::string& defines) const;

    GlHandle name_{GlHandle::Type::Program};
};

/// One pair of shaders, compiled on demand for each set of defines, so that a scene pays only for
/// the features that it uses.
class ShaderVariants {
public:
    ShaderVariants(const char* vertexShader, const char* fragmentShader)
        : vertexShader_(vertexShader), fragmentShader_(fragmentShader) {}

    const ShaderProgram& use(const std::string& defines);

private:
    const char* vertexShader_;
    const char* fragmentShader_;
    std::map<std::string, ShaderProgram> programs_;
};

/// Points an attribute of the bound vertex array at floats in the bound buffer.
void setFloatAttribute(GLuint location, int count, std::size_t stride, std::size_t offset,
                       bool perInstance);

/// Fills a buffer, and leaves it bound as the array buffer.
template <class Item, class Allocator>
void uploadBuffer(GLuint buffer, const std::vector<Item, Allocator>& items,
                  GLenum usage = GL_STREAM_DRAW) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(items.size() * sizeof(Item)),
                 items.data(), usage);
}

} // namespace ember::render
