import type { Uniform } from '../draw_list.js';

const prelude = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
`;

/** A linked pair of shaders. Its setters need it to be in use, and ignore unused names. */
export class Program {
  readonly handle: WebGLProgram;
  private readonly locations = new Map<string, WebGLUniformLocation | null>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    vertex: string,
    fragment: string,
  ) {
    this.handle = gl.createProgram();
    const shaders = [
      this.attach(gl.VERTEX_SHADER, vertex),
      this.attach(gl.FRAGMENT_SHADER, fragment),
    ];
    gl.linkProgram(this.handle);
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      const logs = [
        ...shaders.map((shader) => shader && gl.getShaderInfoLog(shader)),
        gl.getProgramInfoLog(this.handle),
      ];
      throw new Error(`WebGL cannot build one of Emberline's shaders: ${logs.join(' ')}`);
    }
    for (const shader of shaders) gl.deleteShader(shader);
  }

  set(name: string, values: Float32Array | number[]): void {
    const { gl } = this;
    const location = this.locate(name);
    if (values.length === 1) gl.uniform1fv(location, values);
    else if (values.length === 2) gl.uniform2fv(location, values);
    else if (values.length === 3) gl.uniform3fv(location, values);
    else if (values.length === 4) gl.uniform4fv(location, values);
    else if (values.length === 9) gl.uniformMatrix3fv(location, false, values);
    else gl.uniformMatrix4fv(location, false, values);
  }

  setAll(uniforms: Uniform[]): void {
    for (const { name, values } of uniforms) this.set(name, values);
  }

  /** With no sampler, the texture's own settings apply. */
  setTexture(
    name: string,
    unit: number,
    texture: WebGLTexture | null,
    target: GLenum = this.gl.TEXTURE_2D,
    sampler: WebGLSampler | null = null,
  ): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, texture);
    gl.bindSampler(unit, sampler);
    gl.uniform1i(this.locate(name), unit);
  }

  private locate(name: string): WebGLUniformLocation | null {
    if (!this.locations.has(name))
      this.locations.set(name, this.gl.getUniformLocation(this.handle, name));
    return this.locations.get(name) ?? null;
  }

  private attach(stage: GLenum, source: string): WebGLShader | null {
    const shader = this.gl.createShader(stage);
    if (shader) {
      this.gl.shaderSource(shader, prelude + source);
      this.gl.compileShader(shader);
      this.gl.attachShader(this.handle, shader);
    }
    return shader;
  }
}

/** One pair of shaders, built on demand for each set of defines. */
export class ProgramVariants {
  private readonly programs = new Map<string, Program>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly vertex: string,
    private readonly fragment: string,
  ) {}

  use(defines = ''): Program {
    let program = this.programs.get(defines);
    if (!program) {
      program = new Program(this.gl, defines + this.vertex, defines + this.fragment);
      this.programs.set(defines, program);
    }
    this.gl.useProgram(program.handle);
    return program;
  }

  dispose(): void {
    for (const program of this.programs.values()) this.gl.deleteProgram(program.handle);
  }
}
