import { array, u32, type CType } from './structs.js';

const statusCodes = ['bad-pack', 'bad-argument', 'out-of-memory', 'internal-error'] as const;

/** What the runtime throws. The call that threw it has changed nothing, unless memory ran out. */
export class EmberlineError extends Error {
  override name = 'EmberlineError';

  constructor(
    readonly code: (typeof statusCodes)[number],
    message: string,
  ) {
    super(message);
  }
}

type CFunction = (...values: number[]) => number;

/** The WebAssembly module with its one context, and the passing of values to and from it. */
export class Wasm {
  readonly context: number;
  private view: DataView;
  private temporaries: number[] = [];
  private readonly decoder = new TextDecoder();

  static async instantiate(bytes: BufferSource): Promise<Wasm> {
    const module = await WebAssembly.compile(bytes);

    // The C library names a few system calls, which the runtime never needs.
    const imports: Record<string, Record<string, CFunction>> = {};
    for (const each of WebAssembly.Module.imports(module))
      (imports[each.module] ??= {})[each.name] = () => 0;
    return new Wasm((await WebAssembly.instantiate(module, imports)).exports);
  }

  private constructor(private readonly exports: WebAssembly.Exports) {
    this.view = new DataView(this.buffer);
    this.call('_initialize');
    const context = this.reserve(u32.size);
    this.call('emberContextCreate', 0, context);
    this.context = this.read(u32, context);
  }

  /** It is replaced whenever the memory grows. */
  get buffer(): ArrayBuffer {
    return (this.exports.memory as WebAssembly.Memory).buffer;
  }

  /** Calls a function, which cannot fail. A destroyed handle is NaN. */
  call(name: string, ...values: number[]): number {
    if (Number.isNaN(values[0]))
      throw new EmberlineError('bad-argument', 'it has been disposed of');
    const result = (this.exports[name] as CFunction)(...values);
    if (this.view.buffer !== this.buffer) this.view = new DataView(this.buffer);
    return result;
  }

  /** Calls a function that returns a status, and frees the temporary memory from before. */
  check(name: string, ...values: number[]): void {
    this.checked(
      () => this.call(name, ...values),
      () => undefined,
    );
  }

  /** The same for a function whose last argument points to its result. */
  get<T>(type: CType<T>, name: string, ...values: number[]): T {
    const result = this.reserve(type.size);
    return this.checked(
      () => this.call(name, ...values, result),
      () => this.read(type, result),
    );
  }

  /** The same for one whose last two point to the two halves of its result. */
  getPair<T>(half: CType<T>, name: string, handle: number): [T, T] {
    const first = this.reserve(2 * half.size);
    return this.checked(
      () => this.call(name, handle, first, first + half.size),
      () => [this.read(half, first), this.read(half, first + half.size)],
    );
  }

  /** Temporary memory, which lasts until the end of the next call that returns a status. */
  reserve(bytes: number): number {
    const at = this.call('malloc', Math.max(bytes, 1));
    if (!at) throw new EmberlineError('out-of-memory', `there is no room for ${bytes} bytes`);
    this.temporaries.push(at);
    return at;
  }

  pass<T>(type: CType<T>, value: T): number {
    const at = this.reserve(type.size);
    type.write(this.view, at, value);
    return at;
  }

  passBytes(bytes: ArrayBufferView): number {
    const at = this.reserve(bytes.byteLength);
    new Uint8Array(this.buffer, at).set(
      new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength),
    );
    return at;
  }

  passString(text: string): number {
    return this.passBytes(new TextEncoder().encode(text + '\0'));
  }

  read<T>(type: CType<T>, at: number): T {
    return type.read(this.view, at);
  }

  readArray<T>(type: CType<T>, at: number, count: number): T[] {
    return this.read(array(type, count), at);
  }

  readString(at: number): string {
    const bytes = new Uint8Array(this.buffer, at);
    return this.decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** A view, and not a copy. */
  floats(at: number, count: number): Float32Array {
    return new Float32Array(this.buffer, at, at ? count : 0);
  }

  checked<T>(call: () => number, result: () => T): T {
    try {
      const code = statusCodes[call() - 1];
      if (code)
        throw new EmberlineError(
          code,
          this.readString(this.call('emberContextError', this.context)),
        );
      return result();
    } finally {
      for (const at of this.temporaries) this.call('free', at);
      this.temporaries = [];
    }
  }
}
