#include "render/headless_context.h"
#include "render/render_target.h"
#include "render/renderer.h"
#include "sim/seekable_simulation.h"
#include "tests/benchmarks/workloads.h"

/// Times frames as far as their finished pixels, at 720p.
namespace ember::bench {
namespace {

constexpr int quadCount = 100'000;
constexpr glm::ivec2 screen(1280, 720);

constexpr const char* baselineVertexShader = R"(#version 330 core
layout(location = 0) in vec3 centre;
layout(location = 1) in vec4 color;
out vec2 corner;
out vec4 tint;
void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    tint = color;
    gl_Position = vec4((centre.xy * 100.0 + corner * 3.0) / vec2(640.0, 360.0), 0.0, 1.0);
})";

constexpr const char* baselineFragmentShader = R"(#version 330 core
in vec2 corner;
in vec4 tint;
out vec4 pixel;
void main() { pixel = tint * max(1.0 - dot(corner, corner), 0.0); })";

class BaselineRenderer {
public:
    BaselineRenderer() {
        for (const auto& [stage, source] : {std::pair(GL_VERTEX_SHADER, baselineVertexShader),
                                            {GL_FRAGMENT_SHADER, baselineFragmentShader}}) {
            const GLuint shader = glCreateShader(stage);
            glShaderSource(shader, 1, &source, nullptr);
            glCompileShader(shader);
            glAttachShader(program_, shader);
        }
        glLinkProgram(program_);
    }

    void draw(const sim::InstanceBatch& instances) const {
        glUseProgram(program_);
        glBindVertexArray(layout_);
        stream(positions_, instances.positions, 0);
        stream(colors_, instances.colors, 1);
        glDisable(GL_DEPTH_TEST);
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, quadCount);
    }

private:
    template <class Vector>
    static void stream(GLuint buffer, const Buffer<Vector>& values, GLuint location) {
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(values).size_bytes()),
                     values.data(), GL_STREAM_DRAW);
        render::setFloatAttribute(location, Vector::length(), sizeof(Vector), 0, true);
    }

    render::GlHandle program_{render::GlHandle::Type::Program};
    render::GlHandle layout_{render::GlHandle::Type::VertexArray};
    render::GlHandle positions_{render::GlHandle::Type::Buffer};
    render::GlHandle colors_{render::GlHandle::Type::Buffer};
};

/// The fraction of the bound framebuffer that has been drawn on.
double coveredFraction() {
    std::vector<glm::u8vec4> pixels(std::size_t{screen.x} * screen.y);
    glReadPixels(0, 0, screen.x, screen.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return static_cast<double>(std::ranges::count_if(
               pixels, [](const glm::u8vec4& pixel) { return pixel.r > 0; })) /
           static_cast<double>(pixels.size());
}

/// 100,000 sprites, 6 pixels wide, beside a baseline instanced draw of the same quads.
void compare(const std::string& blend) {
    const sim::Frame frame =
        sim::SeekableSimulation(
            sceneOf(fmt::format(
                R"({{"id": "e", "kind": "emitter", "shape": "box", "extent": [12.8, 7.2, 1], "speed": 0, "size": 0.06, "blend": "{}", {}}})",
                blend, burstOf(quadCount))))
            .frameAt(0);
    const render::RenderView view{
        {{0, 0, 10}, geometry::identityRotation, {.orthographic = true, .height = 7.2}}, screen};
    render::RenderTarget target(render::RenderTarget::Format::Rgba8);
    render::Renderer renderer;
    const BaselineRenderer baseline;

    // Discs of 28 pixels, 100,000 of them at random, cover 1 − e^−3.07 of the screen.
    bool isCorrect = true;
    const auto time = [&](const std::function<void()>& draw) {
        const double taken = measureMilliseconds([&] {
            target.bind(screen);
            target.clear(glm::vec4(0));
            draw();
            glFinish();
        });
        isCorrect = isCorrect && std::abs(coveredFraction() - 0.954) < 0.05;
        return taken;
    };

    // The two draws alternate, so that background load slows both equally.
    constexpr int rounds = 21;
    std::vector<double> baselineTimes;
    const double whole = medianOf(rounds, [&](int) {
        baselineTimes.push_back(time([&] { baseline.draw(*frame.find("e")->instances); }));
        return time(
            [&] { isCorrect = isCorrect && renderer.draw(frame, view, target.framebuffer()); });
    });
    report(blend,
           {{"bare_ms", medianOf(rounds, [&](int i) { return baselineTimes[i]; })}, {"ms", whole}},
           isCorrect);
}

/// 500 effect instances beside one effect. Each frame is simulated and drawn, as in playback.
void compareInstances(int count) {
    const render::RenderView view{{{12, 0, 60}, geometry::identityRotation, {}}, screen};
    render::RenderTarget target(render::RenderTarget::Format::Rgba8);
    render::Renderer renderer;
    bool isCorrect = true;
    const auto time = [&](sim::SeekableSimulation& simulation, int step) {
        const double taken = measureMilliseconds([&] {
            target.bind(screen);
            isCorrect = isCorrect && renderer.draw(simulation.frameAt(stepTime(step)), view,
                                                   target.framebuffer());
            glFinish();
        });
        isCorrect = isCorrect && showsParticles(simulation.frameAt(stepTime(step)), count);
        return taken;
    };

    sim::SeekableSimulation one(effectInstancesOf(count, 1));
    sim::SeekableSimulation many(effectInstancesOf(count, 500));
    constexpr int rounds = 31;
    std::vector<double> singleTimes;
    const double whole = medianOf(rounds, [&](int i) {
        singleTimes.push_back(time(one, 64 + i));
        return time(many, 64 + i);
    });
    report("instances",
           {{"single_ms", medianOf(rounds, [&](int i) { return singleTimes[i]; })}, {"ms", whole}},
           isCorrect);
}

} // namespace
} // namespace ember::bench

/// Usage: drawing_benchmark [PARTICLES_IN_ALL_INSTANCES]
int main(int count, char** arguments) try {
    const auto context = ember::render::HeadlessContext::create();
    if (!context)
        throw std::runtime_error(context.error().describe());
    if (count > 1) {
        ember::bench::compareInstances(std::stoi(arguments[1]));
        return 0;
    }
    ember::bench::compare("add");
    ember::bench::compare("alpha");
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 1;
}
