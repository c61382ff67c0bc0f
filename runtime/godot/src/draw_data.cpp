#include "draw_data.h"

#include <algorithm>
#include <bit>

namespace ember::godot {
namespace {

Variant describeUniforms(const EmberUniform* uniforms, std::size_t count) {
    Variant described = Variant::dictionary();
    for (const EmberUniform& uniform : std::span(uniforms, count))
        described.set(uniform.name, Variant::floats(uniform.values, uniform.count));
    return described;
}

Variant describeSampler(const EmberSampler& sampler) {
    return Variant::dictionary({{"name", sampler.name},
                                {"texture", sampler.texture->id},
                                {"wrap_u", sampler.wrap[0]},
                                {"wrap_v", sampler.wrap[1]},
                                {"is_smooth", sampler.isSmooth}});
}

Variant describeMaterial(const EmberMaterial& material) {
    return Variant::dictionary(
        {{"program", material.program},
         {"defines", material.defines},
         {"blend", material.blend},
         {"writes_depth", material.writesDepth},
         {"uniforms", describeUniforms(material.uniforms, material.uniformCount)},
         {"samplers", Variant::array(material.samplers, material.samplerCount, describeSampler)}});
}

Variant describeLight(const EmberLight& light) {
    return Variant::dictionary({{"position", Variant::vector3(light.position)},
                                {"color", Variant::vector3(light.color)},
                                {"is_directional", light.isDirectional}});
}

Variant describeTexture(const EmberTexture& texture) {
    const bool isHalf =
        texture.format == EmberTextureHalf || texture.format == EmberTextureHalfArray;
    const std::size_t texels = std::size_t{texture.width} * texture.height * texture.layers;
    return Variant::dictionary(
        {{"format", texture.format},
         {"width", texture.width},
         {"height", texture.height},
         {"layers", texture.layers},
         {"texels", Variant::bytes(texture.texels, texels * (isHalf ? 8 : 4))}});
}

Variant describeMesh(const EmberMesh& mesh) {
    std::array<std::vector<float>, 2> halves;
    for (std::size_t i = 0; i < std::size_t{6} * mesh.vertexCount; ++i)
        halves.at(i / 3 % 2).push_back(mesh.vertices[i]);
    const auto attribute = [&](const float* values, std::size_t size) {
        return Variant::bytes(values, sizeof(float) * size * mesh.vertexCount);
    };
    return Variant::dictionary(
        {{"positions", attribute(halves[0].data(), 3)},
         {"normals", attribute(halves[1].data(), 3)},
         {"uvs", attribute(mesh.uvs, 2)},
         {"second_uvs", attribute(mesh.secondUvs, 2)},
         {"colors", attribute(mesh.colors, 4)},
         {"tangents", attribute(mesh.tangents, 4)},
         {"indices", Variant::bytes(mesh.indices, sizeof(std::uint32_t) * mesh.indexCount)}});
}

} // namespace

Variant describeDrawData(const EmberDrawData& data, std::set<std::uint32_t>& sentIds) {
    Variant textures = Variant::dictionary();
    for (const EmberMaterial& material : std::span(data.materials, data.materialCount)) {
        for (const EmberSampler& sampler : std::span(material.samplers, material.samplerCount)) {
            if (sentIds.insert(sampler.texture->id).second)
                textures.set(sampler.texture->id, describeTexture(*sampler.texture));
        }
    }

    // Each instance starts on a texel of four floats.
    Variant meshes = Variant::dictionary();
    std::vector<float> instances;
    const Variant batches =
        Variant::array(data.batches, data.batchCount, [&](const EmberBatch& batch) {
            if (batch.mesh && sentIds.insert(batch.mesh->id).second)
                meshes.set(batch.mesh->id, describeMesh(*batch.mesh));
            const std::size_t first = instances.size();
            const std::size_t size = batch.floatsPerInstance;
            const std::size_t stride = (size + 3) / 4 * 4;
            instances.resize(first + stride * batch.instanceCount);
            for (std::size_t i = 0; i < batch.instanceCount; ++i)
                std::copy_n(batch.instances + i * size, size, &instances[first + i * stride]);
            return Variant::dictionary({{"material", batch.material},
                                        {"mesh", batch.mesh ? batch.mesh->id : 0U},
                                        {"cull", batch.cull},
                                        {"count", batch.instanceCount},
                                        {"first_texel", static_cast<std::int64_t>(first / 4)}});
        });
    instances.resize(std::bit_ceil(std::max(instances.size(), 4 * instanceTextureWidth)));

    const Variant released =
        Variant::array(data.releasedIds, data.releasedCount, [&](std::uint32_t id) {
            sentIds.erase(id);
            return Variant(id);
        });
    return Variant::dictionary(
        {{"batches", batches},
         {"instances", Variant::bytes(instances.data(), instances.size() * sizeof(float))},
         {"materials", Variant::array(data.materials, data.materialCount, describeMaterial)},
         {"uniforms", describeUniforms(data.uniforms, data.uniformCount)},
         {"lights", Variant::array(data.lights, data.lightCount, describeLight)},
         {"new_textures", textures},
         {"new_meshes", meshes},
         {"released_ids", released}});
}

} // namespace ember::godot
