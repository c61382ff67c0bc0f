import { RenderTarget } from './render_target.js';

/** The framebuffer and the viewport that the host is drawing to. */
export class HostFramebuffer {
  readonly framebuffer: WebGLFramebuffer | null;
  readonly viewport: [x: number, y: number, width: number, height: number];
  private readonly isScissored: boolean;
  private readonly isStencilled: boolean;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.framebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null;
    this.viewport = Array.from(gl.getParameter(gl.VIEWPORT) as Int32Array) as this['viewport'];
    this.isScissored = gl.isEnabled(gl.SCISSOR_TEST);
    this.isStencilled = gl.isEnabled(gl.STENCIL_TEST);
  }

  /** Copies its viewport to the bound framebuffer. */
  copy(buffers: GLbitfield): void {
    const { gl } = this;
    const [x, y, width, height] = this.viewport;
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.framebuffer);
    gl.blitFramebuffer(
      x,
      y,
      x + width,
      y + height,
      x,
      y,
      x + width,
      y + height,
      buffers,
      gl.NEAREST,
    );
  }

  /** The size of a target that holds the viewport where it is, as resolving samples requires. */
  get extent(): [number, number] {
    const [x, y, width, height] = this.viewport;
    return [x + width, y + height];
  }

  /** Binds it again, with the host's masks. */
  bind(): void {
    const { gl } = this;
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, this.framebuffer);
    gl.viewport(...this.viewport);
    if (this.isScissored) gl.enable(gl.SCISSOR_TEST);
    if (this.isStencilled) gl.enable(gl.STENCIL_TEST);
  }

  /** A copy needs the same formats, and WebGL does not say what a canvas has. So each is tried. */
  findFormats(): { color: GLenum; depth: GLenum } {
    const { gl } = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    const hasDepth = (gl.getParameter(gl.DEPTH_BITS) as number) > 0;
    const colors =
      (gl.getParameter(gl.RED_BITS) as number) > 8
        ? [gl.RGBA16F]
        : [gl.RGBA8, gl.RGB8, gl.SRGB8_ALPHA8];
    const depths = [
      gl.DEPTH24_STENCIL8,
      gl.DEPTH_COMPONENT24,
      gl.DEPTH_COMPONENT32F,
      gl.DEPTH32F_STENCIL8,
      gl.DEPTH_COMPONENT16,
    ];

    const trial = new RenderTarget(gl);
    const copies = (color: GLenum, depth: GLenum) => {
      trial.bind(...this.extent, color, depth);
      gl.getError();
      this.copy(color ? gl.COLOR_BUFFER_BIT : gl.DEPTH_BUFFER_BIT);
      return gl.getError() === gl.NO_ERROR;
    };
    const formats = {
      color: colors.find((format) => copies(format, 0)) ?? gl.RGBA16F,
      depth: (hasDepth ? depths.find((format) => copies(0, format)) : 0) ?? 0,
    };
    trial.dispose();
    return formats;
  }
}
