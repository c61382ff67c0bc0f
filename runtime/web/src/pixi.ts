import {
  Container,
  Matrix,
  RenderContainer,
  type DestroyOptions,
  type Renderer,
  type WebGLRenderer,
} from 'pixi.js';
import type { Effect, Look } from './effect.js';
import type { Instance } from './instance.js';
import { PlayingNodes, type EffectNode, type PlayOptions } from './playing_nodes.js';
import type { Emberline } from './runtime.js';
import { WebGlRenderer } from './webgl/renderer.js';

export type { PlayOptions };

/** How far in front of the effects the camera is, in metres. It sees as far behind them. */
const cameraDistance = 500;

/** One playing effect. Move it, or add it to any container. */
export class EffectContainer extends Container implements EffectNode {
  /** @internal */
  constructor(
    readonly instance: Instance,
    readonly options: PlayOptions,
  ) {
    super();
  }

  dispose(): void {
    this.destroy();
  }

  override destroy(options?: DestroyOptions): void {
    super.destroy(options);
    this.instance.dispose();
  }
}

function isShown(container: Container | null): boolean {
  return !container || (container.visible && isShown(container.parent));
}

/** Plays effects, and draws them at its own place in the stage's order. It needs Pixi's WebGL renderer. */
export class Effects extends RenderContainer {
  /** It starts as that of the first effect that is played. */
  look: Look | undefined;

  private readonly pixelsPerMetre: number;
  private readonly pitch: { sin: number; cos: number };
  private readonly playing: PlayingNodes<EffectContainer>;
  private readonly renderers = new Map<Renderer, WebGlRenderer>();

  /** The camera looks down on the effects by `pitch` degrees, for a game that is seen from above. */
  constructor(
    private readonly runtime: Emberline,
    { pixelsPerMetre = 100, pitch = 0 } = {},
  ) {
    super({});
    this.pixelsPerMetre = pixelsPerMetre;
    this.pitch = { sin: Math.sin((pitch * Math.PI) / 180), cos: Math.cos((pitch * Math.PI) / 180) };
    this.playing = new PlayingNodes(runtime, (container) => this.matrixOf(container));
  }

  /** The container starts as a child of this one. It begins to play at the next `update`. */
  play(effect: Effect, options: PlayOptions = {}): EffectContainer {
    this.look ??= { ...effect.look };
    return this.addChild(this.playing.add(new EffectContainer(effect.spawn(options), options)));
  }

  update(seconds: number): void {
    this.playing.update(seconds);
  }

  override render(renderer: Renderer): void {
    if (!this.look) return;
    const { gl } = renderer as Partial<WebGLRenderer>;
    if (!gl) throw new Error("Emberline needs PixiJS's WebGL renderer; set preference to 'webgl'");
    const drawer = this.renderers.get(renderer) ?? new WebGlRenderer(this.runtime, gl);
    this.renderers.set(renderer, drawer);

    const { projectionMatrix, worldTransformMatrix } = renderer.globalUniforms.globalUniformData;
    const { a, b, c, d, tx, ty } = projectionMatrix
      .clone()
      .append(worldTransformMatrix)
      .append(this.groupTransform)
      .append(new Matrix().scale(this.pixelsPerMetre, -this.pixelsPerMetre));
    const { sin, cos } = this.pitch;
    drawer.render(this.playing.instancesWhere(isShown), {
      camera: {
        eyeToWorld: [
          1,
          0,
          0,
          0,
          0,
          cos,
          -sin,
          0,
          0,
          sin,
          cos,
          0,
          0,
          sin * cameraDistance,
          cos * cameraDistance,
          1,
        ],
        verticalFov: 0,
        orthographicHeight: 2 / Math.hypot(b, d),
      },
      projection: [a, b, 0, 0, c, d, 0, 0, 0, 0, -1 / cameraDistance, 0, tx, ty, -1, 1],
      look: this.look,
      ignoresDepth: true,
    });
  }

  override destroy(options?: DestroyOptions): void {
    this.playing.dispose();
    for (const renderer of this.renderers.values()) renderer.dispose();
    super.destroy(options);
  }

  /** A container moves and rotates in the plane of the screen, whose Y points down. */
  private matrixOf(container: Container): number[] {
    const { a, b, c, d, tx, ty } = this.getGlobalTransform()
      .invert()
      .append(container.getGlobalTransform());
    const depth = Math.sqrt(Math.abs(a * d - b * c));
    const { sin, cos } = this.pitch;
    const toWorld = (x: number, y: number, z: number, w = 0) => [
      x,
      y * cos + z * sin,
      z * cos - y * sin,
      w,
    ];
    return [
      ...toWorld(a, -b, 0),
      ...toWorld(-c * cos, d * cos, depth * sin),
      ...toWorld(c * sin, -d * sin, depth * cos),
      ...toWorld(tx / this.pixelsPerMetre, -ty / this.pixelsPerMetre, 0, 1),
    ];
  }
}
