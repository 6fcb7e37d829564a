// A contender in a process of its own, which is sent lines of JSON and answers with them.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

/** @type {(path: string) => { send: (message: unknown) => void, ask: (message: unknown) => Promise<any>, end: () => void }} */
export function startProgram(path) {
  const child = spawn(path, { stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  async function ask(message) {
    send(message);
    const { value, done } = await replies.next();
    if (done) throw new Error(`${path} ended without a reply`);
    return JSON.parse(value);
  }
  return { send, ask, end: () => child.stdin.end() };
}
