import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ROOT } from "../../scripts/tools/support.mjs";

export const COMMAND = join(ROOT, "bindings", "entry", "command.cjs");

/** Starts `twinstep view` until the test ends, and returns its address. */
export async function startViewer(t, args, cwd, command = COMMAND) {
  const child = spawn(process.execPath, [command, "view", "--json", "--no-open", ...args], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
  });
  t.after(() => child.kill());
  for await (const line of createInterface({ input: child.stdout })) {
    const { url, error } = JSON.parse(line);
    if (error) throw new Error(error.message);
    return url;
  }
  throw new Error("The viewer ended without an address.");
}
