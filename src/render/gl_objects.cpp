#include "render/gl_objects.h"

#include <glm/gtc/type_ptr.hpp>

#include <array>
#include <bit>

namespace ember {

GlName::GlName(Type type) : type_(type) {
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
    }
}

GlName::~GlName() {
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
    }
}

Program::Program(const std::string& vertexShader, const std::string& fragmentShader) {
    attach(GL_VERTEX_SHADER, vertexShader);
    attach(GL_FRAGMENT_SHADER, fragmentShader);
    glLinkProgram(name_);

    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 2048> log{};
        glGetProgramInfoLog(name_, log.size(), nullptr, log.data());
        throw GlFailure("the OpenGL driver cannot link " + fragmentShader + ": " + log.data());
    }
}

void Program::attach(GLenum stage, const std::string& file) const {
    const char* source = shaderSource(file);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(name_, shader);
    glDeleteShader(shader); // It lives on for as long as the program does.

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, 2048> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        throw GlFailure("the OpenGL driver cannot compile " + file + ": " + log.data());
    }
}

void Program::set(const char* uniform, float value) const {
    glUniform1f(glGetUniformLocation(name_, uniform), value);
}

void Program::set(const char* uniform, const glm::vec3& value) const {
    glUniform3fv(glGetUniformLocation(name_, uniform), 1, glm::value_ptr(value));
}

void Program::set(const char* uniform, const glm::vec4& value) const {
    glUniform4fv(glGetUniformLocation(name_, uniform), 1, glm::value_ptr(value));
}

void Program::set(const char* uniform, const glm::mat3& value) const {
    glUniformMatrix3fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, glm::value_ptr(value));
}

void Program::set(const char* uniform, const glm::mat4& value) const {
    glUniformMatrix4fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, glm::value_ptr(value));
}

void bindFloats(GLuint location, int count, std::size_t stride, std::size_t offset,
                bool perInstance) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, count, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                          std::bit_cast<const void*>(offset));
    glVertexAttribDivisor(location, perInstance ? 1 : 0);
}

} // namespace ember
