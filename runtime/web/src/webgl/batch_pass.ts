import billboardFragment from 'shader:billboard.frag';
import billboardVertex from 'shader:billboard.vert';
import materialFragment from 'shader:material.frag';
import meshVertex from 'shader:material_mesh.vert';
import quadVertex from 'shader:material_quad.vert';
import surfaceFragment from 'shader:surface.frag';
import surfaceVertex from 'shader:surface.vert';
import type { Batch, DrawData, Material } from '../draw_list.js';
import { textureUnitCount } from './host_state.js';
import { ProgramVariants } from './programs.js';
import { Resources } from './resources.js';

export const blends = { over: 0, multiply: 1, distortion: 2 };

const borderWrap = 2;
const attributeCount = 13;

/** The size of each instance attribute. A negative number skips floats, and 0 skips a location. */
const quadLayout = [4, 3, 4, 4, 3, 4, 3, 3];
const programs = [
  { vertex: billboardVertex, fragment: billboardFragment, layout: [...quadLayout, 3] },
  { vertex: quadVertex, fragment: materialFragment, layout: [...quadLayout, -4, 4, 4, -1, 4, 4] },
  {
    vertex: meshVertex,
    fragment: materialFragment,
    layout: [0, 0, 3, 3, 3, 3, 4, 0, 0, 0, 4, 4, 1],
  },
  { vertex: surfaceVertex, fragment: surfaceFragment, layout: [0, 0, 3, 3, 3, 3, 4, 1] },
];

/** Draws the runtime's batches with the editor's shaders. */
export class BatchPass {
  readonly resources: Resources;
  private readonly variants: ProgramVariants[];
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly instances: WebGLBuffer;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.resources = new Resources(gl);
    this.variants = programs.map(
      ({ vertex, fragment }) => new ProgramVariants(gl, vertex, fragment),
    );
    this.vertexArray = gl.createVertexArray();
    this.instances = gl.createBuffer();
  }

  draw(
    batches: Batch[],
    data: DrawData,
    projection: number[],
    sceneDepth: WebGLTexture | null,
  ): void {
    const { gl } = this;
    gl.bindVertexArray(this.vertexArray);
    gl.enable(gl.BLEND);
    gl.enable(gl.DEPTH_TEST);

    let current: Material | undefined;
    for (const batch of batches) {
      if (batch.material !== current)
        this.useMaterial(batch.material, data, projection, sceneDepth);
      current = batch.material;
      if (batch.cull) gl.enable(gl.CULL_FACE);
      else gl.disable(gl.CULL_FACE);
      gl.cullFace(batch.cull === 1 ? gl.BACK : gl.FRONT);

      this.bindAttributes(batch, data.memory);
      if (batch.mesh)
        gl.drawElementsInstanced(
          gl.TRIANGLES,
          batch.mesh.indexCount,
          gl.UNSIGNED_INT,
          0,
          batch.instanceCount,
        );
      else gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, batch.instanceCount);
    }
    for (const capability of [gl.BLEND, gl.DEPTH_TEST, gl.CULL_FACE]) gl.disable(capability);
  }

  dispose(): void {
    this.resources.dispose();
    for (const variants of this.variants) variants.dispose();
    this.gl.deleteVertexArray(this.vertexArray);
    this.gl.deleteBuffer(this.instances);
  }

  private useMaterial(
    material: Material,
    data: DrawData,
    projection: number[],
    sceneDepth: WebGLTexture | null,
  ): void {
    const { gl, resources } = this;
    const hasBorder = material.samplers.some(({ wrapU, wrapV }) =>
      [wrapU, wrapV].includes(borderWrap),
    );
    const program = (this.variants[material.program] as ProgramVariants).use(
      material.defines + (hasBorder ? '#define EMULATE_WRAP\n' : ''),
    );
    program.setAll(data.uniforms);
    program.setAll(material.uniforms);
    program.set('eyeToClip', projection);
    program.setTexture('sceneDepth', textureUnitCount - 1, sceneDepth);
    material.samplers.forEach((sampler, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      program.setTexture(
        sampler.name,
        unit,
        resources.texture(sampler, data.memory),
        resources.targetOf(sampler),
        resources.sampler(sampler),
      );
      if (hasBorder) program.set(`${sampler.name}Wrap`, [sampler.wrapU, sampler.wrapV]);
    });

    gl.depthMask(material.writesDepth);
    if (material.blend === blends.multiply)
      gl.blendFuncSeparate(gl.DST_COLOR, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    else
      gl.blendFunc(gl.ONE, material.blend === blends.distortion ? gl.ONE : gl.ONE_MINUS_SRC_ALPHA);
  }

  private bindAttributes(batch: Batch, memory: ArrayBuffer): void {
    const { gl } = this;
    const point = (location: number, size: number, stride: number, offset: number, divisor = 0) => {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, gl.FLOAT, false, 4 * stride, 4 * offset);
      gl.vertexAttribDivisor(location, divisor);
    };
    for (let location = 0; location < attributeCount; ++location)
      gl.disableVertexAttribArray(location);

    if (batch.mesh) {
      const { indices, vertices, attributes } = this.resources.mesh(batch.mesh, memory);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
      gl.bindBuffer(gl.ARRAY_BUFFER, vertices);
      point(0, 3, 6, 0);
      point(1, 3, 6, 3);
      point(12, 3, 6, 0);
      for (const [location, { buffer, size }] of attributes) {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        point(location, size, size, 0);
      }

      // With no colours it is white, and with no tangents the UVs give them.
      gl.vertexAttrib4f(9, 1, 1, 1, 1);
      gl.vertexAttrib4f(11, 0, 0, 0, 0);
    }

    gl.bindBuffer(gl.ARRAY_BUFFER, this.instances);
    gl.bufferData(gl.ARRAY_BUFFER, batch.instances, gl.STREAM_DRAW);
    let location = 0;
    let offset = 0;
    for (const size of programs[batch.material.program]?.layout ?? []) {
      if (size > 0) point(location, size, batch.instances.length / batch.instanceCount, offset, 1);
      location += size < 0 ? 0 : 1;
      offset += Math.abs(size);
    }
  }
}
