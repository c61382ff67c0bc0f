import * as THREE from 'three';
import type { Light } from './draw_list.js';
import type { Effect, Look } from './effect.js';
import type { Instance } from './instance.js';
import { PlayingNodes, type EffectNode, type PlayOptions } from './playing_nodes.js';
import type { Emberline } from './runtime.js';
import { WebGlRenderer } from './webgl/renderer.js';

export type { PlayOptions };

/** One playing effect. Move it, or add it to any object of the scene. */
export class EffectObject extends THREE.Object3D implements EffectNode {
  /** @internal */
  constructor(
    readonly instance: Instance,
    readonly options: PlayOptions,
  ) {
    super();
  }

  dispose(): void {
    this.removeFromParent();
    this.instance.dispose();
  }
}

function isVisibleIn(scene: THREE.Object3D, object: THREE.Object3D | null): boolean {
  return (
    object === scene || (object !== null && object.visible && isVisibleIn(scene, object.parent))
  );
}

/** In three.js, a light of π makes a white surface white. */
function toEffectLight(light: THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight): Light {
  const position = light.getWorldPosition(new THREE.Vector3());
  const target = 'target' in light ? light.target.getWorldPosition(new THREE.Vector3()) : position;
  const outerAngle = 'angle' in light ? THREE.MathUtils.radToDeg(light.angle) : 0;
  return {
    position: position.toArray(),
    direction: target.clone().sub(position).toArray(),
    color: light.color
      .clone()
      .multiplyScalar(light.intensity / Math.PI)
      .toArray(),
    innerAngle: 'penumbra' in light ? outerAngle * (1 - light.penumbra) : 0,
    outerAngle,
    isDirectional: 'isDirectionalLight' in light,
  };
}

/** Plays and draws effects. Add one to the scene: it draws last, behind whatever is nearer. */
export class Effects extends THREE.Mesh {
  /** It starts as that of the first effect that is played. */
  look: Look | undefined;
  /** The scene's lights that should fall on lit particles. */
  sceneLights: Parameters<typeof toEffectLight>[0][] = [];

  private readonly playing: PlayingNodes<EffectObject>;
  private readonly lamps: THREE.PointLight[];
  private readonly renderers = new Map<THREE.WebGLRenderer, WebGlRenderer>();

  /** The effects' brightest `lightCount` lights shine on the scene. */
  constructor(
    private readonly runtime: Emberline,
    { lightCount = 2 } = {},
  ) {
    super(
      new THREE.BufferGeometry(),
      new THREE.MeshBasicMaterial({ transparent: true, depthWrite: false }),
    );
    this.frustumCulled = false;
    this.renderOrder = Number.MAX_SAFE_INTEGER;
    this.playing = new PlayingNodes(runtime, (object) => {
      object.updateWorldMatrix(true, false);
      return object.matrixWorld.elements;
    });
    this.lamps = Array.from({ length: lightCount }, () => new THREE.PointLight(0xffffff, 0));
    for (const lamp of this.lamps) this.add(lamp);
  }

  /** The object starts as a child of this one. It begins to play at the next `update`. */
  play(effect: Effect, options: PlayOptions = {}): EffectObject {
    this.look ??= { ...effect.look };
    const object = this.playing.add(new EffectObject(effect.spawn(options), options));
    this.add(object);
    return object;
  }

  update(seconds: number): void {
    this.playing.update(seconds);
  }

  override onAfterRender(
    renderer: THREE.WebGLRenderer,
    scene: THREE.Scene,
    camera: THREE.Camera,
  ): void {
    if (!this.look || scene.overrideMaterial) return;
    const drawer =
      this.renderers.get(renderer) ??
      new WebGlRenderer(this.runtime, renderer.getContext() as WebGL2RenderingContext);
    this.renderers.set(renderer, drawer);

    const projection = camera.projectionMatrix.elements;
    const halfHeight = 1 / Math.abs(projection[5]);
    const target = renderer.getRenderTarget();
    const lights = drawer.render(
      this.playing.instancesWhere((object) => isVisibleIn(scene, object)),
      {
        camera: {
          eyeToWorld: camera.matrixWorld.elements,
          verticalFov: THREE.MathUtils.radToDeg(2 * Math.atan(halfHeight)),
          orthographicHeight: projection[15] === 1 ? 2 * halfHeight : 0,
        },
        projection,
        look: this.look,
        isLinear: target !== null && !('isXRRenderTarget' in target),
        lights: this.sceneLights.map(toEffectLight),
      },
    );
    this.placeLamps(lights);
  }

  dispose(): void {
    this.playing.dispose();
    for (const renderer of this.renderers.values()) renderer.dispose();
    this.removeFromParent();
  }

  /** The number of lamps never changes, since that would rebuild the scene's shaders. */
  private placeLamps(lights: Light[]): void {
    const brightest = lights
      .filter((light) => !light.isDirectional)
      .sort((a, b) => Math.max(...b.color) - Math.max(...a.color));
    this.lamps.forEach((lamp, i) => {
      lamp.intensity = brightest[i] ? Math.PI : 0;
      lamp.color.fromArray(brightest[i]?.color ?? [0, 0, 0]);
      this.worldToLocal(lamp.position.fromArray(brightest[i]?.position ?? [0, 0, 0]));
    });
  }
}
