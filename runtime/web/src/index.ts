export { DrawList, type DrawData, type Light, type View } from './draw_list.js';
export { Effect, type Look, type Parameter, type SpawnOptions } from './effect.js';
export {
  Instance,
  type Camera,
  type Collider,
  type EffectEvent,
  type EffectObject,
} from './instance.js';
export { ColliderMesh, Emberline } from './runtime.js';
export { EmberlineError } from './wasm.js';
export { WebGlRenderer, type RenderOptions } from './webgl/renderer.js';
