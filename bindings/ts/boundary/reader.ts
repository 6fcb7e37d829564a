import { PhysicsError } from "../error.js";
import type { Id, Vec3 } from "../types/values.js";

/** Past this many names the cache is emptied, and Rust sends each again when it next needs it. */
const MAX_NAMES = 1 << 16;

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** The latest reply, read in order. `bindings/bridge/src/reply.rs` writes it. It lasts until the next call. */
export class Reader {
  /** Its byte offset is always 0, so that `at * 8` is an offset into its buffer. */
  words: Float64Array = new Float64Array(0);
  at = 0;
  readonly #names: string[] = [];

  /** Empties the cache if it is full, and returns how many names the next reply may refer to by number. */
  keepNames(): number {
    if (this.#names.length > MAX_NAMES) this.#names.length = 0;
    return this.#names.length;
  }

  number(): number {
    return this.words[this.at++] as number;
  }

  /** A tick, a sequence or an index that may be absent. */
  optional(): number | undefined {
    const value = this.number();
    return value < 0 ? undefined : value;
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  vector(): Vec3 {
    return { x: this.number(), y: this.number(), z: this.number() };
  }

  numbers(count: number): Float64Array {
    this.at += count;
    return count === 0 ? new Float64Array(0) : this.words.slice(this.at - count, this.at);
  }

  bytes(): Uint8Array {
    return this.#blob().slice();
  }

  floats(): Float32Array {
    return new Float32Array(this.bytes().buffer);
  }

  text(): string {
    const bytes = this.#blob();
    try {
      return utf8.decode(bytes);
    } catch (cause) {
      const detail = `the result is ${bytes.length} bytes of text, more than a JavaScript string holds`;
      throw new PhysicsError("budget_exceeded", "", detail, { cause });
    }
  }

  texts(): string[] {
    return Array.from({ length: this.number() }, () => this.text());
  }

  json<T>(): T {
    return JSON.parse(this.text());
  }

  /** An id, or any other name that is sent once and then by number. */
  id(): Id {
    const word = this.number();
    if (word >= 0) return word === (word | 0) ? word | 0 : word;
    const names = this.#names;
    const index = (-1 - word) | 0;
    if (index === names.length) names.push(this.text());
    return names[index] as string;
  }

  ids(): Id[] {
    const ids = new Array<Id>(this.number());
    for (let i = 0; i < ids.length; i++) ids[i] = this.id();
    return ids;
  }

  #blob(): Uint8Array {
    const length = this.number();
    const bytes = new Uint8Array(this.words.buffer, this.at * 8, length);
    this.at += Math.ceil(length / 8);
    return bytes;
  }
}
