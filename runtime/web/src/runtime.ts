import { Effect } from './effect.js';
import type { Instance } from './instance.js';
import { array, u32 } from './structs.js';
import { Wasm } from './wasm.js';

async function fetchBytes(url: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${String(url)}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** Triangles that particles can collide with. */
export class ColliderMesh {
  /** @internal */
  constructor(
    private readonly wasm: Wasm,
    public handle: number,
  ) {}

  dispose(): void {
    if (this.handle) this.wasm.call('emberColliderMeshDestroy', this.handle);
    this.handle = NaN;
  }
}

/** The editor's engine, compiled to WebAssembly. One is enough for a page. */
export class Emberline {
  private constructor(/** @internal */ readonly wasm: Wasm) {}

  /** `source` is the address of `emberline.wasm` or, as Node.js needs, its bytes. */
  static async load(
    source: string | URL | BufferSource = new URL('./emberline.wasm', import.meta.url),
  ): Promise<Emberline> {
    const isAddress = typeof source === 'string' || source instanceof URL;
    return new Emberline(await Wasm.instantiate(isAddress ? await fetchBytes(source) : source));
  }

  /** Takes the contents of `effect.json` and `effect.bin`. */
  loadEffect(json: ArrayBufferView, data: ArrayBufferView): Effect {
    const { wasm } = this;
    return new Effect(
      wasm,
      wasm.get(
        u32,
        'emberEffectLoad',
        wasm.context,
        wasm.passBytes(json),
        json.byteLength,
        wasm.passBytes(data),
        data.byteLength,
      ),
    );
  }

  /** Takes the address of a folder that `emberline pack` has written. */
  async fetchEffect(folder: string | URL): Promise<Effect> {
    const file = `${String(folder).replace(/\/$/, '')}/effect`;
    const [json, data] = await Promise.all([fetchBytes(`${file}.json`), fetchBytes(`${file}.bin`)]);
    try {
      return this.loadEffect(json, data);
    } catch (error) {
      if (error instanceof Error) error.message = `${file}.json: ${error.message}`;
      throw error;
    }
  }

  /** There are three numbers to a position, and three indices to a triangle. */
  createColliderMesh(positions: ArrayLike<number>, indices: ArrayLike<number>): ColliderMesh {
    const { wasm } = this;
    return new ColliderMesh(
      wasm,
      wasm.get(
        u32,
        'emberColliderMeshCreate',
        wasm.context,
        wasm.passBytes(Float32Array.from(positions)),
        Math.floor(positions.length / 3),
        wasm.passBytes(Uint32Array.from(indices)),
        Math.floor(indices.length / 3),
      ),
    );
  }

  /** Updates many instances in one call. */
  update(instances: readonly Instance[], seconds: number): void {
    const handles = instances.map((instance) => instance.checkedHandle);
    this.wasm.check(
      'emberInstancesUpdate',
      this.wasm.pass(array(u32, handles.length), handles),
      handles.length,
      seconds,
    );
  }
}
