import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { compareShot, emberline, output, prepareShot, presets, root, size } from './support.js';

const project = `${output}/godot-project`;

/** Fails on any error that Godot prints, which includes those of scripts and shaders. */
function godot(...words: string[]): string {
  const { status, stdout, stderr } = spawnSync(
    `${root}/scripts/with-display`,
    [process.env.GODOT ?? 'godot', '--path', project, '--audio-driver', 'Dummy', ...words],
    { encoding: 'utf8', timeout: 600_000, env: { ...process.env, HOME: `${output}/godot-home` } },
  );
  assert.doesNotMatch(stderr, /ERROR/);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

rmSync(project, { recursive: true, force: true });
cpSync(`${root}/build-godot/demo`, project, { recursive: true });
cpSync(`${root}/runtime/godot/tests`, `${project}/tests`, { recursive: true });
emberline(
  'sheet',
  `${root}/assets/presets/torch.ember.json`,
  '-o',
  `${project}/my é torch.png`,
  '--grid',
  '4x2',
  '--size',
  '256x128',
  '--padding',
  '2',
  '--segments',
);
// Godot can crash if it quits before it has generated a new extension's documentation.
godot('--headless', '--import', '--frame-delay', '1000');

await test('the nodes play, collide, save and survive bad input, and a SpriteFrames loads', () => {
  assert.match(godot('--headless', '--script', 'tests/nodes.gd'), /All checks passed/);
});

await test('the demo scenes run', () => {
  for (const scene of ['demo_3d.tscn', 'demo_2d.tscn']) godot('--quit-after', '20', scene);
});

await test('an exported game has the data of its packs', () => {
  writeFileSync(
    `${project}/export_presets.cfg`,
    '[preset.0]\nname="Game"\nplatform="Linux"\nexport_filter="all_resources"\ninclude_filter=""\nexclude_filter=""\nrunnable=true\n[preset.0.options]\nbinary_format/embed_pck=false\n',
  );
  godot('--headless', '--export-pack', 'Game', `${output}/game.pck`);
  assert.ok(readFileSync(`${output}/game.pck`).includes('effects/campfire/effect.bin'));
});

// In 3D, tone mapping is the game's own. So is bloom everywhere.
const variants = [
  { name: 'godot-3d', renderer: 'forward_plus', isFlat: false, tolerance: 1.5 },
  { name: 'godot-2d', renderer: 'forward_plus', isFlat: true, tolerance: 1.5 },
  { name: 'godot-compatibility', renderer: 'gl_compatibility', isFlat: false, tolerance: 6 },
];
for (const { name, renderer, isFlat, tolerance } of variants) {
  const shots = presets.map((preset) =>
    prepareShot(name, preset, isFlat, { bloom: 0, ...(isFlat ? {} : { tone_map: 'none' }) }),
  );
  await test(`${name} draws`, () => {
    godot(
      '--rendering-method',
      renderer,
      '--script',
      'tests/shots.gd',
      '--',
      JSON.stringify({ ...size, shots }),
    );
  });
  for (const [i, shot] of shots.entries())
    await test(`${presets[i] ?? ''} in ${name} matches render`, (context) => {
      context.diagnostic(compareShot(shot, tolerance));
    });
}
