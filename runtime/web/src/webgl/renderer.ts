import { DrawList, type DrawData, type Light } from '../draw_list.js';
import type { Look } from '../effect.js';
import type { Camera, Instance } from '../instance.js';
import type { Emberline } from '../runtime.js';
import { BatchPass, blends } from './batch_pass.js';
import { CompositePass } from './composite_pass.js';
import { HostFramebuffer } from './host_framebuffer.js';
import { withHostStateKept } from './host_state.js';
import { RenderTarget } from './render_target.js';

const surfaceProgram = 3;

export interface RenderOptions {
  camera: Camera;
  /** From eye space to clip space, column-major. */
  projection: number[];
  look: Look;
  /** Set this if the framebuffer holds linear light that you will tone map. The default is sRGB. */
  isLinear?: boolean;
  /** Set this if the framebuffer's depth is not that of the same camera, as in a 2D game. */
  ignoresDepth?: boolean;
  /** Your own lights, for lit particles. */
  lights?: Light[];
}

/** All that the renderer keeps on the GPU, which is lost with the context. */
class Pipeline {
  readonly batches: BatchPass;
  private readonly composite: CompositePass;
  private readonly targets: Record<'behind' | 'layer' | 'sceneDepth' | 'distortion', RenderTarget>;
  private readonly formats = new WeakMap<object, ReturnType<HostFramebuffer['findFormats']>>();

  constructor(private readonly gl: WebGL2RenderingContext) {
    if (!(
      gl.getExtension('EXT_color_buffer_float') ?? gl.getExtension('EXT_color_buffer_half_float')
    ))
      throw new Error('Emberline needs a WebGL 2 that can draw to half floats');
    this.batches = new BatchPass(gl);
    this.composite = new CompositePass(gl);
    this.targets = {
      behind: new RenderTarget(gl),
      layer: new RenderTarget(gl),
      sceneDepth: new RenderTarget(gl),
      distortion: new RenderTarget(gl),
    };
  }

  draw(data: DrawData, options: RenderOptions, host: HostFramebuffer): void {
    const { gl } = this;
    const { behind, layer, sceneDepth, distortion } = this.targets;
    const formats = this.formats.get(host.framebuffer ?? gl) ?? host.findFormats();
    this.formats.set(host.framebuffer ?? gl, formats);
    const hostDepth = options.ignoresDepth ? 0 : formats.depth;
    const depthFormat = hostDepth || gl.DEPTH_COMPONENT24;
    const bindAndClear = (target: RenderTarget, depth: GLenum) => {
      target.bind(...host.extent, gl.RGBA16F, depth);
      gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
      gl.viewport(...host.viewport);
    };

    behind.bind(...host.extent, formats.color);
    host.copy(gl.COLOR_BUFFER_BIT);
    bindAndClear(layer, depthFormat);
    if (hostDepth) host.copy(gl.DEPTH_BUFFER_BIT);
    else gl.clearBufferfv(gl.DEPTH, 0, [1]);
    const isPrefilled = data.batches.some(({ material }) => material.blend === blends.multiply);
    if (isPrefilled) this.composite.prefill(behind, !options.isLinear);

    // A projection that flips the image swaps front and back.
    const [xx = 1, xy = 0, , , yx = 0, yy = 1] = options.projection;
    gl.frontFace(xx * yy < xy * yx ? gl.CW : gl.CCW);
    const opaque = data.batches.filter(
      ({ material }) => material.program === surfaceProgram && material.writesDepth,
    );
    const distorting = data.batches.filter(({ material }) => material.blend === blends.distortion);
    this.batches.draw(opaque, data, options.projection, null);

    if (data.batches.some(({ material }) => material.readsSceneDepth)) {
      const [width, height] = host.extent;
      sceneDepth.bind(width, height, 0, depthFormat);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, layer.framebuffer);
      gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, layer.framebuffer);
      gl.viewport(...host.viewport);
    }
    this.batches.draw(
      data.batches.slice(opaque.length, data.batches.length - distorting.length),
      data,
      options.projection,
      sceneDepth.depth,
    );
    if (distorting.length > 0) {
      bindAndClear(distortion, 0);
      this.batches.draw(distorting, data, options.projection, sceneDepth.depth);
    }
    this.composite.draw(
      {
        layer,
        behind,
        distortion: distorting.length > 0 ? distortion : undefined,
        isPrefilled,
        look: options.isLinear ? undefined : options.look,
      },
      host,
    );
  }

  dispose(): void {
    for (const each of [this.batches, this.composite, ...Object.values(this.targets)])
      each.dispose();
  }
}

/** Draws effects over whatever is in the bound framebuffer, and leaves WebGL's state as it was. */
export class WebGlRenderer {
  private readonly list: DrawList;
  private pipeline: Pipeline | undefined;
  private readonly forgetPipeline = () => (this.pipeline = undefined);

  constructor(
    runtime: Emberline,
    private readonly gl: WebGL2RenderingContext,
  ) {
    this.list = new DrawList(runtime);
    gl.canvas.addEventListener('webglcontextlost', this.forgetPipeline);
  }

  /** Returns the effects' own lights. */
  render(instances: readonly Instance[], options: RenderOptions): Light[] {
    const { gl } = this;
    if (gl.isContextLost()) return [];
    const host = new HostFramebuffer(gl);
    const data = this.list.build(instances, {
      camera: options.camera,
      pixelHeight: Math.max(host.viewport[3], 1),
      studioLight: options.look.studioLight,
      lights: options.lights ?? [],
      hasSceneDepth: true,
    });
    for (const id of data.releasedIds) this.pipeline?.batches.resources.release(id);
    if (data.batches.length > 0)
      withHostStateKept(gl, () => {
        (this.pipeline ??= new Pipeline(gl)).draw(data, options, host);
      });
    return data.lights;
  }

  dispose(): void {
    this.gl.canvas.removeEventListener('webglcontextlost', this.forgetPipeline);
    this.pipeline?.dispose();
    this.list.dispose();
  }
}
