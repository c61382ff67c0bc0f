/** A framebuffer with a colour texture, a depth texture or both. Formats are sized ones, or 0. */
export class RenderTarget {
  readonly framebuffer: WebGLFramebuffer;
  color: WebGLTexture | null = null;
  depth: WebGLTexture | null = null;
  private layout = '';

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.framebuffer = gl.createFramebuffer();
  }

  /** Binds it for drawing, with a viewport that covers it. It may bind a texture to the active unit. */
  bind(
    width: number,
    height: number,
    colorFormat: GLenum = this.gl.RGBA16F,
    depthFormat = 0,
  ): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.framebuffer);
    gl.viewport(0, 0, width, height);
    const layout = [width, height, colorFormat, depthFormat].join();
    if (layout === this.layout) return;
    this.layout = layout;

    const attach = (point: GLenum, format: GLenum, filter: GLenum) => {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
      gl.framebufferTexture2D(gl.DRAW_FRAMEBUFFER, point, gl.TEXTURE_2D, texture, 0);
      return texture;
    };
    const hasStencil = depthFormat === gl.DEPTH24_STENCIL8 || depthFormat === gl.DEPTH32F_STENCIL8;
    gl.deleteTexture(this.color);
    gl.deleteTexture(this.depth);
    gl.framebufferTexture2D(
      gl.DRAW_FRAMEBUFFER,
      gl.DEPTH_STENCIL_ATTACHMENT,
      gl.TEXTURE_2D,
      null,
      0,
    );
    this.color = colorFormat ? attach(gl.COLOR_ATTACHMENT0, colorFormat, gl.LINEAR) : null;
    this.depth = depthFormat
      ? attach(
          hasStencil ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT,
          depthFormat,
          gl.NEAREST,
        )
      : null;
  }

  dispose(): void {
    this.gl.deleteTexture(this.color);
    this.gl.deleteTexture(this.depth);
    this.gl.deleteFramebuffer(this.framebuffer);
  }
}
