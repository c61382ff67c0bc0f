import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { PNG } from 'pngjs';

export const root = resolve(import.meta.dirname, '../../..');

/** The pictures stay here, to be looked at. */
export const output = `${root}/build-web/checks`;

/** scripts/check-games makes this project outside the checkout, and installs the package in it. */
export const project = process.env.EMBERLINE_PROJECT ?? '';

export const size = { width: 480, height: 270 };

/** Between them they have every kind of drawing, from six-way lighting to distortion and surfaces. */
export const presets = [
  'torch',
  'smoke-column',
  'sword-slash',
  'hex-shield',
  'chain-lightning',
  'portal',
  'confetti',
  'toon-explosion',
  'ice-spikes',
  'herd-with-a-leader',
  'chimney',
];

export function run(program: string, ...words: string[]): string {
  return execFileSync(program, words, {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    stdio: 'pipe',
    timeout: 600_000,
  });
}

export function emberline(...words: string[]): string {
  return run(`${root}/build/emberline`, ...words);
}

export async function loadRuntime() {
  const folder = `${project}/node_modules/emberline`;
  const module = (await import(`${folder}/index.js`)) as typeof import('emberline');
  return { module, runtime: await module.Emberline.load(readFileSync(`${folder}/emberline.wasm`)) };
}

export function readPack(folder: string): [Buffer, Buffer] {
  return [readFileSync(`${folder}/effect.json`), readFileSync(`${folder}/effect.bin`)];
}

/** A picture to take. A flat one is orthographic, from the front, with this much in view. */
export interface Shot {
  folder: string;
  time: number;
  flat: { metresHigh: number; centre: number } | undefined;
}

interface Scene {
  camera: string;
  markers?: { time: number; name: string }[];
  objects: { id: string; position?: number[]; tags?: string[]; kind: string }[];
}

/** A preset's fluid is baked, once, and its flipbooks are copied into `folder`. */
function readPlayableScene(preset: string, folder: string): Scene {
  const read = (path: string) => JSON.parse(readFileSync(path, 'utf8')) as Scene;
  const file = `${root}/assets/presets/${preset}.ember.json`;
  const fluid = read(file).objects.find(({ kind }) => kind === 'fluid');
  if (!fluid) return read(file);

  const baked = `${project}/baked/${preset}`;
  if (!existsSync(baked)) {
    const options = ['--set', `${fluid.id}.resolution=32`, '-o', `${baked}/scene.ember.json`];
    emberline('apply', file, fluid.id, 'Bake to flipbook', ...options);
  }
  cpSync(baked, folder, { recursive: true });
  return read(`${baked}/scene.ember.json`);
}

/** Packs a preset and renders it at its thumbnail's time. Shadows, sky and fog are the game's. */
export function prepareShot(name: string, preset: string, isFlat: boolean, settings = {}): Shot {
  const folder = `${output}/${name}/${preset}`;
  mkdirSync(folder, { recursive: true });
  const scene = readPlayableScene(preset, folder);
  const frame = Math.round(
    30 * (scene.markers?.find((marker) => marker.name === 'Thumbnail')?.time ?? 1),
  );
  const [, height = 0, distance = 0] =
    scene.objects.find(({ id }) => id === scene.camera)?.position ?? [];
  const flat = isFlat
    ? { metresHigh: 0.7 * distance, centre: Math.min(height, 0.5 * distance) * 0.7 }
    : undefined;
  for (const object of scene.objects) {
    if (object.kind === 'light') Object.assign(object, { shadows: false });
    const isFloor = object.kind === 'shape' && object.tags?.includes('stage');
    // Rasterisers place a huge floor's fine pattern differently, by a fraction of a pixel.
    if (isFloor) Object.assign(object, { texture: undefined });
    if (isFloor && flat) Object.assign(object, { color: [0, 0, 0, 0], unlit: true });
  }
  if (flat) {
    const camera = { kind: 'camera', projection: 'orthographic', height: flat.metresHigh };
    scene.objects.push({ id: (scene.camera = 'flat'), position: [0, flat.centre, 100], ...camera });
  }

  writeFileSync(
    `${folder}/scene.ember.json`,
    JSON.stringify({ ...scene, fps: 30, environment: '', fog_density: 0, ...settings }),
  );
  emberline('pack', `${folder}/scene.ember.json`, '-o', folder);
  emberline(
    'render',
    `${folder}/scene.ember.json`,
    '-o',
    `${folder}/expected.png`,
    '--frames',
    `${frame}`,
    '--size',
    `${size.width}x${size.height}`,
    '--supersample',
    '1',
  );
  return { folder, time: frame / 30, flat };
}

/**
 * The mean difference from `render`, in 8-bit levels, must be within `tolerance`. It must also be
 * under a third of the picture's own mean difference from its corner, so that a blank one fails.
 */
export function compareShot({ folder }: Shot, tolerance: number): string {
  const [expected, actual] = ['expected', 'actual'].map(
    (name) => PNG.sync.read(readFileSync(`${folder}/${name}.png`)).data,
  ) as [Buffer, Buffer];
  assert.equal(actual.length, expected.length);
  const meanFrom = (other: (at: number) => number | undefined) =>
    expected.reduce(
      (sum, value, at) => sum + (at % 4 < 3 ? Math.abs(value - (other(at) ?? 0)) : 0),
      0,
    ) /
    (0.75 * expected.length);
  const difference = meanFrom((at) => actual[at]);
  const contrast = meanFrom((at) => expected[at % 4]);
  const report = `differs by ${difference.toFixed(2)}, with a contrast of ${contrast.toFixed(1)}`;
  assert.ok(difference <= Math.min(tolerance, contrast / 3), report);
  return report;
}
