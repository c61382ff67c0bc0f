/** The texture units that drawing uses, from 0. */
export const textureUnitCount = 9;

/** Runs `draw` from a plain state, and then puts back all of the host's that it can have changed. */
export function withHostStateKept(gl: WebGL2RenderingContext, draw: () => void): void {
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
  const get = <T = number>(name: GLenum) => gl.getParameter(name) as T;
  const restorers: (() => void)[] = [];
  const keep = <Values extends unknown[]>(
    setter: (...values: Values) => void,
    ...values: Values
  ) => {
    restorers.push(() => {
      setter.apply(gl, values);
    });
  };

  /* eslint-disable @typescript-eslint/unbound-method -- `keep` binds them. */
  const activeUnit = get(gl.ACTIVE_TEXTURE);
  for (let unit = 0; unit < textureUnitCount; ++unit) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    keep(gl.activeTexture, gl.TEXTURE0 + unit);
    keep(gl.bindTexture, gl.TEXTURE_2D, get<WebGLTexture>(gl.TEXTURE_BINDING_2D));
    keep(gl.bindTexture, gl.TEXTURE_2D_ARRAY, get<WebGLTexture>(gl.TEXTURE_BINDING_2D_ARRAY));
    keep(gl.bindSampler, unit, get<WebGLSampler>(gl.SAMPLER_BINDING));
  }
  keep(gl.activeTexture, activeUnit);
  keep(gl.useProgram, get<WebGLProgram>(gl.CURRENT_PROGRAM));
  keep(gl.bindVertexArray, get<WebGLVertexArrayObject>(gl.VERTEX_ARRAY_BINDING));
  keep(gl.bindBuffer, gl.ARRAY_BUFFER, get<WebGLBuffer>(gl.ARRAY_BUFFER_BINDING));
  keep(gl.bindFramebuffer, gl.DRAW_FRAMEBUFFER, get<WebGLFramebuffer>(gl.DRAW_FRAMEBUFFER_BINDING));
  keep(gl.bindFramebuffer, gl.READ_FRAMEBUFFER, get<WebGLFramebuffer>(gl.READ_FRAMEBUFFER_BINDING));
  keep(gl.viewport, ...get<[number, number, number, number]>(gl.VIEWPORT));
  keep(gl.colorMask, ...get<[boolean, boolean, boolean, boolean]>(gl.COLOR_WRITEMASK));
  keep(gl.blendColor, ...get<[number, number, number, number]>(gl.BLEND_COLOR));
  keep(
    gl.blendFuncSeparate,
    get(gl.BLEND_SRC_RGB),
    get(gl.BLEND_DST_RGB),
    get(gl.BLEND_SRC_ALPHA),
    get(gl.BLEND_DST_ALPHA),
  );
  keep(gl.blendEquationSeparate, get(gl.BLEND_EQUATION_RGB), get(gl.BLEND_EQUATION_ALPHA));
  keep(gl.depthMask, get<boolean>(gl.DEPTH_WRITEMASK));
  keep(gl.depthFunc, get(gl.DEPTH_FUNC));
  keep(gl.cullFace, get(gl.CULL_FACE_MODE));
  keep(gl.frontFace, get(gl.FRONT_FACE));

  for (const flag of [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL]) {
    keep(gl.pixelStorei, flag, get<boolean>(flag));
    gl.pixelStorei(flag, false);
  }
  for (const capability of [
    gl.BLEND,
    gl.CULL_FACE,
    gl.DEPTH_TEST,
    gl.POLYGON_OFFSET_FILL,
    gl.SAMPLE_ALPHA_TO_COVERAGE,
    gl.SCISSOR_TEST,
    gl.STENCIL_TEST,
  ]) {
    keep(gl.isEnabled(capability) ? gl.enable : gl.disable, capability);
    gl.disable(capability);
  }
  /* eslint-enable @typescript-eslint/unbound-method */
  gl.colorMask(true, true, true, true);
  gl.depthMask(true);
  gl.depthFunc(gl.LEQUAL);
  gl.blendEquation(gl.FUNC_ADD);

  try {
    draw();
  } finally {
    for (const restore of restorers) restore();
  }
}
