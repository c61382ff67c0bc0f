import assert from 'node:assert/strict';
import { copyFileSync, cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { build } from 'esbuild';
import { chromium, type Page } from 'playwright-core';
import { PNG } from 'pngjs';
import type { TakeShot } from './page.js';
import { compareShot, output, prepareShot, presets, project, root, size } from './support.js';

const browser = await chromium.launch({
  executablePath: '/usr/bin/chromium',
  args: [
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
    '--host-resolver-rules=MAP * ~NOTFOUND',
  ],
});

/** Requests are answered from the disk, so nothing listens on a port. */
async function withPage(file: string, use: (page: Page) => Promise<void>): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 960, height: 540 } });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.route('**/*', (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname);
    return route.fulfill(existsSync(path) ? { path } : { status: 404 });
  });
  try {
    await page.goto(`http://localhost${file}`);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

/** Bundles a script in the new project, as its user would. Returns its page. */
async function buildPage(name: string, script: string): Promise<string> {
  await build({
    stdin: { contents: script, resolveDir: project, loader: 'ts' },
    outfile: `${project}/${name}.js`,
    bundle: true,
    format: 'esm',
    tsconfigRaw: {},
  });
  copyFileSync(`${project}/node_modules/emberline/emberline.wasm`, `${project}/emberline.wasm`);
  writeFileSync(
    `${project}/${name}.html`,
    `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0"><script type="module" src="${name}.js"></script>`,
  );
  return `${project}/${name}.html`;
}

/** Waits for a flame, and returns the mean X of its bright, warm pixels. */
async function findFlame(page: Page, name: string): Promise<number> {
  for (let attempt = 0; attempt < 40; ++attempt) {
    await page.waitForTimeout(500);
    const { data, width } = PNG.sync.read(await page.screenshot({ path: `${output}/${name}.png` }));
    const columns: number[] = [];
    for (let at = 0; at < data.length; at += 4) {
      const x = (at / 4) % width;
      if (x > 280 && data.readUint8(at) > Math.max(200, data.readUint8(at + 2) + 60))
        columns.push(x);
    }
    if (columns.length > 100) return columns.reduce((sum, x) => sum + x) / columns.length;
  }
  throw new Error('no flame was drawn');
}

const shotsPage = await buildPage('shots', readFileSync(`${import.meta.dirname}/page.ts`, 'utf8'));
for (const library of ['three', 'pixi']) {
  for (const preset of presets) {
    await test(`${preset} in ${library} matches render`, (context) =>
      withPage(shotsPage, async (page) => {
        const shot = prepareShot(library, preset, library === 'pixi');
        await page.waitForFunction('window.takeShot');
        const url = await page.evaluate(
          ([taken, { width, height }]) =>
            (window as unknown as { takeShot: TakeShot }).takeShot(taken, width, height),
          [shot, size] as const,
        );
        writeFileSync(`${shot.folder}/actual.png`, url.slice(url.indexOf(',')), 'base64');
        context.diagnostic(compareShot(shot, 1.5));
      }));
  }
}

await test("the manual's examples play in a new project", async () => {
  cpSync(`${root}/build-web/demo/library/torch`, `${project}/torch`, { recursive: true });
  const examples = [
    ...readFileSync(`${root}/docs/web.md`, 'utf8').matchAll(/^```js\n(import[^`]+)/gm),
  ];
  assert.equal(examples.length, 2);
  for (const [i, [, script = '']] of examples.entries())
    await withPage(await buildPage(`example-${i}`, script), async (page) => {
      await findFlame(page, `example-${i}`);
    });
});

await test("the demo's effect follows the pointer, and has sliders", () =>
  withPage(`${root}/build-web/demo/index.html`, async (page) => {
    const before = await findFlame(page, 'demo');
    await page.mouse.move(before + 200, 520, { steps: 10 });
    await page.waitForTimeout(3000);
    assert.ok((await findFlame(page, 'demo')) > before + 100);
    await page.getByLabel('Intensity').fill('2');
    await page.getByLabel('Presets').selectOption('portal');
    await page.waitForURL(/#portal$/);
  }));

await browser.close();
