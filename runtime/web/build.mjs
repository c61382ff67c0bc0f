// Assembles the npm package. Usage: node build.mjs WASM_FILE FOLDER
import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const [wasm = '', folder = ''] = process.argv.slice(2);
const root = '../..';

/**
 * One of the editor's shaders, with its includes in place and without its version or comments.
 * @param {string} name
 * @returns {string}
 */
function shaderSource(name) {
  return readFileSync(`${root}/shaders/${name}`, 'utf8')
    .replace(/^#version .*|\/\/.*/gm, '')
    .replace(/^#include "(.+)"/gm, (_, /** @type {string} */ included) => shaderSource(included))
    .replace(/\s*\n\s*/g, '\n');
}

await build({
  entryPoints: ['src/index.ts', 'src/three.ts', 'src/pixi.ts'],
  outdir: folder,
  bundle: true,
  splitting: true,
  format: 'esm',
  packages: 'external',
  logLevel: 'warning',
  plugins: [
    {
      name: 'shaders',
      setup(bundler) {
        bundler.onResolve({ filter: /^shader:/ }, ({ path }) => ({
          path: path.slice('shader:'.length),
          namespace: 'shader',
        }));
        bundler.onLoad({ filter: /./, namespace: 'shader' }, ({ path }) => ({
          contents: shaderSource(path),
          loader: 'text',
        }));
      },
    },
  ],
});
execFileSync('npx', ['tsc', '-p', 'src', '--outDir', `${folder}/types`], { stdio: 'inherit' });

/** @type {unknown} */
const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
const version = /project\(Emberline VERSION ([\d.]+)/.exec(
  readFileSync(`${root}/CMakeLists.txt`, 'utf8'),
)?.[1];
writeFileSync(
  `${folder}/package.json`,
  JSON.stringify(
    Object.assign({}, manifest, { version, scripts: undefined, devDependencies: undefined }),
    null,
    2,
  ),
);
copyFileSync(wasm, `${folder}/emberline.wasm`);
copyFileSync(`${root}/LICENSE`, `${folder}/LICENSE`);
copyFileSync(`${root}/docs/web.md`, `${folder}/README.md`);
