#include "render/gl_objects.h"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <bit>

namespace ember::render {
namespace {

std::string preprocessShader(const std::string& file, const std::string& defines) {
    const std::string_view opening = "#include \"";
    std::string source = shaderSource(file);
    for (std::size_t at = source.find(opening); at != std::string::npos;
         at = source.find(opening)) {
        const std::size_t name = at + opening.size();
        const std::size_t end = source.find('"', name);
        source.replace(at, end + 1 - at, shaderSource(source.substr(name, end - name)));
    }
    return source.insert(source.find('\n') + 1, defines);
}

} // namespace

GlHandle::GlHandle(Type type) : type_(type) {
    switch (type) {
    case Type::Buffer:
        glGenBuffers(1, &name_);
        break;
    case Type::VertexArray:
        glGenVertexArrays(1, &name_);
        break;
    case Type::Texture:
        glGenTextures(1, &name_);
        break;
    case Type::Renderbuffer:
        glGenRenderbuffers(1, &name_);
        break;
    case Type::Framebuffer:
        glGenFramebuffers(1, &name_);
        break;
    case Type::Program:
        name_ = glCreateProgram();
        break;
    case Type::Sampler:
        glGenSamplers(1, &name_);
        break;
    }
}

GlHandle::~GlHandle() {
    switch (type_) {
    case Type::Buffer:
        glDeleteBuffers(1, &name_);
        break;
    case Type::VertexArray:
        glDeleteVertexArrays(1, &name_);
        break;
    case Type::Texture:
        glDeleteTextures(1, &name_);
        break;
    case Type::Renderbuffer:
        glDeleteRenderbuffers(1, &name_);
        break;
    case Type::Framebuffer:
        glDeleteFramebuffers(1, &name_);
        break;
    case Type::Program:
        glDeleteProgram(name_);
        break;
    case Type::Sampler:
        glDeleteSamplers(1, &name_);
        break;
    }
}

void bindTexture(TextureUnit unit, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(GL_TEXTURE_2D, texture);
}

ShaderProgram::ShaderProgram(const std::string& vertexShader, const std::string& fragmentShader,
                             const std::string& defines) {
    compileAndAttach(GL_VERTEX_SHADER, vertexShader, defines);
    compileAndAttach(GL_FRAGMENT_SHADER, fragmentShader, defines);
    glLinkProgram(name_);

    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 2048> log{};
        glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
        throw GlException("the OpenGL driver cannot link " + fragmentShader + ": " + log.data());
    }
}

void ShaderProgram::compileAndAttach(GLenum stage, const std::string& file,
                                     const std::string& defines) const {
    const std::string text = preprocessShader(file, defines);
    const char* source = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(name_, shader);
    glDeleteShader(shader); // OpenGL keeps the shader until the program is deleted.

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 2048> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        throw GlException("the OpenGL driver cannot compile " + file + ": " + log.data());
    }
}

void ShaderProgram::set(const char* uniform, float value) const {
    glUniform1f(glGetUniformLocation(name_, uniform), value);
}

void ShaderProgram::set(const char* uniform, const glm::vec3& value) const {
    glUniform3fv(glGetUniformLocation(name_, uniform), 1, glm::value_ptr(value));
}

void ShaderProgram::set(const char* uniform, const glm::vec4& value) const {
    glUniform4fv(glGetUniformLocation(name_, uniform), 1, glm::value_ptr(value));
}

void ShaderProgram::set(const char* uniform, const glm::mat3& value) const {
    glUniformMatrix3fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, glm::value_ptr(value));
}

void ShaderProgram::set(const char* uniform, const glm::mat4& value) const {
    glUniformMatrix4fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, glm::value_ptr(value));
}

void ShaderProgram::set(const Uniforms& uniforms) const {
    for (const Uniform& uniform : uniforms) {
        const GLint location = glGetUniformLocation(name_, uniform.name.c_str());
        if (uniform.count == 1)
            glUniform1fv(location, 1, uniform.values.data());
        else if (uniform.count == 3)
            glUniform3fv(location, 1, uniform.values.data());
        else if (uniform.count == 4)
            glUniform4fv(location, 1, uniform.values.data());
        else if (uniform.count == 9)
            glUniformMatrix3fv(location, 1, GL_FALSE, uniform.values.data());
        else
            glUniformMatrix4fv(location, 1, GL_FALSE, uniform.values.data());
    }
}

void ShaderProgram::set(const char* sampler, TextureUnit unit, GLuint texture) const {
    bindTexture(unit, texture);
    set(sampler, unit);
}

void ShaderProgram::set(const char* sampler, TextureUnit unit) const {
    glUniform1i(glGetUniformLocation(name_, sampler), static_cast<GLint>(unit));
}

const ShaderProgram& ShaderVariants::use(const std::string& defines) {
    const ShaderProgram& program =
        programs_.try_emplace(defines, vertexShader_, fragmentShader_, defines).first->second;
    program.use();
    return program;
}

void setFloatAttribute(GLuint location, int count, std::size_t stride, std::size_t offset,
                       bool perInstance) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                          std::bit_cast<const void*>(offset));
    glVertexAttribDivisor(location, perInstance ? 1 : 0);
}

} // namespace ember::render
