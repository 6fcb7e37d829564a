// Runs the command's WebAssembly, and provides the imports that `bindings/command/src/system.rs` declares.

import { openSync, readFileSync, readSync, realpathSync, statSync, writeSync } from "node:fs";
import { isatty } from "node:tty";
import { blocking, codeOf, describeFailure, replace } from "./files.js";

/** A command whose arguments the module has read, and which JavaScript carries out. */
export type Request = { json: boolean } & (
  | { command: "import"; file: string; scene: string | null }
  | { command: "view"; file: string | null; port: number | null; open: boolean }
);

const [FAILED, BROKEN_PIPE] = [-1, -2];

export function runModule(path: string, words: string[]): { exitCode: number; request: Request | undefined } {
  let text = Buffer.from(["twinstep", ...words].join("\0"));
  let request: Request | undefined;

  // Addresses and lengths arrive signed.
  const bytesAt = (address: number, length: number) => Buffer.from(memory.buffer, address >>> 0, length >>> 0);
  const textAt = (address: number, length: number) => bytesAt(address, length).toString();

  function fallible<Arguments extends number[]>(action: (...args: Arguments) => number) {
    return (...args: Arguments): number => {
      try {
        return action(...args);
      } catch (error) {
        text = Buffer.from(describeFailure(error));
        return codeOf(error) === "EPIPE" ? BROKEN_PIPE : FAILED;
      }
    };
  }
  const onPath = (action: (path: string, ...rest: [number, number]) => number) =>
    fallible((address: number, length: number, ...rest: [number, number]) => action(textAt(address, length), ...rest));
  const onStream = (transfer: (descriptor: number, bytes: Buffer) => number) =>
    fallible((descriptor: number, address: number, length: number) =>
      blocking(() => transfer(descriptor, bytesAt(address, length))),
    );

  const host = {
    text_length: () => text.length,
    copy_text: (address: number, length: number) => text.copy(bytesAt(address, length)),
    open: onPath((file, isForWriting) => openSync(file, isForWriting ? "w" : "r")),
    read: onStream((descriptor, bytes) => readSync(descriptor, bytes)),
    write: onStream((descriptor, bytes) => writeSync(descriptor, bytes)),
    size: onPath((file) => statSync(file).size),
    is_folder: onPath((file) => Number(statSync(file).isDirectory())),
    canonicalize: onPath((file) => {
      text = Buffer.from(realpathSync.native(file));
      return 0;
    }),
    replace: onPath((file, address, length) => {
      replace(file, bytesAt(address, length));
      return 0;
    }),
    stderr_is_terminal: () => isatty(2),
    uptime_seconds: () => process.uptime(),
    delegate(address: number, length: number): void {
      request = JSON.parse(textAt(address, length));
    },
  };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)), { host });
  const { memory, run } = exports as { memory: WebAssembly.Memory; run(): number };
  return { exitCode: run(), request };
}
