/// <reference lib="esnext.disposable" preserve="true" />

import { PhysicsError } from "../error.js";
import { call } from "./call.js";
import { describe, wrongKind } from "./describe.js";
import { Op } from "./op.js";

type Kind = "Kernel" | "Replay" | "RoomFeed" | "RoomPredictor" | "CollisionSnapshot" | "CharacterPredictor";

const DISPOSED = -1;

/** A Cloudflare Worker with an old compatibility date has none, and there only `dispose` frees an object. */
const finalizer: FinalizationRegistry<number> | undefined =
  globalThis.FinalizationRegistry && new FinalizationRegistry((handle) => call(Op.Dispose, handle));

/** @internal Passed to a constructor in place of its argument, to wrap an object that Rust has already made. */
export class ExistingHandle {
  readonly #handle: number;

  constructor(handle: number) {
    this.#handle = handle;
  }

  static handleOf(value: unknown): number | undefined {
    return typeof value === "object" && value !== null && #handle in value ? value.#handle : undefined;
  }
}

/** @internal The handle of `value`, which must be a usable object of one of these kinds. */
export let handleOf: (value: unknown, path: string, kind: Kind, orKinds?: readonly Kind[]) => number;
/** @internal Notes whether another thread has the kernel. */
export let setBusy: (resource: Resource, busy: boolean) => void;
/** @internal */
export let isBusy: (resource: Resource) => boolean;

/** Something that holds memory outside JavaScript's heap. The collector frees one that is forgotten. */
export abstract class Resource {
  readonly #kind: Kind;
  #handle: number;
  #busy = false;

  /** @internal */
  protected constructor(kind: Kind, handle: number) {
    this.#kind = kind;
    this.#handle = handle;
    finalizer?.register(this, handle, this);
  }

  /** Frees it now. It is safe to repeat; any other use afterwards is a `disposed` error. */
  dispose(): void {
    if (!Resource.#is(this)) throw wrongKind("this", "an object of this import", describe(this));
    if (this.#handle === DISPOSED) return;
    call(Op.Dispose, handleOf(this, "", this.#kind));
    this.#handle = DISPOSED;
    finalizer?.unregister(this);
  }

  /** The same as {@link dispose}, for `using`. */
  [Symbol.dispose](): void {
    this.dispose();
  }

  static #is(value: unknown): value is Resource {
    return typeof value === "object" && value !== null && #handle in value;
  }

  static {
    handleOf = (value, path, kind, orKinds) => {
      if (!Resource.#is(value) || (value.#kind !== kind && !orKinds?.includes(value.#kind))) {
        const found = Resource.#is(value) ? `a ${value.#kind}` : describe(value);
        throw wrongKind(path || "this", `a ${kind} made by this import, and not wrapped in a proxy`, found);
      }
      if (value.#handle === DISPOSED) throw new PhysicsError("disposed", path, `this ${value.#kind} has been disposed`);
      if (value.#busy) {
        throw new PhysicsError("tick_order", path, "this Kernel is busy preparing a tick; await that promise first");
      }
      return value.#handle;
    };
    setBusy = (resource, busy) => {
      resource.#busy = busy;
    };
    isBusy = (resource) => Resource.#is(resource) && resource.#busy;
  }
}
