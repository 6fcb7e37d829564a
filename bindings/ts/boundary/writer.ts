import { PhysicsError } from "../error.js";

/** The bridge's `RequestHeader` (code, subject, cached names), then where the tape and the strings end. */
const HEADER_WORDS = 5;
const FIRST_WORDS = 1 << 12;
/** A buffer that has grown past this is freed, so that one large request does not hold memory for good. */
export const KEPT_WORDS = 1 << 19;
/** The most that one call sends: 512 MiB. */
const MAX_WORDS = 1 << 26;

const utf8 = new TextEncoder();

/** An error of the writer itself, as opposed to one that a caller's getter threw. `call` adds its path. */
export class WriterError extends PhysicsError {
  static readonly #instances = new WeakSet<object>();

  constructor(code: string, detail: string) {
    super(code, "", detail);
    WriterError.#instances.add(this);
  }

  static is(thrown: unknown): thrown is WriterError {
    return WriterError.#instances.has(thrown as object);
  }
}

/** The request being written. `bindings/bridge/src/request.rs` reads it. */
export class Writer {
  words = new Float64Array(FIRST_WORDS);
  at = 0;
  /** The path to the value being read, valid up to `depth`. It names the field when a getter throws. */
  readonly pathSteps: (string | number)[] = [""];
  depth = 0;

  #bytes = new Uint8Array(this.words.buffer);
  readonly #common = new Map<string, number>();
  readonly #keys = new Map<string, number>();
  readonly #strings: string[] = [];
  /** An upper bound on the words that the strings will take. */
  #stringWords = 0;

  /** Takes the strings that every tape starts with. */
  setCommonStrings(strings: string[]): void {
    for (const [index, text] of strings.entries()) this.#common.set(text, index);
  }

  /** Starts a request. */
  begin(): void {
    if (this.#stringWords !== 0) {
      this.#strings.length = 0;
      this.#stringWords = 0;
      if (this.#keys.size !== 0) this.#keys.clear();
    }
    this.at = HEADER_WORDS;
    this.enter("");
  }

  /** Names the argument that is read next. */
  enter(name: string): void {
    this.depth = 0;
    this.pathSteps[0] = name;
  }

  /** Makes room for `count` more words, with 64 to spare so that a few `push` calls need no check of their own. */
  reserve(count: number): void {
    const needed = this.at + count + 64;
    if (needed > this.words.length) this.#grow(needed);
  }

  push(word: number): void {
    this.words[this.at++] = word;
  }

  /** The index of a field's name among the strings. */
  key(name: string): number {
    let index = this.#common.get(name) ?? this.#keys.get(name);
    if (index === undefined) {
      index = this.string(name.slice(0, 256));
      this.#keys.set(name, index);
    }
    return index;
  }

  /** The index of a new string. */
  string(text: string): number {
    this.#stringWords += 2 + ((text.length * 3) >> 3);
    this.#check(this.at + this.#stringWords);
    return this.#common.size + this.#strings.push(text) - 1;
  }

  /** A length in bytes, then those bytes, padded to a whole word. */
  blob(bytes: Uint8Array): void {
    this.reserve(2 + Math.floor(bytes.length / 8));
    this.#bytes.set(bytes, (this.at + 1) * 8);
    this.#endBlob(bytes.length);
  }

  /** Appends the strings and fills the header in. */
  finish(op: number, subject: number, knownNames: number): void {
    const tapeEnd = this.at;
    if (this.#stringWords !== 0) {
      this.reserve(this.#stringWords);
      for (const text of this.#strings) this.#endBlob(this.#encode(text, (this.at + 1) * 8));
    }
    const { words } = this;
    words[0] = op;
    words[1] = subject;
    words[2] = knownNames;
    words[3] = tapeEnd;
    words[4] = this.at;
  }

  /** Frees the buffer if a large request made it grow. */
  shrink(): void {
    if (this.words.length > KEPT_WORDS) this.#adopt(new Float64Array(FIRST_WORDS));
  }

  /** The path to the value being read, as an error names it. */
  path(): string {
    const steps = this.pathSteps.slice(0, this.depth + 1).filter((step) => step !== "");
    return steps.map((step, i) => (typeof step === "number" ? `[${step}]` : i === 0 ? step : `.${step}`)).join("");
  }

  #encode(text: string, start: number): number {
    const bytes = this.#bytes;
    for (let i = 0; i < text.length; i++) {
      const unit = text.charCodeAt(i);
      if (unit > 127 || i > 128) return utf8.encodeInto(text, bytes.subarray(start)).written;
      bytes[start + i] = unit;
    }
    return text.length;
  }

  #endBlob(length: number): void {
    this.push(length);
    this.at += Math.ceil(length / 8);
  }

  #check(words: number): void {
    if (words > MAX_WORDS)
      throw new WriterError("budget_exceeded", "the input is over the limit of 512 MiB for one call");
  }

  #grow(needed: number): void {
    this.#check(needed);
    const words = new Float64Array(Math.min(Math.max(needed, this.words.length * 2), MAX_WORDS));
    words.set(this.words.subarray(0, this.at));
    this.#adopt(words);
  }

  #adopt(words: Float64Array<ArrayBuffer>): void {
    this.words = words;
    this.#bytes = new Uint8Array(words.buffer);
  }
}
