/** A file of the editor's `shaders` folder, which `build.mjs` supplies. */
declare module 'shader:*' {
  const source: string;
  export default source;
}
