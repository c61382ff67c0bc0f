import { Emberline, type Effect, type Instance, type Parameter } from 'emberline';
import { Effects, type EffectObject } from 'emberline/three';
import * as THREE from 'three';

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const presets = document.querySelector('#presets') as HTMLSelectElement;
const parameters = document.querySelector('#parameters') as HTMLElement;
const follows = document.querySelector('#follows') as HTMLInputElement;
const status = document.querySelector('#status') as HTMLElement;

const runtime = await Emberline.load();
const renderer = new THREE.WebGLRenderer({ canvas });
const camera = new THREE.PerspectiveCamera();
const effects = new Effects(runtime);
const scene = new THREE.Scene().add(effects);
const target = new THREE.Vector3();
let playing: { effect: Effect; object: EffectObject } | undefined;

function makeControl({ name, type, value }: Parameter, instance: Instance): HTMLLabelElement {
  const input = document.createElement('input');
  if (type === 'trigger') {
    Object.assign(input, {
      type: 'button',
      value: 'Fire',
      onclick: () => {
        instance.fire(name);
      },
    });
  } else if (type === 'color') {
    const bytes = value.slice(0, 3).map((channel) =>
      Math.round(255 * channel)
        .toString(16)
        .padStart(2, '0'),
    );
    Object.assign(input, { type: 'color', value: `#${bytes.join('')}` });
    input.oninput = () => {
      instance.set(
        name,
        [1, 3, 5].map((at) => parseInt(input.value.slice(at, at + 2), 16) / 255),
      );
    };
  } else {
    const [number = 0] = value;
    const reach = 3 * (Math.abs(number) || 1);
    Object.assign(input, {
      type: 'range',
      min: number > 0 ? 0 : -reach,
      max: reach,
      step: 'any',
      value: number,
    });
    input.oninput = () => {
      instance.set(name, input.valueAsNumber);
    };
  }
  const label = document.createElement('label');
  label.append(name, input);
  return label;
}

async function show(preset: string): Promise<void> {
  const effect = await runtime.fetchEffect(`library/${preset}`);
  if (preset !== presets.value) {
    effect.dispose();
    return;
  }
  playing?.object.dispose();
  playing?.effect.dispose();
  playing = { effect, object: effects.play(effect, { drawStage: true, whenFinished: 'repeat' }) };
  const { instance } = playing.object;

  target.set(0, 0, 0);
  effects.look = effect.look;
  scene.background = new THREE.Color().fromArray(effect.look.background);
  const view = instance.camera();
  camera.fov = view?.verticalFov ?? 45;
  if (view)
    new THREE.Matrix4()
      .fromArray(view.eyeToWorld)
      .decompose(camera.position, camera.quaternion, camera.scale);
  parameters.replaceChildren(
    ...effect.parameters.map((parameter) => makeControl(parameter, instance)),
  );
  location.hash = preset;
}

canvas.onpointermove = ({ offsetX, offsetY }) => {
  const caster = new THREE.Raycaster();
  caster.setFromCamera(
    new THREE.Vector2(
      (2 * offsetX) / canvas.clientWidth - 1,
      1 - (2 * offsetY) / canvas.clientHeight,
    ),
    camera,
  );
  const upright = new THREE.Plane(
    camera.getWorldDirection(new THREE.Vector3()).setY(0).normalize(),
  );
  if (follows.checked && caster.ray.intersectPlane(upright, target))
    target.y = Math.max(target.y, 0);
};
canvas.onpointerleave = () => target.set(0, 0, 0);

new ResizeObserver(() => {
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
}).observe(canvas);

presets.append(
  ...(await (await fetch('library/index.txt')).text())
    .trim()
    .split('\n')
    .map((name) => new Option(name.replaceAll('-', ' '), name)),
);
presets.value = location.hash.slice(1) || 'torch';
presets.onchange = () =>
  show(presets.value).catch((error: unknown) => (status.textContent = String(error)));
await show(presets.value);

let lastTime = 0;
renderer.setAnimationLoop((time) => {
  const seconds = Math.max(time - lastTime, 0) / 1000;
  lastTime = time;
  playing?.object.position.lerp(target, 1 - Math.exp(-12 * seconds));
  effects.update(seconds);
  camera.aspect = canvas.width / canvas.height;
  camera.updateProjectionMatrix();
  renderer.render(scene, camera);
  const count =
    playing?.object.instance.objects().reduce((sum, object) => sum + object.count, 0) ?? 0;
  status.textContent = `${count.toLocaleString('en')} particles`;
});
