// The structs of emberline.h, as they lie in WebAssembly's memory.

/** How one C type is read and written. */
export interface CType<T> {
  size: number;
  alignment: number;
  read(memory: DataView, at: number): T;
  write(memory: DataView, at: number, value: T): void;
}

export type ValueOf<Type> = Type extends CType<infer T> ? T : never;

function scalar<T>(size: number, read: CType<T>['read'], write: CType<T>['write']): CType<T> {
  return { size, alignment: size, read, write };
}

/** Also a pointer, a size and an enumeration. */
export const u32 = scalar<number>(
  4,
  (memory, at) => memory.getUint32(at, true),
  (memory, at, value) => {
    memory.setUint32(at, value, true);
  },
);
export const f32 = scalar<number>(
  4,
  (memory, at) => memory.getFloat32(at, true),
  (memory, at, value) => {
    memory.setFloat32(at, value, true);
  },
);
const f64 = scalar<number>(
  8,
  (memory, at) => memory.getFloat64(at, true),
  (memory, at, value) => {
    memory.setFloat64(at, value, true);
  },
);
const bool = scalar<boolean>(
  1,
  (memory, at) => memory.getUint8(at) !== 0,
  (memory, at, value) => {
    memory.setUint8(at, Number(value));
  },
);

export function array<T>(item: CType<T>, count: number): CType<T[]> {
  return {
    size: item.size * count,
    alignment: item.alignment,
    read(memory, at) {
      const items: T[] = [];
      for (let i = 0; i < count; ++i) items.push(item.read(memory, at + i * item.size));
      return items;
    },
    write(memory, at, items) {
      if (items.length !== count)
        throw new RangeError(`expected ${count} values, not ${items.length}`);
      items.forEach((value, i) => {
        item.write(memory, at + i * item.size, value);
      });
    },
  };
}

function struct<Fields extends Record<string, CType<unknown>>>(
  fields: Fields,
): CType<{ [Name in keyof Fields]: ValueOf<Fields[Name]> }> {
  const roundUp = (bytes: number, step: number) => Math.ceil(bytes / step) * step;
  let end = 0;
  const members = Object.entries(fields).map(([name, type]) => {
    const offset = roundUp(end, type.alignment);
    end = offset + type.size;
    return { name, type, offset };
  });
  const alignment = Math.max(...members.map(({ type }) => type.alignment));
  return {
    size: roundUp(end, alignment),
    alignment,
    read(memory, at) {
      const value: Record<string, unknown> = {};
      for (const { name, type, offset } of members) value[name] = type.read(memory, at + offset);
      return value as { [Name in keyof Fields]: ValueOf<Fields[Name]> };
    },
    write(memory, at, value) {
      for (const { name, type, offset } of members) type.write(memory, at + offset, value[name]);
    },
  };
}

const vec3 = array(f32, 3);
export const vec4 = array(f32, 4);
export const matrix = array(f32, 16);

export const parameter = struct({ name: u32, type: u32, value: vec4, restarts: bool });
export const effectInfo = struct({
  parameters: u32,
  parameterCount: u32,
  duration: f32,
  look: struct({
    background: vec4,
    studioLight: f32,
    exposure: f32,
    bloom: f32,
    bloomThreshold: f32,
    bloomSpread: f32,
    toneMap: u32,
  }),
});
export const collider = struct({
  shape: u32,
  transform: matrix,
  halfLength: f32,
  mesh: u32,
  restitution: f32,
  friction: f32,
  id: u32,
});
export const event = struct({
  time: f64,
  type: u32,
  name: u32,
  position: vec3,
  velocity: vec3,
  normal: vec3,
  colliderId: u32,
});
export const object = struct({
  id: u32,
  kind: u32,
  position: array(f64, 3),
  orientation: array(f64, 4),
  scale: array(f64, 3),
  itemName: u32,
  count: u32,
  ids: u32,
  positions: u32,
  positionRemainders: u32,
  velocities: u32,
  ages: u32,
  sizes: u32,
  colors: u32,
});
export const camera = struct({ eyeToWorld: matrix, verticalFov: f32, orthographicHeight: f32 });
export const light = struct({
  position: vec3,
  direction: vec3,
  color: vec3,
  innerAngle: f32,
  outerAngle: f32,
  isDirectional: bool,
});
export const view = struct({
  camera,
  pixelHeight: u32,
  studioLight: f32,
  lights: u32,
  lightCount: u32,
  hasSceneDepth: bool,
});
export const texture = struct({
  id: u32,
  format: u32,
  width: u32,
  height: u32,
  layers: u32,
  texels: u32,
});
export const mesh = struct({
  id: u32,
  vertexCount: u32,
  indexCount: u32,
  vertices: u32,
  indices: u32,
  uvs: u32,
  colors: u32,
  secondUvs: u32,
  tangents: u32,
});
export const sampler = struct({ name: u32, texture: u32, wrapU: u32, wrapV: u32, isSmooth: bool });
export const uniform = struct({ name: u32, count: u32, values: u32 });
export const material = struct({
  program: u32,
  defines: u32,
  uniforms: u32,
  uniformCount: u32,
  samplers: u32,
  samplerCount: u32,
  blend: u32,
  writesDepth: bool,
  readsSceneDepth: bool,
});
export const batch = struct({
  material: u32,
  mesh: u32,
  instances: u32,
  instanceCount: u32,
  floatsPerInstance: u32,
  cull: u32,
  depth: f32,
});
export const drawData = struct({
  batches: u32,
  batchCount: u32,
  materials: u32,
  materialCount: u32,
  uniforms: u32,
  uniformCount: u32,
  lights: u32,
  lightCount: u32,
  releasedIds: u32,
  releasedCount: u32,
});
