/** What kind of failure a {@link PhysicsError} is. Codes are permanent; later releases may add more. */
export type ErrorCode =
  | "invalid_argument"
  | "budget_exceeded"
  | "magnitude_exceeded"
  | "unsupported"
  | "tick_order"
  | "tick_not_retained"
  | "unknown_backend"
  | "backend_output_invalid"
  | "corrupt_data"
  | "disposed"
  | "internal"
  | (string & {});

const BRAND = Symbol.for("twinstep.PhysicsError");

/** Every failure of the library. Its message is the path, then the value and the limit that it broke. */
export class PhysicsError extends Error {
  /** The kind of failure. */
  readonly code: ErrorCode;
  /** The field at fault, such as `commands[3].impulse`; empty when no one field is. */
  readonly path: string;

  constructor(code: ErrorCode, path: string, detail: string, options?: { cause?: unknown }) {
    super(path === "" ? detail : `${path}: ${detail}`, options);
    this.code = code;
    this.path = path;
  }

  /** Makes `instanceof` hold for an error from any of the package's entry points. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore lint/complexity/noThisInStatic: a subclass keeps the ordinary test
    if (this !== PhysicsError) return Function.prototype[Symbol.hasInstance].call(this, value);
    return typeof value === "object" && value !== null && BRAND in value;
  }
}

Object.defineProperties(PhysicsError.prototype, {
  name: { value: "PhysicsError", writable: true, configurable: true },
  [BRAND]: { value: true },
});
