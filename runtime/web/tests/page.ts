// The page that browser.test.ts takes its pictures with.
import { Emberline } from 'emberline';
import { Effects as PixiEffects } from 'emberline/pixi';
import { Effects as ThreeEffects } from 'emberline/three';
import { Application } from 'pixi.js';
import * as THREE from 'three';
import type { Shot } from './support.js';

const runtime = await Emberline.load();

/** Returns the picture as a data URL. */
async function takeShot({ folder, time, flat }: Shot, width: number, height: number) {
  const effect = await runtime.fetchEffect(folder);
  const background = new THREE.Color().fromArray(effect.look.background);
  if (flat) {
    const app = new Application();
    await app.init({ width, height, background: background.getHex(), autoStart: false });
    const pixelsPerMetre = height / flat.metresHigh;
    const effects = app.stage.addChild(new PixiEffects(runtime, { pixelsPerMetre }));
    effects.position.set(width / 2, height / 2 + flat.centre * pixelsPerMetre);
    effects.play(effect, { drawStage: true, whenFinished: 'keep' }).instance.seek(time);
    effects.update(0);
    app.render();
    return app.canvas.toDataURL();
  }

  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(width, height);
  const effects = new ThreeEffects(runtime);
  const scene = new THREE.Scene().add(effects);
  scene.background = background;
  const { instance } = effects.play(effect, { drawStage: true, whenFinished: 'keep' });
  instance.seek(time);
  effects.update(0);
  const view = instance.camera();
  const camera = new THREE.PerspectiveCamera(view?.verticalFov, width / height);
  camera.applyMatrix4(new THREE.Matrix4().fromArray(view?.eyeToWorld ?? []));
  renderer.render(scene, camera);
  return renderer.domElement.toDataURL();
}

export type TakeShot = typeof takeShot;
Object.assign(window, { takeShot });
