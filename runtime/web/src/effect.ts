import { Instance } from './instance.js';
import * as c from './structs.js';
import type { Wasm } from './wasm.js';

const parameterTypes = ['number', 'color', 'trigger'] as const;
export const toneMaps = ['none', 'filmic', 'soft'] as const;

export interface Parameter {
  name: string;
  type: (typeof parameterTypes)[number];
  /** The artist's value: one number, or sRGB red, green and blue with alpha. */
  value: number[];
  /** It drives something that cannot be keyed, so a change restarts the instance. */
  restarts: boolean;
}

/** A scene's settings for light, bloom and tone mapping. */
export interface Look {
  /** Premultiplied linear light. The adapters do not draw it. */
  background: number[];
  studioLight: number;
  exposure: number;
  bloom: number;
  bloomThreshold: number;
  bloomSpread: number;
  toneMap: (typeof toneMaps)[number];
}

export interface SpawnOptions {
  /** At 0, the default, it uses the scene's own seed. */
  seed?: number;
  /** The stage is the floor, light and gravity that the effect is shown with in the editor. */
  drawStage?: boolean;
  ignoreStageColliders?: boolean;
  reportCollisions?: boolean;
  reportDeaths?: boolean;
}

/** A pack, which any number of instances can play. */
export class Effect {
  readonly parameters: readonly Parameter[];
  /** That of the editor's timeline, in seconds. */
  readonly duration: number;
  readonly look: Look;

  /** @internal */
  constructor(
    private readonly wasm: Wasm,
    private handle: number,
  ) {
    const info = wasm.read(c.effectInfo, wasm.call('emberEffectInfo', handle));
    this.duration = info.duration;
    this.look = { ...info.look, toneMap: toneMaps[info.look.toneMap] ?? 'none' };
    this.parameters = wasm
      .readArray(c.parameter, info.parameters, info.parameterCount)
      .map((each) => {
        const type = parameterTypes[each.type] ?? 'number';
        return {
          ...each,
          name: wasm.readString(each.name),
          type,
          value: each.value.slice(0, type === 'color' ? 4 : 1),
        };
      });
  }

  spawn(options: SpawnOptions = {}): Instance {
    const flags = [
      options.drawStage,
      options.ignoreStageColliders,
      options.reportCollisions,
      options.reportDeaths,
    ].reduce((sum, isSet, bit) => sum + (isSet ? 1 << bit : 0), 0);
    return new Instance(
      this.wasm,
      this.wasm.get(c.u32, 'emberInstanceCreate', this.handle, options.seed ?? 0, flags),
    );
  }

  /** Its instances play on. */
  dispose(): void {
    if (this.handle) this.wasm.call('emberEffectDestroy', this.handle);
    this.handle = NaN;
  }
}
