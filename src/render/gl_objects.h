#pragma once

#include <epoxy/gl.h>
#include <glm/glm.hpp>

#include <map>
#include <stdexcept>
#include <string>

/// Owners of OpenGL objects. Each is made and destroyed with its context current.
namespace ember {

/// Never leaves this layer: `Renderer` turns it into an `Error`.
struct GlFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The text of a file in `shaders/`, compiled into the program.
const char* shaderSource(const std::string& name);

class GlName {
public:
    enum class Type { Buffer, VertexArray, Texture, Renderbuffer, Framebuffer, Program };

    explicit GlName(Type type);
    ~GlName();
    GlName(const GlName&) = delete;
    GlName& operator=(const GlName&) = delete;

    operator GLuint() const { return name_; }

private:
    Type type_;
    GLuint name_ = 0;
};

enum class TextureUnit { Picture, Second, Third, FirstShadow };

/// Leaves that unit the active one.
void bindTexture(TextureUnit unit, GLuint texture);

/// A line that defines `name` for a shader; or nothing, unless it is `wanted`.
std::string define(const char* name, bool wanted = true);

class Program {
public:
    /// Shaders may `#include` other files of their folder.
    Program(const std::string& vertexShader, const std::string& fragmentShader,
            const std::string& defines = {});

    void use() const { glUseProgram(name_); }

    /// The program must be in use.
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const glm::vec3& value) const;
    void set(const char* uniform, const glm::vec4& value) const;
    void set(const char* uniform, const glm::mat3& value) const;
    void set(const char* uniform, const glm::mat4& value) const;

    void set(const char* sampler, TextureUnit unit, GLuint texture) const;

private:
    void attach(GLenum stage, const std::string& file, const std::string& defines) const;

    GlName name_{GlName::Type::Program};
};

/// One pair of shaders, compiled for each set of features as it is first needed, so that a scene
/// pays only for those that it uses.
class ProgramVariants {
public:
    ProgramVariants(const char* vertexShader, const char* fragmentShader)
        : vertexShader_(vertexShader), fragmentShader_(fragmentShader) {}

    const Program& use(const std::string& defines);

private:
    const char* vertexShader_;
    const char* fragmentShader_;
    std::map<std::string, Program> programs_;
};

/// Points an attribute of the bound vertex array at floats in the bound buffer.
void bindFloats(GLuint location, int count, std::size_t stride, std::size_t offset,
                bool perInstance);

} // namespace ember
