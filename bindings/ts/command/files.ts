// Files and standard streams, as the native command treats them.

import { closeSync, fsyncSync, lstatSync, openSync, renameSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { messageOf } from "../boundary/describe.js";

const RETRY_MILLISECONDS = 2;

export const codeOf = (error: unknown): unknown => (error as NodeJS.ErrnoException | undefined)?.code;

/** A system error in Rust's words, such as "No such file or directory (os error 2)". */
export function describeFailure(error: unknown): string {
  const errno = (error as NodeJS.ErrnoException | undefined)?.errno ?? 0;
  const text = getSystemErrorMap().get(errno)?.[1];
  return text ? `${text.charAt(0).toUpperCase()}${text.slice(1)} (os error ${-errno})` : messageOf(error);
}

/** Waits where a pipe or a terminal is not ready. Another process that shares it may have made it non-blocking. */
export function blocking(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
}

/** Writes to standard output or error. A reader that has left, such as `head`, is no failure. */
export function print(descriptor: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  try {
    for (let done = 0; done < bytes.length; ) done += blocking(() => writeSync(descriptor, bytes, done));
  } catch (error) {
    if (codeOf(error) !== "EPIPE") throw error;
  }
}

/** Replaces a file whole or not at all. A link or a device is written through. */
export function replace(file: string, content: Uint8Array | string): void {
  if (lstatSync(file, { throwIfNoEntry: false })?.isFile() === false) {
    writeFileSync(file, content);
    return;
  }
  const draft = `${file}.${process.pid}.tmp`;
  const descriptor = openSync(draft, "wx");
  try {
    try {
      writeFileSync(descriptor, content);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, file);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}
