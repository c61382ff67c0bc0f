import type { Camera, Instance } from './instance.js';
import type { Emberline } from './runtime.js';
import * as c from './structs.js';
import type { Wasm } from './wasm.js';

/** See `EmberLight` in emberline.h. */
export interface Light {
  position: number[];
  direction: number[];
  color: number[];
  innerAngle: number;
  outerAngle: number;
  isDirectional: boolean;
}

export interface View {
  camera: Camera;
  pixelHeight: number;
  studioLight: number;
  lights: Light[];
  hasSceneDepth: boolean;
}

export interface Uniform {
  name: string;
  values: Float32Array;
}

export interface Sampler extends Omit<c.ValueOf<typeof c.sampler>, 'name' | 'texture'> {
  name: string;
  texture: c.ValueOf<typeof c.texture>;
}

export interface Material {
  program: number;
  defines: string;
  uniforms: Uniform[];
  samplers: Sampler[];
  blend: number;
  writesDepth: boolean;
  readsSceneDepth: boolean;
}

export interface Batch {
  material: Material;
  mesh: c.ValueOf<typeof c.mesh> | undefined;
  instances: Float32Array;
  instanceCount: number;
  cull: number;
}

/** `EmberDrawData`. Its arrays and addresses are in `memory`, until the next call to the runtime. */
export interface DrawData {
  batches: Batch[];
  uniforms: Uniform[];
  lights: Light[];
  releasedIds: number[];
  memory: ArrayBuffer;
}

/** Sorts instances into batches, for a renderer. */
export class DrawList {
  private readonly wasm: Wasm;
  private handle: number;

  constructor(runtime: Emberline) {
    this.wasm = runtime.wasm;
    this.handle = this.wasm.get(c.u32, 'emberDrawListCreate', this.wasm.context);
  }

  build(instances: readonly Instance[], view: View): DrawData {
    const { wasm } = this;
    const handles = instances.map((instance) => instance.checkedHandle);
    const lights = wasm.pass(c.array(c.light, view.lights.length), view.lights);
    const data = wasm.read(
      c.drawData,
      wasm.get(
        c.u32,
        'emberDrawListBuild',
        this.handle,
        wasm.pass(c.array(c.u32, handles.length), handles),
        handles.length,
        wasm.pass(c.view, { ...view, lights, lightCount: view.lights.length }),
      ),
    );

    const materials = wasm
      .readArray(c.material, data.materials, data.materialCount)
      .map((material) => this.readMaterial(material));
    return {
      batches: wasm.readArray(c.batch, data.batches, data.batchCount).map((batch) => ({
        material: materials[batch.material] as Material,
        mesh: batch.mesh ? wasm.read(c.mesh, batch.mesh) : undefined,
        instances: wasm.floats(batch.instances, batch.instanceCount * batch.floatsPerInstance),
        instanceCount: batch.instanceCount,
        cull: batch.cull,
      })),
      uniforms: this.readUniforms(data.uniforms, data.uniformCount),
      lights: wasm.readArray(c.light, data.lights, data.lightCount),
      releasedIds: wasm.readArray(c.u32, data.releasedIds, data.releasedCount),
      memory: wasm.buffer,
    };
  }

  dispose(): void {
    if (this.handle) this.wasm.call('emberDrawListDestroy', this.handle);
    this.handle = NaN;
  }

  private readMaterial(material: c.ValueOf<typeof c.material>): Material {
    const { wasm } = this;
    return {
      ...material,
      defines: wasm.readString(material.defines),
      uniforms: this.readUniforms(material.uniforms, material.uniformCount),
      samplers: wasm
        .readArray(c.sampler, material.samplers, material.samplerCount)
        .map((sampler) => ({
          ...sampler,
          name: wasm.readString(sampler.name),
          texture: wasm.read(c.texture, sampler.texture),
        })),
    };
  }

  private readUniforms(at: number, count: number): Uniform[] {
    const { wasm } = this;
    return wasm.readArray(c.uniform, at, count).map((uniform) => ({
      name: wasm.readString(uniform.name),
      values: wasm.floats(uniform.values, uniform.count),
    }));
  }
}
