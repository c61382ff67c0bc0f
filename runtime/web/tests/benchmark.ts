// Times the fountain of the three.quarks benchmark: one 60 Hz update, and building the instance
// buffer. Nothing is drawn. Usage: tsx benchmark.ts PACKAGE_FOLDER PARTICLES BLEND_MODE
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { emberline, output, readPack } from './support.js';

const [folder = '', count = '', blend = ''] = process.argv.slice(2);
const fountain = {
  id: 'e',
  kind: 'emitter',
  rate: Number(count) / 2,
  lifetime: 2,
  speed: { min: 7, max: 10 },
  spread: 11,
  shape: 'disc',
  radius: 0.1,
  size: 0.1,
  max_particles: 2_000_000,
  blend,
  size_over_life: [
    [0, 1],
    [0.5, 0.65],
    [1, 0],
  ],
  color_over_life: [
    [0, [1, 1, 0, 1]],
    [1, [1, 0, 0, 0]],
  ],
};
const pack = `${output}/benchmark`;
mkdirSync(pack, { recursive: true });
writeFileSync(
  `${pack}/scene.ember.json`,
  JSON.stringify({
    format: 'emberline',
    version: 1,
    objects: [fountain, { id: 'g', kind: 'gravity' }],
  }),
);
emberline('pack', `${pack}/scene.ember.json`, '-o', pack);

const { DrawList, Emberline } = (await import(`${folder}/index.js`)) as typeof import('emberline');
const runtime = await Emberline.load(readFileSync(`${folder}/emberline.wasm`));
const instance = runtime.loadEffect(...readPack(pack)).spawn();
const list = new DrawList(runtime);
const eyeToWorld = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 12, 1];
const view = {
  camera: { eyeToWorld, verticalFov: 45, orthographicHeight: 0 },
  pixelHeight: 1080,
  studioLight: 1,
  lights: [],
  hasSceneDepth: false,
};

const times: number[] = [];
let drawn = 0;
for (let step = 0; step < 301; ++step) {
  const start = performance.now();
  instance.update(1 / 60);
  drawn = list.build([instance], view).batches[0]?.instanceCount ?? 0;
  if (step >= 200) times.push(performance.now() - start);
}
times.sort((a, b) => a - b);
console.log(JSON.stringify({ ms: times[50], ok: Math.abs(drawn / Number(count) - 1) <= 0.01 }));
