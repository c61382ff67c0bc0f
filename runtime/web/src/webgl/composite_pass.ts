import bloomFragment from 'shader:bloom.frag';
import finite from 'shader:finite.glsl';
import fullscreenVertex from 'shader:fullscreen.vert';
import toneMap from 'shader:tone_map.glsl';
import { toneMaps, type Look } from '../effect.js';
import type { HostFramebuffer } from './host_framebuffer.js';
import { ProgramVariants } from './programs.js';
import { RenderTarget } from './render_target.js';

// With PREFILL it starts the layer from what is behind it, for multiply blending to darken.
const compositeFragment = `
uniform sampler2D layer;
uniform sampler2D behind;
uniform sampler2D distortion;
uniform sampler2D bloom;
uniform float gain;
uniform float bloomGain;
uniform float isPrefilled;
out vec4 fragColor;
${finite}
${toneMap}
void main() {
  vec2 size = vec2(textureSize(behind, 0));
  vec2 at = gl_FragCoord.xy;
#ifdef DISTORTION
  at += clamp(texelFetch(distortion, ivec2(at), 0).xy, -1e3, 1e3);
#endif
  vec4 under = texture(behind, at / size);
#ifdef SRGB
  under.rgb = mix(under.rgb / 12.92, pow((under.rgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, under.rgb));
#endif
#ifdef PREFILL
  fragColor = vec4(under.rgb, 0.0);
#else
  vec4 hdr = sanitizeHdr(texture(layer, at / size));
  hdr.a = min(hdr.a, 1.0);
  hdr.rgb -= under.rgb * ((1.0 - hdr.a) * isPrefilled);
  vec3 darkening = min(hdr.rgb, 0.0);
  hdr.rgb = (hdr.rgb - darkening) * gain;
#ifdef BLOOM
  hdr.rgb += sanitizeHdr(texture(bloom, gl_FragCoord.xy / size)).rgb * bloomGain;
#endif
#ifdef SRGB
  hdr.rgb = min(toneMapped(hdr.rgb), 1.0);
#endif
  fragColor = max(hdr + vec4(darkening, 0.0) + under * (1.0 - hdr.a), 0.0);
#ifdef SRGB
  vec3 linear = min(fragColor.rgb, 1.0);
  fragColor.rgb = mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
  fragColor.a = max(max(fragColor.a, fragColor.r), max(fragColor.g, fragColor.b));
#endif
#endif
}`;

export interface CompositeInputs {
  layer: RenderTarget;
  behind: RenderTarget;
  distortion: RenderTarget | undefined;
  isPrefilled: boolean;
  /** With none, the host's image is linear, and the host does its own bloom and tone mapping. */
  look: Look | undefined;
}

/** Puts the layer of effects over the host's image, as the editor puts them over its background. */
export class CompositePass {
  private readonly composites: ProgramVariants;
  private readonly blooms: ProgramVariants;
  private readonly bloomLevels: RenderTarget[] = [];
  private readonly noVertices: WebGLVertexArrayObject;

  constructor(private readonly gl: WebGL2RenderingContext) {
    this.composites = new ProgramVariants(gl, fullscreenVertex, compositeFragment);
    this.blooms = new ProgramVariants(gl, fullscreenVertex, bloomFragment);
    this.noVertices = gl.createVertexArray();
  }

  /** Draws into the bound layer. */
  prefill(behind: RenderTarget, isSrgb: boolean): void {
    this.composites
      .use(`#define TONE_MAP 0\n#define PREFILL\n${isSrgb ? '#define SRGB\n' : ''}`)
      .setTexture('behind', 0, behind.color);
    this.cover();
  }

  draw(
    { layer, behind, distortion, isPrefilled, look }: CompositeInputs,
    host: HostFramebuffer,
  ): void {
    const bloom = look && look.bloom > 0 ? this.buildBloom(layer, host.extent, look) : null;
    const defines = [
      `TONE_MAP ${toneMaps.indexOf(look?.toneMap ?? 'none')}`,
      look && 'SRGB',
      bloom && 'BLOOM',
      distortion && 'DISTORTION',
    ];
    const program = this.composites.use(
      defines.map((name) => (name ? `#define ${name}\n` : '')).join(''),
    );
    program.setTexture('layer', 0, layer.color);
    program.setTexture('behind', 1, behind.color);
    program.setTexture('distortion', 2, distortion?.color ?? null);
    program.setTexture('bloom', 3, bloom);
    program.set('gain', [2 ** (look?.exposure ?? 0)]);
    program.set('bloomGain', [look?.bloom ?? 0]);
    program.set('isPrefilled', [Number(isPrefilled)]);
    host.bind();
    this.cover();
  }

  dispose(): void {
    for (const each of [this.composites, this.blooms, ...this.bloomLevels]) each.dispose();
    this.gl.deleteVertexArray(this.noVertices);
  }

  /** The same filter and weights as the editor's `PostProcessPass::buildBloom`. */
  private buildBloom(
    layer: RenderTarget,
    [width, height]: [number, number],
    look: Look,
  ): WebGLTexture | null {
    const { gl } = this;
    const program = this.blooms.use();
    const resample = (source: RenderTarget, gain: number, threshold: number, tapOffset: number) => {
      program.setTexture('source', 0, source.color);
      program.set('gain', [gain]);
      program.set('threshold', [threshold]);
      program.set('tapOffset', [tapOffset]);
      this.cover();
    };

    const levels: { target: RenderTarget; width: number; height: number; weight: number }[] = [];
    while (levels.length < 2 || height > 8) {
      [width, height] = [Math.ceil(width / 2), Math.ceil(height / 2)];
      const target = (this.bloomLevels[levels.length] ??= new RenderTarget(gl));
      const finer = levels.at(-1);
      target.bind(width, height);
      if (finer) resample(finer.target, 1, 0, 0.75);
      else resample(layer, 2 ** look.exposure, look.bloomThreshold, 0.75);
      const coarseness = Math.log2(360 / height);
      const weight =
        Math.min(Math.max(coarseness + 1, 0), 1) * (0.35 + 0.9 * look.bloomSpread) ** coarseness;
      levels.push({ target, width, height, weight });
    }

    const total = levels.reduce((sum, { weight }) => sum + weight, 0);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.CONSTANT_ALPHA);
    const finest = levels.reduceRight((coarser, level) => {
      level.target.bind(level.width, level.height);
      gl.blendColor(0, 0, 0, level.weight / total);
      resample(coarser.target, coarser === levels.at(-1) ? coarser.weight / total : 1, 0, 0.33);
      return level;
    });
    gl.disable(gl.BLEND);
    return finest.target.color;
  }

  private cover(): void {
    this.gl.bindVertexArray(this.noVertices);
    this.gl.frontFace(this.gl.CCW);
    this.gl.drawArrays(this.gl.TRIANGLES, 0, 3);
  }
}
