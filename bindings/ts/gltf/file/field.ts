import { describe } from "../../boundary/describe.js";
import { PhysicsError } from "../../error.js";
import { normalised, perAxis, type Q4, UNTURNED, type V3 } from "../math.js";

const SHOWN_CHARACTERS = 80;

/** Text from a file, safe to put in a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text);
}

/** A value of the file's JSON with its path, so that whatever is wrong with it can be refused by name. */
export class Field {
  constructor(
    readonly value: unknown,
    readonly path: string,
  ) {}

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** Itself if it exists, for `field.optional?.number()`. */
  get optional(): Field | undefined {
    return this.exists ? this : undefined;
  }

  fault(detail: string, code = "invalid_argument"): PhysicsError {
    return new PhysicsError(code, this.path, detail);
  }

  #expected(what: string): PhysicsError {
    const { value } = this;
    if (!this.exists) return this.fault(`expected ${what}, but it is missing`);
    if (Array.isArray(value)) return this.fault(`expected ${what}, got a list of ${value.length}`);
    const shown = typeof value === "string" ? quoted(value) : typeof value === "object" ? describe(value) : value;
    return this.fault(`expected ${what}, got ${shown}`);
  }

  #object(): Record<string, unknown> {
    if (!this.exists) return {};
    if (typeof this.value !== "object" || Array.isArray(this.value)) throw this.#expected("an object");
    return this.value as Record<string, unknown>;
  }

  #array(): unknown[] {
    if (!this.exists) return [];
    if (!Array.isArray(this.value)) throw this.#expected("a list");
    return this.value;
  }

  get(key: string): Field {
    return new Field(this.#object()[key], this.path ? `${this.path}.${key}` : key);
  }

  keys(): string[] {
    return Object.keys(this.#object());
  }

  extension(name: string): Field {
    return this.get("extensions").get(name);
  }

  /** How many items a list has. One that is absent has none. */
  get length(): number {
    return this.#array().length;
  }

  at(index: number): Field {
    return new Field(this.#array()[index], `${this.path}[${index}]`);
  }

  *items(): Generator<Field> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }

  /** Its value as an index into `list`. */
  indexInto(list: Field): number {
    const index = this.integer();
    if (index >= list.length) throw this.fault(`there is no ${list.path}[${index}]; the file has ${list.length}`);
    return index;
  }

  /** The item of `list` that it is the index of. */
  itemOf(list: Field): Field {
    return list.at(this.indexInto(list));
  }

  number(least = -Number.MAX_VALUE, most = Number.MAX_VALUE): number {
    if (typeof this.value !== "number" || !Number.isFinite(this.value)) throw this.#expected("a finite number");
    if (this.value < least) throw this.#expected(`at least ${least}`);
    if (this.value > most) throw this.#expected(`at most ${most}`);
    return this.value;
  }

  integer(least = 0, most = Number.MAX_SAFE_INTEGER): number {
    if (!Number.isInteger(this.value)) throw this.#expected("a whole number");
    return this.number(least, most);
  }

  boolean(): boolean {
    if (typeof this.value !== "boolean") throw this.#expected("true or false");
    return this.value;
  }

  string(): string {
    if (typeof this.value !== "string") throw this.#expected("a string");
    return this.value;
  }

  oneOf<const T extends string | number>(choices: readonly T[]): T {
    if (choices.includes(this.value as T)) return this.value as T;
    throw this.#expected(`${choices.length > 1 ? "one of " : ""}${choices.map((c) => JSON.stringify(c)).join(", ")}`);
  }

  numbers(count: number, least?: number, most?: number): number[] {
    if (!Array.isArray(this.value) || this.value.length !== count) throw this.#expected(`a list of ${count} numbers`);
    return Array.from(this.items(), (item) => item.number(least, most));
  }

  vector(least?: number, most?: number): V3 {
    const values = this.numbers(3, least, most);
    return perAxis((axis) => values[axis] as number);
  }

  /** A unit quaternion, and no rotation when it is absent. */
  rotation(): Q4 {
    const rotation = this.exists ? normalised(this.numbers(4) as unknown as Q4) : UNTURNED;
    if (!rotation) throw this.fault("expected a unit quaternion, but it cannot be normalised");
    return rotation;
  }
}
