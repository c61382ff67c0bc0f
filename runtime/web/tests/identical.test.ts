import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { emberline, loadRuntime, project, readPack, root, run } from './support.js';

interface Item {
  position: number[];
  velocity: number[];
  age: number;
}
interface Sample {
  objects: Record<string, { particles?: Item[]; agents?: Item[] }>;
}

const library = `${root}/build-web/demo/library`;
const { module, runtime } = await loadRuntime();

const players: Record<string, [string, ...string[]]> = {
  ARM64: ['qemu-aarch64', '-L', '/usr/aarch64-linux-gnu', `${root}/build-arm64/emberline-play`],
  Windows: ['wine', `${root}/build-windows/runtime/emberline-play.exe`],
};

/** Every particle's position, velocity and age, as the floats that they are. */
function numbersIn(text: string): number[] {
  return Object.entries((JSON.parse(text) as Sample).objects)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([, { particles, agents }]) => particles ?? agents ?? [])
    .flatMap(({ position, velocity, age }) => [...position, ...velocity, age])
    .map((number) => Math.fround(number) + 0);
}

for (const name of readFileSync(`${library}/index.txt`, 'utf8').trim().split('\n')) {
  await test(`${name} is bit-identical to sample in WebAssembly, on ARM64 and under Wine`, () => {
    const effect = runtime.loadEffect(...readPack(`${library}/${name}`));
    const instance = effect.spawn();
    for (const time of ['0.41', '1.5']) {
      const expected = numbersIn(
        emberline('sample', `${root}/assets/presets/${name}.ember.json`, '--time', time),
      );
      instance.seek(Number(time));
      const actual = instance
        .objects()
        .sort((a, b) => (a.id < b.id ? -1 : 1))
        .flatMap(({ ages, positions, velocities }) =>
          [...ages].flatMap((age, i) => [
            ...positions.subarray(3 * i, 3 * i + 3),
            ...velocities.subarray(3 * i, 3 * i + 3),
            age,
          ]),
        );
      const assertSame = (numbers: number[], where: string) => {
        assert.equal(numbers.length, expected.length, where);
        assert.equal(
          numbers.findIndex((number, i) => number !== expected[i]),
          -1,
          where,
        );
      };
      assertSame(actual, 'WebAssembly');
      for (const [where, [launcher, ...player]] of Object.entries(players))
        assertSame(
          numbersIn(run(launcher, ...player, `${library}/${name}`, '--time', time)),
          where,
        );
    }
    instance.dispose();
    effect.dispose();
  });
}

await test('errors are thrown with their causes, and the runtime plays on', (context) => {
  const [json, data] = readPack(`${library}/torch`);
  assert.throws(() => runtime.loadEffect(json.subarray(0, 900), data), {
    code: 'bad-pack',
    message: /line/,
  });
  const instance = runtime.loadEffect(json, data).spawn();
  assert.throws(() => {
    instance.setTransform(Array<number>(16).fill(NaN));
  }, module.EmberlineError);
  assert.throws(() => {
    instance.set('Intensty', 2);
  }, /did you mean "Intensity"/);
  instance.update(10);
  assert.equal(instance.time, 0.25);
  assert.ok(instance.bounds());
  instance.dispose();
  assert.throws(() => {
    instance.update(0.1);
  }, /disposed/);

  const wasm = readFileSync(`${project}/node_modules/emberline/emberline.wasm`);
  context.diagnostic(`emberline.wasm is ${gzipSync(wasm, { level: 9 }).length} bytes gzipped`);
});
