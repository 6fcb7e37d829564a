import { PhysicsError } from "../error.js";
import { describeFailure, print } from "./files.js";

/** Why a file could not be used, as the native command reports it. */
export class Failure extends Error {
  readonly #fields: { file: string; code: string; path: string; message: string };

  constructor(file: string, cause: unknown) {
    const isOwn = cause instanceof PhysicsError;
    super(isOwn ? cause.message : describeFailure(cause), { cause });
    this.#fields = { file, code: isOwn ? cause.code : "io", path: isOwn ? cause.path : "", message: this.message };
  }

  report(asJson: boolean): void {
    if (asJson) print(1, `${JSON.stringify({ error: this.#fields })}\n`);
    else print(2, `error: ${this.#fields.file}: ${this.message}\n`);
  }
}

/** Names the file that an error of `action` is about. */
export async function inFile<T>(file: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (cause) {
    throw new Failure(file, cause);
  }
}
