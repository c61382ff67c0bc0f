import type { ColliderMesh } from './runtime.js';
import * as c from './structs.js';
import { EmberlineError, type Wasm } from './wasm.js';

const eventTypes = ['collision', 'death', 'marker'] as const;
const colliderShapes = ['plane', 'box', 'capsule'] as const;

export interface EffectEvent {
  type: (typeof eventTypes)[number];
  time: number;
  /** The emitter's id, or the timeline marker's name. */
  name: string;
  position: number[];
  velocity: number[];
  normal: number[];
  colliderId: number;
}

export interface Collider {
  /** A square of side 1 that faces Y, a cube of side 1, a capsule of radius 1, or triangles. */
  shape: (typeof colliderShapes)[number] | ColliderMesh;
  transform: ArrayLike<number>;
  /** Half the length of a capsule's straight part, in radii. At 0 it is a sphere. */
  halfLength?: number;
  restitution?: number;
  friction?: number;
  /** Comes back in events. */
  id?: number;
}

/** One object of the scene. Its arrays are views, which last until the next call to the runtime. */
export interface EffectObject {
  id: string;
  kind: string;
  position: number[];
  count: number;
  ids: BigUint64Array;
  positions: Float32Array;
  /** Empty, or what to add to each position that is far from the origin. */
  positionRemainders: Float32Array;
  velocities: Float32Array;
  ages: Float32Array;
  sizes: Float32Array;
  colors: Float32Array;
}

/** It looks along its −Z axis, and is orthographic if `orthographicHeight` is above 0. */
export interface Camera {
  eyeToWorld: number[];
  verticalFov: number;
  orthographicHeight: number;
}

/** One playing of an effect. Units are metres and seconds, Y is up, and matrices are column-major. */
export class Instance {
  private isEmitting = true;

  /** @internal */
  constructor(
    private readonly wasm: Wasm,
    private handle: number,
  ) {}

  /** @internal */
  get checkedHandle(): number {
    if (this.isDisposed)
      throw new EmberlineError('bad-argument', 'the instance has been disposed of');
    return this.handle;
  }

  get isDisposed(): boolean {
    return Number.isNaN(this.handle);
  }

  get time(): number {
    return this.wasm.call('emberInstanceTime', this.handle);
  }

  /** An effect that emits for ever, or has triggers or agents, finishes only once it is stopped. */
  get isFinished(): boolean {
    return this.wasm.call('emberInstanceIsFinished', this.handle) !== 0;
  }

  /** While it is false, the living particles play on. */
  get emitting(): boolean {
    return this.isEmitting;
  }

  set emitting(emitting: boolean) {
    this.wasm.call('emberInstanceSetEmitting', this.handle, Number(emitting));
    this.isEmitting = emitting;
  }

  /** It moves there evenly during the next update. Before it first plays, it starts there. */
  setTransform(matrix: ArrayLike<number>): void {
    this.wasm.check(
      'emberInstanceSetTransform',
      this.handle,
      this.wasm.pass(c.matrix, Array.from(matrix)),
    );
  }

  /** The same at once, with nothing emitted along the way. */
  teleport(matrix: ArrayLike<number>): void {
    this.wasm.check(
      'emberInstanceTeleport',
      this.handle,
      this.wasm.pass(c.matrix, Array.from(matrix)),
    );
  }

  /** A colour is sRGB red, green and blue from 0 to 1, with an optional alpha. */
  set(parameter: string, value: number | readonly number[]): void {
    const { wasm, handle } = this;
    const name = wasm.passString(parameter);
    if (typeof value === 'number') wasm.check('emberInstanceSetNumber', handle, name, value);
    else
      wasm.check(
        'emberInstanceSetColor',
        handle,
        name,
        wasm.pass(c.vec4, [...value, 1].slice(0, 4)),
      );
  }

  fire(trigger: string): void {
    this.wasm.check('emberInstanceFire', this.handle, this.wasm.passString(trigger));
  }

  /** One that keeps its index and its id moves evenly to its new place during the next update. */
  setColliders(colliders: readonly Collider[]): void {
    const described = colliders.map(
      ({ shape, transform, halfLength = 0, restitution = 0.5, friction = 0.2, id = 0 }) => ({
        shape: typeof shape === 'string' ? colliderShapes.indexOf(shape) : colliderShapes.length,
        mesh: typeof shape === 'string' ? 0 : shape.handle,
        transform: Array.from(transform),
        halfLength,
        restitution,
        friction,
        id,
      }),
    );
    this.wasm.check(
      'emberInstanceSetColliders',
      this.handle,
      this.wasm.pass(c.array(c.collider, described.length), described),
      described.length,
    );
  }

  /** Simulates at most 0.25 s, and drops the rest. */
  update(seconds: number): void {
    this.wasm.check('emberInstanceUpdate', this.handle, seconds);
  }

  /** To go back, it restarts where it now is. */
  seek(time: number): void {
    this.wasm.check('emberInstanceSeek', this.handle, time);
  }

  prewarm(seconds: number): void {
    this.wasm.check('emberInstancePrewarm', this.handle, seconds);
  }

  /** The box around all that it draws, if it draws anything. */
  bounds(): { min: number[]; max: number[] } | undefined {
    const [min, max] = this.wasm.getPair(c.array(c.f32, 3), 'emberInstanceBounds', this.handle);
    return (min[0] ?? 0) <= (max[0] ?? 0) ? { min, max } : undefined;
  }

  /** Those of the last update, in order of time. */
  events(): EffectEvent[] {
    const { wasm } = this;
    return wasm
      .readArray(c.event, ...wasm.getPair(c.u32, 'emberInstanceEvents', this.handle))
      .map((event) => ({
        ...event,
        type: eventTypes[event.type] ?? 'marker',
        name: wasm.readString(event.name),
      }));
  }

  objects(): EffectObject[] {
    const { wasm } = this;
    return wasm
      .readArray(c.object, ...wasm.getPair(c.u32, 'emberInstanceObjects', this.handle))
      .map(({ count, ...object }) => ({
        id: wasm.readString(object.id),
        kind: wasm.readString(object.kind),
        position: object.position,
        count,
        ids: new BigUint64Array(wasm.buffer, object.ids, count),
        positions: wasm.floats(object.positions, 3 * count),
        positionRemainders: wasm.floats(object.positionRemainders, 3 * count),
        velocities: wasm.floats(object.velocities, 3 * count),
        ages: wasm.floats(object.ages, count),
        sizes: wasm.floats(object.sizes, count),
        colors: wasm.floats(object.colors, 4 * count),
      }));
  }

  /** The scene's own camera at this time, if it has one. */
  camera(): Camera | undefined {
    const { wasm } = this;
    const at = wasm.reserve(c.camera.size);
    const exists = wasm.call('emberInstanceCamera', this.handle, at) !== 0;
    return wasm.checked(
      () => 0,
      () => (exists ? wasm.read(c.camera, at) : undefined),
    );
  }

  dispose(): void {
    if (!this.isDisposed) this.wasm.call('emberInstanceDestroy', this.handle);
    this.handle = NaN;
  }
}
