import type { Batch, Sampler } from '../draw_list.js';

type Mesh = NonNullable<Batch['mesh']>;

/** The buffers of a mesh. Its attributes are by their location in the shaders. */
export interface MeshBuffers {
  indices: WebGLBuffer;
  vertices: WebGLBuffer;
  attributes: Map<number, { buffer: WebGLBuffer; size: number }>;
}

const textureFormats = { half: 0, halfArray: 1, rgba8: 2, srgb8: 3 };

/** The runtime's textures and meshes on the GPU, by their ids. */
export class Resources {
  private readonly textures = new Map<number, WebGLTexture>();
  private readonly meshes = new Map<number, MeshBuffers>();
  private readonly samplers = new Map<string, WebGLSampler>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  targetOf({ texture }: Sampler): GLenum {
    return texture.format === textureFormats.halfArray
      ? this.gl.TEXTURE_2D_ARRAY
      : this.gl.TEXTURE_2D;
  }

  /** It may bind the texture to the active unit. */
  texture(sampler: Sampler, memory: ArrayBuffer): WebGLTexture {
    const { gl } = this;
    const { id, format, width, height, layers, texels } = sampler.texture;
    const known = this.textures.get(id);
    if (known) return known;

    const texture = gl.createTexture();
    const target = this.targetOf(sampler);
    gl.bindTexture(target, texture);
    if (format === textureFormats.halfArray) {
      gl.texImage3D(
        target,
        0,
        gl.RGBA16F,
        width,
        height,
        layers,
        0,
        gl.RGBA,
        gl.HALF_FLOAT,
        new Uint16Array(memory, texels),
      );
    } else if (format === textureFormats.half) {
      gl.texImage2D(
        target,
        0,
        gl.RGBA16F,
        width,
        height,
        0,
        gl.RGBA,
        gl.HALF_FLOAT,
        new Uint16Array(memory, texels),
      );
    } else {
      gl.texImage2D(
        target,
        0,
        format === textureFormats.srgb8 ? gl.SRGB8_ALPHA8 : gl.RGBA8,
        width,
        height,
        0,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        new Uint8Array(memory, texels),
      );
    }
    if (format !== textureFormats.half) gl.generateMipmap(target);
    this.textures.set(id, texture);
    return texture;
  }

  /** WebGL has no border, so the shader emulates that. */
  sampler({ texture, wrapU, wrapV, isSmooth }: Sampler): WebGLSampler {
    const { gl } = this;
    const hasMipmaps = texture.format !== textureFormats.half;
    const key = [wrapU, wrapV, isSmooth, hasMipmaps].join();
    const known = this.samplers.get(key);
    if (known) return known;

    const sampler = gl.createSampler();
    const modes = [gl.CLAMP_TO_EDGE, gl.REPEAT, gl.CLAMP_TO_EDGE, gl.MIRRORED_REPEAT];
    const filter = isSmooth ? gl.LINEAR : gl.NEAREST;
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, modes[wrapU] ?? gl.REPEAT);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, modes[wrapV] ?? gl.REPEAT);
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, filter);
    gl.samplerParameteri(
      sampler,
      gl.TEXTURE_MIN_FILTER,
      isSmooth && hasMipmaps ? gl.LINEAR_MIPMAP_LINEAR : filter,
    );
    this.samplers.set(key, sampler);
    return sampler;
  }

  /** It may change the bound buffers. */
  mesh(mesh: Mesh, memory: ArrayBuffer): MeshBuffers {
    const { gl } = this;
    const known = this.meshes.get(mesh.id);
    if (known) return known;

    const upload = (target: GLenum, at: number, count: number) => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, new Uint32Array(memory, at, count), gl.STATIC_DRAW);
      return buffer;
    };
    const buffers: MeshBuffers = {
      indices: upload(gl.ELEMENT_ARRAY_BUFFER, mesh.indices, mesh.indexCount),
      vertices: upload(gl.ARRAY_BUFFER, mesh.vertices, 6 * mesh.vertexCount),
      attributes: new Map(),
    };
    const optional = [
      [8, mesh.uvs, 2],
      [9, mesh.colors, 4],
      [10, mesh.secondUvs, 2],
      [11, mesh.tangents, 4],
    ] as const;
    for (const [location, at, size] of optional) {
      if (at)
        buffers.attributes.set(location, {
          buffer: upload(gl.ARRAY_BUFFER, at, size * mesh.vertexCount),
          size,
        });
    }
    this.meshes.set(mesh.id, buffers);
    return buffers;
  }

  release(id: number): void {
    const mesh = this.meshes.get(id);
    for (const { buffer } of mesh?.attributes.values() ?? []) this.gl.deleteBuffer(buffer);
    this.gl.deleteBuffer(mesh?.indices ?? null);
    this.gl.deleteBuffer(mesh?.vertices ?? null);
    this.gl.deleteTexture(this.textures.get(id) ?? null);
    this.meshes.delete(id);
    this.textures.delete(id);
  }

  dispose(): void {
    for (const id of [...this.textures.keys(), ...this.meshes.keys()]) this.release(id);
    for (const sampler of this.samplers.values()) this.gl.deleteSampler(sampler);
  }
}
